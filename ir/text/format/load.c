/* Loads a definition file. It stands here because checking the formats of ops takes the directives. */
#include "ir/definitions/records.h"
#include "ir/support/foreign_format.h"
#include "ir/text/format/op_format.h"
#include "irkit/definition.h"
#include "irkit/diagnostic.h"

static void check_format(irk_line_reader *lines, const irk_op_definition *row) {
    irk_arena arena = {0};
    irk_op_format format = irk_format_start(row);
    irk_format_fault fault;
    bool is_bound = irk_format_bind(&format, lines->context, &arena, &fault);
    irk_arena_free(lines->context, &arena);
    if (!is_bound && !fault.cause) {
        lines->status = IRK_NO_MEMORY;
    } else if (!is_bound && fault.is_mistake) {
        irk_line_error(lines, fault.place, "%s%s%.*s%s", fault.cause, fault.name.size ? " '" : "",
                       IRK_SPELL(fault.name), fault.name.size ? "'" : "");
    }
}

irk_status irk_context_load_dialect(irk_context *context, const void *data, size_t size, const char *name) {
    irk_string text = {data, size};
    name = name ? name : "";
    const char *format = irk_foreign_format(text);
    if (format) {
        return irk_error(context, IRK_MALFORMED, (irk_place){.file = irk_string_of(name)}, "the input is %s",
                         format);
    }
    return irk_library_load(context, text, name, check_format);
}
