/* All symbols under an op, and which of them refer to which. */
#ifndef IRK_PASSES_SYMBOLS_GRAPH_H
#define IRK_PASSES_SYMBOLS_GRAPH_H

#include "ir/symbols/symbol.h"

typedef struct {
    irk_op op;
    irk_index_vector targets;        /* The nodes that it refers to, each once, in order of discovery. */
    irk_attribute_vector unresolved; /* Its references that lead to no symbol. */
    uint32_t user_count;             /* The nodes that have it as a target. */
    bool has_unknown_uses;           /* It may refer to more. */
} irk_symbol_node;

/* Node 0 is the root, which stands for the ops that lie in no symbol. The symbols follow in program order. */
typedef struct {
    irk_context *context;
    IRK_VECTOR(irk_symbol_node) nodes;
    bool has_unknown_uses;
} irk_symbol_graph;

/* The graph must be freed, also after a failure. */
irk_status irk_symbol_graph_build(irk_op root, irk_symbol_graph *graph);
void irk_symbol_graph_free(irk_symbol_graph *graph);

/* Appends the path from the root to a node, as in `@kernels::@add`, with `?` for a table that has no name. */
void irk_symbol_graph_spell(const irk_symbol_graph *graph, uint32_t node, irk_buffer *out);

#endif
