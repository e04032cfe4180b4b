#include "ir/text/format/pieces.h"

/* `[%i, 0]` or nothing. */
static void parse_offsets(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_peek(reader->parser) == '[') {
        irk_parse_dynamic_indices(reader, arguments);
    }
}

static bool print_offsets(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_slot(writer, arguments[1]).id ? irk_print_dynamic_indices(writer, arguments)
                                                  : !irk_form_count(writer, arguments[0]);
}

static const irk_directive directives[] = {
    {"OptionalDynamicIndexList", "os", .parse = parse_offsets, .print = print_offsets},
};

const irk_hook_table irk_xegpu_syntax = {IRK_DIRECTIVES(directives)};
