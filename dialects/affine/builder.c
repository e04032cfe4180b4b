#include "dialects/affine/builder.h"

#include "ir/entries/affine_evaluate.h"

enum {
    /* What is built here is composed already, so few levels are met. */
    COMPOSED_DEPTH = 3,
    MOST_OPERANDS = IRK_MOST_CANDIDATES * IRK_MOST_LINEAR_TERMS,
};

irk_mixed_number irk_mixed_of_value(irk_value value) {
    int64_t number = 0;
    bool is_constant = value.index && irk_value_integer(value, &number) && number != IRK_DYNAMIC;
    return is_constant ? irk_mixed_constant(number) : (irk_mixed_number){value, IRK_DYNAMIC};
}

static irk_linear leaf(irk_value value) {
    return (irk_linear){.count = value.index != 0, .terms = {{value, 1}}};
}

/* The text of a map cannot hold the lowest number. */
static bool can_be_built(const irk_linear *sum) {
    bool fits = !sum->is_unknown && sum->constant != INT64_MIN;
    for (uint32_t i = 0; i < sum->count; i++) {
        fits = fits && sum->terms[i].factor != INT64_MIN;
    }
    return fits;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than COMPOSED_DEPTH. */
static irk_linear read_value(irk_value value, uint32_t depth);

static irk_linear read_result(irk_op op, uint32_t position, uint32_t depth) {
    irk_linear direct = irk_linear_of_map(op, irk_op_attribute(op, "map"), 0, position, 0);
    irk_linear sum = {.is_unknown = direct.is_unknown, .constant = direct.constant};
    for (uint32_t i = 0; i < direct.count && !sum.is_unknown; i++) {
        sum = irk_linear_add(sum, direct.terms[i].factor, read_value(direct.terms[i].value, depth));
    }
    sum.is_unknown = !can_be_built(&sum);
    return sum;
}

static irk_linear read_value(irk_value value, uint32_t depth) {
    irk_mixed_number mixed = irk_mixed_of_value(value);
    if (!mixed.value.index) {
        return irk_index_constant(mixed.number);
    }
    irk_op op = irk_value_defining_op(value);
    if (!depth || irk_op_facts_of(op)->computation != IRK_COMPUTES_MAP) {
        return leaf(value);
    }
    irk_linear sum = read_result(op, 0, depth - 1);
    return sum.is_unknown ? leaf(value) : sum;
}
/* NOLINTEND(misc-no-recursion) */

irk_linear irk_index_of(irk_mixed_number mixed) {
    return mixed.value.index ? read_value(mixed.value, COMPOSED_DEPTH) : irk_index_constant(mixed.number);
}

irk_linear irk_index_of_result(irk_op op, uint32_t position) {
    return read_result(op, position, COMPOSED_DEPTH);
}

/* An op of `affine` under way. */
typedef struct {
    irk_affine_builder map;
    irk_value operands[MOST_OPERANDS];
    uint32_t operand_count;
    uint32_t dimension_count;
} application;

static bool is_symbol(irk_value value) {
    return irk_op_has_trait(irk_block_parent(irk_value_block(value)), IRK_TRAIT_AFFINE_SCOPE);
}

static void add_operands(application *op, const irk_linear *sums, uint32_t count, bool wants_symbols) {
    for (const irk_linear *sum = sums; sum < sums + count; sum++) {
        for (uint32_t i = 0; i < sum->count; i++) {
            bool is_new = is_symbol(sum->terms[i].value) == wants_symbols;
            for (uint32_t known = 0; known < op->operand_count && is_new; known++) {
                is_new = !IRK_SAME(op->operands[known], sum->terms[i].value);
            }
            if (is_new) {
                op->operands[op->operand_count++] = sum->terms[i].value;
            }
        }
    }
}

static void start_application(application *op, const irk_builder *builder, const irk_linear *sums,
                              uint32_t count) {
    op->map = (irk_affine_builder){.module = irk_builder_module(builder)};
    op->operand_count = 0;
    add_operands(op, sums, count, false);
    op->dimension_count = op->operand_count;
    add_operands(op, sums, count, true);
}

static irk_affine_expression with_constant(application *op, irk_affine_kind kind, irk_affine_expression left,
                                           int64_t right) {
    return irk_affine_binary(&op->map, kind, left, irk_affine_leaf(&op->map, IRK_AFFINE_CONSTANT, right));
}

static irk_affine_expression expression_of(application *op, const irk_linear *sum) {
    irk_affine_expression total = irk_affine_leaf(&op->map, IRK_AFFINE_CONSTANT, 0);
    for (uint32_t position = 0; position < op->operand_count; position++) {
        for (uint32_t i = 0; i < sum->count; i++) {
            if (!IRK_SAME(sum->terms[i].value, op->operands[position])) {
                continue;
            }
            irk_affine_expression input =
                position < op->dimension_count
                    ? irk_affine_leaf(&op->map, IRK_AFFINE_DIMENSION, position)
                    : irk_affine_leaf(&op->map, IRK_AFFINE_SYMBOL, position - op->dimension_count);
            total = irk_affine_binary(&op->map, IRK_AFFINE_ADD, total,
                                      with_constant(op, IRK_AFFINE_MUL, input, sum->terms[i].factor));
        }
    }
    return with_constant(op, IRK_AFFINE_ADD, total, sum->constant);
}

static irk_value finish_application(application *op, const irk_builder *builder, const char *name) {
    irk_attribute map = irk_affine_finish(&op->map, IRK_ATTRIBUTE_AFFINE_MAP, op->dimension_count,
                                          op->operand_count - op->dimension_count);
    return irk_build_value(builder, name,
                           (irk_op_parts){IRK_RESULTS(irk_index_type(irk_builder_module(builder))),
                                          IRK_ATTRIBUTES(IRK_NAMED("map", map)), .operands = op->operands,
                                          .operand_count = op->operand_count});
}

static irk_mixed_number build_application(const irk_builder *builder, const char *name,
                                          const irk_linear *sums, uint32_t count) {
    application op;
    start_application(&op, builder, sums, count);
    for (uint32_t i = 0; i < count; i++) {
        irk_affine_add_result(&op.map, expression_of(&op, &sums[i]), false);
    }
    return (irk_mixed_number){finish_application(&op, builder, name), IRK_DYNAMIC};
}

irk_mixed_number irk_build_index(const irk_builder *builder, irk_linear index) {
    if (!index.count) {
        return irk_mixed_constant(index.constant);
    }
    if (index.count == 1 && index.terms[0].factor == 1 && !index.constant) {
        return (irk_mixed_number){index.terms[0].value, IRK_DYNAMIC};
    }
    return build_application(builder, "affine.apply", &index, 1);
}

irk_value irk_build_index_value(const irk_builder *builder, irk_mixed_number mixed) {
    return mixed.value.index
               ? mixed.value
               : irk_build_integer(builder, irk_index_type(irk_builder_module(builder)), mixed.number);
}

/* For what no affine map over dimensions can say. */
static irk_linear build_arithmetic(const irk_builder *builder, irk_affine_kind kind, irk_linear left,
                                   irk_linear right) {
    static const char *const names[] = {
        [IRK_AFFINE_ADD] = "arith.addi",           [IRK_AFFINE_MUL] = "arith.muli",
        [IRK_AFFINE_MOD] = "arith.remsi",          [IRK_AFFINE_FLOOR_DIV] = "arith.divsi",
        [IRK_AFFINE_CEIL_DIV] = "arith.ceildivsi",
    };
    irk_value first = irk_build_index_value(builder, irk_build_index(builder, left));
    irk_value second = irk_build_index_value(builder, irk_build_index(builder, right));
    return leaf(irk_build_binary(builder, names[kind], first, second));
}

irk_linear irk_index_add(const irk_builder *builder, irk_linear left, int64_t factor, irk_linear right) {
    irk_linear sum = irk_linear_add(left, factor, right);
    if (can_be_built(&sum)) {
        return sum;
    }
    return build_arithmetic(builder, IRK_AFFINE_ADD, left,
                            build_arithmetic(builder, IRK_AFFINE_MUL, right, irk_index_constant(factor)));
}

static irk_linear divide(const irk_builder *builder, irk_affine_kind kind, irk_linear dividend,
                         int64_t divisor) {
    irk_linear quotient = dividend;
    bool is_exact = true;
    for (uint32_t i = 0; i < dividend.count; i++) {
        is_exact = is_exact && dividend.terms[i].factor % divisor == 0;
        quotient.terms[i].factor /= divisor;
    }
    if (is_exact) {
        quotient.constant = irk_affine_compute(kind, dividend.constant, divisor);
        quotient.count = kind == IRK_AFFINE_MOD ? 0 : quotient.count;
        return quotient;
    }
    application op;
    start_application(&op, builder, &dividend, 1);
    irk_affine_add_result(&op.map, with_constant(&op, kind, expression_of(&op, &dividend), divisor), false);
    return leaf(finish_application(&op, builder, "affine.apply"));
}

irk_linear irk_index_combine(const irk_builder *builder, irk_affine_kind kind, irk_linear left,
                             irk_linear right) {
    if (kind == IRK_AFFINE_ADD) {
        return irk_index_add(builder, left, 1, right);
    }
    if (kind == IRK_AFFINE_MUL && (!left.count || !right.count)) {
        return right.count ? irk_index_add(builder, irk_index_constant(0), left.constant, right)
                           : irk_index_add(builder, irk_index_constant(0), right.constant, left);
    }
    return irk_linear_is_at_least(right, 1) ? divide(builder, kind, left, right.constant)
                                            : build_arithmetic(builder, kind, left, right);
}

typedef struct {
    const irk_builder *builder;
    const irk_affine *map;
    const irk_mixed_number *inputs;
    int64_t shift;
} substitution;

/* NOLINTNEXTLINE(misc-no-recursion): expressions are at most IRK_MAX_AFFINE_DEPTH deep. */
static void substitute(const substitution *work, irk_affine_term term, irk_linear *index) {
    if (term.kind >= IRK_AFFINE_ADD) {
        irk_linear right;
        substitute(work, work->map->terms[term.left], index);
        substitute(work, work->map->terms[term.right], &right);
        *index = irk_index_combine(work->builder, (irk_affine_kind)term.kind, *index, right);
    } else if (term.kind == IRK_AFFINE_CONSTANT) {
        *index = irk_index_constant(term.left);
    } else {
        int64_t input = term.left + (term.kind == IRK_AFFINE_SYMBOL ? work->map->dimension_count : 0);
        *index = irk_index_add(work->builder, irk_index_constant(work->shift), 1,
                               irk_index_of(work->inputs[input]));
    }
}

irk_linear irk_index_of_map(const irk_builder *builder, const irk_affine *map, uint32_t position,
                            const irk_mixed_number *inputs, int64_t shift) {
    irk_linear index;
    substitute(&(substitution){builder, map, inputs, shift}, irk_affine_result_term(map, position), &index);
    return index;
}

static bool is_beaten(irk_extremum extremum, const irk_linear *candidate, const irk_linear *other) {
    irk_linear lead = irk_linear_add(*candidate, -1, *other);
    return irk_linear_is_constant(&lead) &&
           (extremum == IRK_LEAST_OF ? lead.constant >= 0 : lead.constant <= 0);
}

uint32_t irk_prune_candidates(irk_extremum extremum, irk_linear *candidates, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool stays = true;
        for (uint32_t other = 0; other < count && stays; other++) {
            stays = (other >= kept && other <= i) || !is_beaten(extremum, &candidates[i], &candidates[other]);
        }
        if (stays) {
            candidates[kept++] = candidates[i];
        }
    }
    return kept;
}

irk_mixed_number irk_build_extremum(const irk_builder *builder, irk_extremum extremum, irk_linear *candidates,
                                    uint32_t count) {
    count = irk_prune_candidates(extremum, candidates, count);
    if (count == 1) {
        return irk_build_index(builder, candidates[0]);
    }
    return build_application(builder, extremum == IRK_LEAST_OF ? "affine.min" : "affine.max", candidates,
                             count);
}
