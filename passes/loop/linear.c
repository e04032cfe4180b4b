#include "passes/loop/linear.h"

#include "ir/entries/affine.h"

enum {
    /* Terms may be shared, so a larger map could take exponential time. It also bounds the recursion. */
    MOST_VISITED_TERMS = 256,
};

static void add_term(irk_linear *sum, irk_linear_term term) {
    for (uint32_t i = 0; i < sum->count; i++) {
        irk_linear_term *known = &sum->terms[i];
        if (IRK_SAME(known->value, term.value)) {
            sum->is_unknown |= __builtin_add_overflow(known->factor, term.factor, &known->factor);
            *known = known->factor ? *known : sum->terms[--sum->count];
            return;
        }
    }
    sum->is_unknown |= sum->count == IRK_MOST_LINEAR_TERMS;
    if (term.factor && !sum->is_unknown) {
        sum->terms[sum->count++] = term;
    }
}

irk_linear irk_linear_add(irk_linear left, int64_t factor, irk_linear right) {
    left.is_unknown |= right.is_unknown || __builtin_mul_overflow(right.constant, factor, &right.constant) ||
                       __builtin_add_overflow(left.constant, right.constant, &left.constant);
    for (uint32_t i = 0; i < right.count; i++) {
        left.is_unknown |= __builtin_mul_overflow(right.terms[i].factor, factor, &right.terms[i].factor);
        add_term(&left, right.terms[i]);
    }
    return left;
}

typedef struct {
    irk_op op;
    irk_affine map;
    uint32_t depth;
    uint32_t visited_count;
} expansion;

static irk_linear expand(expansion *work, int64_t position) {
    irk_affine_term term = work->map.terms[position];
    if (++work->visited_count > MOST_VISITED_TERMS) {
        return (irk_linear){.is_unknown = true};
    }
    if (term.kind == IRK_AFFINE_CONSTANT) {
        return (irk_linear){.constant = term.left};
    }
    if (term.kind == IRK_AFFINE_DIMENSION || term.kind == IRK_AFFINE_SYMBOL) {
        uint32_t input =
            (uint32_t)term.left + (term.kind == IRK_AFFINE_SYMBOL ? work->map.dimension_count : 0);
        return irk_linear_of_value(irk_op_operand(work->op, input), work->depth);
    }
    irk_linear left = expand(work, term.left);
    irk_linear right = expand(work, term.right);
    if (term.kind == IRK_AFFINE_ADD) {
        return irk_linear_add(left, 1, right);
    }
    if (term.kind == IRK_AFFINE_MUL && irk_linear_is_constant(&right)) {
        return irk_linear_add((irk_linear){0}, right.constant, left);
    }
    return (irk_linear){.is_unknown = true};
}

irk_linear irk_linear_of_result(irk_op op, uint32_t position, uint32_t depth) {
    expansion work = {op, irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map")), depth, 0};
    return position < work.map.result_count ? expand(&work, work.map.results[position].term)
                                            : (irk_linear){.is_unknown = true};
}

irk_linear irk_linear_of_value(irk_value value, uint32_t depth) {
    irk_linear sum = {0};
    if (irk_value_integer(value, &sum.constant)) {
        return sum;
    }
    if (depth && irk_op_is(irk_value_defining_op(value), "affine.apply")) {
        sum = irk_linear_of_result(irk_value_defining_op(value), 0, depth - 1);
        if (!sum.is_unknown) {
            return sum;
        }
    }
    return (irk_linear){.count = 1, .terms = {{value, 1}}};
}
