/* Arithmetic on indices. An index under way is an irk_linear that is never unknown, so constants fold, terms
 * cancel, and ops are made only for what is no sum or is asked for in the end. */
#ifndef IRK_DIALECTS_AFFINE_BUILDER_H
#define IRK_DIALECTS_AFFINE_BUILDER_H

#include "dialects/arith/builder.h"
#include "ir/analysis/extent.h"
#include "ir/entries/affine.h"

enum {
    /* The operands of a minimum or a maximum. */
    IRK_MOST_CANDIDATES = 8,
};

typedef enum {
    IRK_LEAST_OF = 1,
    IRK_GREATEST_OF = -1,
} irk_extremum;

static inline irk_mixed_number irk_mixed_constant(int64_t number) {
    return (irk_mixed_number){.number = number};
}

/* A number if the value is a constant. */
irk_mixed_number irk_mixed_of_value(irk_value value);

/* The number, or IRK_DYNAMIC for a value. */
static inline int64_t irk_mixed_static(irk_mixed_number mixed) {
    return mixed.value.index ? IRK_DYNAMIC : mixed.number;
}

static inline irk_linear irk_index_constant(int64_t number) {
    return (irk_linear){.constant = number};
}

/* Sees through constants and `affine.apply`. */
irk_linear irk_index_of(irk_mixed_number mixed);

/* The same for a result of the map of an `affine.apply`, `min` or `max`. This one may be unknown. */
irk_linear irk_index_of_result(irk_op op, uint32_t position);

/* `left + factor * right` */
irk_linear irk_index_add(const irk_builder *builder, irk_linear left, int64_t factor, irk_linear right);

/* Any operation of an affine expression. A dividend must not be negative unless the divisor is constant. */
irk_linear irk_index_combine(const irk_builder *builder, irk_affine_kind kind, irk_linear left,
                             irk_linear right);

/* A result of a map, whose dimensions and then symbols are `inputs` plus `shift`. */
irk_linear irk_index_of_map(const irk_builder *builder, const irk_affine *map, uint32_t position,
                            const irk_mixed_number *inputs, int64_t shift);

/* Drops each candidate that another one beats by a constant, and returns how many are left. */
uint32_t irk_prune_candidates(irk_extremum extremum, irk_linear *candidates, uint32_t count);

/* These make an op only if the answer is no number and no value that is there. */
irk_mixed_number irk_build_index(const irk_builder *builder, irk_linear index);
irk_mixed_number irk_build_extremum(const irk_builder *builder, irk_extremum extremum, irk_linear *candidates,
                                    uint32_t count);
irk_value irk_build_index_value(const irk_builder *builder, irk_mixed_number mixed);

static inline irk_mixed_number irk_build_minimum(const irk_builder *builder, irk_linear left,
                                                 irk_linear right) {
    return irk_build_extremum(builder, IRK_LEAST_OF, (irk_linear[]){left, right}, 2);
}

static inline irk_mixed_number irk_build_maximum(const irk_builder *builder, irk_linear left,
                                                 irk_linear right) {
    return irk_build_extremum(builder, IRK_GREATEST_OF, (irk_linear[]){left, right}, 2);
}

#endif
