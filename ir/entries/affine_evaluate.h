/* The values of affine maps. */
#ifndef IRK_IR_ENTRIES_AFFINE_EVALUATE_H
#define IRK_IR_ENTRIES_AFFINE_EVALUATE_H

#include "ir/entries/affine.h"

/* One operation on two numbers. IRK_DYNAMIC if either is that, the divisor is not positive, or it overflows.
 */
int64_t irk_affine_compute(irk_affine_kind kind, int64_t left, int64_t right);

/* Gives each result in the same way, from the dimensions and then the symbols. False if memory ran out. */
bool irk_affine_evaluate(irk_context *context, const irk_affine *map, const int64_t *inputs,
                         int64_t *results);

#endif
