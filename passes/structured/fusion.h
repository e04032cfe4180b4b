/* Moves the work of producers into the loops of their consumers. */
#ifndef IRK_PASSES_STRUCTURED_FUSION_H
#define IRK_PASSES_STRUCTURED_FUSION_H

#include "passes/loop/loop.h"
#include "passes/structured/tiling.h"

/* For an op that was just tiled: computes each slice that it takes of a structured op's result inside the
 * loops, and so on for those tiles. With `cleans_up` it also finds producers behind casts, slices and
 * reshapes. The producers themselves stay, used or not. */
void irk_fuse_producers(const irk_structured *tile, const irk_tiled_nest *nest, bool cleans_up);

typedef struct {
    irk_op container;    /* Is set anew if it has to be replaced by one with more results. */
    irk_op_vector fused; /* The tiles and copies that were made. The caller frees it. */
    irk_op culprit;      /* The producer that a refusal is about. */
    irk_proof proof;
} irk_fusion;

/* Computes what the container uses of the producers inside it: by a tile for each slice, and else by a copy
 * for each use. A producer may also be used through another. */
const char *irk_fuse_into(irk_fusion *fusion, const irk_op *producers, uint32_t count);

/* Moves a structured op on memrefs into a later loop whose trips share out its output. */
const char *irk_fuse_buffer_into(irk_fusion *fusion, const irk_structured *producer);

/* The same for each such op that feeds `tile`, which lies in the container, and so on for those. Unlike the
 * others it may refuse when it has moved some. */
const char *irk_fuse_buffer_producers(irk_fusion *fusion, irk_op tile);

#endif
