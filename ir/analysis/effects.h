/* What passes ask about effects, beyond irkit/effects.h. */
#ifndef IRK_IR_ANALYSIS_EFFECTS_H
#define IRK_IR_ANALYSIS_EFFECTS_H

#include "ir/ops/body.h"
#include "irkit/effects.h"

enum {
    IRK_ALL_EFFECTS = IRK_EFFECT_ALLOCATE | IRK_EFFECT_FREE | IRK_EFFECT_READ | IRK_EFFECT_WRITE,
};

/* Steps over `root` and the ops inside it, entering only those that have one of `traits`. */
static inline irk_op irk_walk_next_through(irk_op op, irk_op root, irk_traits traits) {
    return irk_op_has_trait(op, traits) ? irk_walk_next_pre_order(op, root) : irk_walk_skip(op, root);
}

static inline bool irk_op_is_effect_free(irk_op op) {
    irk_traits traits = irk_op_kind_of(op)->traits & (IRK_TRAIT_NO_EFFECTS | IRK_TRAIT_RECURSIVE_EFFECTS);
    return traits == IRK_TRAIT_NO_EFFECTS || !irk_op_effect_kinds(op);
}

/* Whether the op could go if its results were unused: it is no terminator and no symbol, and it and the ops
 * inside it only read, or allocate their own results. */
bool irk_op_is_removable(irk_op op);

/* Whether the op, with the ops inside it, has no undefined behaviour and ends, whatever its operands are. It
 * says nothing about memory effects. */
bool irk_op_is_speculatable(irk_op op);

/* The same, leaving aside the ops inside it. */
bool irk_op_is_speculatable_alone(irk_op op);

#endif
