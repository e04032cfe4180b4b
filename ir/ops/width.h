/* How many bits values have when the program runs. For `index` a data layout decides that, though its
 * constants are always stored in 64. */
#ifndef IRK_IR_OPS_WIDTH_H
#define IRK_IR_OPS_WIDTH_H

#include "ir/ops/body.h"

/* What the nearest data layout around the body says, or else 64. */
uint32_t irk_index_width(const irk_body *body);

/* As irk_type_width, for a value of this type in the body. */
uint32_t irk_width_in(const irk_body *body, irk_type type);

static inline uint32_t irk_value_width(irk_value value) {
    return irk_width_in(value.body, irk_value_type(value));
}

/* The number that the low `width` bits stand for, with the highest as its sign. */
static inline int64_t irk_extend_sign(uint64_t bits, uint32_t width) {
    if (width >= 64) {
        return (int64_t)bits;
    }
    uint64_t sign = 1ULL << width >> 1U;
    return (int64_t)(((bits & ((1ULL << width) - 1)) ^ sign) - sign);
}

#endif
