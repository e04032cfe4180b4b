#include "dialects/scf/loop_syntax.h"

#include "ir/ops/builder.h"
#include "ir/text/format/pieces.h"

enum {
    /* A lower bound, an upper bound and a step; as operands, or as groups of them. */
    BOUND_COUNT = 3,
};

static const char *const static_bounds[BOUND_COUNT] = {"staticLowerBound", "staticUpperBound", "staticStep"};

static void parse_variable(irk_parser *parser, irk_type type) {
    irk_argument_name variable = irk_parse_argument(parser, false, false);
    variable.type = type;
    (void)irk_parser_push(parser, &parser->state->arguments, variable);
}

/* `(%i, %j)`. Returns their number. */
static uint32_t parse_induction_variables(irk_parser *parser) {
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        parse_variable(parser, irk_index_type(parser->module));
    }
    irk_expect(parser, ')');
    return parser->state->arguments.count;
}

/* `(%argument = %value, ...)`. Appends to the state's arguments and names, and returns the run of names. */
static irk_span parse_assignments(irk_parser *parser) {
    uint32_t start = parser->state->names.count;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        parse_variable(parser, (irk_type){0});
        irk_expect(parser, '=');
        irk_parse_named_operand(parser);
    }
    irk_expect(parser, ')');
    return (irk_span){start, parser->state->names.count - start};
}

/* Adds the initial values as operands, and gives their types to the last arguments. */
static void add_assigned(irk_parser *parser, irk_span values, const irk_type *types, uint32_t type_count) {
    irk_op_state *state = parser->state;
    if (values.count != type_count) {
        irk_parser_error(parser, state->place, "this loop carries %u values, but has types for %u",
                         values.count, type_count);
    }
    for (uint32_t i = 0; i < values.count && irk_parser_ok(parser); i++) {
        state->arguments.items[state->arguments.count - values.count + i].type = types[i];
        irk_add_operand(parser, state->names.items[values.start + i], types[i]);
    }
}

static void parse_optional_results(irk_parser *parser) {
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
}

static irk_region parse_body(irk_parser *parser) {
    return irk_form_parse_region(parser, 0, parser->state->arguments.items, parser->state->arguments.count);
}

static irk_type argument_type(irk_op loop, uint32_t position) {
    return irk_value_type(irk_block_argument(irk_op_entry_block(loop, 0), position));
}

/* Whether the body's arguments are `variable_count` of one type, and one like each initial value. */
static bool arguments_fit(irk_op loop, uint32_t variable_count, irk_type variable, irk_span values) {
    irk_module *module = irk_op_module(loop);
    irk_block body = irk_op_entry_block(loop, 0);
    if (!body.index || irk_block_argument_count(body) != (uint64_t)variable_count + values.count) {
        return false;
    }
    for (uint32_t i = 0; i < variable_count + values.count; i++) {
        irk_type wanted =
            i < variable_count ? variable : irk_op_operand_type(loop, values.start + i - variable_count);
        if (!irk_type_equal(module, argument_type(loop, i), wanted)) {
            return false;
        }
    }
    return true;
}

static bool results_fit(irk_op loop, irk_span values) {
    for (uint32_t i = 0; i < values.count; i++) {
        if (!irk_operands_have_type(loop, (irk_span){values.start + i, 1}, irk_op_result_type(loop, i))) {
            return false;
        }
    }
    return values.count == irk_op_result_count(loop);
}

static void print_variables(const irk_form_writer *writer, uint32_t count) {
    irk_print_text(writer->printer, " (");
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_value(writer->printer, irk_block_argument(irk_op_entry_block(writer->op, 0), i));
    }
    irk_print_char(writer->printer, ')');
}

static void print_assignments(const irk_form_writer *writer, const char *opener, uint32_t first_argument,
                              irk_span values) {
    irk_printer *printer = writer->printer;
    for (uint32_t i = 0; i < values.count; i++) {
        irk_print_text(printer, i ? ", " : opener);
        irk_print_value(printer, irk_block_argument(irk_op_entry_block(writer->op, 0), first_argument + i));
        irk_print_text(printer, " = ");
        irk_print_operands(printer, writer->op, values.start + i, 1);
    }
    irk_print_text(printer, values.count ? ")" : "");
}

void irk_scf_parse_for(irk_parser *parser) {
    irk_op_state *state = parser->state;
    if (irk_accept_word(parser, "unsigned")) {
        irk_set_parsed_attribute(parser, "unsignedCmp", irk_unit_attribute(parser->module));
    }
    parse_variable(parser, (irk_type){0});
    irk_expect(parser, '=');
    irk_parse_named_operand(parser);
    irk_expect_word(parser, "to");
    irk_parse_named_operand(parser);
    irk_expect_word(parser, "step");
    irk_parse_named_operand(parser);
    irk_span values = {0};
    if (irk_accept_word(parser, "iter_args")) {
        values = parse_assignments(parser);
        irk_expect_word(parser, "->");
        irk_parse_result_types(parser, &state->result_types);
    }
    irk_type type = irk_accept(parser, ':') ? irk_parse_type(parser) : irk_index_type(parser->module);
    if (!irk_parser_ok(parser)) {
        return;
    }
    state->arguments.items[0].type = type;
    irk_add_named_operands(parser, (irk_span){0, BOUND_COUNT}, type);
    add_assigned(parser, values, state->result_types.items, state->result_types.count);
    parse_body(parser);
    irk_parse_attributes(parser);
}

bool irk_scf_print_for(const irk_form_writer *writer) {
    static const char *const before_bounds[BOUND_COUNT] = {" = ", " to ", " step "};
    irk_printer *printer = writer->printer;
    irk_op loop = writer->op;
    irk_span values = writer->groups[BOUND_COUNT];
    irk_type type = irk_op_operand_type(loop, 0);
    if (!irk_operands_have_type(loop, (irk_span){0, BOUND_COUNT}, type) ||
        !arguments_fit(loop, 1, type, values) || !results_fit(loop, values)) {
        return false;
    }
    irk_print_text(printer, irk_op_attribute(loop, "unsignedCmp").id ? " unsigned " : " ");
    irk_print_value(printer, irk_block_argument(irk_op_entry_block(loop, 0), 0));
    for (uint32_t i = 0; i < BOUND_COUNT; i++) {
        irk_print_text(printer, before_bounds[i]);
        irk_print_operands(printer, loop, i, 1);
    }
    print_assignments(writer, " iter_args(", 1, values);
    irk_print_result_list(printer, loop);
    if (irk_type_kind(writer->module, type) != IRK_TYPE_INDEX) {
        irk_print_text(printer, "  : ");
        irk_print_type(printer, type);
    }
    irk_print_char(printer, ' ');
    irk_form_print_region(writer, irk_op_region(loop, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    irk_print_attributes_except(writer, " ", "unsignedCmp");
    return true;
}

static void expect_bound_keyword(irk_parser *parser, uint32_t bound) {
    static const char *const keywords[BOUND_COUNT] = {"=", "to", "step"};
    irk_expect_token(parser, irk_string_of(keywords[bound]));
}

void irk_scf_parse_parallel(irk_parser *parser) {
    irk_op_state *state = parser->state;
    uint32_t rank = parse_induction_variables(parser);
    for (uint32_t i = 0; i < BOUND_COUNT; i++) {
        expect_bound_keyword(parser, i);
        const char *place = parser->at;
        irk_span bounds = irk_parse_operand_list(parser, '(', ')');
        if (bounds.count != rank) {
            irk_parser_error(parser, place, "expected %u operands, one for each induction variable", rank);
        }
        irk_add_named_operands(parser, bounds, irk_index_type(parser->module));
    }
    irk_span values =
        irk_accept_word(parser, "init") ? irk_parse_operand_list(parser, '(', ')') : (irk_span){0};
    parse_optional_results(parser);
    irk_add_operands(parser, values.count ? state->names.items + values.start : NULL, values.count,
                     state->result_types.items, state->result_types.count, state->place);
    irk_set_operand_segments(parser, (const int64_t[]){rank, rank, rank, values.count}, BOUND_COUNT + 1);
    parse_body(parser);
    irk_parse_attributes(parser);
}

bool irk_scf_print_parallel(const irk_form_writer *writer) {
    static const char *const openers[] = {" = (", " to (", " step (", " init ("};
    irk_printer *printer = writer->printer;
    irk_op loop = writer->op;
    const irk_span *groups = writer->groups;
    uint32_t rank = groups[0].count;
    if (groups[1].count != rank || groups[2].count != rank || !results_fit(loop, groups[BOUND_COUNT]) ||
        !arguments_fit(loop, rank, irk_index_type(writer->module), (irk_span){0})) {
        return false;
    }
    print_variables(writer, rank);
    uint32_t result_count = groups[BOUND_COUNT].count;
    for (uint32_t i = 0; i < (result_count ? BOUND_COUNT + 1U : BOUND_COUNT); i++) {
        irk_print_text(printer, openers[i]);
        irk_print_operands(printer, loop, groups[i].start, groups[i].count);
        irk_print_char(printer, ')');
    }
    irk_type first = irk_op_result_type(loop, 0);
    if (result_count == 1 && irk_type_kind(writer->module, first) != IRK_TYPE_FUNCTION) {
        irk_print_text(printer, " -> ");
        irk_print_type(printer, first);
    } else {
        irk_print_result_list(printer, loop);
    }
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_op_region(loop, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    irk_print_attributes_except(writer, " ", "");
    return true;
}

static irk_attribute repeat_number(irk_parser *parser, int64_t number, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_push_number(parser, number);
    }
    return irk_take_numbers(parser, 64);
}

/* `in (bounds)` for a loop from 0 in steps of 1, or `= (bounds) to (bounds) step (steps)`. */
static void parse_forall_bounds(irk_parser *parser, uint32_t rank, int64_t *segments) {
    bool is_normal = irk_accept_word(parser, "in");
    for (uint32_t i = 0; i < BOUND_COUNT; i++) {
        uint32_t start = parser->state->names.count;
        if (!is_normal) {
            expect_bound_keyword(parser, i);
        }
        irk_attribute integers = is_normal && i != 1 ? repeat_number(parser, i != 0, rank)
                                                     : irk_parse_index_list(parser, "()", NULL);
        irk_set_parsed_attribute(parser, static_bounds[i], integers);
        segments[i] = parser->state->names.count - start;
    }
    irk_add_named_operands(parser, (irk_span){0, parser->state->names.count}, irk_index_type(parser->module));
}

/* All from `shared_outs` on. `segments` has the sizes of the groups before the outputs, and room for theirs.
 */
static void parse_outputs_and_body(irk_parser *parser, int64_t *segments) {
    irk_op_state *state = parser->state;
    const irk_op_definition *row = state->kind->definition;
    if (irk_accept_word(parser, "shared_outs")) {
        irk_span outputs = irk_peek(parser) == '(' ? parse_assignments(parser) : (irk_span){0};
        parse_optional_results(parser);
        add_assigned(parser, outputs, state->result_types.items, state->result_types.count);
        segments[row->operands.count - 1] = outputs.count;
    }
    irk_set_operand_segments(parser, segments, row->operands.count);
    irk_region body = parse_body(parser);
    if (!irk_parser_ok(parser)) {
        return;
    }
    /* An implied terminator has an empty block of its own. */
    irk_op terminator = irk_block_last_op(irk_region_last_block(body));
    if (irk_op_is(terminator, row->implicit_terminator) && !irk_op_region_count(terminator)) {
        irk_block_create(irk_op_add_region(terminator), (irk_block){0});
    }
    irk_parse_attributes(parser);
}

void irk_scf_parse_forall(irk_parser *parser) {
    int64_t segments[BOUND_COUNT + 1] = {0};
    parse_forall_bounds(parser, parse_induction_variables(parser), segments);
    parse_outputs_and_body(parser, segments);
}

void irk_scf_parse_foreach_thread(irk_parser *parser) {
    uint32_t rank = parse_induction_variables(parser);
    irk_expect_word(parser, "in");
    const char *place = parser->at;
    irk_span counts = irk_parse_operand_list(parser, '(', ')');
    if (counts.count != rank) {
        irk_parser_error(parser, place, "expected %u operands, one for each induction variable", rank);
    }
    irk_add_named_operands(parser, counts, irk_index_type(parser->module));
    parse_outputs_and_body(parser, (int64_t[]){rank, 0});
}

/* Whether each bound of a group is this number, be it written as one or as a constant. */
static bool bounds_are(const irk_form_writer *writer, uint32_t bound, int64_t wanted) {
    irk_attribute integers = irk_op_attribute(writer->op, static_bounds[bound]);
    uint32_t operand = writer->groups[bound].start;
    for (uint32_t i = 0; i < irk_attribute_count(writer->module, integers); i++) {
        int64_t value = irk_array_integer(writer->module, integers, i);
        if ((value == IRK_DYNAMIC && !irk_value_integer(irk_op_operand(writer->op, operand++), &value)) ||
            value != wanted) {
            return false;
        }
    }
    return true;
}

static bool has_implied_terminator(irk_op loop) {
    irk_op last = irk_block_last_op(irk_op_entry_block(loop, 0));
    irk_block inside = irk_op_entry_block(last, 0);
    return !irk_op_result_count(loop) &&
           irk_op_is(last, irk_op_kind_of(loop)->definition->implicit_terminator) && irk_op_is_bare(last) &&
           inside.index && !irk_block_first_op(inside).index && !irk_block_argument_count(inside);
}

static void print_outputs_and_body(const irk_form_writer *writer, uint32_t rank, irk_span outputs) {
    print_assignments(writer, " shared_outs(", rank, outputs);
    irk_print_result_list(writer->printer, writer->op);
    irk_print_char(writer->printer, ' ');
    irk_print_region(writer->printer, irk_op_region(writer->op, 0),
                     IRK_OMIT_ENTRY_ARGUMENTS |
                         (has_implied_terminator(writer->op) ? IRK_OMIT_TERMINATOR : 0U));
}

bool irk_scf_print_foreach_thread(const irk_form_writer *writer) {
    uint32_t rank = writer->groups[0].count;
    irk_span outputs = writer->groups[1];
    if (!arguments_fit(writer->op, rank, irk_index_type(writer->module), outputs) ||
        !results_fit(writer->op, outputs)) {
        return false;
    }
    print_variables(writer, rank);
    irk_print_text(writer->printer, " in (");
    irk_print_operands(writer->printer, writer->op, 0, rank);
    irk_print_char(writer->printer, ')');
    print_outputs_and_body(writer, rank, outputs);
    irk_print_attributes_except(writer, " ", "");
    return true;
}

bool irk_scf_print_forall(const irk_form_writer *writer) {
    static const char *const before_bounds[BOUND_COUNT] = {" = ", " to ", " step "};
    irk_printer *printer = writer->printer;
    irk_op loop = writer->op;
    irk_span outputs = writer->groups[BOUND_COUNT];
    uint32_t rank = irk_attribute_count(writer->module, irk_op_attribute(loop, static_bounds[1]));
    bool fits =
        arguments_fit(loop, rank, irk_index_type(writer->module), outputs) && results_fit(loop, outputs);
    for (uint32_t i = 0; i < BOUND_COUNT; i++) {
        irk_attribute integers = irk_op_attribute(loop, static_bounds[i]);
        fits = fits && irk_attribute_count(writer->module, integers) == rank &&
               irk_index_list_fits(writer->module, integers, writer->groups[i].count);
    }
    if (!fits) {
        return false;
    }
    print_variables(writer, rank);
    bool is_normal = bounds_are(writer, 0, 0) && bounds_are(writer, 2, 1);
    for (uint32_t i = 0; i < BOUND_COUNT; i++) {
        if (!is_normal || i == 1) {
            irk_print_text(printer, is_normal ? " in " : before_bounds[i]);
            irk_print_index_list(writer, "()", writer->groups[i], irk_op_attribute(loop, static_bounds[i]),
                                 (irk_attribute){0});
        }
    }
    print_outputs_and_body(writer, rank, outputs);
    irk_print_attributes_except(writer, " ", "staticLowerBound,staticUpperBound,staticStep");
    return true;
}
