/* Transformations of `scf` loops.
 *
 * Each returns NULL, or changes nothing and returns why it cannot be done. They keep what a loop computes for
 * all bounds of the counter's type, and prove that what they reorder is independent. A lack of memory shows
 * in irk_module_status. */
#ifndef IRK_PASSES_LOOP_LOOP_H
#define IRK_PASSES_LOOP_LOOP_H

#include "ir/ops/builder.h"

/* What a transformation has to prove about memory. Starts zeroed. */
typedef struct {
    bool is_assumed;     /* The caller vouches for it. */
    irk_op obstacles[2]; /* Set to the ops that a refusal is about, as far as there are any. */
} irk_proof;

/* Replaces an `scf.for`, `scf.forall` or `affine.for` that is known to run once by its body. Returns whether
 * it did. */
bool irk_loop_promote(irk_op loop);

/* Repeats the body of an `scf.for`, or of an `affine.for` with constant bounds, `factor` times. A second loop
 * runs the trips that are left. */
const char *irk_loop_unroll(irk_op loop, int64_t factor);

/* Unrolls an `scf.for`, and merges the copies of each loop inside it into one. Reorders iterations. */
const char *irk_loop_unroll_and_jam(irk_op loop, int64_t factor, irk_proof *proof);

/* Both move one trip of an `scf.for` into a loop of its own: the first, or the last if it is a partial one.
 */
const char *irk_loop_peel_first(irk_op loop, irk_op *peeled);
const char *irk_loop_peel_last(irk_op loop, irk_op *peeled);

/* Has an `scf.for` carry the parts of its tensors that each trip reads and then writes at one place. The loop
 * may be replaced. Any other op stays as it is, and so does a part that may be out of bounds if the loop does
 * not run. */
void irk_loop_hoist_subsets(irk_op loop, const irk_proof *proof);

/* Merges the perfectly nested `scf.for` ops that start at `loop` into it, as far as their bounds allow. */
const char *irk_loop_coalesce(irk_op loop);

/* Replaces two `scf.for` or `scf.forall` ops by one that stands where `source` stood and runs the body of
 * `target` first, unless that must follow the other. Reorders iterations. */
const char *irk_loop_fuse_siblings(irk_op target, irk_op source, irk_proof *proof, irk_op *fused);

typedef struct {
    int64_t interval;     /* The cycles between the starts of two iterations. */
    int64_t read_latency; /* Of a transfer that reads; any other op takes one cycle. */
} irk_pipeline_timing;

/* Overlaps the iterations of an `scf.for` with constant bounds. Reorders iterations. */
const char *irk_loop_pipeline(irk_op loop, irk_pipeline_timing timing, irk_proof *proof, irk_op *kernel);

struct irk_symbol_table;

/* Moves an op with one region into a new function, which is added to `symbols` under `name` or one like it.
 */
const char *irk_outline(irk_op op, irk_string name, struct irk_symbol_table *symbols, irk_proof *proof,
                        irk_op *function, irk_op *call);

/* Turn an `scf.forall` or an `scf.parallel` that has no results into `scf.for` ops, which are appended to
 * `loops` from the outermost in, or the former into the latter. */
const char *irk_loop_to_nest(irk_op loop, irk_op_vector *loops);
const char *irk_forall_to_parallel(irk_op forall, irk_op *parallel);

#endif
