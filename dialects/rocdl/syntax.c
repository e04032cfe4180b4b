/* The older buffer ops give one type: of what is loaded, or of their first operand. */
#include "ir/text/format/pieces.h"

enum {
    /* The resource, two offsets and the flags. */
    ADDRESS_COUNT = 4,
    RESOURCE_WORDS = 4,
};

static irk_type address_type(irk_module *module, uint32_t position) {
    irk_type word = irk_integer_type(module, 32, IRK_SIGNLESS);
    return position ? word : irk_vector_type(module, &(const int64_t){RESOURCE_WORDS}, 1, word);
}

static void parse_buffer_types(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool is_load = parser->state->kind->definition->results.count != 0;
    irk_form_add_type(reader, arguments[is_load], irk_parse_type(parser));
    for (uint32_t i = 0; i < ADDRESS_COUNT; i++) {
        irk_form_add_type(reader, arguments[0], address_type(parser->module, i));
    }
}

static bool print_buffer_types(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool is_load = irk_form_count(writer, arguments[1]) != 0;
    for (uint32_t i = 0; i < ADDRESS_COUNT; i++) {
        if (!irk_operands_have_type(writer->op, (irk_span){i + !is_load, 1},
                                    address_type(writer->module, i))) {
            return false;
        }
    }
    irk_print_type(writer->printer, irk_form_type(writer, arguments[is_load], 0));
    return true;
}

static const irk_directive directives[] = {
    {"BufferTypes", "tt", .parse = parse_buffer_types, .print = print_buffer_types},
};

const irk_hook_table irk_rocdl_syntax = {IRK_DIRECTIVES(directives)};
