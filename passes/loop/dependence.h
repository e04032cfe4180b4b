/* Proves that a transformation swaps no two accesses that depend on each other. */
#ifndef IRK_PASSES_LOOP_DEPENDENCE_H
#define IRK_PASSES_LOOP_DEPENDENCE_H

#include "ir/analysis/overlap.h"
#include "passes/loop/loop.h"

/* Starts as `{.proof = proof}`. */
typedef struct {
    irk_proof *proof;
    irk_overlap_cache cache;
    uint64_t pair_count;
    const char *refusal; /* The first one stays. */
} irk_prover;

/* Whether a run of `first` that overlaps one of `second` may change places with it. */
typedef bool irk_swap_test(irk_prover *prover, const void *user, const irk_access *first,
                           const irk_access *second);

/* Tests each access of one list against each of the other, if either writes, until one fails. It tests
 * nothing if the proof is assumed. */
void irk_prove_pairs(irk_prover *prover, const irk_access_vector *firsts, const irk_access_vector *seconds,
                     irk_swap_test *may_swap, const void *user);

/* Frees the prover, and returns its refusal or NULL. A lack of memory meanwhile is one, since lists may be
 * short. */
const char *irk_prover_finish(irk_prover *prover, irk_op loop);

/* The first op runs from `least` to `most` trips after the second. The loops may be one; they are `scf.for`
 * ops with the same bounds. */
irk_level irk_level_of(irk_op first_loop, irk_op second_loop, int64_t least, int64_t most);

/* As irk_may_overlap, but false too if a level leaves no distance. */
bool irk_may_meet(irk_prover *prover, const irk_access *first, const irk_access *second,
                  const irk_instances *instances);

#endif
