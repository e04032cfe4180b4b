#include "ir/analysis/linear.h"

#include "ir/entries/affine.h"
#include "ir/ops/builder.h"
#include "ir/ops/width.h"

enum {
    /* Ops share operands, so following them all could take exponential time. */
    MOST_VISITS = 128,
    WORD_WIDTH = 64,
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

static const irk_linear unknown = {.is_unknown = true};

static irk_linear read_value(irk_value value, uint32_t depth, uint32_t *visits_left);

typedef struct {
    irk_op op;
    uint32_t first_dimension;
    uint32_t first_symbol;
    uint32_t depth;
    uint32_t *visits_left;
    irk_linear sum;
} map_reading;

static irk_linear read_leaf(const map_reading *work, irk_affine_term leaf) {
    if (leaf.kind == IRK_AFFINE_CONSTANT) {
        return (irk_linear){.constant = leaf.left};
    }
    uint32_t first = leaf.kind == IRK_AFFINE_SYMBOL ? work->first_symbol : work->first_dimension;
    return read_value(irk_op_operand(work->op, first + (uint32_t)leaf.left), work->depth, work->visits_left);
}

static void add_leaf(void *user, irk_affine_term leaf, int64_t factor) {
    map_reading *work = user;
    work->sum = factor == IRK_DYNAMIC ? unknown : irk_linear_add(work->sum, factor, read_leaf(work, leaf));
}

static int64_t value_of_input(void *user, irk_affine_term input) {
    irk_linear value = read_leaf(user, input);
    return irk_linear_is_constant(&value) ? value.constant : IRK_DYNAMIC;
}

static irk_linear read_map(map_reading work, irk_attribute attribute, uint32_t position) {
    irk_affine map = irk_affine_of(irk_op_module(work.op), attribute);
    work.first_symbol = work.first_dimension + map.dimension_count;
    return irk_affine_flatten(&map, position, &(irk_affine_summer){add_leaf, value_of_input, &work})
               ? work.sum
               : unknown;
}

static irk_linear multiply(irk_linear left, irk_linear right) {
    if (irk_linear_is_constant(&left)) {
        return irk_linear_add((irk_linear){0}, left.constant, right);
    }
    return irk_linear_is_constant(&right) ? irk_linear_add((irk_linear){0}, right.constant, left) : unknown;
}

static irk_linear read_binary(irk_op op, uint32_t depth, uint32_t *visits_left) {
    irk_computation computation = irk_op_facts_of(op)->computation;
    irk_linear left = read_value(irk_op_operand(op, 0), depth, visits_left);
    irk_linear right = read_value(irk_op_operand(op, 1), depth, visits_left);
    if (computation == IRK_COMPUTES_SHIFT) {
        return irk_linear_is_at_least(right, 0) && right.constant < WORD_WIDTH - 1
                   ? irk_linear_add((irk_linear){0}, (int64_t)(1ULL << (uint64_t)right.constant), left)
                   : unknown;
    }
    return computation == IRK_COMPUTES_PRODUCT
               ? multiply(left, right)
               : irk_linear_add(left, computation == IRK_COMPUTES_SUM ? 1 : -1, right);
}

/* Narrower arithmetic wraps sooner than the sum does, so it is not looked into. */
static irk_linear read_op(irk_op op, uint32_t depth, uint32_t *visits_left) {
    uint32_t width = irk_value_width(irk_op_result(op, 0));
    irk_value operand = irk_op_operand(op, 0);
    switch (irk_op_facts_of(op)->computation) {
    case IRK_COMPUTES_OTHER:
        return unknown;
    case IRK_COMPUTES_MAP:
        return read_map((map_reading){op, .depth = depth, .visits_left = visits_left},
                        irk_op_attribute(op, "map"), 0);
    case IRK_COMPUTES_EXTENSION:
        return irk_value_width(operand) > 1 && irk_value_width(operand) <= width && width <= WORD_WIDTH
                   ? read_value(operand, depth, visits_left)
                   : unknown;
    default:
        return width == WORD_WIDTH ? read_binary(op, depth, visits_left) : unknown;
    }
}

static irk_linear read_value(irk_value value, uint32_t depth, uint32_t *visits_left) {
    irk_linear sum = {0};
    if (!value.index) {
        return unknown;
    }
    if (irk_value_integer(value, &sum.constant)) {
        return sum;
    }
    if (depth && *visits_left) {
        --*visits_left;
        sum = read_op(irk_value_defining_op(value), depth - 1, visits_left);
        if (!sum.is_unknown) {
            return sum;
        }
    }
    return (irk_linear){.count = 1, .terms = {{value, 1}}};
}

irk_linear irk_linear_of_value(irk_value value, uint32_t depth) {
    return read_value(value, depth, &(uint32_t){MOST_VISITS});
}

irk_linear irk_linear_of_map(irk_op op, irk_attribute map, uint32_t first_input, uint32_t position,
                             uint32_t depth) {
    return read_map((map_reading){op, first_input, .depth = depth, .visits_left = &(uint32_t){MOST_VISITS}},
                    map, position);
}
