/* Rebuilds an entry with some of its parts replaced, at any depth, in its own module or in another. */
#ifndef IRK_IR_ENTRIES_REWRITE_H
#define IRK_IR_ENTRIES_REWRITE_H

#include "ir/entries/entry.h"

/* Set the first five fields and zero the rest. Results are remembered, so shared parts cost once. */
typedef struct irk_entry_rewriter {
    irk_module *source;
    irk_module *target;
    void *user;
    /* Optional. Sees a node before its children. Returns what replaces it whole, or 0 to go on inside it. */
    irk_entry (*replace)(struct irk_entry_rewriter *rewriter, const irk_node *node);
    /* Optional; irk_intern by default. Gets a copy of the node with its new children, and returns the new
     * entry, or 0 to give up. */
    irk_entry (*rebuild)(struct irk_entry_rewriter *rewriter, irk_node *key);

    irk_map results;
    irk_index_vector pending;
    irk_index_vector children;
    irk_number_vector spans;
    irk_buffer text;
} irk_entry_rewriter;

/* Returns the entry in `target`; 0 for none, or if a callback gave up or memory ran out. */
irk_entry irk_entry_rewrite(irk_entry_rewriter *rewriter, irk_entry entry);
void irk_entry_rewriter_free(irk_entry_rewriter *rewriter);

/* A rewriter that carries entries to another module, and reports those that it cannot. */
irk_entry_rewriter irk_entry_importer(irk_module *target, irk_module *source);

#endif
