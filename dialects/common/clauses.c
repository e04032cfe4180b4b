#include "dialects/common/clauses.h"

#include "ir/entries/parameters.h"
#include "ir/text/format/enum.h"

void irk_gather(irk_parser *parser, irk_attribute_vector *elements, irk_attribute element) {
    if (!element.id || !irk_vector_push(parser->context, elements, element)) {
        irk_parser_out_of_memory(parser);
    }
}

irk_attribute irk_take_array(irk_parser *parser, irk_attribute_vector *elements) {
    irk_attribute array = irk_array_attribute(parser->module, elements->items, elements->count);
    irk_vector_free(parser->context, elements);
    return array;
}

bool irk_is_array_of(irk_module *module, irk_attribute array, irk_entry_kind kind, uint32_t count) {
    const irk_node *node = irk_attribute_node(module, array);
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (irk_node_child(module, node, i)->kind != kind) {
            return false;
        }
    }
    return node->child_count == count && (!array.id || node->kind == IRK_ATTRIBUTE_ARRAY);
}

irk_attribute irk_parse_case(irk_parser *parser, const char *name) {
    const irk_entry_definition *definition = irk_entry_definition_find(parser->context, irk_string_of(name));
    uint64_t value =
        definition ? irk_parse_enum(parser, irk_sole_enum(definition)) : irk_parser_out_of_memory(parser);
    return irk_parser_ok(parser) ? irk_enum_attribute(parser->module, definition, value) : (irk_attribute){0};
}

bool irk_print_case(irk_printer *printer, const char *name, irk_attribute attribute) {
    irk_string spelling = irk_attribute_case(printer->module, attribute);
    irk_print_string(printer, spelling);
    return spelling.size && irk_node_is(irk_attribute_node(printer->module, attribute), name);
}

static const char *definition_of(const irk_op_format *format, const irk_element *slot) {
    return format->row->slots[slot->position].definition->name.data;
}

void irk_parse_case_slot(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_set_slot(reader, arguments[0],
                      irk_parse_case(reader->parser, definition_of(reader->format, arguments[0])));
}

bool irk_print_case_slot(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_print_case(writer->printer, definition_of(writer->format, arguments[0]),
                          irk_form_slot(writer, arguments[0]));
}

void irk_parse_typed_operand(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_add_operand(reader, arguments[0], irk_parse_operand(reader->parser));
    irk_expect(reader->parser, ':');
    irk_form_add_type(reader, arguments[1], irk_parse_type(reader->parser));
}

void irk_print_typed_operand(const irk_form_writer *writer, const irk_element *operands, uint32_t position) {
    irk_print_value(writer->printer, irk_form_value(writer, operands, position));
    irk_print_text(writer->printer, " : ");
    irk_print_type(writer->printer, irk_form_type(writer, operands, position));
}

void irk_parse_variable(irk_parser *parser, irk_type type) {
    irk_argument_name variable = irk_parse_argument(parser, false, false);
    variable.type = type;
    (void)irk_parser_push(parser, &parser->state->arguments, variable);
}

void irk_parse_named_region(irk_parser *parser, uint32_t position) {
    irk_form_parse_region(parser, position, parser->state->arguments.items, parser->state->arguments.count);
}

bool irk_named_region_fits(irk_region region, uint32_t argument_count) {
    irk_block entry = irk_region_first_block(region);
    return irk_block_argument_count(entry) == argument_count &&
           (!entry.index || irk_block_first_op(entry).index ||
            (argument_count && !irk_block_next(entry).index));
}

bool irk_argument_has_type(irk_block block, uint32_t position, irk_type type) {
    return position < irk_block_argument_count(block) &&
           irk_type_equal(irk_op_module(irk_block_parent(block)),
                          irk_value_type(irk_block_argument(block, position)), type);
}

bool irk_arguments_are_like(irk_block block, uint32_t first, irk_op op, irk_span operands) {
    for (uint32_t i = 0; i < operands.count; i++) {
        if (!irk_argument_has_type(block, first + i, irk_op_operand_type(op, operands.start + i))) {
            return false;
        }
    }
    return true;
}
