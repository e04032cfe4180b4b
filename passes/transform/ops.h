/* The built-in transform ops. Each table ends with an op that has no name, and passes/registry lists them.
 * Ops of MLIR's own take their effects from dialects/transform/effects.c. */
#ifndef IRK_PASSES_TRANSFORM_OPS_H
#define IRK_PASSES_TRANSFORM_OPS_H

#include "passes/transform/state.h"

/* Ends with NULL. */
extern const irk_transform_op *const irk_built_in_transform_ops[];

extern const irk_transform_op irk_apply_ops[];
extern const irk_transform_op irk_control_ops[];
extern const irk_transform_op irk_conversion_ops[];
extern const irk_transform_op irk_debug_ops[];
extern const irk_transform_op irk_gpu_ops[];
extern const irk_transform_op irk_handle_ops[];
extern const irk_transform_op irk_loop_ops[];
extern const irk_transform_op irk_match_ops[];
extern const irk_transform_op irk_pdl_ops[];
extern const irk_transform_op irk_navigation_ops[];
extern const irk_transform_op irk_operand_ops[];
extern const irk_transform_op irk_reduction_ops[];
extern const irk_transform_op irk_split_ops[];
extern const irk_transform_op irk_structured_ops[];
extern const irk_transform_op irk_vector_ops[];

/* Runs an op's one region on its operands, or on the root, as `sequence` does. */
irk_outcome irk_run_body(irk_transform *state, irk_op op);

/* irk_walk_next_post_order, with the common step to a plain neighbour inlined. */
static inline irk_op irk_next_payload_op(irk_op op, irk_op root) {
    irk_op next = {op.body, irk_op_row_of(op)->next};
    bool is_plain = next.index && !irk_op_row_of(next)->structure && !IRK_SAME(op, root);
    return is_plain ? next : irk_walk_next_post_order(op, root);
}

#endif
