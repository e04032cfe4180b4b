/* Vectors whose dimensions run along loops of a structured op, and the masks for the lanes past their ends.
 */
#ifndef IRK_PASSES_STRUCTURED_LANES_H
#define IRK_PASSES_STRUCTURED_LANES_H

#include "passes/structured/operands.h"

/* Distinct loops, in the order of a vector's dimensions. With none, the vector is a scalar. */
typedef struct {
    uint32_t loops[IRK_MAX_LOOPS];
    uint32_t count;
    irk_loop_set set;
} irk_axes;

void irk_add_axis(irk_axes *axes, uint32_t loop);

/* The loops of a set in their own order. */
irk_axes irk_axes_of(irk_loop_set loops);

/* Where such a vector lies in an operand. */
typedef struct {
    irk_axes axes;
    uint32_t dimensions[IRK_MAX_LOOPS]; /* Of the operand, for each axis. */
    int64_t start[IRK_MAX_LOOPS];       /* An index for each dimension of the operand. */
    uint32_t rank;
} irk_placement;

/* False unless each index is a constant plus at most one loop, which no other has. The loops in `single` run
 * once, and count only where they are a whole index. */
bool irk_place_operand(const irk_structured *view, uint32_t operand, irk_loop_set single,
                       irk_placement *placement);

typedef struct {
    irk_builder builder;
    int64_t sizes[IRK_MAX_LOOPS];
    irk_loop_set scalable;
    irk_loop_set masked;
    irk_mixed_number extents[IRK_MAX_LOOPS]; /* Of the loops. */
} irk_lanes;

irk_type irk_lanes_type(const irk_lanes *lanes, const irk_axes *axes, irk_type element);

/* Which lanes stand for points of the loops. */
irk_value irk_build_mask(const irk_lanes *lanes, const irk_axes *axes);

/* Builds an op, inside a `vector.mask` if one of the axes needs that, and returns its result if it has one.
 */
irk_value irk_build_masked(const irk_lanes *lanes, const irk_axes *axes, const char *name,
                           irk_op_parts parts);

/* Broadcasts and transposes a value along `from` into one along `to`, which has all of those loops. */
irk_value irk_build_aligned(const irk_lanes *lanes, irk_value value, const irk_axes *from,
                            const irk_axes *to);

/* A `vector.contract` that adds the products of the first two values to the third. */
irk_value irk_build_contraction(const irk_lanes *lanes, uint32_t loop_count, const irk_value *values,
                                const irk_axes *axes);

/* An element for the lanes that are masked off. */
irk_value irk_build_filler(const irk_builder *builder, irk_type element);

/* Without `padding`, all lanes that are not masked must be in bounds. The write gives the new tensor. */
irk_value irk_build_read(const irk_lanes *lanes, irk_value source, const irk_placement *placement,
                         irk_value padding);
irk_value irk_build_write(const irk_lanes *lanes, irk_value value, irk_value destination,
                          const irk_placement *placement);

#endif
