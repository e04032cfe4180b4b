/* The simplifications of `affine.apply`, `min` and `max`. */
#include "dialects/affine/builder.h"
#include "dialects/common/folding.h"
#include "ir/entries/affine_evaluate.h"

enum {
    MOST_CONSTANT_OPERANDS = 16,
};

static irk_extremum extremum_of(irk_op op) {
    return irk_op_is(op, "affine.max") ? IRK_GREATEST_OF : IRK_LEAST_OF;
}

static irk_affine map_of(irk_op op) {
    return irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map"));
}

static bool fold_to_index(irk_op op, irk_mixed_number index) {
    irk_builder builder = irk_builder_before(op);
    return irk_fold_to_value(op, irk_build_index_value(&builder, index));
}

static bool fold_constants(irk_op op) {
    irk_affine map = map_of(op);
    int64_t inputs[MOST_CONSTANT_OPERANDS];
    int64_t results[IRK_MOST_CANDIDATES];
    bool is_known =
        irk_op_operand_count(op) <= MOST_CONSTANT_OPERANDS && map.result_count <= IRK_MOST_CANDIDATES;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && is_known; i++) {
        inputs[i] = irk_mixed_static(irk_mixed_of_value(irk_op_operand(op, i)));
    }
    if (!is_known || !irk_affine_evaluate(irk_op_context(op), &map, inputs, results)) {
        return false;
    }
    int64_t best = results[0];
    for (uint32_t i = 0; i < map.result_count; i++) {
        is_known = is_known && results[i] != IRK_DYNAMIC;
        best = extremum_of(op) == IRK_LEAST_OF ? IRK_MIN(best, results[i]) : IRK_MAX(best, results[i]);
    }
    return is_known && fold_to_index(op, irk_mixed_constant(best));
}

static bool fold_application(irk_op op) {
    irk_affine map = map_of(op);
    irk_affine_term term = irk_affine_result_term(&map, 0);
    if (map.result_count > 1 || (term.kind != IRK_AFFINE_DIMENSION && term.kind != IRK_AFFINE_SYMBOL)) {
        return fold_constants(op);
    }
    uint32_t first = term.kind == IRK_AFFINE_SYMBOL ? map.dimension_count : 0;
    return irk_fold_to_value(op, irk_op_operand(op, first + (uint32_t)term.left));
}

static bool has_term(const irk_linear *sums, uint32_t count, irk_value value) {
    for (const irk_linear *sum = sums; sum < sums + count; sum++) {
        for (uint32_t i = 0; i < sum->count; i++) {
            if (IRK_SAME(sum->terms[i].value, value)) {
                return true;
            }
        }
    }
    return false;
}

/* Rebuilds the op if that rids it of an operand or a result. */
static bool compose(irk_op op) {
    irk_linear sums[IRK_MOST_CANDIDATES];
    uint32_t result_count = map_of(op).result_count;
    for (uint32_t i = 0; i < result_count; i++) {
        if (i == IRK_MOST_CANDIDATES) {
            return false;
        }
        sums[i] = irk_index_of_result(op, i);
        if (sums[i].is_unknown) {
            return false;
        }
    }
    uint32_t count = irk_prune_candidates(extremum_of(op), sums, result_count);
    bool gains = count < result_count || (count == 1 && !irk_op_is(op, "affine.apply"));
    for (uint32_t i = 0; i < irk_op_operand_count(op) && !gains; i++) {
        gains = !has_term(sums, count, irk_op_operand(op, i));
    }
    irk_builder builder = irk_builder_before(op);
    return gains && fold_to_index(op, irk_build_extremum(&builder, extremum_of(op), sums, count));
}

static const irk_op_hooks rows[] = {
    {"apply", .fold = fold_application, .canonicalize = compose},
    {"max", .fold = fold_application, .canonicalize = compose},
    {"min", .fold = fold_application, .canonicalize = compose},
};

const irk_hook_table irk_affine_fold = {IRK_OP_HOOKS(rows)};
