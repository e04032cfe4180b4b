/* All symbols of a module with what each refers to, as `irkit symbols` shows them. */
#ifndef IRKIT_SYMBOL_LIST_H
#define IRKIT_SYMBOL_LIST_H

#include "irkit/symbols.h"
#include "irkit/vector.h"

/* Ops without a name count for the symbol around them. */
typedef struct {
    irk_op op;
    const char *path;         /* Such as `@kernels::@add`, with `?` for a table that has no name. */
    irk_index_vector targets; /* The positions of the symbols that it refers to, in order of discovery. */
    IRK_VECTOR(const char *) undefined; /* Its references that lead to no symbol. */
    uint32_t user_count;                /* The symbols that have it as a target. */
    bool has_unknown_uses; /* It holds something that irkit cannot see into, and may refer to more. */
} irk_listed_symbol;

typedef struct {
    irk_context *context;
    /* In program order, those of nested tables too. The first stands for the ops that lie in no symbol. */
    IRK_VECTOR(irk_listed_symbol) symbols;
    bool has_unknown_uses; /* Any of them has. */
    irk_arena strings;
} irk_symbol_list;

/* Lists what lies under a table op. Free the list whatever the result. */
IRK_API irk_status irk_list_symbols(irk_op table, irk_symbol_list *list);
IRK_API void irk_symbol_list_free(irk_symbol_list *list);

#endif
