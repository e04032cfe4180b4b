/* Directed graphs over the numbers from 0. */
#ifndef IRK_IR_SUPPORT_DIGRAPH_H
#define IRK_IR_SUPPORT_DIGRAPH_H

#include "irkit/vector.h"

/* Starts zeroed. Add a node's edges to `targets`, then close the node. */
typedef struct {
    irk_index_vector ends; /* For each node, where its edges end in `targets`. */
    irk_index_vector targets;
} irk_digraph;

static inline bool irk_digraph_close_node(irk_context *context, irk_digraph *graph) {
    return irk_vector_push(context, &graph->ends, graph->targets.count);
}

static inline uint32_t irk_digraph_first_edge(const irk_digraph *graph, uint32_t node) {
    return node ? graph->ends.items[node - 1] : 0;
}

/* Finds the strongly connected components. In `components`, which starts zeroed, node N is component N and
 * its targets are its members. A component comes after all that it reaches. False if memory ran out. */
bool irk_digraph_find_components(irk_context *context, const irk_digraph *graph, irk_digraph *components);

void irk_digraph_free(irk_context *context, irk_digraph *graph);

#endif
