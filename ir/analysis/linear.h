/* Sums of multiples of integer values, for comparing bounds and offsets. A value counts as a signed number,
 * and a sum that was read from ops holds modulo 2^64. */
#ifndef IRK_IR_ANALYSIS_LINEAR_H
#define IRK_IR_ANALYSIS_LINEAR_H

#include "ir/analysis/facts.h"

enum {
    IRK_MOST_LINEAR_TERMS = 8,
    /* How far the analyses follow a value through the ops that compute it. */
    IRK_LINEAR_DEPTH = 8,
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

/* Knows constants, and sees through `depth` levels of ops whose rows say what they compute. */
irk_linear irk_linear_of_value(irk_value value, uint32_t depth);

/* The same for a result of an affine map whose inputs are the op's operands from `first_input` on. */
irk_linear irk_linear_of_map(irk_op op, irk_attribute map, uint32_t first_input, uint32_t position,
                             uint32_t depth);

/* `left + factor * right` */
irk_linear irk_linear_add(irk_linear left, int64_t factor, irk_linear right);

static inline bool irk_linear_is_constant(const irk_linear *sum) {
    return !sum->is_unknown && !sum->count;
}

static inline bool irk_linear_is_at_least(irk_linear sum, int64_t least) {
    return irk_linear_is_constant(&sum) && sum.constant >= least;
}

#endif
