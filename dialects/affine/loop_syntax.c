#include "dialects/affine/loop_syntax.h"

#include "dialects/affine/map_syntax.h"
#include "ir/entries/attribute.h"
#include "ir/entries/type.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/pieces.h"

enum {
    LOWER,
    UPPER,
    INITS,
};

static const struct {
    const char *keyword; /* Before a bound with several results. */
    const char *for_map;
    const char *older_for_map; /* Before release 19, in the dictionary. */
    const char *parallel_map;
    const char *parallel_groups;
} sides[] = {
    [LOWER] = {"max", "lowerBoundMap", "lower_bound", "lowerBoundsMap", "lowerBoundsGroups"},
    [UPPER] = {"min", "upperBoundMap", "upper_bound", "upperBoundsMap", "upperBoundsGroups"},
};

/* Before release 19 a loop has no slots, and its maps alone tell which operands are theirs. */
static bool is_older(const irk_op_kind *loop) {
    return !loop->definition->slot_count;
}

static const char *bound_name(const irk_op_kind *loop, uint32_t side) {
    return is_older(loop) ? sides[side].older_for_map : sides[side].for_map;
}

static void parse_variable(irk_parser *parser) {
    irk_argument_name variable = irk_parse_argument(parser, false, false);
    variable.type = irk_index_type(parser->module);
    (void)irk_parser_push(parser, &parser->state->arguments, variable);
}

static void parse_body(irk_parser *parser) {
    irk_form_parse_region(parser, 0, parser->state->arguments.items, parser->state->arguments.count);
    irk_parse_attributes(parser);
}

static void print_body(const irk_form_writer *writer, const char *spelled) {
    irk_print_result_list(writer->printer, writer->op);
    irk_print_char(writer->printer, ' ');
    irk_form_print_region(writer, irk_op_region(writer->op, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    irk_print_attributes_except(writer, " ", spelled);
}

static irk_attribute map_of_leaf(irk_module *module, irk_affine_kind kind, int64_t value) {
    irk_affine_builder builder = {.module = module};
    irk_affine_add_result(&builder, irk_affine_leaf(&builder, kind, value), false);
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, 0, kind == IRK_AFFINE_SYMBOL);
}

/* `4`, `%n` or `max #map(%i)[%n]`. Returns the number of operands. */
static uint32_t parse_bound(irk_parser *parser, uint32_t side) {
    irk_module *module = parser->module;
    uint32_t before = parser->state->operands.count;
    const char *place = parser->at;
    bool has_keyword = irk_accept_token(parser, irk_string_of(sides[side].keyword));
    int64_t constant = 0;
    irk_attribute map = {0};
    if (irk_peek(parser) == '%') {
        irk_add_named_operands(parser, irk_parse_named_operand(parser), irk_index_type(module));
        map = map_of_leaf(module, IRK_AFFINE_SYMBOL, 0);
    } else if (irk_accept_integer(parser, &constant)) {
        map = map_of_leaf(module, IRK_AFFINE_CONSTANT, constant);
    } else {
        map = irk_affine_parse_applied(parser, IRK_ATTRIBUTE_AFFINE_MAP, true);
    }
    if (!has_keyword && irk_affine_of(module, map).result_count > 1) {
        irk_parser_error(parser, place, "expected '%s' before a bound with several results",
                         sides[side].keyword);
    }
    irk_set_parsed_attribute(parser, bound_name(parser->state->kind, side), map);
    return parser->state->operands.count - before;
}

/* `(%argument = %value, ...) -> types`. Returns their number. */
static uint32_t parse_carried(irk_parser *parser) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    state->names.count = 0;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        parse_variable(parser);
        irk_expect(parser, '=');
        irk_parse_named_operand(parser);
    }
    irk_expect(parser, ')');
    irk_expect_word(parser, "->");
    irk_parse_result_types(parser, &state->result_types);
    irk_add_operands(parser, state->names.items, state->names.count, state->result_types.items,
                     state->result_types.count, place);
    for (uint32_t i = 0; i < state->names.count && irk_parser_ok(parser); i++) {
        state->arguments.items[i + 1].type = state->result_types.items[i];
    }
    return state->names.count;
}

void irk_affine_parse_for(irk_parser *parser) {
    int64_t sizes[INITS + 1];
    parse_variable(parser);
    irk_expect(parser, '=');
    sizes[LOWER] = parse_bound(parser, LOWER);
    irk_expect_word(parser, "to");
    sizes[UPPER] = parse_bound(parser, UPPER);
    const char *place = parser->at;
    int64_t step = irk_accept_word(parser, "step") ? irk_parse_integer(parser) : 1;
    if (step < 0) {
        irk_parser_error(parser, place, "the step must not be negative");
    }
    irk_set_parsed_attribute(parser, "step",
                             irk_integer_attribute(parser->module, irk_index_type(parser->module), step));
    sizes[INITS] = irk_accept_word(parser, "iter_args") ? parse_carried(parser) : 0;
    if (!is_older(parser->state->kind)) {
        irk_set_operand_segments(parser, sizes, IRK_COUNT_OF(sizes));
    }
    parse_body(parser);
}

/* The operands of the two bounds, and the initial values. False if there are too few. */
static bool find_groups(const irk_form_writer *writer, irk_span *groups) {
    const irk_op_kind *kind = irk_op_kind_of(writer->op);
    if (!is_older(kind)) {
        memcpy(groups, writer->groups, (INITS + 1) * sizeof *groups);
        return true;
    }
    uint32_t start = 0;
    for (uint32_t side = LOWER; side <= UPPER; side++) {
        irk_attribute bound = irk_op_attribute(writer->op, bound_name(kind, side));
        irk_affine map = irk_affine_of(writer->module, bound);
        groups[side] = (irk_span){start, map.dimension_count + map.symbol_count};
        start += groups[side].count;
        if (irk_attribute_kind(writer->module, bound) != IRK_ATTRIBUTE_AFFINE_MAP ||
            start > irk_op_operand_count(writer->op)) {
            return false;
        }
    }
    groups[INITS] = (irk_span){start, irk_op_operand_count(writer->op) - start};
    return true;
}

static bool print_bound(const irk_form_writer *writer, uint32_t side, irk_span operands) {
    irk_attribute attribute = irk_op_attribute(writer->op, bound_name(irk_op_kind_of(writer->op), side));
    irk_affine map = irk_affine_of(writer->module, attribute);
    int64_t kind = map.result_count == 1 ? irk_affine_result_term(&map, 0).kind : IRK_AFFINE_ADD;
    if (kind == IRK_AFFINE_CONSTANT && !map.dimension_count && !map.symbol_count) {
        irk_print_integer(writer->printer, irk_affine_result_term(&map, 0).left);
        return !operands.count;
    }
    if (kind == IRK_AFFINE_SYMBOL && !map.dimension_count && map.symbol_count == 1) {
        irk_print_operands(writer->printer, writer->op, operands.start, operands.count);
        return operands.count == 1;
    }
    if (map.result_count != 1) {
        irk_buffer_format(&writer->printer->out, "%s ", sides[side].keyword);
    }
    return irk_affine_print_applied(writer, attribute, operands);
}

/* Whether the body's arguments are so many indices, and then one like each initial value and result. */
static bool arguments_fit(const irk_form_writer *writer, uint32_t index_count, irk_span inits) {
    irk_block body = irk_op_entry_block(writer->op, 0);
    bool fits = body.index && irk_block_argument_count(body) == (uint64_t)index_count + inits.count;
    for (uint32_t i = 0; i < index_count + inits.count && fits; i++) {
        irk_type type = irk_value_type(irk_block_argument(body, i));
        fits =
            i < index_count
                ? irk_type_kind(writer->module, type) == IRK_TYPE_INDEX
                : irk_operands_have_type(writer->op, (irk_span){inits.start + i - index_count, 1}, type) &&
                      irk_type_equal(writer->module, irk_op_result_type(writer->op, i - index_count), type);
    }
    return fits;
}

bool irk_affine_print_for(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_block body = irk_op_entry_block(writer->op, 0);
    irk_span groups[INITS + 1];
    if (!find_groups(writer, groups)) {
        return false;
    }
    irk_span inits = groups[INITS];
    int64_t step = irk_op_integer(writer->op, "step", -1);
    if (step < 0 || inits.count != irk_op_result_count(writer->op) || !arguments_fit(writer, 1, inits)) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_argument(printer, irk_block_argument(body, 0), false, (irk_attribute){0});
    for (uint32_t side = LOWER; side <= UPPER; side++) {
        irk_print_text(printer, side == LOWER ? " = " : " to ");
        if (!print_bound(writer, side, groups[side])) {
            return false;
        }
    }
    if (step != 1) {
        irk_print_text(printer, " step ");
        irk_print_integer(printer, step);
    }
    for (uint32_t i = 0; i < inits.count; i++) {
        irk_print_text(printer, i ? ", " : " iter_args(");
        irk_print_value(printer, irk_block_argument(body, i + 1));
        irk_print_text(printer, " = ");
        irk_print_operands(printer, writer->op, inits.start + i, 1);
    }
    irk_print_text(printer, inits.count ? ")" : "");
    print_body(writer, is_older(irk_op_kind_of(writer->op)) ? "lower_bound,upper_bound,step"
                                                            : "lowerBoundMap,upperBoundMap,step");
    return true;
}

/* Joins the bounds of all loops into one map. */
typedef struct {
    irk_parser *parser;
    irk_affine_builder builder;
    irk_operand_name_vector inputs[2]; /* Its dimensions and its symbols. */
} joined_bounds;

static uint32_t input_for(joined_bounds *bounds, bool is_symbol, irk_operand_name name) {
    irk_operand_name_vector *inputs = &bounds->inputs[is_symbol];
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].number == name.number && irk_string_equal(inputs->items[i].name, name.name)) {
            return i;
        }
    }
    if (inputs->count == IRK_AFFINE_MOST_INLINED) {
        irk_parser_error(bounds->parser, name.name.data, "bounds may use %d values at most",
                         IRK_AFFINE_MOST_INLINED);
        return 0;
    }
    return irk_parser_push(bounds->parser, inputs, name) ? inputs->count - 1 : 0;
}

/* Parses expressions as irk_parse_affine_map_of_operands does, and adds them. Returns their number. */
static uint32_t join_expressions(joined_bounds *bounds, char closer) {
    irk_parser *parser = bounds->parser;
    irk_operand_name_vector *names = &parser->state->names;
    irk_number_vector terms = {0};
    names->count = 0;
    irk_affine map = irk_affine_of(parser->module, irk_parse_affine_map_of_operands(parser, closer, names));
    for (uint32_t i = 0; i < names->count; i++) {
        input_for(bounds, i >= map.dimension_count, names->items[i]);
    }
    for (uint32_t i = 0; i < map.term_count && irk_parser_ok(parser); i++) {
        irk_affine_term term = map.terms[i];
        irk_affine_kind kind = (irk_affine_kind)term.kind;
        if (kind == IRK_AFFINE_DIMENSION || kind == IRK_AFFINE_SYMBOL) {
            bool is_symbol = kind == IRK_AFFINE_SYMBOL;
            term.left =
                input_for(bounds, is_symbol, names->items[term.left + (is_symbol ? map.dimension_count : 0)]);
        }
        int64_t joined =
            kind < IRK_AFFINE_ADD
                ? irk_affine_leaf(&bounds->builder, kind, term.left)
                : irk_affine_binary(&bounds->builder, kind, (irk_affine_expression)terms.items[term.left],
                                    (irk_affine_expression)terms.items[term.right]);
        (void)irk_parser_push(parser, &terms, joined);
    }
    for (uint32_t i = 0; i < map.result_count && irk_parser_ok(parser); i++) {
        irk_affine_add_result(&bounds->builder, (irk_affine_expression)terms.items[map.results[i].term],
                              false);
    }
    irk_vector_free(parser->context, &terms);
    return map.result_count;
}

static irk_type groups_type(irk_module *module, int64_t count) {
    return irk_tensor_type(module, &count, 1, irk_integer_type(module, 32, IRK_SIGNLESS), (irk_attribute){0});
}

/* `(0, max(%i, 1))` */
static void parse_bounds(irk_parser *parser, uint32_t side) {
    irk_module *module = parser->module;
    joined_bounds bounds = {.parser = parser, .builder = {.module = module}};
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        bool is_group =
            irk_accept_token(parser, irk_string_of(sides[side].keyword)) && irk_expect(parser, '(');
        irk_push_number(parser, join_expressions(&bounds, is_group ? ')' : ','));
        if (is_group) {
            irk_expect(parser, ')');
        }
    }
    irk_expect(parser, ')');
    irk_type type = groups_type(module, parser->state->numbers.count);
    irk_string sizes = irk_attribute_node(module, irk_take_numbers(parser, 32))->bytes;
    irk_set_parsed_attribute(parser, sides[side].parallel_groups,
                             irk_dense_elements_attribute(module, type, sizes));
    irk_set_parsed_attribute(parser, sides[side].parallel_map,
                             irk_affine_finish(&bounds.builder, IRK_ATTRIBUTE_AFFINE_MAP,
                                               bounds.inputs[0].count, bounds.inputs[1].count));
    for (size_t i = 0; i < IRK_COUNT_OF(bounds.inputs); i++) {
        for (uint32_t j = 0; j < bounds.inputs[i].count; j++) {
            irk_add_operand(parser, bounds.inputs[i].items[j], irk_index_type(module));
        }
        irk_vector_free(parser->context, &bounds.inputs[i]);
    }
}

static irk_attribute i64_attribute(irk_module *module, int64_t value) {
    return irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), value);
}

/* Makes the state's numbers an array of integer attributes. */
static void set_integers(irk_parser *parser, const char *name) {
    irk_number_vector *numbers = &parser->state->numbers;
    irk_attribute_vector integers = {0};
    for (uint32_t i = 0; i < numbers->count; i++) {
        (void)irk_parser_push(parser, &integers, i64_attribute(parser->module, numbers->items[i]));
    }
    irk_set_parsed_attribute(parser, name,
                             irk_array_attribute(parser->module, integers.items, integers.count));
    irk_vector_free(parser->context, &integers);
    numbers->count = 0;
}

static void parse_steps(irk_parser *parser) {
    const char *place = parser->at;
    if (irk_accept_word(parser, "step") && irk_expect(parser, '(')) {
        irk_affine steps = irk_affine_of(
            parser->module, irk_parse_affine_map_of_operands(parser, ')', &parser->state->names));
        irk_expect(parser, ')');
        for (uint32_t i = 0; i < steps.result_count; i++) {
            if (irk_affine_result_term(&steps, i).kind != IRK_AFFINE_CONSTANT) {
                irk_parser_error(parser, place, "the steps must be constant");
            }
            irk_push_number(parser, irk_affine_result_term(&steps, i).left);
        }
    } else {
        for (uint32_t i = 0; i < parser->state->arguments.count; i++) {
            irk_push_number(parser, 1);
        }
    }
    set_integers(parser, "steps");
}

/* Reductions are numbered as the kinds of `memref.atomic_rmw` are in that release. NULL if it is not known.
 */
static const irk_enum *reduction_kinds(irk_module *module) {
    const irk_op_definition *row =
        module->provenance.exact
            ? irk_definition_find(module->context, IRK_LITERAL("memref.atomic_rmw"), module->provenance.exact)
            : NULL;
    return row ? row->slots[0].enumeration : NULL;
}

void irk_affine_parse_parallel(irk_parser *parser) {
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        parse_variable(parser);
    }
    irk_expect(parser, ')');
    irk_expect(parser, '=');
    parse_bounds(parser, LOWER);
    irk_expect_word(parser, "to");
    parse_bounds(parser, UPPER);
    parse_steps(parser);
    const irk_enum *kinds = reduction_kinds(parser->module);
    if (kinds && irk_accept_word(parser, "reduce") && irk_expect(parser, '(')) {
        do {
            irk_push_number(parser, (int64_t)irk_parse_enum(parser, kinds));
        } while (irk_accept(parser, ','));
        irk_expect(parser, ')');
    }
    set_integers(parser, "reductions");
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
    parse_body(parser);
}

/* Takes the bounds' operands from the start of `rest`. */
static bool print_bounds(const irk_form_writer *writer, uint32_t side, uint32_t loop_count, irk_span *rest) {
    irk_module *module = writer->module;
    irk_attribute map = irk_op_attribute(writer->op, sides[side].parallel_map);
    irk_attribute groups = irk_op_attribute(writer->op, sides[side].parallel_groups);
    irk_affine parts = irk_affine_of(module, map);
    irk_span operands = {rest->start, parts.dimension_count + parts.symbol_count};
    irk_affine_inliner inliner;
    if (operands.count > rest->count || !irk_affine_inliner_start(&inliner, writer, map, operands) ||
        irk_attribute_kind(module, groups) != IRK_ATTRIBUTE_DENSE_ELEMENTS ||
        !irk_type_equal(module, irk_attribute_type(module, groups), groups_type(module, loop_count))) {
        return false;
    }
    *rest = (irk_span){rest->start + operands.count, rest->count - operands.count};
    irk_print_text(writer->printer, side == LOWER ? ") = (" : ") to (");
    irk_span results = {0};
    for (uint32_t i = 0; i < loop_count; i++) {
        results.start += results.count;
        irk_dense_element(module, irk_attribute_node(module, groups), i, &results.count);
        if (!results.count || results.count > parts.result_count - results.start) {
            return false;
        }
        irk_print_comma(writer->printer, i);
        if (results.count > 1) {
            irk_buffer_format(&writer->printer->out, "%s(", sides[side].keyword);
        }
        irk_affine_print_results(&inliner, results);
        irk_print_text(writer->printer, results.count > 1 ? ")" : "");
    }
    return results.start + results.count == parts.result_count && irk_affine_reads_back(&inliner);
}

/* Whether the attribute is an array of `count` i64. */
static bool has_integers(irk_module *module, irk_attribute array, uint32_t count) {
    bool fits = irk_attribute_count(module, array) == count;
    for (uint32_t i = 0; i < count && fits; i++) {
        irk_attribute element = irk_array_element(module, array, i);
        fits = irk_attribute_equal(module, element,
                                   i64_attribute(module, irk_attribute_integer(module, element)));
    }
    return fits;
}

static int64_t integer_at(irk_module *module, irk_attribute array, uint32_t position) {
    return irk_attribute_integer(module, irk_array_element(module, array, position));
}

static bool print_steps(const irk_form_writer *writer, uint32_t count) {
    irk_attribute steps = irk_op_attribute(writer->op, "steps");
    if (!has_integers(writer->module, steps, count)) {
        return false;
    }
    bool are_shown = false;
    for (uint32_t i = 0; i < count; i++) {
        are_shown = are_shown || integer_at(writer->module, steps, i) != 1;
    }
    for (uint32_t i = 0; i < count && are_shown; i++) {
        irk_print_text(writer->printer, i ? ", " : ") step (");
        irk_print_integer(writer->printer, integer_at(writer->module, steps, i));
    }
    return true;
}

static bool print_reductions(const irk_form_writer *writer) {
    irk_attribute reductions = irk_op_attribute(writer->op, "reductions");
    uint32_t count = irk_op_result_count(writer->op);
    const irk_enum *kinds = count ? reduction_kinds(writer->module) : NULL;
    if (!has_integers(writer->module, reductions, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t kind = (uint64_t)integer_at(writer->module, reductions, i);
        if (!kinds || !irk_enum_holds(kinds, kind)) {
            return false;
        }
        irk_print_text(writer->printer, i ? ", \"" : ") reduce (\"");
        irk_spell_enum(kinds, kind, false, &writer->printer->out);
        irk_print_char(writer->printer, '"');
    }
    return true;
}

bool irk_affine_print_parallel(const irk_form_writer *writer) {
    irk_block body = irk_op_entry_block(writer->op, 0);
    uint32_t count = irk_block_argument_count(body);
    irk_span rest = writer->groups[0];
    irk_print_text(writer->printer, " (");
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_value(writer->printer, irk_block_argument(body, i));
    }
    if (!arguments_fit(writer, count, (irk_span){0}) || !print_bounds(writer, LOWER, count, &rest) ||
        !print_bounds(writer, UPPER, count, &rest) || rest.count || !print_steps(writer, count) ||
        !print_reductions(writer)) {
        return false;
    }
    irk_print_char(writer->printer, ')');
    print_body(writer, "lowerBoundsGroups,lowerBoundsMap,upperBoundsGroups,upperBoundsMap,reductions,steps");
    return true;
}

void irk_affine_parse_if(irk_parser *parser) {
    irk_set_parsed_attribute(parser, "condition",
                             irk_affine_parse_applied(parser, IRK_ATTRIBUTE_INTEGER_SET, true));
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
    irk_form_parse_region(parser, 0, NULL, 0);
    irk_parser_region(parser, 1);
    if (irk_accept_word(parser, "else")) {
        irk_form_parse_region(parser, 1, NULL, 0);
    }
    irk_parse_attributes(parser);
}

bool irk_affine_print_if(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_attribute condition = irk_op_attribute(op, "condition");
    irk_print_char(printer, ' ');
    if (irk_attribute_kind(writer->module, condition) != IRK_ATTRIBUTE_INTEGER_SET ||
        !irk_op_entry_block(op, 0).index || !irk_affine_print_applied(writer, condition, writer->groups[0])) {
        return false;
    }
    irk_print_optional_results(printer, op);
    irk_print_char(printer, ' ');
    irk_form_print_region(writer, irk_op_region(op, 0), 0);
    if (irk_op_entry_block(op, 1).index) {
        irk_print_text(printer, " else ");
        irk_form_print_region(writer, irk_op_region(op, 1), 0);
    }
    irk_print_attributes_except(writer, " ", "condition");
    return true;
}
