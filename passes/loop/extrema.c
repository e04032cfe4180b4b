/* Decides `affine.min` and `affine.max` from what is known inside a loop. */
#include "ir/entries/affine.h"
#include "passes/loop/internal.h"

/* Whether `sum` is a multiple of `fact`, which is never negative, plus a constant that is not either. */
static bool is_never_negative(irk_linear sum, const irk_linear *fact) {
    int64_t multiple = 0;
    for (uint32_t i = 0; i < sum.count && fact->count; i++) {
        if (IRK_SAME(sum.terms[i].value, fact->terms[0].value) && sum.terms[i].factor != INT64_MIN) {
            multiple = sum.terms[i].factor / fact->terms[0].factor;
        }
    }
    return irk_linear_is_at_least(multiple > 0 ? irk_linear_add(sum, -multiple, *fact) : sum, 0);
}

/* The only candidate is the one that survives a comparison with each of the others in turn. */
static irk_linear find_extreme(irk_op op, const irk_linear *fact) {
    irk_attribute map = irk_op_attribute(op, "map");
    uint32_t count = irk_affine_of(irk_op_module(op), map).result_count;
    int64_t sign = irk_op_is(op, "affine.min") ? 1 : -1;
    irk_linear best = irk_linear_of_map(op, map, 0, 0, 0);
    for (uint32_t i = 1; i < 2 * count; i++) {
        irk_linear other = irk_linear_of_map(op, map, 0, i % count, 0);
        irk_linear lead = irk_linear_add((irk_linear){0}, sign, irk_linear_add(other, -1, best));
        if (!is_never_negative(lead, fact)) {
            best = i < count ? other : (irk_linear){.is_unknown = true};
        }
    }
    return best;
}

static bool is_symbol(irk_op user, irk_value value) {
    uint32_t first = irk_affine_of(irk_op_module(user), irk_op_attribute(user, "map")).dimension_count;
    for (uint32_t i = first; i < irk_op_operand_count(user); i++) {
        if (IRK_SAME(irk_op_operand(user, i), value)) {
            return true;
        }
    }
    return irk_op_has_trait(irk_block_parent(irk_value_block(value)), IRK_TRAIT_FUNCTION);
}

static void replace_by_sum(irk_op op, const irk_linear *sum) {
    irk_affine_builder map = {.module = irk_op_module(op)};
    irk_affine_expression total = irk_affine_leaf(&map, IRK_AFFINE_CONSTANT, 0);
    irk_value operands[IRK_MOST_LINEAR_TERMS];
    uint32_t counts[2] = {0, 0}; /* Of dimensions and of symbols. */
    for (uint32_t i = 0; i < 2 * sum->count; i++) {
        irk_linear_term term = sum->terms[i % sum->count];
        bool wants_symbol = i >= sum->count;
        if (is_symbol(op, term.value) == wants_symbol) {
            operands[counts[0] + counts[1]] = term.value;
            irk_affine_expression input = irk_affine_leaf(
                &map, wants_symbol ? IRK_AFFINE_SYMBOL : IRK_AFFINE_DIMENSION, counts[wants_symbol]++);
            irk_affine_expression factor = irk_affine_leaf(&map, IRK_AFFINE_CONSTANT, term.factor);
            total = irk_affine_binary(&map, IRK_AFFINE_ADD, total,
                                      irk_affine_binary(&map, IRK_AFFINE_MUL, input, factor));
        }
    }
    irk_affine_expression constant = irk_affine_leaf(&map, IRK_AFFINE_CONSTANT, sum->constant);
    irk_affine_add_result(&map, irk_affine_binary(&map, IRK_AFFINE_ADD, total, constant), false);
    irk_attribute finished = irk_affine_finish(&map, IRK_ATTRIBUTE_AFFINE_MAP, counts[0], counts[1]);
    irk_builder builder = irk_builder_before(op);
    irk_value result = irk_build_value(&builder, "affine.apply",
                                       (irk_op_parts){IRK_RESULTS(irk_op_result_type(op, 0)),
                                                      IRK_ATTRIBUTES(IRK_NAMED("map", finished)),
                                                      .operands = operands, .operand_count = sum->count});
    if (result.index) {
        irk_op_replace(op, &result, 1);
    }
}

void irk_loop_decide_extrema(irk_op loop, irk_linear fact) {
    for (irk_op op = loop, next; op.index; op = next) {
        next = irk_walk_next_pre_order(op, loop);
        if (irk_op_is(op, "affine.min") || irk_op_is(op, "affine.max")) {
            irk_linear extreme = find_extreme(op, &fact);
            if (!extreme.is_unknown) {
                replace_by_sum(op, &extreme);
            }
        }
    }
}
