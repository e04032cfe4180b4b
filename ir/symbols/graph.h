/* The ops that stand directly in the tables under a root, with a name or without, and which of them need
 * which. Nodes are made and scanned on request, so that a body is decoded only if somebody asks about it. A
 * failure is left in the module's status. */
#ifndef IRK_IR_SYMBOLS_GRAPH_H
#define IRK_IR_SYMBOLS_GRAPH_H

#include "ir/symbols/references.h"

typedef enum {
    IRK_LINK_NAMES,      /* A reference leads to the target. */
    IRK_LINK_PASSES,     /* A reference leads through the target, which is or may be a table. */
    IRK_LINK_USES_VALUE, /* An operand is a result of the target, or an argument of its block. */
    IRK_LINK_HOLDS,      /* The op is a table, and the target stands in it. */
    IRK_LINK_DANGLES,    /* A reference leads to no symbol that irkit can see. */
    IRK_LINK_UNKNOWN,    /* The op may hold more references; see irk_why_uses_are_unknown. */
} irk_link_kind;

typedef struct {
    irk_op op; /* The node's own, or one inside it. */
    irk_link_kind kind;
    uint32_t target;         /* 0 for the last two kinds. */
    irk_attribute reference; /* Or none. */
} irk_symbol_link;

typedef IRK_VECTOR(irk_symbol_link) irk_link_vector;

typedef struct {
    irk_op op;
    uint32_t first_link;
    uint32_t end_link;
    bool is_scanned;
} irk_symbol_node;

/* Node 0 is the root, which counts as a table whatever it is. */
typedef struct {
    irk_context *context;
    IRK_VECTOR(irk_symbol_node) nodes;
    irk_link_vector links;
    irk_symbol_tables *indexes;
    irk_reference_finder finder;
    irk_map positions;
    irk_op_vector steps;
} irk_symbol_graph;

/* Makes the root's node. The graph must be freed, also if this returns false. */
bool irk_symbol_graph_start(irk_symbol_graph *graph, irk_op root);
void irk_symbol_graph_free(irk_symbol_graph *graph);

/* Makes all nodes of a new graph, in program order, and scans none. */
bool irk_symbol_graph_list(irk_symbol_graph *graph);

/* Lists and scans all. */
bool irk_symbol_graph_complete(irk_symbol_graph *graph);

/* The node of the op, which must lie under the root, or else of its closest ancestor that has one. */
uint32_t irk_symbol_graph_node(irk_symbol_graph *graph, irk_op op);

/* The node around this one; 0 for the root. */
uint32_t irk_symbol_graph_holder(irk_symbol_graph *graph, uint32_t node);

/* Finds the node's links in program order, unless that was done. They are those of its op and of the ops
 * inside it, down to the next nodes. The attributes of a root that has a parent are not the graph's concern.
 */
bool irk_symbol_graph_scan(irk_symbol_graph *graph, uint32_t node);

/* Appends the links that one op of a node has now, for those who edit. */
bool irk_symbol_graph_scan_op(irk_symbol_graph *graph, uint32_t node, irk_op op, irk_link_vector *links);

/* The node that a reference in this node leads to, or 0. */
uint32_t irk_symbol_graph_resolve(irk_symbol_graph *graph, uint32_t node, irk_attribute reference);

/* Visits the positions in `links` of a scanned node's links. Scanning meanwhile moves `links.items`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_LINK(position, graph, node)                                                             \
    for (uint32_t position = (graph)->nodes.items[node].first_link;                                          \
         position < (graph)->nodes.items[node].end_link; position++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Appends the path from the root to a node, as in `@kernels::@add`, with `?` for a table that has no name. */
void irk_symbol_graph_spell(const irk_symbol_graph *graph, uint32_t node, irk_buffer *out);

#endif
