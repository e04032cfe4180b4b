/* Gathers the constants of a body at its start, one op for each value. */
#ifndef IRK_PASSES_DRIVER_CONSTANT_POOL_H
#define IRK_PASSES_DRIVER_CONSTANT_POOL_H

#include "ir/ops/body.h"

/* Starts zeroed, and keeps its memory from one body to the next. */
typedef struct {
    irk_op root;
    irk_listener listener;
    irk_map ops_by_hash;
    IRK_VECTOR(bool) is_gathered;
    bool is_interrupted; /* Some other op was put among the gathered ones. */
} irk_constant_pool;

void irk_constant_pool_attach(irk_constant_pool *pool, irk_op root);
void irk_constant_pool_detach(irk_constant_pool *pool);
void irk_constant_pool_free(irk_context *context, irk_constant_pool *pool);

/* Replaces a constant op by its equal in the pool, or else adds it. The pool's place is the start of the
 * nearest region of the root or of an opaque op, which may be isolated from above for all that is known. */
void irk_constant_pool_gather(irk_constant_pool *pool, irk_op constant);

#endif
