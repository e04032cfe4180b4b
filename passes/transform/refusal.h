/* Turns what a transformation refuses into a silenceable failure. */
#ifndef IRK_PASSES_TRANSFORM_REFUSAL_H
#define IRK_PASSES_TRANSFORM_REFUSAL_H

#include "passes/loop/loop.h"
#include "passes/transform/state.h"

/* A proof that is assumed if the op of the script has `irkit.assume_independent`. */
irk_proof irk_proof_for(irk_op op);

/* Both succeed if `refusal` is NULL. The second names the ops that stand in the way of the proof. */
irk_outcome irk_outcome_of_refusal(irk_transform *state, irk_op target, const char *refusal);
irk_outcome irk_outcome_of_proof(irk_transform *state, irk_op target, const char *refusal,
                                 const irk_proof *proof);

#endif
