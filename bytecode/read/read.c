/* Tells the forms of an input apart and opens it. */
#include "ir/text/read.h"
#include "bytecode/format/container.h"
#include "bytecode/format/exported.h"
#include "bytecode/read/reader.h"
#include "ir/support/foreign_format.h"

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

static irk_status open_exported(irk_context *context, irk_string data, const char *name, uint32_t release,
                                irk_module **module) {
    irk_exported_programs programs;
    irk_status status = irk_exported_list(context, data, name, &programs);
    irk_buffer title = {.context = context};
    irk_module **next = module;
    for (uint32_t i = 0; i < programs.count && status == IRK_OK; i++) {
        title.size = 0;
        irk_buffer_format(&title, "%s (gradient %u)", name, i);
        irk_string bytes = {data.data + programs.items[i].start, programs.items[i].size};
        status = open_bytecode(context, bytes, i ? irk_buffer_text(&title) : name, release, next);
        next = *next ? &(*next)->gradient : next;
    }
    irk_buffer_free(&title);
    if (status != IRK_OK) {
        irk_module_destroy(*module);
        *module = NULL;
    } else if (*module) {
        (*module)->envelope = data;
    }
    return status;
}

static irk_status open_binary(irk_context *context, irk_string data, const char *name, uint32_t release,
                              irk_module **module) {
    return (irk_is_exported(data) ? open_exported : open_bytecode)(context, data, name, release, module);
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

static bool is_binary(irk_string data) {
    return irk_string_starts_with(data, IRK_MAGIC) || irk_is_exported(data);
}

/* A failed download or a full disk leaves such a file with no bytes, which would pass for empty text. */
static bool is_named_as_binary(const char *name) {
    static const char *const extensions[] = {".mlirbc", ".bc", ".zst"};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < IRK_COUNT_OF(extensions); i++) {
        if (strcmp(extension, extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

static irk_status check_is_text(irk_context *context, irk_string data, const char *name) {
    irk_place file = {.file = irk_string_of(name)};
    const char *format = irk_foreign_format(data);
    if (format) {
        return irk_error(context, IRK_MALFORMED, file, "the input is %s", format);
    }
    if (!data.size && is_named_as_binary(name)) {
        return irk_error(context, IRK_TRUNCATED, file,
                         "the input is empty, though its name says that it is binary");
    }
    if (is_other_binary(data)) {
        file.has_offset = true;
        return irk_error(context, IRK_MALFORMED, file, "this is not MLIR: it is neither bytecode nor text");
    }
    return IRK_OK;
}

/* Makes `*content` a binary form or text. It lies in `unpacked` if the input was compressed. */
static irk_status unpack(irk_string *content, const char *name, irk_buffer *unpacked) {
    if (irk_is_compressed(*content)) {
        irk_status status = irk_decompress(*content, name, unpacked);
        if (status != IRK_OK) {
            return status;
        }
        *content = irk_buffer_string(unpacked);
    }
    return is_binary(*content) ? IRK_OK : check_is_text(unpacked->context, *content, name);
}

irk_status irk_module_read(irk_context *context, const void *data, size_t size, const char *name,
                           uint32_t release, irk_module **module) {
    *module = NULL;
    name = name ? name : "";
    irk_string content = {size ? data : "", size};
    irk_buffer unpacked = {.context = context};
    irk_status status = unpack(&content, name, &unpacked);
    if (status == IRK_OK) {
        status = is_binary(content) ? open_binary(context, content, name, release, module)
                                    : irk_text_read(context, content, name, release, module);
    }
    if (*module) {
        (*module)->owned_input = unpacked.data;
        (*module)->was_compressed = unpacked.data != NULL;
    } else {
        irk_buffer_free(&unpacked);
    }
    return status;
}

irk_status irk_module_adopt(irk_buffer *input, const char *name, uint32_t release, irk_module **module) {
    irk_status status = irk_module_read(input->context, input->data, input->size, name, release, module);
    if (status == IRK_OK && irk_module_is_bytecode(*module) && !(*module)->owned_input) {
        (*module)->owned_input = input->data;
        input->data = NULL;
    }
    irk_buffer_free(input);
    return status;
}

irk_status irk_module_read_parts(irk_context *context, const void *data, size_t size, const char *name,
                                 uint32_t release, irk_part_visitor *visit, void *user) {
    name = name ? name : "";
    irk_string content = {size ? data : "", size};
    irk_buffer unpacked = {.context = context};
    irk_status status = unpack(&content, name, &unpacked);
    if (status == IRK_OK && is_binary(content)) {
        irk_module *module = NULL;
        status = open_binary(context, content, name, release, &module);
        status = status == IRK_OK ? visit(user, module) : status;
        irk_module_destroy(module);
    } else if (status == IRK_OK) {
        status = irk_text_read_parts(context, content, name, release, visit, user);
    }
    irk_buffer_free(&unpacked);
    return status;
}
