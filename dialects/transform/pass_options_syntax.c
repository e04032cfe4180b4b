#include "dialects/transform/pass_options_syntax.h"

#include "ir/entries/parameters.h"

/* What stands for an operand in the dictionary. */
static irk_attribute operand_reference(irk_module *module, uint32_t position) {
    return (irk_attribute){
        IRK_BUILD_ENTRY(module, "#transform.param_operand", irk_number_value(module, position))};
}

static bool is_operand_reference(const irk_node *node) {
    return irk_node_is(node, "#transform.param_operand");
}

static irk_attribute parse_value(irk_form_reader *reader, const irk_element *operands);

static irk_attribute parse_list(irk_form_reader *reader, const irk_element *operands) {
    irk_parser *parser = reader->parser;
    if (!irk_parser_enter(parser)) {
        return (irk_attribute){0};
    }
    irk_attribute_vector values = {0};
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_attribute value = parse_value(reader, operands);
        (void)irk_parser_push(parser, &values, value);
    }
    irk_expect(parser, ']');
    irk_parser_leave(parser);
    irk_attribute list = irk_array_attribute(parser->module, values.items, values.count);
    irk_vector_free(parser->context, &values);
    return list;
}

static irk_attribute parse_value(irk_form_reader *reader, const irk_element *operands) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    if (irk_accept(parser, '[')) {
        return parse_list(reader, operands);
    }
    if (irk_peek(parser) == '%') {
        uint32_t position = reader->names[operands->position].count;
        irk_form_add_operand(reader, operands, irk_parse_operand(parser));
        return operand_reference(parser->module, position);
    }
    irk_attribute value = irk_parse_attribute(parser);
    if (is_operand_reference(irk_attribute_node(parser->module, value))) {
        irk_parser_error(parser, place,
                         "#transform.param_operand is for the generic form; write the operand");
    }
    return value;
}

void irk_transform_parse_pass_options(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_named_attribute_vector options = {0};
    const char *place = parser->at;
    irk_expect(parser, '{');
    for (bool has_more = irk_peek(parser) != '}'; has_more; has_more = irk_accept(parser, ',')) {
        irk_named_attribute option = {.name = irk_parse_name(parser)};
        irk_expect(parser, '=');
        option.value = parse_value(reader, arguments[1]);
        (void)irk_parser_push(parser, &options, option);
    }
    irk_expect(parser, '}');
    irk_attribute dictionary = irk_dictionary_attribute(parser->module, options.items, options.count);
    irk_form_set_slot(reader, arguments[0], dictionary);
    if (irk_attribute_count(parser->module, dictionary) != options.count) {
        irk_parser_error(parser, place, "an option is given more than once");
    }
    irk_vector_free(parser->context, &options);
}

/* The position that a reference names, or `limit` if it is not below that. */
static uint32_t referenced_position(irk_module *module, const irk_node *reference, uint32_t limit) {
    const irk_node *index = irk_parameter_of(module, reference, "index");
    return index->kind == IRK_ATTRIBUTE_INTEGER ? (uint32_t)IRK_MIN((uint64_t)index->numbers[0], limit)
                                                : limit;
}

/* Counts the operands that it prints. The depth of an attribute is limited, so this may recurse. */
static bool print_value(const irk_form_writer *writer, const irk_element *operands, irk_attribute value,
                        uint32_t *printed_count) {
    const irk_node *node = irk_attribute_node(writer->module, value);
    if (is_operand_reference(node)) {
        uint32_t position = referenced_position(writer->module, node, irk_form_count(writer, operands));
        irk_value operand = irk_form_value(writer, operands, position);
        if (operand.index) {
            irk_print_value(writer->printer, operand);
        }
        /* The op's signature gives its types to the operands in the order that they are read. */
        irk_value in_its_place = irk_form_value(writer, operands, (*printed_count)++);
        return operand.index &&
               irk_type_equal(writer->module, irk_value_type(operand), irk_value_type(in_its_place));
    }
    if (node->kind != IRK_ATTRIBUTE_ARRAY) {
        irk_print_attribute(writer->printer, value);
        return true;
    }
    irk_print_char(writer->printer, '[');
    for (uint32_t i = 0; i < node->child_count; i++) {
        irk_print_comma(writer->printer, i);
        if (!print_value(writer, operands, irk_node_attribute(node, i), printed_count)) {
            return false;
        }
    }
    irk_print_char(writer->printer, ']');
    return true;
}

bool irk_transform_print_pass_options(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute options = irk_form_slot(writer, arguments[0]);
    uint32_t printed_count = 0;
    irk_print_char(writer->printer, '{');
    for (uint32_t i = 0; i < irk_attribute_count(writer->module, options); i++) {
        irk_named_attribute option = irk_dictionary_entry(writer->module, options, i);
        irk_print_comma(writer->printer, i);
        irk_print_quoted(writer->printer, option.name);
        irk_print_text(writer->printer, " = ");
        if (!print_value(writer, arguments[1], option.value, &printed_count)) {
            return false;
        }
    }
    irk_print_char(writer->printer, '}');
    return printed_count == irk_form_count(writer, arguments[1]);
}
