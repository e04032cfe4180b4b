#include "passes/structured/bounds.h"

#include "dialects/arith/fold/rows.h"
#include "dialects/tensor/sizes.h"
#include "ir/entries/affine_evaluate.h"
#include "passes/structured/nest.h"

enum {
    MOST_STEPS = 128,
    MOST_TERMS = 32,
};

static const irk_interval anything = {INT64_MIN, INT64_MAX};

/* One end of the result of an operation that rises with both operands; `open` if it is not known. */
static int64_t end_of(irk_affine_kind kind, int64_t left, int64_t right, int64_t open) {
    int64_t end =
        left == INT64_MAX || right == INT64_MAX ? IRK_DYNAMIC : irk_affine_compute(kind, left, right);
    return end == IRK_DYNAMIC ? open : end;
}

static irk_interval combine(irk_affine_kind kind, irk_interval left, irk_interval right) {
    if (kind != IRK_AFFINE_ADD && right.least != right.most) {
        return anything;
    }
    if (kind == IRK_AFFINE_MOD) {
        return right.most > 0 ? (irk_interval){0, right.most - 1} : anything;
    }
    if (kind == IRK_AFFINE_MUL && right.most < 0) {
        left = (irk_interval){left.most, left.least};
    }
    return (irk_interval){end_of(kind, left.least, right.least, INT64_MIN),
                          end_of(kind, left.most, right.most, INT64_MAX)};
}

static irk_interval extremum(bool is_minimum, irk_interval left, irk_interval right) {
    return is_minimum ? (irk_interval){IRK_MIN(left.least, right.least), IRK_MIN(left.most, right.most)}
                      : (irk_interval){IRK_MAX(left.least, right.least), IRK_MAX(left.most, right.most)};
}

/* NOLINTBEGIN(misc-no-recursion): each level takes one of MOST_STEPS. */
static irk_interval interval_of(irk_mixed_number index, uint32_t *steps_left);

static irk_interval of_operand(irk_op op, int64_t position, uint32_t *steps_left) {
    return interval_of(irk_mixed_of_value(irk_op_operand(op, (uint32_t)position)), steps_left);
}

static irk_interval of_affine(irk_op op, uint32_t *steps_left) {
    irk_affine map = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map"));
    if (map.term_count > MOST_TERMS || !map.result_count) {
        return anything;
    }
    irk_interval terms[MOST_TERMS] = {0};
    for (uint32_t i = 0; i < map.term_count; i++) {
        irk_affine_term term = map.terms[i];
        if (term.kind >= IRK_AFFINE_ADD) {
            terms[i] = combine((irk_affine_kind)term.kind, terms[term.left], terms[term.right]);
        } else if (term.kind == IRK_AFFINE_CONSTANT) {
            terms[i] = (irk_interval){term.left, term.left};
        } else {
            terms[i] = of_operand(op, term.left + (term.kind == IRK_AFFINE_SYMBOL ? map.dimension_count : 0),
                                  steps_left);
        }
    }
    irk_interval all = terms[map.results[0].term];
    for (uint32_t i = 1; i < map.result_count; i++) {
        all = extremum(irk_op_is(op, "affine.min"), all, terms[map.results[i].term]);
    }
    return all;
}

static irk_interval of_argument(irk_value value, uint32_t *steps_left) {
    irk_op loop = irk_block_parent(irk_value_block(value));
    if (!(irk_op_is(loop, "scf.for") || irk_op_is(loop, "scf.forall")) ||
        irk_value_position(value) >= irk_nest_rank(loop) || irk_op_attribute(loop, "unsignedCmp").id) {
        return anything;
    }
    irk_nest_range range = irk_nest_range_of(loop, irk_value_position(value));
    return (irk_interval){interval_of(range.lower, steps_left).least,
                          end_of(IRK_AFFINE_ADD, interval_of(range.upper, steps_left).most, -1, INT64_MAX)};
}

static irk_interval of_size(irk_value shaped, uint32_t dimension, uint32_t *steps_left) {
    irk_size_origin origin = irk_trace_size(shaped, dimension);
    irk_interval size = origin.shaped.index ? anything : interval_of(origin.size, steps_left);
    return extremum(false, size, (irk_interval){0, 0});
}

static irk_interval of_result(irk_op op, uint32_t *steps_left) {
    if (irk_op_is(op, "affine.apply") || irk_op_is(op, "affine.min") || irk_op_is(op, "affine.max")) {
        return of_affine(op, steps_left);
    }
    int64_t dimension = 0;
    if ((irk_op_is(op, "tensor.dim") || irk_op_is(op, "memref.dim")) &&
        irk_value_integer(irk_op_operand(op, 1), &dimension) && dimension >= 0 && dimension < IRK_MAX_LOOPS) {
        return of_size(irk_op_operand(op, 0), (uint32_t)dimension, steps_left);
    }
    irk_arith_code code = irk_arith_code_of(op);
    if (code != IRK_MINSI && code != IRK_MAXSI && code != IRK_MINUI) {
        return anything;
    }
    irk_interval left = of_operand(op, 0, steps_left);
    irk_interval right = of_operand(op, 1, steps_left);
    if (code != IRK_MINUI) {
        return extremum(code == IRK_MINSI, left, right);
    }
    int64_t most = IRK_MIN(left.least < 0 ? INT64_MAX : left.most, right.least < 0 ? INT64_MAX : right.most);
    return most == INT64_MAX ? anything : (irk_interval){0, most};
}

static irk_interval interval_of(irk_mixed_number index, uint32_t *steps_left) {
    if (!index.value.index) {
        return (irk_interval){index.number, index.number};
    }
    if (!*steps_left) {
        return anything;
    }
    --*steps_left;
    irk_op op = irk_value_defining_op(index.value);
    return op.index ? of_result(op, steps_left) : of_argument(index.value, steps_left);
}
/* NOLINTEND(misc-no-recursion) */

irk_interval irk_size_interval(irk_value shaped, uint32_t dimension) {
    return of_size(shaped, dimension, &(uint32_t){MOST_STEPS});
}

/* All dimensions that a loop runs along have its extent as their size. */
irk_interval irk_extent_interval(const irk_structured *view, uint32_t loop) {
    irk_interval all = {0, INT64_MAX};
    for (uint32_t operand = 0; operand < view->operand_count; operand++) {
        irk_affine map = irk_structured_map(view, operand);
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_affine_term term = irk_affine_result_term(&map, i);
            if (term.kind != IRK_AFFINE_DIMENSION || term.left != loop) {
                continue;
            }
            irk_interval size = irk_size_interval(irk_op_operand(view->op, operand), i);
            if (irk_type_dimension(view->module, irk_op_operand_type(view->op, operand), i) != IRK_DYNAMIC) {
                return size;
            }
            all = (irk_interval){IRK_MAX(all.least, size.least), IRK_MIN(all.most, size.most)};
        }
    }
    return all;
}

static bool is_scaled_at_most(irk_linear sum, int64_t factor) {
    return !sum.is_unknown && sum.count == 1 && sum.constant <= 0 && sum.terms[0].factor <= factor &&
           irk_op_is(irk_value_defining_op(sum.terms[0].value), "vector.vscale");
}

bool irk_extent_fits_scalable(const irk_structured *view, uint32_t loop, int64_t factor) {
    irk_operand_dimension first = view->extents[loop];
    irk_value size = irk_trace_size(irk_op_operand(view->op, first.operand), first.dimension).size.value;
    if (!size.index) {
        return false;
    }
    irk_op op = irk_value_defining_op(size);
    if (!irk_op_is(op, "affine.min")) {
        return is_scaled_at_most(irk_linear_of_value(size, IRK_LINEAR_DEPTH), factor);
    }
    irk_attribute map = irk_op_attribute(op, "map");
    bool fits = false;
    for (uint32_t i = 0; i < irk_affine_of(view->module, map).result_count && !fits; i++) {
        fits = is_scaled_at_most(irk_linear_of_map(op, map, 0, i, IRK_LINEAR_DEPTH), factor);
    }
    return fits;
}
