/* Finds and rewrites the symbol references of one op, at any depth of its attributes and of the types of the
 * values that it defines. */
#ifndef IRK_IR_SYMBOLS_REFERENCES_H
#define IRK_IR_SYMBOLS_REFERENCES_H

#include "ir/entries/rewrite.h"
#include "ir/symbols/symbol.h"

/* Scratch memory for a run of searches. Starts as `{.module = module}`. */
typedef struct {
    irk_module *module;
    irk_attribute_vector found; /* The references of the op that was searched last, as nodes, each once. */
    irk_index_vector pending;
    irk_map last_search; /* For each node, the number of the last search that saw it. */
    uint64_t search_count;
    uint32_t holds; /* What the last op holds, all together. */
} irk_reference_finder;

/* Fills `finder->found`. Returns false if the op may hold more: see irk_why_uses_are_unknown. */
bool irk_find_references(irk_reference_finder *finder, irk_op op);
void irk_reference_finder_free(irk_reference_finder *finder);

/* Words that follow the name of an op for which irk_find_references returned false. */
const char *irk_why_uses_are_unknown(irk_op op);

/* Returns what replaces a reference, or the reference itself. */
typedef irk_attribute irk_reference_replacer(void *user, irk_attribute reference);

/* Remembers its results, so the replacer must answer alike for all the ops that one rewriter sees. */
typedef struct {
    irk_entry_rewriter entries;
    irk_reference_replacer *replace;
    void *user;
} irk_reference_rewriter;

irk_reference_rewriter irk_reference_rewriter_start(irk_module *module, irk_reference_replacer *replace,
                                                    void *user);

/* Edits the op only where something changes. False if memory ran out. */
bool irk_rewrite_references(irk_reference_rewriter *rewriter, irk_op op);

void irk_reference_rewriter_free(irk_reference_rewriter *rewriter);

/* The reference with another name at one position. */
irk_attribute irk_reference_with_name(irk_module *module, irk_attribute reference, uint32_t position,
                                      irk_attribute name);

#endif
