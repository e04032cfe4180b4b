/* Checks single ops, and remembers what it found out so that ops like earlier ones cost little. */
#ifndef IRK_IR_VERIFY_OP_CHECKER_H
#define IRK_IR_VERIFY_OP_CHECKER_H

#include "ir/ops/groups.h"
#include "ir/verify/symbol_users.h"

/* Starts as `{.module = module}`, and belongs to one thread. */
typedef struct {
    irk_module *module;
    IRK_VECTOR(struct irk_kind_checks) kinds;       /* By the index of a kind. */
    IRK_VECTOR(struct irk_passed_signature) passed; /* A cache with one place for each hash. */
    uint32_t miss_count;                            /* Since `passed` last grew. */
    irk_map plain_dictionaries;                     /* Those in which no dialect checks an attribute. */
} irk_op_checker;

void irk_op_checker_free(irk_op_checker *checker);

/* Takes the signatures of these ops for right, as when they have passed in an equal module. */
void irk_op_checker_assume(irk_op_checker *checker, const irk_op *ops, uint32_t count);

/* All that can be checked before the ops inside the op. Its operands must be defined. */
irk_status irk_check_op(irk_op_checker *checker, irk_op op);

/* Its two halves: what follows from the op's slots and types alone, and the rest. */
irk_status irk_check_signature(irk_op_checker *checker, irk_op op);
irk_status irk_check_past_signature(irk_op_checker *checker, irk_op op);

/* The part of that in which dialects check their attributes on any op. */
irk_status irk_check_discardable_attributes(irk_op_checker *checker, irk_op op);

/* The rest, for an op with regions whose ops have passed. */
irk_status irk_check_op_after_regions(irk_op_checker *checker, irk_op op, bool only_changed,
                                      const irk_users_by_body *noted);

/* As irk_verify, for a caller that verifies one module again and again: `checker`, which may be NULL, carries
 * what was found out in its functions from one call to the next. */
irk_status irk_verify_with(irk_op op, uint32_t flags, irk_op_checker *checker);

#endif
