/* The directives of StableHLO's formats. */
#include "dialects/stablehlo/entries.h"
#include "dialects/stablehlo/forms.h"
#include "ir/support/characters.h"

enum {
    LEFT_BATCHING,
    RIGHT_BATCHING,
    LEFT_CONTRACTING,
    RIGHT_CONTRACTING,
    DOT_PARAMETER_COUNT,
};

enum {
    STRIDES,
    PADDING,
    LEFT_DILATION,
    RIGHT_DILATION,
    REVERSAL,
    WINDOW_PART_COUNT,
};

static const char *const window_keys[WINDOW_PART_COUNT] = {"stride", "pad", "lhs_dilate", "rhs_dilate",
                                                           "reverse"};

static const irk_entry_definition *definition_of(irk_module *module, const char *name) {
    return irk_entry_definition_find(module->context, irk_string_of(name));
}

static const irk_node *slot_node(const irk_form_writer *writer, const irk_element *slot) {
    return irk_attribute_node(writer->module, irk_form_slot(writer, slot));
}

static void name_constant(irk_printer *printer, irk_op op) {
    irk_type element = irk_type_element(printer->module, irk_op_result_type(op, 0));
    bool is_integer = irk_type_kind(printer->module, element) == IRK_TYPE_INTEGER;
    irk_name_value(printer, irk_op_result(op, 0), is_integer ? IRK_LITERAL("c") : IRK_LITERAL("cst"));
}

/* Gives the parts of a function type to `count` groups of one value each, of which the last is the result. */
static void add_function_type(irk_form_reader *reader, irk_directive_arguments arguments, uint32_t count) {
    const char *place = reader->parser->at;
    const irk_node *function = irk_parse_function_type(reader->parser);
    if (function->child_count != count || function->numbers[0] != count - 1) {
        irk_parser_error(reader->parser, place, "expected the types of %u operands and one result",
                         count - 1);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_form_add_type(reader, arguments[i], irk_node_type(function, i));
    }
}

/* The types of the predicate and of all the rest, or a function type. */
static void parse_select_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (irk_peek(parser) == '(') {
        add_function_type(reader, arguments, 4);
        return;
    }
    irk_form_add_type(reader, arguments[0], irk_parse_type(parser));
    irk_expect(parser, ',');
    irk_type type = irk_parse_type(parser);
    for (uint32_t i = 1; i < 4; i++) {
        irk_form_add_type(reader, arguments[i], type);
    }
}

static bool print_select_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type predicate = irk_form_type(writer, arguments[0], 0);
    irk_type type = irk_form_type(writer, arguments[3], 0);
    if (irk_form_has_type(writer, arguments[1], type) && irk_form_has_type(writer, arguments[2], type) &&
        irk_type_kind(writer->module, predicate) != IRK_TYPE_FUNCTION) {
        irk_print_types(writer->printer, (irk_type[]){predicate, type}, 2);
    } else {
        irk_print_functional_type(writer->printer, writer->op);
    }
    return true;
}

/* None unless the type is shaped and complex. */
static irk_type real_type_of(irk_module *module, irk_type type) {
    irk_type element = irk_type_element(module, type);
    return irk_type_kind(module, element) == IRK_TYPE_COMPLEX
               ? irk_type_with_element(module, type, irk_type_element(module, element))
               : (irk_type){0};
}

/* The result's type, or a function type. */
static void parse_complex_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    if (irk_peek(parser) == '(') {
        add_function_type(reader, arguments, 3);
        return;
    }
    irk_type type = irk_parse_type(parser);
    irk_type part = real_type_of(parser->module, type);
    if (!part.id) {
        irk_parser_error(parser, place, "expected a tensor of complex numbers");
        return;
    }
    irk_form_add_type(reader, arguments[0], part);
    irk_form_add_type(reader, arguments[1], part);
    irk_form_add_type(reader, arguments[2], type);
}

static bool print_complex_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type type = irk_form_type(writer, arguments[2], 0);
    if (irk_operands_have_type(writer->op, (irk_span){0, 2}, real_type_of(writer->module, type))) {
        irk_print_type(writer->printer, type);
    } else {
        irk_print_functional_type(writer->printer, writer->op);
    }
    return true;
}

static void parse_tuple_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    const char *place = reader->parser->at;
    irk_type type = irk_parse_type(reader->parser);
    const irk_node *tuple = irk_type_node(reader->parser->module, type);
    if (tuple->kind != IRK_TYPE_TUPLE) {
        irk_parser_error(reader->parser, place, "expected a tuple type");
        return;
    }
    for (uint32_t i = 0; i < tuple->child_count; i++) {
        irk_form_add_type(reader, arguments[0], irk_node_type(tuple, i));
    }
    irk_form_add_type(reader, arguments[1], type);
}

static bool print_tuple_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *tuple = irk_type_node(writer->module, irk_form_type(writer, arguments[1], 0));
    bool fits = tuple->kind == IRK_TYPE_TUPLE && tuple->child_count == irk_form_count(writer, arguments[0]);
    for (uint32_t i = 0; i < tuple->child_count && fits; i++) {
        fits =
            irk_type_equal(writer->module, irk_node_type(tuple, i), irk_form_type(writer, arguments[0], i));
    }
    irk_form_print_types(writer, arguments[1]);
    return fits;
}

/* One list of types for the operands and the results. */
static void parse_pairwise_types(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_parse_types(reader, arguments[0]);
    reader->types[arguments[1]->position] = reader->types[arguments[0]->position];
}

static bool print_pairwise_types(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool fits = irk_form_count(writer, arguments[0]) == irk_form_count(writer, arguments[1]);
    for (uint32_t i = 0; i < irk_form_count(writer, arguments[0]) && fits; i++) {
        fits = irk_type_equal(writer->module, irk_form_type(writer, arguments[0], i),
                              irk_form_type(writer, arguments[1], i));
    }
    irk_form_print_types(writer, arguments[0]);
    return fits;
}

/* `(%argument = %value, ...) : types`. The results and the arguments of both regions have those types too. */
static void parse_loop_operands(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_op_state *state = parser->state;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_argument_name argument = irk_parse_argument(parser, false, false);
        (void)irk_parser_push(parser, &state->arguments, argument);
        irk_expect(parser, '=');
        irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
    }
    if (!irk_expect(parser, ')') || !state->arguments.count || !irk_expect(parser, ':')) {
        return;
    }
    const char *place = parser->at;
    parse_pairwise_types(reader, arguments + 1);
    irk_span types = reader->types[arguments[1]->position];
    if (types.count != state->arguments.count) {
        irk_parser_error(parser, place, "expected the types of %u operands", state->arguments.count);
        return;
    }
    for (uint32_t i = 0; i < types.count; i++) {
        state->arguments.items[i].type = state->types.items[types.start + i];
    }
}

static bool print_loop_operands(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block body = irk_region_first_block(irk_op_region(writer->op, 1));
    uint32_t count = irk_form_count(writer, arguments[0]);
    if (irk_block_argument_count(body) != count) {
        return false;
    }
    irk_print_char(writer->printer, '(');
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_value(writer->printer, irk_block_argument(body, i));
        irk_print_text(writer->printer, " = ");
        irk_print_value(writer->printer, irk_op_operand(writer->op, i));
    }
    irk_print_text(writer->printer, count ? ") : " : ")");
    return print_pairwise_types(writer, arguments + 1);
}

static void parse_loop_region(irk_form_reader *reader, irk_directive_arguments arguments) {
    const irk_argument_name_vector *names = &reader->parser->state->arguments;
    irk_parse_region(reader->parser, arguments[0]->position, names->items, names->count);
}

static bool print_loop_region(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_region region = irk_op_region(writer->op, arguments[0]->position);
    irk_block block = irk_region_first_block(region);
    bool fits = irk_block_argument_count(block) == irk_op_operand_count(writer->op);
    for (uint32_t i = 0; i < irk_block_argument_count(block) && fits; i++) {
        fits = irk_operands_have_type(writer->op, (irk_span){i, 1},
                                      irk_value_type(irk_block_argument(block, i)));
    }
    if (fits) {
        irk_print_region(writer->printer, region, IRK_OMIT_ENTRY_ARGUMENTS);
    }
    return fits;
}

/* A comma follows each. */
static void parse_leading_operands(irk_form_reader *reader, irk_directive_arguments arguments) {
    while (irk_peek(reader->parser) == '%') {
        irk_form_add_operand(reader, arguments[0], irk_parse_operand(reader->parser));
        irk_expect(reader->parser, ',');
    }
}

static bool print_leading_operands(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_form_print_operands(writer, arguments[0]);
    irk_print_char(writer->printer, ',');
    return irk_form_count(writer, arguments[0]) > 0;
}

/* `[start:limit, start:limit:stride]` */
static void parse_ranges(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_number_vector lists[3] = {0};
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        int64_t start = irk_parse_integer(parser);
        int64_t limit = irk_expect(parser, ':') ? irk_parse_integer(parser) : 0;
        int64_t stride = irk_accept(parser, ':') ? irk_parse_integer(parser) : 1;
        (void)(irk_parser_push(parser, &lists[0], start) && irk_parser_push(parser, &lists[1], limit) &&
               irk_parser_push(parser, &lists[2], stride));
    }
    irk_expect(parser, ']');
    for (size_t i = 0; i < IRK_COUNT_OF(lists); i++) {
        irk_form_set_slot(reader, arguments[i],
                          irk_dense_array_attribute(parser->module, 64, lists[i].items, lists[i].count));
        irk_vector_free(parser->context, &lists[i]);
    }
}

static bool print_ranges(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_attribute limits = irk_form_slot(writer, arguments[1]);
    irk_attribute strides = irk_form_slot(writer, arguments[2]);
    uint32_t count = irk_attribute_count(module, irk_form_slot(writer, arguments[0]));
    irk_print_char(writer->printer, '[');
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_integer(writer->printer, irk_array_integer(module, irk_form_slot(writer, arguments[0]), i));
        irk_print_char(writer->printer, ':');
        irk_print_integer(writer->printer, irk_array_integer(module, limits, i));
        if (irk_array_integer(module, strides, i) != 1) {
            irk_print_char(writer->printer, ':');
            irk_print_integer(writer->printer, irk_array_integer(module, strides, i));
        }
    }
    irk_print_char(writer->printer, ']');
    return irk_attribute_count(module, limits) == count && irk_attribute_count(module, strides) == count;
}

/* Takes a letter and the digits behind it; -1 if they are not there, or too many. */
static int64_t take_bit_count(irk_string *word, char letter) {
    int64_t number = word->size > 1 && word->data[0] == letter && irk_is_digit(word->data[1]) ? 0 : -1;
    *word = irk_string_drop(*word, number == 0);
    for (; word->size && irk_is_digit(word->data[0]) && number >= 0; *word = irk_string_drop(*word, 1)) {
        number = (10 * number) + irk_hex_digit(word->data[0]);
        number = number <= INT32_MAX ? number : -1;
    }
    return number;
}

/* `e5m10` */
static void parse_float_format(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_string word = irk_parse_identifier(parser);
    irk_type type = irk_integer_type(parser->module, 32, IRK_SIGNLESS);
    int64_t exponent = take_bit_count(&word, 'e');
    int64_t mantissa = take_bit_count(&word, 'm');
    if (exponent < 0 || mantissa < 0 || word.size) {
        irk_parser_error(parser, place, "expected the bits of an exponent and a mantissa, as in e5m10");
    }
    irk_form_set_slot(reader, arguments[0], irk_integer_attribute(parser->module, type, exponent));
    irk_form_set_slot(reader, arguments[1], irk_integer_attribute(parser->module, type, mantissa));
}

static bool print_float_format(const irk_form_writer *writer, irk_directive_arguments arguments) {
    int64_t exponent = irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[0]));
    int64_t mantissa = irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[1]));
    irk_print_char(writer->printer, 'e');
    irk_print_integer(writer->printer, exponent);
    irk_print_char(writer->printer, 'm');
    irk_print_integer(writer->printer, mantissa);
    return exponent >= 0 && mantissa >= 0;
}

static void parse_target(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_set_slot(reader, arguments[0],
                      irk_string_attribute(reader->parser->module, irk_parse_symbol_name(reader->parser)));
}

static bool print_target(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *target = slot_node(writer, arguments[0]);
    irk_print_symbol_name(writer->printer, target->bytes);
    return target->bytes.size && !target->child_count;
}

/* `= [0] x [1]` */
static void parse_dimension_pair(irk_parser *parser, const irk_entry_definition *dot, uint32_t first,
                                 irk_entry *values) {
    irk_expect(parser, '=');
    values[first] = irk_parse_parameter(parser, dot, first);
    irk_expect_word(parser, "x");
    values[first + 1] = irk_parse_parameter(parser, dot, first + 1);
}

static void parse_dot_dimensions(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const irk_entry_definition *dot = definition_of(parser->module, "#stablehlo.dot");
    irk_entry values[DOT_PARAMETER_COUNT] = {0};
    if (irk_accept_word(parser, "batching_dims")) {
        parse_dimension_pair(parser, dot, LEFT_BATCHING, values);
        irk_expect(parser, ',');
    }
    irk_expect_word(parser, "contracting_dims");
    parse_dimension_pair(parser, dot, LEFT_CONTRACTING, values);
    irk_form_set_slot(reader, arguments[0], (irk_attribute){irk_entry_build(parser->module, dot, values)});
}

static void print_dimension_pair(irk_printer *printer, const char *key, const irk_node *dot, uint32_t first) {
    irk_print_text(printer, key);
    irk_print_parameter(printer, dot, first);
    irk_print_text(printer, " x ");
    irk_print_parameter(printer, dot, first + 1);
}

static bool print_dot_dimensions(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *dot = slot_node(writer, arguments[0]);
    if (!irk_node_is(dot, "#stablehlo.dot")) {
        return false;
    }
    if (dot->children[LEFT_BATCHING] || dot->children[RIGHT_BATCHING]) {
        print_dimension_pair(writer->printer, "batching_dims = ", dot, LEFT_BATCHING);
        irk_print_text(writer->printer, ", ");
    }
    print_dimension_pair(writer->printer, "contracting_dims = ", dot, LEFT_CONTRACTING);
    return true;
}

/* `precision = [DEFAULT, HIGH]` */
static void parse_precision_list(irk_form_reader *reader, const irk_element *slot) {
    irk_parser *parser = reader->parser;
    const irk_entry_definition *precision = definition_of(parser->module, "#stablehlo.precision");
    irk_attribute_vector list = {0};
    if (!precision) {
        irk_parser_out_of_memory(parser);
        return;
    }
    irk_expect_word(parser, "precision");
    irk_expect(parser, '=');
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_attribute element = {irk_parse_entry_body(parser, precision)};
        (void)irk_parser_push(parser, &list, element);
    }
    irk_expect(parser, ']');
    irk_form_set_slot(reader, slot, irk_array_attribute(parser->module, list.items, list.count));
    irk_vector_free(parser->context, &list);
}

static void parse_precisions(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_accept(reader->parser, ',')) {
        parse_precision_list(reader, arguments[0]);
    }
}

static bool print_precisions(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *list = slot_node(writer, arguments[0]);
    bool fits = true;
    irk_print_text(writer->printer, list->id ? ", precision = [" : "");
    for (uint32_t i = 0; i < list->child_count; i++) {
        irk_string name = irk_attribute_case(writer->module, irk_node_attribute(list, i));
        fits &= name.size && irk_node_is(irk_node_child(writer->module, list, i), "#stablehlo.precision");
        irk_print_comma(writer->printer, i);
        irk_print_string(writer->printer, name);
    }
    irk_print_text(writer->printer, list->id ? "]" : "");
    return fits;
}

static void parse_precisions_and_algorithm(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool has_more = irk_accept(parser, ',');
    if (has_more && !irk_string_is(irk_peek_identifier(parser), "algorithm")) {
        parse_precision_list(reader, arguments[0]);
        has_more = irk_accept(parser, ',');
    }
    if (has_more && irk_expect_word(parser, "algorithm") && irk_expect(parser, '=')) {
        irk_form_parse_slot(reader, arguments[1]);
    }
}

static bool print_precisions_and_algorithm(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool fits = print_precisions(writer, arguments);
    if (irk_form_slot(writer, arguments[1]).id) {
        irk_print_text(writer->printer, ", algorithm = ");
        fits &= irk_form_print_slot(writer, arguments[1]);
    }
    return fits;
}

static void parse_layouts(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_module *module = reader->parser->module;
    irk_entry values[IRK_MAX_PARAMETERS] = {0};
    if (irk_hlo_parse_convolution_layouts(reader->parser, values)) {
        irk_form_set_slot(
            reader, arguments[0],
            (irk_attribute){irk_entry_build(module, definition_of(module, "#stablehlo.conv"), values)});
    }
}

static bool print_layouts(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *layouts = slot_node(writer, arguments[0]);
    return irk_node_is(layouts, "#stablehlo.conv") &&
           irk_hlo_print_convolution_layouts(writer->printer, layouts);
}

static irk_type padding_type(irk_module *module, int64_t rank) {
    return irk_tensor_type(module, (int64_t[]){rank, 2}, 2, irk_integer_type(module, 64, IRK_SIGNLESS),
                           (irk_attribute){0});
}

/* `[[1, 1], [0, 2]]` */
static irk_attribute parse_padding(irk_parser *parser) {
    irk_number_vector *numbers = &parser->state->numbers;
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        const char *place = parser->at;
        uint32_t before = numbers->count;
        irk_hlo_parse_integers(parser);
        if (numbers->count != before + 2) {
            irk_parser_error(parser, place, "expected a low and a high padding");
        }
    }
    irk_expect(parser, ']');
    irk_type type = padding_type(parser->module, numbers->count / 2);
    return irk_dense_elements_attribute(
        parser->module, type, irk_attribute_node(parser->module, irk_take_numbers(parser, 64))->bytes);
}

static irk_attribute parse_window_part(irk_parser *parser, uint32_t part) {
    if (part == PADDING) {
        return parse_padding(parser);
    }
    irk_number_vector *numbers = &parser->state->numbers;
    irk_hlo_parse_integers(parser);
    for (uint32_t i = 0; i < numbers->count && part == REVERSAL; i++) {
        numbers->items[i] = numbers->items[i] != 0;
    }
    return irk_take_numbers(parser, part == REVERSAL ? 1 : 64);
}

static void parse_window(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    uint32_t seen = 0;
    for (bool has_more = true; has_more && irk_peek(parser) != '}'; has_more = irk_accept(parser, ',')) {
        uint32_t part = 0;
        while (part < WINDOW_PART_COUNT &&
               ((seen & (1U << part)) || !irk_accept_token(parser, irk_string_of(window_keys[part])))) {
            part++;
        }
        if (part == WINDOW_PART_COUNT) {
            irk_parser_expected(parser,
                                "'stride', 'pad', 'lhs_dilate', 'rhs_dilate' or 'reverse', once each");
            return;
        }
        seen |= 1U << part;
        irk_expect(parser, '=');
        irk_form_set_slot(reader, arguments[part], parse_window_part(parser, part));
    }
}

static bool print_padding(irk_printer *printer, const irk_node *padding) {
    irk_module *module = printer->module;
    int64_t rank = irk_type_dimension(module, irk_node_type(padding, 0), 0);
    /* A splat may be of any size. */
    if (padding->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS || rank > UINT8_MAX ||
        !irk_type_equal(module, irk_node_type(padding, 0), padding_type(module, rank))) {
        return false;
    }
    for (uint64_t i = 0; i < 2 * (uint64_t)rank; i++) {
        int64_t amount = 0;
        irk_dense_element(module, padding, i, &amount);
        irk_print_comma(printer, i);
        irk_print_text(printer, i % 2 ? "" : "[");
        irk_print_integer(printer, amount);
        irk_print_text(printer, i % 2 ? "]" : "");
    }
    return true;
}

static bool print_window_part(irk_printer *printer, uint32_t part, irk_attribute value) {
    if (part == PADDING) {
        return print_padding(printer, irk_attribute_node(printer->module, value));
    }
    if (part != REVERSAL) {
        irk_print_integers(printer, value);
    }
    for (uint32_t i = 0; part == REVERSAL && i < irk_attribute_count(printer->module, value); i++) {
        irk_print_comma(printer, i);
        irk_print_text(printer, irk_array_integer(printer->module, value, i) ? "true" : "false");
    }
    return true;
}

static bool print_window(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool fits = true;
    for (uint32_t part = 0, shown = 0; part < WINDOW_PART_COUNT; part++) {
        irk_attribute value = irk_form_slot(writer, arguments[part]);
        if (value.id) {
            irk_print_comma(writer->printer, shown++);
            irk_print_text(writer->printer, window_keys[part]);
            irk_print_text(writer->printer, " = [");
            fits &= print_window_part(writer->printer, part, value);
            irk_print_char(writer->printer, ']');
        }
    }
    return fits;
}

static const irk_op_hooks forms[] = {
    {"constant", .parse = irk_hlo_parse_constant, .print = irk_hlo_print_constant,
     .name_results = name_constant},
    {"reduce", .parse = irk_hlo_parse_reduce, .print = irk_hlo_print_reduce},
};

static const irk_directive directives[] = {
    {"ComplexOpType", "ttt", .parse = parse_complex_type, .print = print_complex_type},
    {"ConvolutionDimensions", "s", .parse = parse_layouts, .print = print_layouts},
    {"CustomCallTarget", "s", .parse = parse_target, .print = print_target},
    {"DotDimensionNumbers", "s", .parse = parse_dot_dimensions, .print = print_dot_dimensions},
    {"ExponentMantissa", "ss", .parse = parse_float_format, .print = print_float_format},
    {"LoopRegion", "r", .parse = parse_loop_region, .print = print_loop_region},
    {"LoopOperands", "ott", .parse = parse_loop_operands, .print = print_loop_operands},
    {"PairwiseOpType", "tt", .parse = parse_pairwise_types, .print = print_pairwise_types},
    {"PrecisionConfig", "s", .parse = parse_precisions, .print = print_precisions},
    {"PrecisionConfigAndAlgorithm", "ss", .parse = parse_precisions_and_algorithm,
     .print = print_precisions_and_algorithm},
    {"SelectOpType", "tttt", .parse = parse_select_type, .print = print_select_type},
    {"SliceRanges", "sss", .parse = parse_ranges, .print = print_ranges},
    {"TupleOpType", "tt", .parse = parse_tuple_type, .print = print_tuple_type},
    {"VariadicOperandWithAttribute", "o", .parse = parse_leading_operands, .print = print_leading_operands},
    {"WindowAttributes", "sssss", .parse = parse_window, .print = print_window},
};

const irk_hook_table irk_stablehlo_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
