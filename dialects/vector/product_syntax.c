#include "dialects/vector/product_syntax.h"

#include "dialects/vector/shape.h"
#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

/* None unless the left is a vector, and each vector has a dimension. */
static irk_type outer_product_type(irk_module *module, irk_type left, irk_type right) {
    irk_vector_shape shape = {.module = module};
    bool is_right_vector = irk_type_kind(module, right) == IRK_TYPE_VECTOR;
    if (irk_type_kind(module, left) != IRK_TYPE_VECTOR || !irk_type_rank(module, left) ||
        (is_right_vector && !irk_type_rank(module, right))) {
        return (irk_type){0};
    }
    irk_vector_shape_copy(&shape, irk_type_node(module, left), 0, 1);
    irk_vector_shape_copy(&shape, irk_type_node(module, right), 0, is_right_vector);
    return irk_vector_shape_finish(&shape, irk_type_element(module, left));
}

void irk_vector_parse_outer_product(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_parse_operands(parser, &state->names);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_type left = irk_parse_type(parser);
    irk_expect(parser, ',');
    irk_type right = irk_parse_type(parser);
    irk_type product = outer_product_type(parser->module, left, right);
    if (state->names.count < 2 || !product.id) {
        irk_parser_error(parser, state->place, "an outer product needs a vector and a second operand");
        return;
    }
    irk_add_named_operands(parser, (irk_span){0, 1}, left);
    irk_add_named_operands(parser, (irk_span){1, 1}, right);
    irk_add_named_operands(parser, (irk_span){2, state->names.count - 2}, product);
    irk_add_result(parser, product);
}

bool irk_vector_print_outer_product(const irk_form_writer *writer) {
    irk_module *module = writer->module;
    irk_op op = writer->op;
    irk_span accumulator = writer->groups[2];
    irk_type product = outer_product_type(module, irk_op_operand_type(op, 0), irk_op_operand_type(op, 1));
    if (!irk_type_equal(module, product, irk_op_result_type(op, 0)) ||
        !irk_operands_have_type(op, accumulator, product)) {
        return false;
    }
    irk_print_char(writer->printer, ' ');
    irk_print_operands(writer->printer, op, 0, irk_op_operand_count(op));
    bool adds = irk_string_is(irk_attribute_case(module, irk_op_attribute(op, "kind")), "add");
    irk_print_attributes_except(writer, " ", adds && !accumulator.count ? "kind" : "");
    irk_print_text(writer->printer, " : ");
    irk_print_operand_types(writer->printer, op, 0, 2);
    return true;
}
