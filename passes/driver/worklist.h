/* The ops of one body that are due for a visit. It listens to edits, and adds the ops that they concern. */
#ifndef IRK_PASSES_DRIVER_WORKLIST_H
#define IRK_PASSES_DRIVER_WORKLIST_H

#include "ir/ops/body.h"

/* Starts zeroed, and keeps its memory from one body to the next. */
typedef struct {
    irk_op root;
    irk_body *body;
    irk_listener listener;
    irk_index_vector stack;
    /* Ops that something changed inside. They wait until the stack is empty, since looking at one may take as
     * long as it is large. */
    irk_index_vector parents;
    IRK_VECTOR(bool) is_listed;
} irk_worklist;

/* Starts to listen for edits inside `root`. */
void irk_worklist_attach(irk_worklist *list, irk_op root);

/* Stops listening and forgets the ops. */
void irk_worklist_detach(irk_worklist *list);
void irk_worklist_free(irk_context *context, irk_worklist *list);

/* Makes the op the next to be taken, unless it is listed already, is none, or lies outside the root. */
void irk_worklist_add(irk_worklist *list, irk_op op);

/* Makes the ops come out in the order they were added. */
void irk_worklist_reverse(irk_worklist *list);

/* The next op that still stands in a block, or none. */
irk_op irk_worklist_take(irk_worklist *list);

#endif
