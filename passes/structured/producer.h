/* Computes a slice of a tensor where it is taken, by a tile of the structured op or the `tensor.pad` that
 * produces the tensor. */
#ifndef IRK_PASSES_STRUCTURED_PRODUCER_H
#define IRK_PASSES_STRUCTURED_PRODUCER_H

#include "passes/structured/tile.h"

/* Whether a `tensor.extract_slice` of the value can be so computed. */
bool irk_can_compute_slice(irk_value produced, irk_op slice);

/* Puts that tile before the slice and returns it. It starts from its part of `destination`, unless that is
 * none and it takes the producer's. The slice is left with no uses. */
irk_op irk_compute_slice(irk_value produced, irk_op slice, irk_value destination);

/* The output that a structured op's result starts from; none for any other value. */
static inline irk_value irk_destination_of(irk_value result) {
    irk_op op = irk_value_defining_op(result);
    uint32_t position = irk_op_operand_count(op) - irk_op_result_count(op) + irk_value_position(result);
    return irk_op_is_structured(op) ? irk_op_operand(op, position) : (irk_value){result.body, 0};
}

#endif
