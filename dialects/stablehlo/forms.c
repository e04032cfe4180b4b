/* The forms of a constant and of a reduction. */
#include "dialects/stablehlo/forms.h"

#include "ir/entries/type.h"

void irk_hlo_parse_integers(irk_parser *parser) {
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_push_number(parser, irk_parse_integer(parser));
    }
    irk_expect(parser, ']');
}

void irk_hlo_parse_signature(irk_parser *parser) {
    const char *place = parser->at;
    const irk_operand_name_vector *names = &parser->state->names;
    const irk_node *function = irk_parse_function_type(parser);
    if (irk_parser_ok(parser) && function->numbers[0] != names->count) {
        irk_parser_error(parser, place, "expected the types of %u operands", names->count);
    }
    for (uint32_t i = 0; i < function->child_count && irk_parser_ok(parser); i++) {
        if (i < names->count) {
            irk_add_operand(parser, names->items[i], irk_node_type(function, i));
        } else {
            irk_add_result(parser, irk_node_type(function, i));
        }
    }
}

/* `() <{value = ...}> : () -> type`, for a result that has another type than its value. */
static void parse_typed_constant(irk_parser *parser) {
    irk_expect(parser, ')');
    if (irk_accept(parser, '<')) {
        irk_parse_required_dictionary(parser);
        irk_expect(parser, '>');
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_hlo_parse_signature(parser);
}

void irk_hlo_parse_constant(irk_parser *parser) {
    if (irk_accept(parser, '(')) {
        parse_typed_constant(parser);
        return;
    }
    irk_parse_attributes(parser);
    const char *place = parser->at;
    irk_attribute value = irk_parse_attribute(parser);
    irk_type type = irk_attribute_type(parser->module, value);
    if (!irk_node_is_shaped(irk_type_node(parser->module, type))) {
        irk_parser_error(parser, place, "expected elements, such as dense<1> : tensor<i32>");
        return;
    }
    irk_set_parsed_attribute(parser, "value", value);
    irk_add_result(parser, type);
}

bool irk_hlo_print_constant(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_attribute value = irk_node_attribute(writer->slots, 0);
    if (irk_type_equal(writer->module, irk_attribute_type(writer->module, value),
                       irk_op_result_type(writer->op, 0))) {
        irk_print_attributes_except(writer, " ", "value");
        irk_print_char(printer, ' ');
        irk_print_attribute(printer, value);
        return true;
    }
    irk_print_text(printer, "() <{value = ");
    irk_print_attribute(printer, value);
    irk_print_text(printer, "}>");
    irk_print_attributes_except(writer, " ", "value");
    irk_print_text(printer, " : ");
    irk_print_functional_type(printer, writer->op);
    return true;
}

/* Text has each input beside its partner, where the op has all inputs and then all partners. This doubles a
 * vector of such pairs with its items in the op's order, and moves those to its front. */
#define UNZIP(parser, vector)                                                                                \
    do {                                                                                                     \
        uint32_t count = (vector)->count;                                                                    \
        if (!irk_vector_resize((parser)->context, vector, 2ULL * count)) {                                   \
            irk_parser_out_of_memory(parser);                                                                \
        } else if (count) {                                                                                  \
            for (uint32_t i = 0; i < count; i++) {                                                           \
                (vector)->items[count + (i % 2 * (count / 2)) + (i / 2)] = (vector)->items[i];               \
            }                                                                                                \
            memcpy((vector)->items, (vector)->items + count, count * sizeof *(vector)->items);               \
            (vector)->count = count;                                                                         \
        }                                                                                                    \
    } while (0)

static bool can_be_applied(const irk_op_kind *kind) {
    return (kind->traits & IRK_TRAIT_COMMUTATIVE) && irk_string_is(kind->dialect, "stablehlo");
}

static irk_type scalar_of_first_operand(irk_module *module, irk_value operand) {
    return irk_tensor_type(module, NULL, 0, irk_type_element(module, irk_value_type(operand)),
                           (irk_attribute){0});
}

/* The region that `applies` stands for. All of it has the location of the reduction, which follows. */
static void build_reducer(irk_parser *parser, const irk_op_kind *kind) {
    irk_module *module = parser->module;
    const char *end = parser->at;
    irk_attribute location = irk_parse_optional_location(parser);
    irk_parser_rewind(parser, end);
    location = location.id ? location : parser->state->location;
    irk_type type = scalar_of_first_operand(module, parser->state->operands.items[0]);
    irk_block block = irk_block_create(irk_parser_region(parser, 0), (irk_block){0});
    irk_value operands[2];
    for (size_t i = 0; i < IRK_COUNT_OF(operands); i++) {
        operands[i] = irk_block_add_argument(block, type, location);
    }
    irk_op_parts combine = {.kind = kind,
                            .location = location,
                            .operands = operands,
                            .operand_count = 2,
                            .result_types = &type,
                            .result_count = 1};
    irk_value result = irk_op_result(irk_op_create(irk_at_end(block), &combine), 0);
    irk_op_parts give = {.kind = irk_module_op_kind(module, IRK_LITERAL("stablehlo.return")),
                         .location = location,
                         .operands = &result,
                         .operand_count = 1};
    if (!irk_op_create(irk_at_end(block), &give).index) {
        irk_parser_out_of_memory(parser);
    }
}

static const irk_op_kind *parse_applied(irk_parser *parser) {
    const char *place = parser->at;
    const irk_op_kind *kind = irk_module_op_kind(parser->module, irk_parse_name(parser));
    if (!kind || !can_be_applied(kind) || parser->state->names.count != 2) {
        irk_parser_error(parser, place,
                         "expected one input, and a commutative op of StableHLO to apply to it");
    }
    return kind;
}

static void parse_reducer(irk_parser *parser) {
    irk_argument_name_vector *arguments = &parser->state->arguments;
    irk_expect_word(parser, "reducer");
    while (irk_accept(parser, '(')) {
        for (uint32_t i = 0; i < 2; i++) {
            irk_argument_name argument = irk_parse_argument(parser, true, false);
            (void)irk_parser_push(parser, arguments, argument);
            irk_expect(parser, i ? ')' : ',');
        }
    }
    UNZIP(parser, arguments);
    irk_parse_region(parser, 0, arguments->items, arguments->count);
}

void irk_hlo_parse_reduce(irk_parser *parser) {
    do {
        irk_expect(parser, '(');
        irk_parse_named_operand(parser);
        irk_expect_word(parser, "init");
        irk_expect(parser, ':');
        irk_parse_named_operand(parser);
        irk_expect(parser, ')');
    } while (irk_accept(parser, ','));
    UNZIP(parser, &parser->state->names);
    const irk_op_kind *applied = irk_accept_word(parser, "applies") ? parse_applied(parser) : NULL;
    irk_expect_word(parser, "across");
    irk_expect_word(parser, "dimensions");
    irk_expect(parser, '=');
    irk_hlo_parse_integers(parser);
    irk_set_parsed_attribute(parser, "dimensions", irk_take_numbers(parser, 64));
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_hlo_parse_signature(parser);
    if (!applied) {
        parse_reducer(parser);
    } else if (irk_parser_ok(parser)) {
        build_reducer(parser, applied);
    }
}

/* Whether the block is what build_reducer makes, but for its locations. */
static bool is_applied(irk_op reduce, irk_block block) {
    irk_module *module = irk_op_module(reduce);
    irk_op combine = irk_block_first_op(block);
    irk_op give = irk_block_last_op(block);
    irk_type type = scalar_of_first_operand(module, irk_op_operand(reduce, 0));
    return irk_op_operand_count(reduce) == 2 && IRK_SAME(irk_op_next(combine), give) &&
           can_be_applied(irk_op_kind_of(combine)) && irk_op_operand_count(combine) == 2 &&
           irk_op_result_count(combine) == 1 && !irk_op_region_count(combine) &&
           IRK_SAME(irk_op_operand(combine, 0), irk_block_argument(block, 0)) &&
           IRK_SAME(irk_op_operand(combine, 1), irk_block_argument(block, 1)) &&
           irk_operands_have_type(combine, (irk_span){0, 2}, type) && irk_op_is(give, "stablehlo.return") &&
           irk_op_operand_count(give) == 1 && IRK_SAME(irk_op_operand(give, 0), irk_op_result(combine, 0)) &&
           irk_operands_have_type(give, (irk_span){0, 1}, type) &&
           !irk_attribute_count(module, irk_op_discardable_attributes(combine)) &&
           !irk_attribute_count(module, irk_op_discardable_attributes(give));
}

static void print_reducer(irk_printer *printer, irk_block block, uint32_t count) {
    irk_print_newline(printer);
    irk_print_text(printer, " reducer");
    for (uint32_t i = 0; i < count; i++) {
        irk_print_char(printer, '(');
        irk_print_argument(printer, irk_block_argument(block, i), true, (irk_attribute){0});
        irk_print_text(printer, ", ");
        irk_print_argument(printer, irk_block_argument(block, count + i), true, (irk_attribute){0});
        irk_print_text(printer, ") ");
    }
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_block_region(block), IRK_OMIT_ENTRY_ARGUMENTS);
}

bool irk_hlo_print_reduce(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_block block = irk_region_first_block(irk_op_region(op, 0));
    uint32_t count = irk_op_operand_count(op) / 2;
    if (!count || irk_block_argument_count(block) != 2 * count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(printer, i ? ", (" : "(");
        irk_print_value(printer, irk_op_operand(op, i));
        irk_print_text(printer, " init: ");
        irk_print_value(printer, irk_op_operand(op, count + i));
        irk_print_char(printer, ')');
    }
    bool is_short = is_applied(op, block);
    if (is_short) {
        irk_print_text(printer, " applies ");
        irk_print_string(printer, irk_op_name(irk_block_first_op(block)));
    }
    irk_print_text(printer, " across dimensions = [");
    irk_print_integers(printer, irk_op_attribute(op, "dimensions"));
    irk_print_char(printer, ']');
    irk_print_attributes_except(writer, " ", "dimensions");
    irk_print_text(printer, " : ");
    irk_print_functional_type(printer, op);
    if (!is_short) {
        print_reducer(printer, block, count);
    }
    return true;
}
