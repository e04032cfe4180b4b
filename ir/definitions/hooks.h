/* The tables that the hooks of ops, attributes and types come from. */
#ifndef IRK_IR_DEFINITIONS_HOOKS_H
#define IRK_IR_DEFINITIONS_HOOKS_H

#include "ir/definitions/row.h"
#include "ir/entries/entry.h"
#include "irkit/hooks.h"

/* What a file of a built-in dialect brings: dialects/arith/fold.c defines `irk_arith_fold`. */
typedef struct irk_hook_table {
    const void *ops; /* Structures that start with an irk_op_hooks. */
    size_t op_size;
    size_t op_count;
    /* Otherwise they apply only to ops that have the parts that they have in the newest release. */
    bool is_for_any_op;
    const struct irk_directive *directives;
    size_t directive_count;
    /* Checks a discardable attribute, on any op, whose name starts with the dialect's. */
    irk_status (*verify_attribute)(irk_op op, irk_named_attribute attribute);
    /* The same for one on an argument or a result of a function, which has this type. */
    irk_status (*verify_value_attribute)(irk_op function, irk_named_attribute attribute, irk_type type);
    const irk_entry_hooks *entries;
    size_t entry_count;
    const struct irk_named_restructuring *restructurings;
    size_t restructuring_count;
} irk_hook_table;

#define IRK_OP_HOOKS(rows) .ops = (rows), .op_size = sizeof *(rows), .op_count = IRK_COUNT_OF(rows)

#define IRK_ENTRY_HOOKS(rows) .entries = (rows), .entry_count = IRK_COUNT_OF(rows)

/* Gathers the hooks of an op from the tables of its dialect, built in and registered. `row` may be NULL. */
irk_op_hooks irk_op_hooks_resolve(irk_context *context, irk_string name, const irk_op_definition *row);

#endif
