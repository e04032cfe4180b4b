/* Symbols, their tables and their uses.
 *
 * A symbol is an op with a string attribute `sym_name`. A table is an op whose definition says so, and its
 * symbols are the ops directly in its block. An op that has no definition and exactly one region is a
 * possible table. Names are given without `@`, and those that irkit returns live as long as their module.
 *
 * A search that meets a possible table, or properties or an attribute that irkit cannot decode, answers
 * "unknown" and never "no uses". So does one that runs out of memory. */
#ifndef IRKIT_SYMBOLS_H
#define IRKIT_SYMBOLS_H

#include "irkit/ir.h"

#define IRK_SYMBOL_NAME "sym_name"
#define IRK_SYMBOL_VISIBILITY "sym_visibility"

typedef enum {
    IRK_PUBLIC,
    IRK_PRIVATE, /* Used in its own table only. */
    IRK_NESTED,  /* Also used from the tables around its own, but not from outside the module. */
} irk_visibility;

IRK_API bool irk_op_is_symbol(irk_op op);
IRK_API bool irk_op_is_symbol_table(irk_op op);
IRK_API bool irk_op_is_possible_symbol_table(irk_op op);

/* Gives the module's outermost op, or reports that there is not just one or that it is no table. */
IRK_API irk_status irk_module_root_table(irk_module *module, irk_op *root);

/* Whether the symbol is a function without a body or a global without a value. It may decode the body. */
IRK_API bool irk_symbol_is_declaration(irk_op symbol);

/* Its data is NULL if the op is no symbol. */
IRK_API irk_string irk_symbol_name(irk_op symbol);

/* Touches neither an index nor any use. */
IRK_API bool irk_symbol_set_name(irk_op symbol, irk_string name);

/* No attribute means public, and setting public removes the attribute. */
IRK_API irk_visibility irk_symbol_visibility(irk_op symbol);
IRK_API bool irk_symbol_set_visibility(irk_op symbol, irk_visibility visibility);

IRK_API const char *irk_visibility_keyword(irk_visibility visibility);

/* If `*text` starts with the keyword of a visibility, steps over it and returns the `sym_visibility`
 * attribute that it stands for. Otherwise returns none and leaves `*text` alone. */
IRK_API irk_attribute irk_visibility_parse(irk_module *module, irk_string *text);

/* The reference `@a::@b::@c` from one name or more, and back. A string attribute counts as one name. */
IRK_API irk_attribute irk_symbol_reference(irk_module *module, const irk_string *names, uint32_t count);
IRK_API uint32_t irk_symbol_reference_length(irk_module *module, irk_attribute reference);
IRK_API irk_string irk_symbol_reference_name(irk_module *module, irk_attribute reference, uint32_t position);

/* The op itself or its closest ancestor that is a table; none if a possible table comes first. */
IRK_API irk_op irk_symbol_nearest_table(irk_op op);

typedef void irk_symbol_table_visitor(void *user, irk_op table, bool are_all_uses_visible);

/* Visits the tables at and under `root`, inner ones first. The flag starts as given, and is true from a table
 * that is private or no symbol, or an op that is no table, downwards. The visitor may edit inside its table.
 */
IRK_API void irk_symbol_walk_tables(irk_op root, bool are_all_uses_visible, irk_symbol_table_visitor *visitor,
                                    void *user);

/* An index of the symbols of one table op. It does not notice edits that are made behind its back. */
typedef struct irk_symbol_table irk_symbol_table;

/* Of two symbols with one name, the first is indexed. NULL for a zeroed handle, or if memory ran out. */
IRK_API irk_symbol_table *irk_symbol_table_create(irk_op table);
IRK_API void irk_symbol_table_destroy(irk_symbol_table *table);
IRK_API irk_op irk_symbol_table_op(const irk_symbol_table *table);

/* None if the name is absent. */
IRK_API irk_op irk_symbol_table_lookup(const irk_symbol_table *table, irk_string name);

/* Indexes a symbol. A detached one is first placed before `before`, or if that is none at the end, but never
 * behind a terminator; `*symbol` is its handle there. One that is in the table op stays where it is, and one
 * with another parent is refused. On a clash it is renamed to `name_N`, where N counts the table's tries;
 * references are not updated. `final_name` may be NULL. */
IRK_API irk_status irk_symbol_table_insert(irk_symbol_table *table, irk_op *symbol, irk_op before,
                                           irk_string *final_name);

/* Drops the entry if it is this very op's. Erasing also deletes the op, without looking for uses. */
IRK_API void irk_symbol_table_remove(irk_symbol_table *table, irk_op symbol);
IRK_API bool irk_symbol_table_erase(irk_symbol_table *table, irk_op symbol);

/* Renames a symbol of the table and its uses in the table. Fails, changing nothing, if the name is taken or
 * the uses are unknown. */
IRK_API irk_status irk_symbol_table_rename(irk_symbol_table *table, irk_op symbol, irk_string name);

/* The same, to the first `name_N` from 0 that is free in `table` and in all of `others`. */
IRK_API irk_status irk_symbol_table_rename_to_unique(irk_symbol_table *table, irk_op symbol,
                                                     const irk_symbol_table *const *others,
                                                     uint32_t other_count);

/* Builds the index of a table op of one module when it is first needed, and keeps it. Any number of threads
 * may look up through it while none edits its tables. */
typedef struct irk_symbol_tables irk_symbol_tables;

IRK_API irk_symbol_tables *irk_symbol_tables_create(irk_context *context);
IRK_API void irk_symbol_tables_destroy(irk_symbol_tables *tables);

/* The collection owns the index. NULL if memory ran out, and it may be for an op of another module. */
IRK_API irk_symbol_table *irk_symbol_tables_get(irk_symbol_tables *tables, irk_op table);

/* Destroys the index of this table op, if there is one, so that the next request builds it anew. */
IRK_API void irk_symbol_tables_invalidate(irk_symbol_tables *tables, irk_op table);

/* The lookups give none if there is no such symbol, and do not check visibility. If `tables` is NULL they
 * search the table's block instead of an index. `reference` is a symbol reference or a string attribute. */
IRK_API irk_op irk_symbol_lookup_name(irk_symbol_tables *tables, irk_op table, irk_string name);
IRK_API irk_op irk_symbol_lookup(irk_symbol_tables *tables, irk_op table, irk_attribute reference);

/* Searches the nearest table of `from`, and never the ones around it. */
IRK_API irk_op irk_symbol_lookup_from(irk_symbol_tables *tables, irk_op from, irk_attribute reference);

/* Stores the op of each step, and returns how many were resolved. `steps` has room for the reference's
 * length. */
IRK_API uint32_t irk_symbol_lookup_steps(irk_symbol_tables *tables, irk_op table, irk_attribute reference,
                                         irk_op *steps);

/* Checks the name, the visibility and the parent of an op that is defined to be a symbol. */
IRK_API irk_status irk_symbol_verify(irk_op symbol);

/* Checks that a table op has one block and no name twice. `tables` may be NULL. What references lead to is
 * checked with the ops that hold them, by the verifier. */
IRK_API irk_status irk_symbol_table_verify(irk_symbol_tables *tables, irk_op table);

/* Where a search for uses takes place: in a region, or if that is none, from an op. */
typedef struct {
    irk_op op;
    irk_region region;
} irk_symbol_limit;

IRK_API irk_symbol_limit irk_within_op(irk_op op);
IRK_API irk_symbol_limit irk_within_region(irk_region region);

/* Gets each op with each whole reference in its attributes, once. It must not edit. */
typedef void irk_symbol_use_visitor(void *user, irk_op op, irk_attribute reference);

/* The three visit uses in program order, and return false if the answer is unknown: there may then be more
 * uses than those visited. They see the attributes of a nested table, and do not enter it.
 *
 * From an op, this one searches its attributes and, unless it is a table, its regions. */
IRK_API bool irk_symbol_visit_all_uses(irk_symbol_limit limit, irk_symbol_use_visitor *visitor, void *user);

/* Visits the references that are the symbol's or extend it. If the limit encloses the symbol, each table from
 * the symbol's own outwards is searched for the spelling that is valid there. */
IRK_API bool irk_symbol_visit_uses(irk_op symbol, irk_symbol_limit limit, irk_symbol_use_visitor *visitor,
                                   void *user);

/* Visits the references that start with `name`. From an op it searches the regions, even of a table, and not
 * the op's own attributes. */
IRK_API bool irk_symbol_visit_uses_of_name(irk_string name, irk_symbol_limit limit,
                                           irk_symbol_use_visitor *visitor, void *user);

/* Whether that search finds nothing and its answer is known. */
IRK_API bool irk_symbol_is_known_unused(irk_op symbol, irk_symbol_limit limit);
IRK_API bool irk_symbol_name_is_known_unused(irk_string name, irk_symbol_limit limit);

/* Rewrites the symbol's name in the references that that search finds, and leaves the symbol's own alone. If
 * the answer is unknown they change nothing and return IRK_UNSUPPORTED. */
IRK_API irk_status irk_symbol_replace_uses(irk_op symbol, irk_string new_name, irk_symbol_limit limit);
IRK_API irk_status irk_symbol_replace_uses_of_name(irk_string name, irk_string new_name,
                                                   irk_symbol_limit limit);

/* The users of each symbol of the tables at and under an op. A user counts for every symbol that its
 * reference passes through. */
typedef struct irk_symbol_users irk_symbol_users;

/* The map borrows `tables`. If any uses are unknown, `*users` is NULL and the status IRK_UNSUPPORTED. */
IRK_API irk_status irk_symbol_users_create(irk_symbol_tables *tables, irk_op root, irk_symbol_users **users);
IRK_API void irk_symbol_users_destroy(irk_symbol_users *users);

/* A symbol's users in order of discovery, each once. An unused symbol has a count of 0. */
IRK_API uint32_t irk_symbol_user_count(const irk_symbol_users *users, irk_op symbol);
IRK_API irk_op irk_symbol_user(const irk_symbol_users *users, irk_op symbol, uint32_t position);

/* Rewrites the references in the symbol's users. If the name is that of another symbol of the same table,
 * they become its users. The symbol is not renamed. */
IRK_API irk_status irk_symbol_users_replace(irk_symbol_users *users, irk_op symbol, irk_string new_name);

#endif
