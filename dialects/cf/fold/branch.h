/* A branch of the cf dialect taken apart, so that its successors can be edited alike. */
#ifndef IRK_DIALECTS_CF_FOLD_BRANCH_H
#define IRK_DIALECTS_CF_FOLD_BRANCH_H

#include "dialects/common/folding.h"

typedef struct {
    irk_block block;
    uint32_t first_value; /* It takes one for each of its arguments. */
    uint32_t position;    /* Among the successors that the op has now. */
} irk_target;

typedef struct {
    irk_op op;
    IRK_VECTOR(irk_target) targets;
    irk_value_vector values;
} irk_branch;

typedef bool irk_branch_rewrite(irk_branch *branch);

/* Takes the op apart and calls `rewrite`. */
bool irk_branch_apply(irk_op op, irk_branch_rewrite *rewrite);

/* Gives the op the targets as they are now. */
bool irk_branch_store(irk_branch *branch);

/* Replaces the op by a `cf.br` to one of its targets. */
bool irk_branch_take(irk_branch *branch, uint32_t target);

/* Leads the targets past blocks that do nothing but branch on, and stores them if any changed. */
bool irk_branch_shorten(irk_branch *branch);

bool irk_targets_equal(const irk_branch *branch, uint32_t left, uint32_t right);

/* The one edge into the op's block, if it comes from a like op on the same first operand. */
irk_edge irk_edge_from_same_test(irk_branch *branch);

irk_fold_hook irk_canonicalize_switch;

#endif
