/* Finds the ops of symbol tables that some roots lead to, and erases the rest. It decodes live bodies only.
 */
#ifndef IRK_PASSES_SYMBOLS_LIVENESS_H
#define IRK_PASSES_SYMBOLS_LIVENESS_H

#include "ir/symbols/graph.h"

typedef struct irk_liveness irk_liveness;

/* Whether an op directly in a live table stays even if nothing refers to it. */
typedef bool irk_root_test(const irk_liveness *liveness, irk_op op);

/* Set the first four fields and zero the rest. */
struct irk_liveness {
    irk_op root;
    irk_root_test *is_root;
    /* A reference to a table keeps all of its symbols, and not only its roots. */
    bool keeps_named_tables_whole;
    /* An op that no dialect registered and that may be a table is an error, and not a reason to keep all. */
    bool refuses_possible_tables;

    irk_symbol_graph graph;
    IRK_VECTOR(uint8_t) marks; /* By node. */
    irk_index_vector pending;
    irk_op_vector obstacles; /* For each table that has one, the first op whose uses are unknown. */
    irk_map obstructed;      /* Those tables. */
};

/* Erases what neither the roots nor `kept`, which lie under `liveness->root`, lead to. Frees what the
 * analysis owns. */
irk_status irk_erase_dead_symbols(irk_liveness *liveness, const irk_op *kept, uint32_t kept_count);

#endif
