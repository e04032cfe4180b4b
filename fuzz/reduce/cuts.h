/* The ways to make a program smaller. None needs a definition of the ops that it works on. */
#ifndef IRK_FUZZ_REDUCE_CUTS_H
#define IRK_FUZZ_REDUCE_CUTS_H

#include "fuzz/common/trial.h"

typedef struct {
    /* In how many ways the cut applies to an op. */
    uint32_t (*count)(irk_op op);
    /* Cuts in one of those ways and returns true, or changes nothing. Other cuts may have come between, from
     * later ops and later ways to earlier ones. */
    bool (*apply)(irk_op op, uint32_t way);
} irk_cut;

extern const irk_cut irk_cut_symbols;
extern const irk_cut irk_cut_ops;
extern const irk_cut irk_cut_last_ops;
extern const irk_cut irk_cut_chains;
extern const irk_cut irk_cut_operands;
extern const irk_cut irk_cut_signatures;
extern const irk_cut irk_cut_attributes;
extern const irk_cut irk_cut_locations;

extern const irk_cut irk_cut_branches;
extern const irk_cut irk_cut_nesting;
extern const irk_cut irk_cut_regions;

/* Makes the uses of `value`, if any, use something that is there before `anchor`: a value of its type, or
 * else a constant of StableHLO, or the result of a new `builtin.unrealized_conversion_cast` of nothing, which
 * can have any type. */
void irk_replace_with_stand_in(irk_value value, irk_op anchor);

/* A value of this type for `anchor` to use, found or made in the same way. */
irk_value irk_stand_in(irk_type type, irk_op anchor);

#endif
