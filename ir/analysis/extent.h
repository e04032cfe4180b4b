/* Which indices of a shaped operand an access or a view covers. */
#ifndef IRK_IR_ANALYSIS_EXTENT_H
#define IRK_IR_ANALYSIS_EXTENT_H

#include "ir/analysis/linear.h"

/* The indices `offset + k * stride` of one dimension, for each k below `size`. */
typedef struct {
    irk_linear offset;
    irk_linear size;
    irk_linear stride;
} irk_extent;

/* What a footprint of `op` covers in one dimension of `whole`, the operand that it lies in. Parts that cannot
 * be told are unknown. */
irk_extent irk_footprint_extent(irk_op op, const irk_footprint *footprint, irk_value whole,
                                uint32_t dimension);

/* All indices of one dimension of a value. */
irk_extent irk_whole_extent(irk_value whole, uint32_t dimension);

/* How far the extent reaches from its offset, if that is a constant and it does not run backwards; else -1.
 */
int64_t irk_extent_length(const irk_extent *extent);

/* Whether the extent is known to lie inside one dimension of a value. */
bool irk_extent_is_inside(const irk_extent *extent, irk_value whole, uint32_t dimension);

/* The dimension of the vector that a transfer lays along a dimension of its operand, or -1. */
int64_t irk_transfer_dimension(irk_op transfer, uint32_t dimension);

/* An entry of a list of numbers in which IRK_DYNAMIC stands for the next operand of a group. */
typedef struct {
    irk_value value; /* None for a number. */
    int64_t number;
} irk_mixed_number;

irk_mixed_number irk_mixed_entry(irk_op op, const char *numbers_name, const char *group, uint32_t position);

#endif
