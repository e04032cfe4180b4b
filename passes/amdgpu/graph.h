/* The dependence graph of a loop's body. Its nodes are the ops that are not free, numbered in source order.
 * An order is an array that holds each node once. */
#ifndef IRK_PASSES_AMDGPU_GRAPH_H
#define IRK_PASSES_AMDGPU_GRAPH_H

#include "passes/amdgpu/instruction.h"

#define IRK_NO_NODE UINT32_MAX

typedef enum {
    IRK_EDGE_VALUE,
    IRK_EDGE_EFFECT, /* Memory, a barrier or a fence. */
    IRK_EDGE_RELOAD, /* This kind and the next are for speed only. */
    IRK_EDGE_WISH,
} irk_edge_kind;

/* Which end of a node's edges to look at. */
typedef enum {
    IRK_BEFORE,
    IRK_AFTER,
} irk_side;

typedef struct {
    uint32_t ends[2]; /* By side. */
    uint32_t next[2]; /* The next edge on this side of the node at the other end, or 0. */
    irk_edge_kind kind;
} irk_dependence;

/* Registers that one node writes and that the same nodes read. */
typedef struct {
    uint32_t size;
    uint32_t writer;   /* IRK_NO_NODE if they come from the iteration before. */
    uint32_t producer; /* The writer, in this iteration or the one before; IRK_NO_NODE if there is none. */
    bool is_yielded;
} irk_range;

typedef struct {
    irk_instruction instruction;
    uint32_t first_edges[2]; /* By side. */
    uint32_t first_read;     /* In `reads`. */
    uint32_t read_count;
    uint32_t written; /* The registers that it writes and somebody needs. */
} irk_graph_node;

typedef struct {
    irk_op op;
    uint32_t position; /* The nodes above it. */
} irk_hint;

typedef struct {
    irk_context *context;
    const irk_machine *machine;
    irk_op loop;
    irk_block block;
    bool failed; /* Memory ran out. */
    irk_arena arena;

    IRK_VECTOR(irk_graph_node) nodes;
    IRK_VECTOR(irk_dependence) edges; /* Row 0 stands for none. */
    IRK_VECTOR(irk_hint) hints;
    uint32_t backward_edges; /* Those that go against the source order. */

    IRK_VECTOR(irk_range) ranges;
    irk_index_vector reads;
    uint32_t invariant_registers; /* Held through the whole loop. */

    /* What the newest irk_graph_mark found on each side. */
    uint32_t *marks[2];
    uint32_t stamps[2];
    uint32_t *pending;
} irk_graph;

/* Builds the graph of an `scf.for`, with its true dependences only. Free it even if this fails. */
irk_status irk_graph_build(irk_graph *graph, irk_op loop, const irk_machine *machine);
void irk_graph_free(irk_graph *graph);

/* The steps of irk_graph_build. The second adds the edges of memory, barriers and fences. */
void irk_graph_read_block(irk_graph *graph);
void irk_graph_order_effects(irk_graph *graph);

/* Zeroed memory that lives as long as the graph. NULL, with `failed` set, if there is none. */
void *irk_graph_allocate(irk_graph *graph, size_t count, size_t size);

static inline uint32_t *irk_graph_new_order(irk_graph *graph) {
    return irk_graph_allocate(graph, graph->nodes.count, sizeof(uint32_t));
}

/* Appends to a vector, and sets `failed` if memory ran out. */
#define irk_graph_push(graph, vector, ...)                                                                   \
    ((graph)->failed |= !irk_vector_push((graph)->context, vector, __VA_ARGS__))

static inline const irk_instruction *irk_graph_instruction(const irk_graph *graph, uint32_t node) {
    return &graph->nodes.items[node].instruction;
}

static inline bool irk_graph_is(const irk_graph *graph, uint32_t node, uint32_t classes) {
    return (irk_graph_instruction(graph, node)->classes & classes) != 0;
}

/* Visits the edges on one side of a node; `edge->ends[side]` is the neighbour. No edge may be added. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_EDGE(edge, graph, node, side)                                                           \
    for (const irk_dependence *edge = &(graph)->edges.items[(graph)->nodes.items[node].first_edges[side]];   \
         edge != (graph)->edges.items; edge = &(graph)->edges.items[edge->next[side]])
/* NOLINTEND(bugprone-macro-parentheses) */

/* Adds an edge that closes no cycle. Does nothing if `from` is IRK_NO_NODE or the same as `to`. */
void irk_graph_add_edge(irk_graph *graph, uint32_t from, uint32_t to, irk_edge_kind kind);

/* Adds an edge unless it would close a cycle. */
void irk_graph_try_edge(irk_graph *graph, uint32_t from, uint32_t to, irk_edge_kind kind);

/* Takes back the newest edges until `edges.count` is `count`. */
void irk_graph_drop_edges(irk_graph *graph, uint32_t count);

/* Marks a node and all that a path joins it to on one side, forgetting earlier marks on that side. */
void irk_graph_mark(irk_graph *graph, uint32_t node, irk_side side);

/* The same, keeping the earlier marks. */
void irk_graph_mark_more(irk_graph *graph, uint32_t node, irk_side side);

static inline bool irk_graph_is_marked(const irk_graph *graph, uint32_t node, irk_side side) {
    return graph->marks[side][node] == graph->stamps[side];
}

/* Edges for speed, where they close no cycle. The first puts what is yielded behind the last use of the value
 * that it replaces, which saves a copy. The second keeps global loads in source order, which is taken to be
 * the prologue's: LLVM's waits must suit both ways into the loop. */
void irk_graph_prefer_reloads(irk_graph *graph);
void irk_graph_prefer_load_order(irk_graph *graph);

/* The function around an op, or else the outermost op. */
irk_op irk_kernel_of(irk_op op);

/* Appends the operands of `op` and of the ops inside it. False if memory ran out. */
bool irk_list_used_values(irk_op op, irk_value_vector *values);

#endif
