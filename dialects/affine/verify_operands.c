#include "dialects/affine/verify_operands.h"

#include "ir/analysis/effects.h"
#include "ir/definitions/constraint.h"

enum {
    /* How many values and enclosing ops are looked at for one operand, before it is let pass. */
    MOST_STEPS = 256,
};

typedef struct {
    irk_op user;
    uint32_t steps_left;
} search;

static bool take_step(search *state) {
    state->steps_left -= state->steps_left != 0;
    return state->steps_left != 0;
}

/* Whether the value is defined directly in the scope of the user, or outside it. */
static irk_verdict is_top_level(search *state, irk_value value) {
    irk_op source = irk_value_defining_op(value);
    irk_op owner = source.index ? irk_op_parent(source) : irk_block_parent(irk_value_block(value));
    for (irk_op around = irk_op_parent(state->user); around.index && take_step(state);
         around = irk_op_parent(around)) {
        if (!irk_op_kind_of(around)->definition) {
            break;
        }
        if (irk_op_has_trait(around, IRK_TRAIT_AFFINE_SCOPE)) {
            return IRK_HOLDS;
        }
        if (IRK_SAME(around, owner)) {
            return IRK_FAILS;
        }
    }
    return IRK_MAY_HOLD;
}

static bool is_induction_variable(irk_value value) {
    irk_op loop = irk_block_parent(irk_value_block(value));
    return irk_op_is(loop, "affine.parallel") ||
           (irk_op_is(loop, "affine.for") && !irk_value_position(value));
}

/* NOLINTBEGIN(misc-no-recursion): each level takes a step. */
static irk_verdict is_input(search *state, irk_value value, bool may_be_dimension);

static irk_verdict are_inputs(search *state, irk_op op, bool may_be_dimensions) {
    irk_verdict verdict = IRK_HOLDS;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && verdict != IRK_FAILS && state->steps_left; i++) {
        irk_verdict part = is_input(state, irk_op_operand(op, i), may_be_dimensions);
        verdict = IRK_MIN(verdict, part);
    }
    return state->steps_left ? verdict : IRK_MAY_HOLD;
}

static irk_verdict is_input(search *state, irk_value value, bool may_be_dimension) {
    if (irk_type_kind(irk_op_module(state->user), irk_value_type(value)) != IRK_TYPE_INDEX) {
        return IRK_FAILS;
    }
    irk_verdict verdict = is_top_level(state, value);
    irk_op source = irk_value_defining_op(value);
    if (verdict != IRK_FAILS || !source.index) {
        return may_be_dimension && !source.index && is_induction_variable(value) ? IRK_HOLDS : verdict;
    }
    const irk_op_definition *row = irk_op_kind_of(source)->definition;
    if (!row) {
        return IRK_MAY_HOLD;
    }
    if (irk_op_region_count(source)) {
        bool may_be_pure =
            irk_op_has_trait(source, IRK_TRAIT_SPECULATABLE | IRK_TRAIT_RECURSIVELY_SPECULATABLE |
                                         IRK_TRAIT_CONDITIONALLY_SPECULATABLE);
        return may_be_pure && are_inputs(state, source, false) != IRK_FAILS ? IRK_MAY_HOLD : IRK_FAILS;
    }
    if (irk_name_list_has(row->interfaces, IRK_LITERAL("ShapedDimOpInterface"))) {
        irk_value shaped = irk_op_operand(source, 0);
        return irk_value_defining_op(shaped).index ? IRK_MAY_HOLD : is_top_level(state, shaped);
    }
    bool is_affine =
        irk_name_list_has("affine.apply,affine.delinearize_index,affine.linearize_index", row->name);
    return irk_op_is_effect_free(source) ? are_inputs(state, source, may_be_dimension && is_affine)
                                         : IRK_FAILS;
}
/* NOLINTEND(misc-no-recursion) */

static irk_verdict is_operand_input(irk_op op, uint32_t position, bool may_be_dimension) {
    return is_input(&(search){op, MOST_STEPS}, irk_op_operand(op, position), may_be_dimension);
}

irk_status irk_affine_require_inputs(irk_op op, irk_span span, uint32_t dimension_count) {
    /* Earlier releases draw the line elsewhere, on both sides. */
    for (uint32_t i = 0; i < span.count && irk_op_is_since(op, 22); i++) {
        IRK_REQUIRE(
            op, is_operand_input(op, span.start + i, i < dimension_count) != IRK_FAILS,
            i < dimension_count
                ? "needs operand #%u to be a symbol or to follow from the counters of affine loops"
                : "needs operand #%u to be a symbol, which is fixed in its function or other affine scope",
            span.start + i);
    }
    return IRK_OK;
}

irk_status irk_affine_require_no_dimensions(irk_op op, irk_span span) {
    for (uint32_t i = span.start; i < span.start + span.count && irk_op_is_since(op, 22); i++) {
        IRK_REQUIRE(op,
                    is_operand_input(op, i, false) != IRK_FAILS || is_operand_input(op, i, true) != IRK_HOLDS,
                    "takes operand #%u for a symbol, but it is a dimension", i);
    }
    return IRK_OK;
}
