#include "ir/entries/attribute.h"
#include "ir/text/format/pieces.h"

enum {
    /* A splat of more would print far larger than it is stored. */
    MOST_EXTENTS = 4096,
};

/* `[2, 3]`, for a tensor of indices. */
static void parse_extents(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_module *module = parser->module;
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_push_number(parser, irk_parse_integer(parser));
    }
    irk_expect(parser, ']');
    int64_t count = parser->state->numbers.count;
    irk_type type = irk_tensor_type(module, &count, 1, irk_index_type(module), (irk_attribute){0});
    irk_string bytes = irk_attribute_node(module, irk_take_numbers(parser, 64))->bytes;
    irk_form_set_slot(reader, arguments[0], irk_dense_elements_attribute(module, type, bytes));
}

static bool print_extents(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    const irk_node *extents = irk_attribute_node(module, irk_form_slot(writer, arguments[0]));
    irk_type type = irk_node_type(extents, 0);
    int64_t count = irk_type_element_count(module, type);
    if (extents->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS || count < 0 || count > MOST_EXTENTS ||
        !irk_type_equal(module, type,
                        irk_tensor_type(module, &count, 1, irk_index_type(module), (irk_attribute){0}))) {
        return false;
    }
    irk_print_char(writer->printer, '[');
    for (uint64_t i = 0; i < (uint64_t)count; i++) {
        int64_t extent = 0;
        irk_dense_element(module, extents, i, &extent);
        irk_print_comma(writer->printer, i);
        irk_print_integer(writer->printer, extent);
    }
    irk_print_char(writer->printer, ']');
    return true;
}

/* `-> types` or nothing, for the results and for their initial values. */
static void parse_carried(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type_vector *types = &reader->parser->state->types;
    uint32_t start = types->count;
    if (irk_accept_word(reader->parser, "->")) {
        irk_parse_result_types(reader->parser, types);
    }
    reader->types[arguments[0]->position] = (irk_span){start, types->count - start};
    reader->types[arguments[1]->position] = reader->types[arguments[0]->position];
}

static bool print_carried(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint32_t count = irk_form_count(writer, arguments[0]);
    bool fits = irk_form_count(writer, arguments[1]) == count;
    for (uint32_t i = 0; i < count && fits; i++) {
        fits = irk_type_equal(writer->module, irk_form_type(writer, arguments[0], i),
                              irk_form_type(writer, arguments[1], i));
    }
    irk_print_optional_results(writer->printer, writer->op);
    return fits;
}

static void name_size(irk_printer *printer, irk_op op) {
    irk_name_by_number(printer, irk_op_result(op, 0), "c", irk_op_attribute(op, "value"), false);
}

static const irk_op_hooks forms[] = {
    {"const_size", .name_results = name_size},
};

static const irk_directive directives[] = {
    {"Carried", "tt", .parse = parse_carried, .print = print_carried},
    {"Extents", "s", .parse = parse_extents, .print = print_extents},
};

const irk_hook_table irk_shape_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
