/* The hand-written rules of a dialect.
 *
 * A hook runs only on an op that has passed the checks of its row: counts, segment sizes, slots, constraints,
 * relations, traits and parent. Its operands are defined, but the ops around it and those that define its
 * operands may not have been checked. It reports with irk_op_error and changes nothing. Bodies are verified
 * in parallel, so it may ask for uses and op order only in the op's own body and the bodies inside the op. */
#ifndef IRK_IR_VERIFY_HOOKS_H
#define IRK_IR_VERIFY_HOOKS_H

#include "ir/ops/groups.h"

struct irk_symbol_tables;

/* Any function may be NULL. They run in the order of the fields. */
typedef struct irk_op_verifier {
    const char *name; /* Without the dialect. "*" stands for the ops that no earlier entry names. */
    /* Looks at nothing but the op's name, slots, and operand and result types, so that it need not run again
     * for ops that are alike in those. Prefer it where it is enough. */
    irk_status (*signature)(irk_op op);
    /* Runs for every op, before the ops inside it are checked. */
    irk_status (*op)(irk_op op);
    /* Runs after the ops inside it have passed. */
    irk_status (*regions)(irk_op op);
    /* Run by irk_verify_symbol_table for the ops in the table's scope. */
    irk_status (*symbol_uses)(irk_op op, struct irk_symbol_tables *tables);
} irk_op_verifier;

/* What dialects/D/verify.c defines as `irk_D_verify`. */
struct irk_dialect_verify {
    const irk_op_verifier *ops;
    size_t op_count;
    /* Checks a discardable attribute, on any op, whose name starts with this dialect's. May be NULL. */
    irk_status (*attribute)(irk_op op, irk_named_attribute attribute);
};

/* The hooks of a kind, or NULL. It searches by name, so remember the result for each kind. */
const irk_op_verifier *irk_op_verifier_find(const irk_op_kind *kind);

/* For an op with IRK_TRAIT_SYMBOL, before its own hooks. */
irk_status irk_verify_symbol(irk_op op);

/* For an op with IRK_TRAIT_SYMBOL_TABLE, after the ops inside it have passed. With `only_changed`, it does
 * not enter, and so does not decode, the bodies for which irk_body_holds_changes is false. */
irk_status irk_verify_symbol_table(irk_op op, bool only_changed);

/* Whether the body, or one inside it, may differ from the file's. */
bool irk_body_holds_changes(const irk_body *body);

#endif
