/* Tells the forms of an input apart and opens it. */
#include "ir/text/read.h"
#include "bytecode/format/container.h"
#include "bytecode/read/reader.h"

enum {
    SNIFFED_SIZE = 64,
};

static irk_status open_bytecode(irk_context *context, irk_string data, const char *name, uint32_t release,
                                irk_module **module) {
    *module = irk_module_create_empty(context, name);
    irk_status status = *module ? irk_read_bytecode(*module, data, release) : IRK_NO_MEMORY;
    if (status != IRK_OK) {
        irk_module_destroy(*module);
        *module = NULL;
    }
    return status;
}

/* Text has no NUL, unless it is UTF-16 or UTF-32, which the parser names. */
static bool is_other_binary(irk_string data) {
    size_t size = IRK_MIN(data.size, (size_t)SNIFFED_SIZE);
    bool is_wide_text = irk_string_starts_with(data, "\xFF\xFE") ||
                        irk_string_starts_with(data, "\xFE\xFF") ||
                        (size >= 4 && !data.data[0] != !data.data[1] && !data.data[0] == !data.data[2] &&
                         !data.data[1] == !data.data[3]);
    return memchr(data.data, '\0', size) && !is_wide_text;
}

static irk_status open_plain(irk_context *context, irk_string data, const char *name, uint32_t release,
                             irk_module **module) {
    if (irk_string_starts_with(data, IRK_MAGIC)) {
        return open_bytecode(context, data, name, release, module);
    }
    if (is_other_binary(data)) {
        irk_place start = {.file = irk_string_of(name), .has_offset = true};
        return irk_error(context, IRK_MALFORMED, start, "this is not MLIR: it is neither bytecode nor text");
    }
    return irk_text_read(context, data, name, module);
}

irk_status irk_module_read(irk_context *context, const void *data, size_t size, const char *name,
                           uint32_t release, irk_module **module) {
    *module = NULL;
    name = name ? name : "";
    irk_string input = {size ? data : "", size};
    if (!irk_is_compressed(input)) {
        return open_plain(context, input, name, release, module);
    }
    irk_buffer content = {.context = context};
    irk_status status = irk_decompress(input, name, &content);
    if (status == IRK_OK) {
        status = open_plain(context, irk_buffer_string(&content), name, release, module);
    }
    if (*module) {
        (*module)->owned_input = content.data;
    } else {
        irk_buffer_free(&content);
    }
    return status;
}
