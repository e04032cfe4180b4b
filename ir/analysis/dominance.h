/* Dominance. The tree of a region with several blocks is built when first needed; one block costs nothing. */
#ifndef IRK_IR_ANALYSIS_DOMINANCE_H
#define IRK_IR_ANALYSIS_DOMINANCE_H

#include "ir/ops/body.h"

/* Starts zeroed and belongs to one thread. Its answers stay right until a block or a successor changes. */
typedef struct {
    /* The node of each block, counted from 1. Neighbouring blocks are asked about together, so they share a
     * page. */
    irk_map pages_by_block;
    irk_index_vector pages;
    IRK_VECTOR(struct irk_dominance_node) nodes;
} irk_dominance;

/* Forgets all trees; the object can be used again. */
void irk_dominance_free(irk_context *context, irk_dominance *dominance);

/* Whether the order of ops in the region means nothing: it has one block, and its op is opaque or says so. */
bool irk_region_is_graph(irk_region region);

/* Whether a path leads from the entry of its region to the block. */
bool irk_block_is_reachable(irk_dominance *dominance, irk_block block);

/* None for an entry block or one that is not reachable. */
irk_block irk_block_immediate_dominator(irk_dominance *dominance, irk_block block);

/* For blocks of one region. A block dominates itself and every block that is not reachable. */
bool irk_block_dominates(irk_dominance *dominance, irk_block dominator, irk_block block);

/* Whether `op` may use the value, as far as dominance goes. */
bool irk_value_dominates(irk_dominance *dominance, irk_value value, irk_op op);

/* Whether `dominator` is not `op`, and either holds it or runs before it on every path. */
bool irk_op_properly_dominates(irk_dominance *dominance, irk_op dominator, irk_op op);

#endif
