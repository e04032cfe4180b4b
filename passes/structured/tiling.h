/* Puts a structured op inside loops over its tiles. */
#ifndef IRK_PASSES_STRUCTURED_TILING_H
#define IRK_PASSES_STRUCTURED_TILING_H

#include "passes/structured/tile.h"

typedef struct {
    /* For the first `size_count` loops, the size of a tile; 0 leaves the loop whole. */
    irk_mixed_number sizes[IRK_MAX_LOOPS];
    uint32_t size_count;
    irk_loop_set scalable; /* The sizes that `vector.vscale` multiplies. */
    bool counts_threads;   /* The sizes say how many tiles there are instead. */
    /* The first `order_count` loops, from the outermost in. The others keep their places. */
    int64_t order[IRK_MAX_LOOPS];
    uint32_t order_count;
    bool is_parallel;      /* One `scf.forall`, and not an `scf.for` for each loop. */
    irk_attribute mapping; /* Of that; may be none. */
} irk_tiling;

typedef struct {
    irk_op loops[IRK_MAX_LOOPS]; /* From the outermost in. */
    uint32_t loop_count;
    irk_loop_set divided; /* The op's loops that may have more than one tile. */
} irk_tiled_nest;

const char *irk_check_tiling(const irk_structured *view, const irk_tiling *tiling);

/* Carries out a tiling that has passed that check. The op itself becomes the tile. */
void irk_tile_structured(const irk_structured *view, const irk_tiling *tiling, irk_tiled_nest *nest);

#endif
