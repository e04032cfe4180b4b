/* What the inliner keeps on top of the graph of symbols: which nodes are functions, who calls whom, and how
 * often each is referred to as bodies change. */
#ifndef IRK_PASSES_INLINE_CALL_GRAPH_H
#define IRK_PASSES_INLINE_CALL_GRAPH_H

#include "ir/support/digraph.h"
#include "ir/symbols/graph.h"

/* A change that the ops of one function made to the use count of another. */
typedef struct {
    uint32_t function;
    int32_t change;
} irk_counted_use;

/* What decides where a body may be inlined. */
typedef struct {
    uint64_t size; /* In ops. */
    bool has_immovable_ops;
    bool needs_scope;
    bool has_stack_buffer;
    bool may_loop; /* By branches. */
} irk_body_facts;

typedef struct {
    irk_op op;
    uint32_t node;
    irk_index_vector edges; /* The functions inside it and those that it called at the start. */
    IRK_VECTOR(irk_counted_use) uses;
    int64_t use_count;
    irk_body_facts facts;
    uint32_t depth; /* The levels of calls that have been inlined into it. */
    bool holds_functions;
    bool is_discardable;
    bool is_dead;
    bool is_finished;  /* The inliner has been through its component. */
    bool is_recursive; /* Somebody called it before that. */
    bool is_deferred;  /* It has calls that wait until it has been inlined itself. */
} irk_function;

/* Functions are counted from 1, and 0 is none. A failure is left in the module's status. */
typedef struct {
    irk_op root;
    irk_symbol_graph symbols;
    irk_index_vector function_of_node;
    irk_link_vector links; /* Scratch. */
    IRK_VECTOR(irk_function) functions;
    irk_map edges;
    irk_digraph components; /* The strongly connected ones, callees first. The last holds function 0 alone. */
    bool has_unknown_uses;
} irk_call_graph;

/* The graph must be freed, also after a failure. */
irk_status irk_call_graph_build(irk_op root, irk_call_graph *graph);
void irk_call_graph_free(irk_call_graph *graph);

/* The function with a body that a call in `caller` names; 0 for any other op. */
uint32_t irk_call_graph_callee(irk_call_graph *graph, uint32_t caller, irk_op op);

static inline bool irk_call_graph_has_edge(const irk_call_graph *graph, uint32_t from, uint32_t to) {
    return irk_map_get(&graph->edges, irk_pair(from, to)) != 0;
}

/* Counts the references of an op that entered or left the function, as `change` says. */
void irk_call_graph_count_uses(irk_call_graph *graph, uint32_t function, irk_op op, int32_t change);

/* Takes back all that the function's ops added to use counts. */
void irk_call_graph_release_uses(irk_call_graph *graph, uint32_t function);

/* Works out the function's uses and facts anew. */
void irk_call_graph_survey(irk_call_graph *graph, uint32_t function);

#endif
