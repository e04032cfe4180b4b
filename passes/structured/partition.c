#include "passes/structured/partition.h"

#include "passes/structured/nest.h"

typedef struct {
    irk_value counter;
    irk_nest_range range;
    bool is_taken; /* By a dimension. */
} loop_counter;

typedef struct {
    loop_counter counters[IRK_MAX_LOOPS];
    uint32_t count;
} loop_nest;

static bool is_number(irk_mixed_number index, int64_t number) {
    return irk_same_index(index, irk_mixed_constant(number));
}

static bool list_counters(irk_op op, irk_op outermost, loop_nest *nest) {
    for (irk_op loop = op; !IRK_SAME(loop, outermost);) {
        loop = irk_op_parent(loop);
        if ((!irk_op_is(loop, "scf.for") && !irk_op_is(loop, "scf.forall")) ||
            nest->count + irk_nest_rank(loop) > IRK_MAX_LOOPS) {
            return false;
        }
        for (uint32_t i = 0; i < irk_nest_rank(loop); i++) {
            nest->counters[nest->count++] =
                (loop_counter){irk_nest_counter(loop, i), .range = irk_nest_range_of(loop, i)};
        }
    }
    return true;
}

static bool runs_once(const irk_nest_range *range) {
    int64_t upper = irk_mixed_static(range->upper);
    return is_number(range->lower, 0) && upper > 0 && irk_mixed_static(range->step) >= upper;
}

/* Whether the offset is the counter times something from outside the nest, and if so what. */
static bool is_multiple(irk_mixed_number offset, irk_value counter, irk_op outermost,
                        irk_mixed_number *factor) {
    irk_linear sum = irk_index_of(offset);
    if (sum.count != 1 || sum.constant) {
        return false;
    }
    if (IRK_SAME(sum.terms[0].value, counter)) {
        *factor = irk_mixed_constant(sum.terms[0].factor);
        return true;
    }
    irk_op product = irk_value_defining_op(sum.terms[0].value);
    *factor = irk_mixed_of_value(irk_op_operand(product, 1));
    return sum.terms[0].factor == 1 && irk_op_facts_of(product)->computation == IRK_COMPUTES_PRODUCT &&
           IRK_SAME(irk_op_operand(product, 0), counter) &&
           !(factor->value.index && irk_is_defined_inside(factor->value, outermost));
}

/* One dimension of what is shared out. */
typedef struct {
    irk_value whole;
    uint32_t dimension;
} axis;

static bool is_length(irk_linear sum, axis along) {
    bool is_plain =
        !sum.is_unknown && (!sum.count || (sum.count == 1 && sum.terms[0].factor == 1 && !sum.constant));
    return is_plain && irk_is_size_of(sum.count ? irk_mixed_of_value(sum.terms[0].value)
                                                : irk_mixed_constant(sum.constant),
                                      along.whole, along.dimension);
}

static int64_t static_length(axis along) {
    irk_size_origin origin = irk_trace_size(along.whole, along.dimension);
    return origin.shaped.index ? IRK_DYNAMIC : irk_mixed_static(origin.size);
}

/* Whether `quotient` is the length over `divisor`, rounded up. */
static bool is_share(irk_mixed_number quotient, irk_mixed_number divisor, axis along) {
    irk_op op = quotient.value.index ? irk_value_defining_op(quotient.value) : (irk_op){along.whole.body, 0};
    if (irk_op_is(op, "affine.apply") && irk_op_operand_count(op) == 1) {
        irk_affine map = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map"));
        irk_affine_term term = irk_affine_result_term(&map, 0);
        if (term.kind != IRK_AFFINE_CEIL_DIV || map.term_count != 3 ||
            map.terms[term.right].kind != IRK_AFFINE_CONSTANT ||
            !is_number(divisor, map.terms[term.right].left)) {
            return false;
        }
    } else if (!irk_op_is(op, "arith.ceildivsi") ||
               !irk_same_index(irk_mixed_of_value(irk_op_operand(op, 1)), divisor)) {
        return false;
    }
    return irk_is_size_of(irk_mixed_of_value(irk_op_operand(op, 0)), along.whole, along.dimension);
}

/* Whether `upper * factor` is the length or more. */
static bool reaches_end(irk_mixed_number upper, irk_mixed_number factor, axis along) {
    int64_t reach = 0;
    if (!upper.value.index && !factor.value.index && static_length(along) != IRK_DYNAMIC) {
        return factor.number > 0 && !__builtin_mul_overflow(upper.number, factor.number, &reach) &&
               reach >= static_length(along);
    }
    return is_number(factor, 1) ? is_length(irk_index_of(upper), along)
                                : is_share(upper, factor, along) || is_share(factor, upper, along);
}

static bool is_zero(irk_linear sum) {
    return irk_linear_is_constant(&sum) && !sum.constant;
}

/* Whether the size is what an op called `name` makes of `bound` and one other index, and if so of which. */
static bool is_bounded_by(irk_linear size, const char *name, irk_linear bound, irk_linear *other) {
    irk_op op = size.count == 1 && size.terms[0].factor == 1 && !size.constant
                    ? irk_value_defining_op(size.terms[0].value)
                    : (irk_op){0};
    if (!op.index || !irk_op_is(op, name) ||
        irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map")).result_count != 2) {
        return false;
    }
    for (uint32_t i = 0; i < 2; i++) {
        if (is_zero(irk_linear_add(irk_index_of_result(op, i), -1, bound))) {
            *other = irk_index_of_result(op, 1 - i);
            return true;
        }
    }
    return false;
}

/* Whether each tile reaches up to the next, or to the end. One that runs past that is undefined anyway. */
static bool fills_stride(irk_mixed_number offset, irk_mixed_number given, irk_mixed_number stride,
                         axis along) {
    irk_linear size = irk_index_of(given);
    irk_linear rest;
    is_bounded_by(size, "affine.max", irk_index_constant(0), &size);
    return irk_same_index(given, stride) || (is_bounded_by(size, "affine.min", irk_index_of(stride), &rest) &&
                                             is_length(irk_linear_add(rest, 1, irk_index_of(offset)), along));
}

static bool shares_out(const irk_box *box, axis along, loop_nest *nest, irk_op outermost) {
    irk_mixed_number offset = box->offsets[along.dimension];
    irk_mixed_number size = box->sizes[along.dimension];
    for (loop_counter *at = nest->counters; at < nest->counters + nest->count; at++) {
        irk_mixed_number factor;
        if (at->is_taken || !is_multiple(offset, at->counter, outermost, &factor)) {
            continue;
        }
        at->is_taken = true;
        irk_mixed_number step = at->range.step;
        bool is_scaled = !is_number(factor, 1);
        return is_number(at->range.lower, 0) && (!is_scaled || is_number(step, 1)) &&
               !(step.value.index && irk_is_defined_inside(step.value, outermost)) &&
               reaches_end(at->range.upper, factor, along) &&
               fills_stride(offset, size, is_scaled ? factor : step, along);
    }
    return is_number(offset, 0) && irk_is_size_of(size, along.whole, along.dimension);
}

bool irk_box_partitions(const irk_box *box, irk_value whole, irk_op op, irk_op outermost) {
    loop_nest nest = {0};
    bool partitions = irk_box_is_dense(box) && list_counters(op, outermost, &nest);
    for (uint32_t i = 0; i < box->rank && partitions; i++) {
        partitions = shares_out(box, (axis){whole, i}, &nest, outermost);
    }
    for (uint32_t i = 0; i < nest.count && partitions; i++) {
        partitions = nest.counters[i].is_taken || runs_once(&nest.counters[i].range);
    }
    return partitions;
}
