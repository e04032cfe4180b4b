/* The canonicalizations of scf, and what they share. */
#ifndef IRK_DIALECTS_SCF_FOLD_HOOKS_H
#define IRK_DIALECTS_SCF_FOLD_HOOKS_H

#include "dialects/common/folding.h"
#include "ir/analysis/extent.h"

/* Simplifies what a `for`, `while`, `if`, `index_switch` or `execute_region` hands from region to region. */
bool irk_simplify_lanes(irk_op op);

irk_fold_hook irk_fold_if, irk_canonicalize_if, irk_canonicalize_while, irk_canonicalize_parallel,
    irk_canonicalize_forall;

static inline irk_op irk_region_terminator(irk_op op, uint32_t region) {
    return irk_block_last_op(irk_op_entry_block(op, region));
}

/* Whether a block is none or holds nothing but its terminator. */
static inline bool irk_block_is_bare(irk_block block) {
    return irk_block_first_op(block).index == irk_block_last_op(block).index;
}

/* For a value that an op directly inside `op` uses. */
static inline bool irk_comes_from_outside(irk_op op, irk_value value) {
    return !IRK_SAME(irk_block_parent(irk_value_block(value)), op);
}

/* Moves all ops of the block but its terminator. */
bool irk_move_body(irk_block block, irk_position position);

/* Replaces `op` by the ops of one of its blocks, whose arguments are unused, and by what that yields. */
bool irk_replace_by_block(irk_op op, irk_block block);

/* Creates before `op` one like it with other results, and moves the regions there. */
irk_op irk_rebuild_with_results(irk_op op, const irk_type_vector *types);

bool irk_append_result_types(irk_op op, irk_type_vector *types);

/* Replaces `op` by as many results of `other`, from `first`. */
bool irk_replace_by_results(irk_op op, irk_op other, uint32_t first);

/* Replaces `op` by as many of its last operands. */
bool irk_replace_by_inits(irk_op op);

typedef struct {
    irk_mixed_number lower;
    irk_mixed_number upper;
    irk_mixed_number step;
    bool is_unsigned;
} irk_loop_range;

typedef enum {
    IRK_RUNS_UNKNOWN,
    IRK_RUNS_NEVER,
    IRK_RUNS_ONCE,
    IRK_RUNS_OFTEN,
} irk_trip_class;

irk_trip_class irk_classify_range(irk_loop_range range);

#endif
