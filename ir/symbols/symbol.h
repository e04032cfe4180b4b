/* More about single symbols than irkit/symbols.h makes public. */
#ifndef IRK_IR_SYMBOLS_SYMBOL_H
#define IRK_IR_SYMBOLS_SYMBOL_H

#include "ir/ops/properties.h"
#include "irkit/symbols.h"

/* Whether the op has a name and is defined to be a symbol, so that its visibility says who may use it. An op
 * with no definition may have a name and still matter for other reasons. */
bool irk_op_is_defined_symbol(irk_op op);

/* Whether a symbol at any depth under the table op `root` may go once nothing under `root` refers to it. */
bool irk_symbol_is_discardable(irk_op symbol, irk_op root);

/* Reports that the op is no table, which `purpose` needs, unless it is one. */
irk_status irk_require_symbol_table(irk_op op, const char *purpose);

/* Whether the table holds an op whose name, if it has one, lies in properties that irkit cannot read. */
bool irk_symbol_table_hides_names(const irk_symbol_table *table);

/* Whether two ops had one name when the index was made. */
bool irk_symbol_table_had_repeated_names(const irk_symbol_table *table);

/* As irk_symbol_table_verify, where `tables` has no index of the table yet. */
irk_status irk_symbol_table_index_and_verify(irk_symbol_tables *tables, irk_op table);

/* Appends a name as MLIR spells it behind `@`: in quotes unless it is an identifier. */
void irk_symbol_spell_name(irk_buffer *out, irk_string name);

/* Appends `@a::@b`. */
void irk_symbol_spell_reference(irk_buffer *out, irk_module *module, irk_attribute reference);

/* A pre-order step under `root` that visits nested tables and does not enter them. */
static inline irk_op irk_walk_next_in_scope(irk_op op, irk_op root) {
    return irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE) ? irk_walk_skip(op, root)
                                                        : irk_walk_next_pre_order(op, root);
}

/* Visits `root` and, unless it is a table, the ops inside it whose references are resolved where its are. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_WALK_SCOPE(op, root) for (irk_op op = (root); op.index; op = irk_walk_next_in_scope(op, root))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
