/* The standard passes as functions. Each works on what lies inside `root`, isolated ops in parallel. */
#ifndef IRK_PASSES_SCALAR_STANDARD_H
#define IRK_PASSES_SCALAR_STANDARD_H

#include "irkit/pass.h"

/* `options` may be NULL. */
irk_status irk_canonicalize(irk_op root, const irk_rewrite_options *options);

/* Replaces each op by an equal one that dominates it, and erases unused ops that have no effect. */
irk_status irk_eliminate_common_subexpressions(irk_op root);

/* Moves pure ops whose operands are defined outside a loop before it, in every loop, inner ones first. */
irk_status irk_hoist_loop_invariants(irk_op root);

/* The same for this one loop. */
irk_status irk_hoist_from_loop(irk_op loop);

extern const irk_pass irk_canonicalize_pass;
extern const irk_pass irk_cse_pass;
extern const irk_pass irk_licm_pass;

#endif
