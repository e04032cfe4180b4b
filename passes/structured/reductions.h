/* Has a reduction on tensors gather partial results, which start from the neutral element, and has a second
 * op merge those into the output. The op itself becomes the one that computes them. */
#ifndef IRK_PASSES_STRUCTURED_REDUCTIONS_H
#define IRK_PASSES_STRUCTURED_REDUCTIONS_H

#include "passes/structured/combiner.h"
#include "passes/structured/tiling.h"

/* What is made for one output. */
typedef struct {
    irk_op empty;
    irk_op fill;
    irk_op merge;
} irk_partial;

typedef IRK_VECTOR(irk_partial) irk_partial_vector;

/* Refuses unless each output can have `added_rank` more dimensions of partial results. */
const char *irk_check_partials(const irk_structured *view, uint32_t added_rank);

/* Dimensions that are added to each output, at `position` or at its end if that is UINT32_MAX. */
typedef struct {
    irk_mixed_number sizes[IRK_MAX_LOOPS];
    uint32_t count;
    uint32_t position;
    bool allocates; /* As for irk_build_empty. */
} irk_partial_shape;

/* Gives the op such outputs, and their users what a `linalg.reduce` makes of them. Its maps stay behind. */
void irk_build_partials(const irk_structured *view, const irk_partial_shape *shape,
                        irk_partial_vector *partials);

/* Cuts the first reduction into a parallel loop and a reduction. */
typedef struct {
    int64_t factor;
    int64_t position; /* Of the parallel loop's dimension in the partial results. */
    bool is_inner;    /* The parallel loop is the inner one. */
    bool scales;      /* The maps change instead of the inputs, and `factor` is the reduction's extent. */
    bool allocates;
} irk_split;

const char *irk_check_split(const irk_structured *view, const irk_split *split);
void irk_split_reduction(const irk_structured *view, const irk_split *split, irk_partial_vector *partials);

/* A tiling in which each of `loops` that is tiled keeps a partial result for each point of a tile, or in an
 * `scf.forall` for each tile. */
typedef struct {
    irk_tiling tiling;
    irk_loop_set loops;
} irk_reduction_tiling;

const char *irk_check_reduction_tiling(const irk_structured *view, const irk_reduction_tiling *plan);
void irk_tile_reduction(const irk_structured *view, const irk_reduction_tiling *plan, irk_tiled_nest *nest,
                        irk_partial_vector *partials);

#endif
