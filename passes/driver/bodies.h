/* Passes work on one body at a time. */
#ifndef IRK_PASSES_DRIVER_BODIES_H
#define IRK_PASSES_DRIVER_BODIES_H

#include "ir/ops/parallel.h"

/* Runs the task on `root` and then, outer ones first and in parallel, on each op inside it that has a body of
 * its own. A task works on the ops that IRK_WALK_BODY finds. */
irk_status irk_for_each_body(irk_op root, irk_body_task *task, void *user);

/* The body that holds the op's regions. */
static inline irk_body *irk_body_inside(irk_op op) {
    return irk_op_inner_body(op) ? irk_op_inner_body(op) : op.body;
}

/* irk_walk_next_in_body, with a short cut for the usual step. */
static inline irk_op irk_step_in_body(irk_op op, irk_op root) {
    const irk_op_row *row = irk_op_row_of(op);
    return !row->structure && row->next ? (irk_op){op.body, row->next} : irk_walk_next_in_body(op, root);
}

/* The ops inside `root` in pre-order, without those in bodies further in. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_WALK_BODY(op, root)                                                                              \
    for (irk_op op = irk_walk_next_in_body(root, root); op.index; op = irk_step_in_body(op, root))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
