#include "ir/text/format/pieces.h"

enum {
    MATRIX_SIZE_COUNT = 3,
};

/* `MxNxK` */
static void parse_sizes(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_number_vector *sizes = &parser->state->numbers;
    const char *place = parser->at;
    irk_parse_dimensions(parser, sizes, false);
    for (uint32_t i = 0; i < MATRIX_SIZE_COUNT; i++) {
        if (sizes->count != MATRIX_SIZE_COUNT || sizes->items[i] < 0 || sizes->items[i] > INT32_MAX) {
            irk_parser_error(parser, place, "expected three sizes, as in 16x16x4");
            return;
        }
        irk_type type = irk_integer_type(parser->module, 32, IRK_SIGNLESS);
        irk_form_set_slot(reader, arguments[i], irk_integer_attribute(parser->module, type, sizes->items[i]));
    }
}

static bool print_sizes(const irk_form_writer *writer, irk_directive_arguments arguments) {
    int64_t sizes[MATRIX_SIZE_COUNT];
    for (uint32_t i = 0; i < MATRIX_SIZE_COUNT; i++) {
        sizes[i] = irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[i]));
        if (sizes[i] < 0) {
            return false;
        }
    }
    irk_print_dimensions(writer->printer, sizes, MATRIX_SIZE_COUNT);
    return true;
}

static const irk_directive directives[] = {
    {"MNKDimensionList", "sss", parse_sizes, print_sizes},
};

const irk_hook_table irk_amdgpu_syntax = {IRK_DIRECTIVES(directives)};
