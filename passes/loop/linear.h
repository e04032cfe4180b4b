/* Sums of multiples of index values, for comparing bounds and offsets. */
#ifndef IRK_PASSES_LOOP_LINEAR_H
#define IRK_PASSES_LOOP_LINEAR_H

#include "ir/ops/builder.h"

enum {
    IRK_MOST_LINEAR_TERMS = 8,
};

typedef struct {
    irk_value value;
    int64_t factor; /* Not zero. */
} irk_linear_term;

typedef struct {
    bool is_unknown; /* It is not linear, has too many terms or overflowed. So is all that is made of it. */
    int64_t constant;
    uint32_t count;
    irk_linear_term terms[IRK_MOST_LINEAR_TERMS];
} irk_linear;

/* Both know constants, and see through `depth` levels of `affine.apply`. The second takes a result of the
 * `map` of an op whose operands are that map's. */
irk_linear irk_linear_of_value(irk_value value, uint32_t depth);
irk_linear irk_linear_of_result(irk_op op, uint32_t position, uint32_t depth);

/* `left + factor * right` */
irk_linear irk_linear_add(irk_linear left, int64_t factor, irk_linear right);

static inline bool irk_linear_is_constant(const irk_linear *sum) {
    return !sum->is_unknown && !sum->count;
}

static inline bool irk_linear_is_at_least(irk_linear sum, int64_t least) {
    return irk_linear_is_constant(&sum) && sum.constant >= least;
}

#endif
