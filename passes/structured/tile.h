/* A tile of a structured op's loops, and the op that computes just that.
 *
 * Here and in the rest of the folder a function that can refuse returns NULL, or changes nothing and returns
 * why. A lack of memory shows in irk_module_status. */
#ifndef IRK_PASSES_STRUCTURED_TILE_H
#define IRK_PASSES_STRUCTURED_TILE_H

#include "dialects/tensor/slices.h"

typedef struct {
    /* For each loop, a number that divides its offset in every tile; 0 if each tile has the whole loop. */
    int64_t steps[IRK_MAX_LOOPS];
    irk_mixed_number offsets[IRK_MAX_LOOPS];
    irk_mixed_number sizes[IRK_MAX_LOOPS];
} irk_tile;

/* Refuses unless tiles with these steps can work on slices of the operands, with the same indexing maps. */
const char *irk_check_tile(const irk_structured *view, const int64_t *steps);

/* How often a loop runs. */
irk_mixed_number irk_build_extent(const irk_builder *builder, const irk_structured *view, uint32_t loop);

/* Sets the tile to all of each loop. */
void irk_build_whole_tile(const irk_builder *builder, const irk_structured *view, irk_tile *tile);

/* The part of an operand that a tile touches. */
void irk_build_operand_box(const irk_builder *builder, const irk_structured *view, const irk_tile *tile,
                           uint32_t operand, irk_box *box);

/* Has the op compute only the tile, on slices that are built before it; each tensor among its outputs gets
 * one. Its results change their types, so they must have no uses yet. */
void irk_restrict_to_tile(const irk_structured *view, const irk_tile *tile);

/* Whether the tile that computes a box of an output gives what the whole op has there. */
bool irk_can_tile_output(const irk_structured *view, uint32_t output);

/* Restricts the op to that tile. The box has the strides 1. */
void irk_restrict_to_output(const irk_structured *view, uint32_t output, const irk_box *box);

/* Steps through the ops in the body that give a counter of this op, starting with `after` as the op itself.
 */
irk_op irk_next_loop_index(const irk_structured *view, irk_op after);
uint32_t irk_loop_of_index(irk_op index);

#endif
