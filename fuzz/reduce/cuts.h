/* The ways to make a program smaller or simpler. Few need a definition of the ops that they work on. */
#ifndef IRK_FUZZ_REDUCE_CUTS_H
#define IRK_FUZZ_REDUCE_CUTS_H

#include "fuzz/common/trial.h"

typedef struct {
    irk_op op;
    uint32_t way;
} irk_cut_place;

/* A cut has one of the two ways to be applied. Either returns true, or changes nothing. */
typedef struct {
    /* In how many ways the cut applies to an op. */
    uint32_t (*count)(irk_op op);
    /* Cuts in one of those ways. Other cuts may have come between, from later ops and later ways to earlier
     * ones. */
    bool (*apply)(irk_op op, uint32_t way);
    /* For a cut that costs less at many places together. There is at least one; its op may be erased. */
    bool (*apply_all)(const irk_cut_place *places, uint32_t count);
} irk_cut;

extern const irk_cut irk_cut_symbols;
extern const irk_cut irk_cut_ops;
extern const irk_cut irk_cut_last_ops;
extern const irk_cut irk_cut_chains;
extern const irk_cut irk_cut_operands;
extern const irk_cut irk_cut_attributes;
extern const irk_cut irk_cut_locations;

extern const irk_cut irk_cut_branches;
extern const irk_cut irk_cut_exits;
extern const irk_cut irk_cut_nesting;
extern const irk_cut irk_cut_regions;

extern const irk_cut irk_cut_signatures;
extern const irk_cut irk_cut_results;
extern const irk_cut irk_cut_casts_of_nothing;

extern const irk_cut irk_cut_weights;
extern const irk_cut irk_cut_types;

/* These bring no undefined behaviour into a program that has none. */
extern const irk_cut irk_cut_defined_terms;
extern const irk_cut irk_cut_defined_ops;
extern const irk_cut irk_cut_defined_chains;

/* Takes an operand out of an op, and out of its group. False if the op must have it. */
bool irk_drop_operand(irk_op op, uint32_t position);

/* The calls that name a function, in the table that holds it. The caller frees them. */
irk_op_vector irk_calls_of(irk_op function);

/* A value of this type that is there before `anchor`, or none. */
irk_value irk_find_stand_in(irk_type type, irk_op anchor);

/* A new constant of this type before `anchor`, in a dialect that suits the place; none if there is none. */
irk_value irk_make_constant(irk_type type, irk_op anchor);

/* A value of this type for `anchor` to use: one of those two, or else the result of a new
 * `builtin.unrealized_conversion_cast` of nothing, which can have any type. */
irk_value irk_stand_in(irk_type type, irk_op anchor);

/* Makes the uses of `value`, if any, use such a value. */
void irk_replace_with_stand_in(irk_value value, irk_op anchor);

bool irk_is_cast_of_nothing(irk_op op);

#endif
