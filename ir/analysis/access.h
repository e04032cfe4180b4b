/* The accesses that ops make, from their effects and the facts in their rows. */
#ifndef IRK_IR_ANALYSIS_ACCESS_H
#define IRK_IR_ANALYSIS_ACCESS_H

#include "ir/analysis/memory.h"

typedef struct {
    irk_op op;
    bool writes;
    irk_value memory; /* None for anything in the root's spaces. */
    irk_root root;
    const irk_footprint *footprint; /* NULL for all of `memory`. */
} irk_access;

typedef IRK_VECTOR(irk_access) irk_access_vector;

/* The access that one of the op's facts describes. */
irk_access irk_access_of(irk_op op, const irk_access_fact *fact);

/* Whether the op has `access` facts, on memory, and no effect besides. */
bool irk_op_only_accesses(irk_op op);

/* Whether the next op is reached whenever this one is, with nothing shown outside the program in between. */
bool irk_op_falls_through(irk_op op);

/* Appends all that orders the op itself among others; one with the trait `recursive-effects` is also ordered
 * by the ops inside it. A barrier writes its spaces, and an atomic all memory. An op of unknown effects
 * writes everything, and one that may trap reads IRK_SPACE_PROGRESS. False if memory ran out. */
bool irk_list_own_accesses(irk_op op, irk_access_vector *accesses);

/* The same with the ops inside it. */
bool irk_list_accesses(irk_op op, irk_access_vector *accesses);

#endif
