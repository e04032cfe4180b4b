#include "dialects/llvm/intrinsic_syntax.h"

#include "ir/ops/slots.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

#define SPELLED_SLOTS "intrin,arg_attrs,res_attrs,op_bundle_sizes,op_bundle_tags,operandSegmentSizes"

static irk_attribute parse_name(irk_parser *parser) {
    return irk_string_attribute(parser->module, irk_parse_string(parser));
}

/* Appends its operands and their types to the state's, and their count to its numbers. */
static void parse_bundle(irk_parser *parser) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    uint32_t first_name = state->names.count;
    uint32_t first_type = state->types.count;
    irk_expect(parser, '(');
    if (irk_peek(parser) != ')') {
        irk_parse_operands(parser, &state->names);
        irk_expect(parser, ':');
        irk_parse_types(parser, &state->types);
    }
    irk_expect(parser, ')');
    if (state->names.count - first_name != state->types.count - first_type) {
        irk_parser_error(parser, place, "a bundle needs a type for each of its operands");
    }
    irk_push_number(parser, state->names.count - first_name);
}

static void parse_bundles(irk_parser *parser) {
    irk_attribute_vector tags = {0};
    if (irk_accept(parser, '[')) {
        for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
            irk_attribute tag = parse_name(parser);
            (void)irk_parser_push(parser, &tags, tag);
            parse_bundle(parser);
        }
        irk_expect(parser, ']');
    }
    if (tags.count) {
        irk_set_parsed_attribute(parser, "op_bundle_tags",
                                 irk_array_attribute(parser->module, tags.items, tags.count));
    }
    irk_set_parsed_attribute(parser, "op_bundle_sizes", irk_take_numbers(parser, 32));
    irk_vector_free(parser->context, &tags);
}

/* Appends `(type {attributes}, ...)` to the state's arguments, and sets `attribute`. */
static irk_span parse_parameters(irk_parser *parser, const char *attribute, bool may_be_bare) {
    irk_argument_name_vector *all = &parser->state->arguments;
    uint32_t first = all->count;
    bool is_list = may_be_bare ? irk_accept(parser, '(') : irk_expect(parser, '(');
    for (bool has_more = !is_list || irk_peek(parser) != ')'; has_more;
         has_more = is_list && irk_accept(parser, ',')) {
        irk_argument_name parameter = {.type = irk_parse_type(parser)};
        if (is_list && irk_peek(parser) == '{') {
            parameter.attributes = irk_parse_attribute(parser);
        }
        (void)irk_parser_push(parser, all, parameter);
    }
    if (is_list) {
        irk_expect(parser, ')');
    }
    irk_span parsed = {first, all->count - first};
    irk_set_argument_attributes(parser, attribute, parsed);
    return parsed;
}

void irk_llvm_parse_intrinsic_call(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_set_parsed_attribute(parser, "intrin", parse_name(parser));
    irk_span names = irk_parse_operand_list(parser, '(', ')');
    parse_bundles(parser);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    irk_span inputs = parse_parameters(parser, "arg_attrs", false);
    irk_expect_word(parser, "->");
    irk_span results = parse_parameters(parser, "res_attrs", true);
    if (inputs.count != names.count || results.count > 1) {
        irk_parser_error(parser, place, "expected a type for each argument, and one result at most");
    }
    for (uint32_t i = 0; i < state->names.count && irk_parser_ok(parser); i++) {
        irk_add_operand(parser, state->names.items[i],
                        i < names.count ? state->arguments.items[i].type
                                        : state->types.items[i - names.count]);
    }
    if (results.count && irk_parser_ok(parser)) {
        irk_add_result(parser, state->arguments.items[results.start].type);
    }
    irk_set_operand_segments(parser, (int64_t[]){names.count, state->names.count - names.count}, 2);
}

/* Whether the list reads back as it is: one of nothing but empty dictionaries would not. */
static bool parameters_fit(irk_module *module, irk_attribute list, uint32_t count) {
    bool has_any = false;
    for (uint32_t i = 0; i < irk_attribute_count(module, list); i++) {
        has_any = has_any || irk_listed_dictionary(module, list, i).id;
    }
    return !list.id || (has_any && irk_is_dictionary_list(module, list, count));
}

static bool bundles_fit(irk_module *module, irk_op op, uint32_t operand_count) {
    irk_attribute tags = irk_op_attribute(op, "op_bundle_tags");
    irk_attribute sizes = irk_op_attribute(op, "op_bundle_sizes");
    uint32_t count = irk_attribute_count(module, tags);
    bool fits = sizes.id && (count || !tags.id) && count == irk_attribute_count(module, sizes) &&
                irk_sizes_add_up(module, sizes, operand_count);
    for (uint32_t i = 0; i < count && fits; i++) {
        fits = irk_attribute_kind(module, irk_array_element(module, tags, i)) == IRK_ATTRIBUTE_STRING;
    }
    return fits;
}

static void print_bundles(irk_printer *printer, irk_op op, uint32_t first) {
    irk_module *module = irk_op_module(op);
    irk_attribute tags = irk_op_attribute(op, "op_bundle_tags");
    for (uint32_t i = 0; i < irk_attribute_count(module, tags); i++) {
        uint32_t count = (uint32_t)irk_array_integer(module, irk_op_attribute(op, "op_bundle_sizes"), i);
        irk_print_text(printer, i ? ", " : " [");
        irk_print_attribute(printer, irk_array_element(module, tags, i));
        irk_print_char(printer, '(');
        irk_print_operands(printer, op, first, count);
        irk_print_text(printer, count ? " : " : "");
        irk_print_operand_types(printer, op, first, count);
        irk_print_char(printer, ')');
        first += count;
    }
    irk_print_text(printer, tags.id ? "]" : "");
}

static void print_parameter(irk_printer *printer, irk_type type, irk_attribute list, uint32_t position) {
    irk_attribute attributes = irk_listed_dictionary(printer->module, list, position);
    irk_print_comma(printer, position);
    irk_print_type(printer, type);
    if (attributes.id) {
        irk_print_char(printer, ' ');
        irk_print_attribute(printer, attributes);
    }
}

bool irk_llvm_print_intrinsic_call(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    irk_op op = writer->op;
    uint32_t count = writer->groups[0].count;
    irk_attribute name = irk_op_attribute(op, "intrin");
    irk_attribute inputs = irk_op_attribute(op, "arg_attrs");
    irk_attribute results = irk_op_attribute(op, "res_attrs");
    if (irk_attribute_kind(module, name) != IRK_ATTRIBUTE_STRING || !parameters_fit(module, inputs, count) ||
        !parameters_fit(module, results, irk_op_result_count(op)) ||
        !bundles_fit(module, op, irk_op_operand_count(op) - count)) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_attribute(printer, name);
    irk_print_char(printer, '(');
    irk_print_operands(printer, op, 0, count);
    irk_print_char(printer, ')');
    print_bundles(printer, op, count);
    bool is_exact =
        irk_form_slot_is_usual(writer, irk_slot_find(irk_op_kind_of(op), IRK_LITERAL("fastmathFlags")));
    irk_print_attributes_except(writer, " ", is_exact ? SPELLED_SLOTS ",fastmathFlags" : SPELLED_SLOTS);
    irk_print_text(printer, " : (");
    for (uint32_t i = 0; i < count; i++) {
        print_parameter(printer, irk_op_operand_type(op, i), inputs, i);
    }
    bool is_bare = irk_op_result_count(op) && !results.id;
    irk_print_text(printer, is_bare ? ") -> " : ") -> (");
    if (irk_op_result_count(op)) {
        print_parameter(printer, irk_op_result_type(op, 0), results, 0);
    }
    irk_print_text(printer, is_bare ? "" : ")");
    return true;
}
