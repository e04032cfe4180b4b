/* Works on isolated ops in parallel, with results that do not depend on the thread count. */
#ifndef IRK_IR_OPS_PARALLEL_H
#define IRK_IR_OPS_PARALLEL_H

#include "ir/ops/body.h"

/* May edit inside `op`, but not `op` itself, which lies in a body that others share. `worker` is below the
 * context's thread count and names the calling thread. */
typedef irk_status irk_body_task(void *user, irk_op op, uint32_t worker);

/* Runs the task on ops of one module, none of which lies inside another, and returns the first failure in
 * their order. Diagnostics come in that order too, up to the op that failed. It stays on one thread if an op
 * has no body of its own, or if a listener outside would hear the edits. Calls inside a task stay on its
 * thread. */
irk_status irk_for_each_isolated(const irk_op *ops, uint32_t count, irk_body_task *task, void *user);

/* If so, other threads may be at work on the module. */
bool irk_is_inside_a_task(const irk_body *body);

/* A guess at the work of going through the op and its own body, in plain ops. It decodes nothing. */
static inline uint64_t irk_op_weight(irk_op op) {
    const size_t stored_op_size = 8;
    const irk_body *inner = irk_op_row_of(op)->structure ? irk_op_inner_body(op) : NULL;
    if (!inner) {
        return 1;
    }
    return 1 + (inner->source.size ? inner->source.size / stored_op_size : inner->rows.ops.count);
}

/* Appends the outermost ops under `root`, not `root` itself, that have a body of their own. */
bool irk_list_isolated(irk_op root, irk_op_vector *ops);

/* The same for an op whose own body is loaded, in the order they were made. It reads the body's table of
 * structures, which is far shorter than its ops. */
bool irk_list_inner_bodies(irk_op op, irk_op_vector *ops);

/* Decodes all bodies at and under `root`, in parallel where that pays. */
irk_status irk_load_all(irk_op root);

#endif
