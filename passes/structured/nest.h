/* Builds the loops of `scf` on indices. Each function leaves the builder inside the new loop, before its end.
 */
#ifndef IRK_PASSES_STRUCTURED_NEST_H
#define IRK_PASSES_STRUCTURED_NEST_H

#include "dialects/affine/builder.h"

/* A loop that hands on what it carries unchanged, until the caller sets the operands of its `scf.yield`. */
irk_op irk_open_for(irk_builder *builder, irk_value lower, irk_value upper, irk_value step,
                    const irk_value *inits, uint32_t init_count);

/* A loop from 0 with the steps 1, which inserts nothing yet. `mapping` may be none. */
irk_op irk_open_forall(irk_builder *builder, const irk_mixed_number *trips, uint32_t rank,
                       const irk_value *inits, uint32_t init_count, irk_attribute mapping);

/* The block in an `scf.forall` that holds its insertions. */
static inline irk_block irk_forall_insertions(irk_op forall) {
    return irk_op_entry_block(irk_block_last_op(irk_op_entry_block(forall, 0)), 0);
}

/* The number of counters of either loop, and one of them. */
static inline uint32_t irk_nest_rank(irk_op loop) {
    return irk_block_argument_count(irk_op_entry_block(loop, 0)) - irk_op_result_count(loop);
}

static inline irk_value irk_nest_counter(irk_op loop, uint32_t position) {
    return irk_block_argument(irk_op_entry_block(loop, 0), position);
}

/* The argument that holds what becomes a result, and the position of the operand that starts it. */
static inline irk_value irk_nest_carried(irk_op loop, uint32_t result) {
    return irk_nest_counter(loop, irk_nest_rank(loop) + result);
}

static inline uint32_t irk_nest_init_position(irk_op loop, uint32_t result) {
    return irk_op_operand_count(loop) - irk_op_result_count(loop) + result;
}

typedef struct {
    irk_mixed_number lower;
    irk_mixed_number upper;
    irk_mixed_number step;
} irk_nest_range;

/* Of a counter of either loop. Constants are numbers. */
irk_nest_range irk_nest_range_of(irk_op loop, uint32_t counter);

#endif
