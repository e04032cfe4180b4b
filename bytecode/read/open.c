/* Opens a file by its path. It is read and not mapped: a mapped file that shrinks ends the process. */
#include "bytecode/read/reader.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static irk_status file_error(irk_context *context, const char *path, const char *action) {
    return irk_error(context, IRK_IO, (irk_place){.file = irk_string_of(path)}, "cannot %s the file: %s",
                     action, strerror(errno));
}

/* The size is only a hint: a pipe has none. */
static irk_status read_all(FILE *file, const char *path, irk_buffer *content) {
    struct stat facts;
    size_t expected_size = fstat(fileno(file), &facts) == 0 ? (size_t)facts.st_size : 0;
    while (!feof(file)) {
        if (!irk_buffer_reserve(content, (content->size ? 0 : expected_size) + BUFSIZ)) {
            return IRK_NO_MEMORY;
        }
        content->size += fread(content->data + content->size, 1, content->capacity - content->size, file);
        if (ferror(file)) {
            return file_error(content->context, path, "read");
        }
    }
    return IRK_OK;
}

irk_status irk_module_open(irk_context *context, const char *path, uint32_t release, irk_module **module) {
    *module = NULL;
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return file_error(context, path, "open");
    }
    irk_buffer content = {.context = context};
    irk_status status = read_all(file, path, &content);
    (void)fclose(file);
    status = status == IRK_OK ? irk_module_adopt(&content, path, release, module) : status;
    irk_buffer_free(&content);
    return status;
}
