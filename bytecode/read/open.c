/* Opens a file by its path. It is read and not mapped: a mapped file that shrinks ends the process. */
#include "bytecode/read/reader.h"
#include "ir/support/file.h"

#include <errno.h>

irk_status irk_module_open(irk_context *context, const char *path, uint32_t release, irk_module **module) {
    *module = NULL;
    irk_buffer content = {.context = context};
    const char *failure = irk_buffer_append_file(&content, path);
    if (!failure && !content.failed) {
        return irk_module_adopt(&content, path, release, module);
    }
    irk_status status = failure ? irk_error(context, IRK_IO, (irk_place){.file = irk_string_of(path)},
                                            "cannot %s the file: %s", failure, strerror(errno))
                                : IRK_NO_MEMORY;
    irk_buffer_free(&content);
    return status;
}
