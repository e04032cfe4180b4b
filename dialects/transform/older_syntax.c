/* Before release 16 every handle was a `!pdl.operation` and the text left the types out. Each form here reads
 * as far as the place where the newest release has them, and declines if they are there. */
/* The ops of scripts as releases 15 to 17 wrote them. */
#include "ir/text/syntax.h"

#include "ir/entries/spelling.h"
#include "ir/ops/slots.h"
#include "ir/text/format/form.h"

enum {
    PROPAGATE = 1,
    SUPPRESS = 2,
};

static irk_attribute integer(irk_parser *parser, uint32_t width, int64_t value) {
    return irk_integer_attribute(parser->module, irk_integer_type(parser->module, width, IRK_SIGNLESS),
                                 value);
}

static void add_attribute(irk_parser *parser, const char *name, irk_attribute value) {
    (void)irk_parser_push(parser, &parser->state->attributes,
                          (irk_named_attribute){irk_string_of(name), value});
}

static bool accept_operand(irk_parser *parser) {
    if (irk_peek(parser) != '%') {
        return false;
    }
    irk_operand_name name = irk_parse_operand(parser);
    return irk_parser_push(parser, &parser->state->names, name);
}

static void parse_operand(irk_parser *parser) {
    if (!accept_operand(parser)) {
        irk_parser_expected(parser, "a value such as %name");
    }
}

static void imply_types(irk_parser *parser, uint32_t result_count) {
    irk_op_state *state = parser->state;
    irk_type handle = irk_type_of_text(parser->module, "!pdl.operation");
    for (uint32_t i = 0; i < state->names.count; i++) {
        irk_add_operand(parser, state->names.items[i], handle);
    }
    for (uint32_t i = 0; i < result_count && irk_parser_ok(parser); i++) {
        (void)irk_parser_push(parser, &state->result_types, handle);
    }
}

static bool finish_untyped(irk_parser *parser, uint32_t result_count) {
    irk_parse_optional_dictionary(parser, &parser->state->attributes);
    if (irk_peek(parser) == ':') {
        return false;
    }
    imply_types(parser, result_count);
    return true;
}

/* The newest release has no form of its own for these. */
static bool finish_removed(irk_parser *parser, uint32_t result_count) {
    irk_op_state *state = parser->state;
    if (!finish_untyped(parser, result_count) && irk_expect(parser, ':') && irk_expect(parser, '(')) {
        irk_add_operand(parser, state->names.items[0], irk_parse_type(parser));
        irk_expect(parser, ')');
        irk_expect_word(parser, "->");
        irk_parse_result_types(parser, &state->result_types);
    }
    return true;
}

static bool parse_without_result(irk_parser *parser) {
    return irk_peek(parser) == '%' && irk_parse_operands(parser, &parser->state->names) &&
           finish_untyped(parser, 0);
}

static bool parse_with_result(irk_parser *parser) {
    return accept_operand(parser) && finish_untyped(parser, 1);
}

static bool parse_parent(irk_parser *parser) {
    parse_operand(parser);
    return finish_removed(parser, 1);
}

static bool parse_split_handles(irk_parser *parser) {
    parse_operand(parser);
    irk_expect_word(parser, "in");
    irk_expect(parser, '[');
    add_attribute(parser, "num_result_handles", integer(parser, 64, irk_parse_integer(parser)));
    irk_expect(parser, ']');
    return finish_removed(parser, parser->state->named_results);
}

static bool parse_merge_handles(irk_parser *parser) {
    /* Release 16 prints the attribute itself in place of its name. */
    if (irk_accept_word(parser, "unit") || irk_accept_word(parser, "deduplicate")) {
        add_attribute(parser, "deduplicate", irk_unit_attribute(parser->module));
    }
    irk_op_state *state = parser->state;
    if (!irk_parse_operands(parser, &state->names) || finish_untyped(parser, 1)) {
        return true;
    }
    irk_expect(parser, ':');
    irk_type type = irk_parse_type(parser);
    for (uint32_t i = 0; i < state->names.count; i++) {
        irk_add_operand(parser, state->names.items[i], type);
    }
    (void)irk_parser_push(parser, &state->result_types, type);
    return true;
}

static bool parse_replicate(irk_parser *parser) {
    irk_operand_name_vector *names = &parser->state->names;
    return irk_accept_word(parser, "num") && irk_accept(parser, '(') && accept_operand(parser) &&
           irk_accept(parser, ')') && irk_parse_operands(parser, names) &&
           finish_untyped(parser, names->count - 1);
}

static bool parse_pdl_match(irk_parser *parser) {
    add_attribute(parser, "pattern_name", irk_parse_attribute(parser));
    return irk_accept_word(parser, "in") && parse_with_result(parser);
}

static bool parse_get_producer(irk_parser *parser) {
    if (!accept_operand(parser) || !irk_accept(parser, '[')) {
        return false;
    }
    add_attribute(parser, "operand_number", integer(parser, 64, irk_parse_integer(parser)));
    return irk_accept(parser, ']') && finish_untyped(parser, 1);
}

static bool parse_structured_match(irk_parser *parser) {
    if (irk_accept_word(parser, "ops") && irk_expect(parser, '{')) {
        add_attribute(parser, "ops", irk_parse_attribute(parser));
        irk_expect(parser, '}');
    }
    if (irk_accept_word(parser, "interface") && irk_expect(parser, '{')) {
        bool is_tiling = irk_accept_word(parser, "TilingInterface");
        if (!(is_tiling || irk_accept_word(parser, "LinalgOp")) || !irk_accept(parser, '}')) {
            return false;
        }
        add_attribute(parser, "interface", integer(parser, 32, is_tiling));
    }
    if (irk_accept_word(parser, "attributes")) {
        add_attribute(parser, "op_attrs", irk_parse_attribute(parser));
    }
    if (irk_accept_word(parser, "filter_result_type") && irk_expect(parser, '=')) {
        add_attribute(parser, "filter_result_type", irk_parse_attribute(parser));
    }
    return irk_accept_word(parser, "in") && parse_with_result(parser);
}

static void parse_arrow(irk_parser *parser) {
    if (irk_accept_word(parser, "->")) {
        irk_parse_types(parser, &parser->state->result_types);
    }
}

static void parse_regions(irk_parser *parser) {
    if (irk_accept_word(parser, "attributes")) {
        irk_parse_optional_dictionary(parser, &parser->state->attributes);
    }
    uint32_t position = 0;
    do {
        irk_form_parse_region(parser, position++, NULL, 0);
    } while (irk_accept(parser, ','));
}

static bool parse_scoped(irk_parser *parser) {
    if (!accept_operand(parser) || !(irk_peek(parser) == '{' || irk_peek(parser) == '-' ||
                                     irk_string_is(irk_peek_identifier(parser), "attributes"))) {
        return false;
    }
    imply_types(parser, 0);
    parse_arrow(parser);
    parse_regions(parser);
    irk_parse_optional_dictionary(parser, &parser->state->attributes);
    return true;
}

static bool parse_sequence(irk_parser *parser) {
    irk_op_state *state = parser->state;
    bool has_root = accept_operand(parser);
    bool has_type = has_root && irk_accept(parser, ':');
    if (irk_peek(parser) == ',' || irk_peek(parser) == '(') {
        return false;
    }
    irk_type type = has_type ? irk_parse_type(parser) : irk_type_of_text(parser->module, "!pdl.operation");
    parse_arrow(parser);
    if (irk_accept_word(parser, "failures")) {
        if (has_type || !has_root) {
            return false;
        }
        irk_expect(parser, '(');
        bool suppresses = irk_accept_word(parser, "suppress");
        if (!suppresses && !irk_accept_word(parser, "propagate")) {
            irk_parser_expected(parser, "'propagate' or 'suppress'");
        }
        irk_expect(parser, ')');
        add_attribute(parser, "failure_propagation_mode",
                      integer(parser, 32, suppresses ? SUPPRESS : PROPAGATE));
    }
    if (has_root) {
        irk_add_operand(parser, state->names.items[0], type);
    }
    parse_regions(parser);
    return true;
}

static bool has_attribute(const irk_op_state *state, const char *name) {
    uint32_t slot = irk_slot_find(state->kind, irk_string_of(name));
    for (uint32_t i = 0; i < state->attributes.count; i++) {
        if (irk_slot_find_for_input(state->kind, state->attributes.items[i].name) == slot) {
            return true;
        }
    }
    return slot != IRK_NO_SLOT && state->slots[slot].id;
}

/* The types of the results once stood behind the region. */
static void upgrade_sequence(irk_parser *parser) {
    irk_op_state *state = parser->state;
    if (!state->result_types.count && irk_accept(parser, ':')) {
        irk_parse_types(parser, &state->result_types);
    }
    if (!has_attribute(state, "failure_propagation_mode")) {
        add_attribute(parser, "failure_propagation_mode", integer(parser, 32, PROPAGATE));
    }
    if (!has_attribute(state, "operandSegmentSizes") && state->operands.count <= 1) {
        add_attribute(
            parser, "operandSegmentSizes",
            irk_dense_array_attribute(parser->module, 32, (int64_t[]){state->operands.count, 0}, 2));
    }
}

static void upgrade_isolated_parent(irk_parser *parser) {
    irk_parser_rename_op(parser, IRK_LITERAL("transform.get_parent_op"));
    add_attribute(parser, "isolated_from_above", irk_unit_attribute(parser->module));
    add_attribute(parser, "deduplicate", irk_unit_attribute(parser->module));
}

static void upgrade_parent_loop(irk_parser *parser) {
    irk_parser_rename_op(parser, IRK_LITERAL("transform.get_parent_op"));
    irk_attribute count = irk_parser_take_attribute(parser, "num_loops");
    bool is_affine = irk_attribute_integer(parser->module, irk_parser_take_attribute(parser, "affine")) != 0;
    add_attribute(parser, "nth_parent", count.id ? count : integer(parser, 64, 1));
    add_attribute(parser, "op_name",
                  irk_string_attribute(parser->module, irk_string_of(is_affine ? "affine.for" : "scf.for")));
    add_attribute(parser, "deduplicate", irk_unit_attribute(parser->module));
}

static void upgrade_split_handles(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_parser_rename_op(parser, IRK_LITERAL("transform.split_handle"));
    irk_attribute count = irk_parser_take_attribute(parser, "num_result_handles");
    if (irk_attribute_integer(parser->module, count) != state->result_types.count) {
        irk_parser_error(parser, state->place, "the op has %u results, but states another number of handles",
                         state->result_types.count);
    }
}

/* The handle to the call is new, and stays without a name. */
static void upgrade_outline(irk_parser *parser) {
    irk_op_state *state = parser->state;
    if (state->result_types.count == 1) {
        irk_type call = irk_type_of_text(parser->module, "!transform.any_op");
        (void)irk_parser_push(parser, &state->result_types, call);
        state->named_results += state->named_results == 1;
    }
}

/* With one result it also accepts a loop that needs no peeling, which the newest op cannot express. */
static void upgrade_peel(irk_parser *parser) {
    if (parser->state->result_types.count == 1) {
        irk_parser_make_opaque(parser);
    }
}

/* The newest op takes only a `!transform.op<"scf.for">`. */
static void upgrade_pipeline(irk_parser *parser) {
    const irk_value_vector *operands = &parser->state->operands;
    if (operands->count == 1 && irk_type_equal(parser->module, irk_value_type(operands->items[0]),
                                               irk_type_of_text(parser->module, "!pdl.operation"))) {
        irk_parser_make_opaque(parser);
    }
}

static const irk_op_hooks forms[] = {
    {"alternatives", .parse_older = parse_scoped},
    {"foreach", .parse_older = parse_scoped},
    {"get_closest_isolated_parent", .parse_older = parse_parent, .upgrade = upgrade_isolated_parent},
    {"get_producer_of_operand", .parse_older = parse_get_producer},
    {"loop.get_parent_for", .parse_older = parse_parent, .upgrade = upgrade_parent_loop},
    {"loop.outline", .parse_older = parse_with_result, .upgrade = upgrade_outline},
    {"loop.peel", .parse_older = parse_with_result, .upgrade = upgrade_peel},
    {"loop.pipeline", .parse_older = parse_with_result, .upgrade = upgrade_pipeline},
    {"loop.unroll", .parse_older = parse_without_result},
    {"merge_handles", .parse_older = parse_merge_handles},
    {"pdl_match", .parse_older = parse_pdl_match},
    {"print", .parse_older = parse_without_result},
    {"replicate", .parse_older = parse_replicate},
    {"sequence", .parse_older = parse_sequence, .upgrade = upgrade_sequence},
    {"split_handles", .parse_older = parse_split_handles, .upgrade = upgrade_split_handles},
    {"structured.match", .parse_older = parse_structured_match},
    {"with_pdl_patterns", .parse_older = parse_scoped},
    {"yield", .parse_older = parse_without_result},
};

const irk_hook_table irk_transform_older_syntax = {IRK_OP_HOOKS(forms), .is_for_any_op = true};
