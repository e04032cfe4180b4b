/* Directed graphs over the numbers from 0. */
#ifndef IRK_IR_SUPPORT_GRAPH_H
#define IRK_IR_SUPPORT_GRAPH_H

#include "ir/support/vector.h"

/* Starts zeroed. Add a node's edges to `targets`, then close the node. */
typedef struct {
    irk_index_vector ends; /* For each node, where its edges end in `targets`. */
    irk_index_vector targets;
} irk_graph;

static inline bool irk_graph_close_node(irk_context *context, irk_graph *graph) {
    return irk_vector_push(context, &graph->ends, graph->targets.count);
}

static inline uint32_t irk_graph_first_edge(const irk_graph *graph, uint32_t node) {
    return node ? graph->ends.items[node - 1] : 0;
}

/* Finds the strongly connected components. In `components`, which starts zeroed, node N is component N and
 * its targets are its members. A component comes after all that it reaches. False if memory ran out. */
bool irk_graph_find_components(irk_context *context, const irk_graph *graph, irk_graph *components);

void irk_graph_free(irk_context *context, irk_graph *graph);

#endif
