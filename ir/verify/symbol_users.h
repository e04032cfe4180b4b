/* The ops that use symbols are checked once all in their table are known to be sound. The walk notes those of
 * each function on its way, so that the functions need not be walked again, on one thread. */
#ifndef IRK_IR_VERIFY_SYMBOL_USERS_H
#define IRK_IR_VERIFY_SYMBOL_USERS_H

#include "ir/ops/body.h"

typedef struct {
    const irk_op_vector *list; /* NULL if none were noted. */
    uint32_t first;
    uint32_t end;
} irk_noted_users;

/* For some bodies, the users in it and in those inside it, in the program's order. */
typedef struct {
    irk_map positions; /* Counted from 1, by the key of the op that owns the body. */
    IRK_VECTOR(irk_noted_users) ranges;
} irk_users_by_body;

/* NULL if the op's own body is not among them. */
static inline irk_noted_users *irk_users_inside(const irk_users_by_body *noted, irk_op op) {
    uint64_t position =
        noted && irk_op_inner_body(op) ? irk_map_get(&noted->positions, IRK_HANDLE_KEY(op)) : 0;
    return position ? &noted->ranges.items[position - 1] : NULL;
}

static inline bool irk_kind_uses_symbols(const irk_op_kind *kind) {
    return (kind->traits & IRK_TRAIT_CALL) || kind->hooks.verify_symbol_uses;
}

/* For an op with IRK_TRAIT_SYMBOL_TABLE, after the ops inside it have passed. With `only_changed`, it does
 * not enter, and so does not decode, the bodies for which irk_body_holds_changes is false. `noted` may be
 * NULL. */
irk_status irk_verify_symbol_table(irk_op op, bool only_changed, const irk_users_by_body *noted);

#endif
