/* The edges into blocks. They are indexed for a whole body on first request, and a listener keeps up with the
 * edits from then on. */
#ifndef IRK_IR_ANALYSIS_PREDECESSORS_H
#define IRK_IR_ANALYSIS_PREDECESSORS_H

#include "ir/ops/body.h"

/* One successor of one op. */
typedef struct {
    irk_op op;
    uint32_t position;
} irk_edge;

/* Starts zeroed, and must not move while it serves a body. */
typedef struct irk_predecessors {
    irk_body *body;
    irk_listener listener;
    irk_index_vector first_links; /* For each block. */
    irk_index_vector noted_links; /* For each successor in the body's lists, its newest link. */
    IRK_VECTOR(struct irk_predecessor_link) links;
} irk_predecessors;

/* Has the index answer for the blocks of `body`, as the two functions below need. The rewriter does this for
 * the hooks that it calls. */
void irk_predecessors_serve(irk_predecessors *index, irk_body *body);

/* Stops serving. The index can be used again. */
void irk_predecessors_free(irk_predecessors *index);

/* Finds up to `most` of the edges into the block, in no particular order, and returns their count. After a
 * failure it returns `most` edges whose op is none. Takes amortised time in proportion to `most`. */
uint32_t irk_find_predecessors(irk_block block, irk_edge *edges, uint32_t most);

/* The edge into the block if there is exactly one; otherwise its op is none. */
irk_edge irk_only_predecessor(irk_block block);

#endif
