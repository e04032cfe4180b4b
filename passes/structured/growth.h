/* Lets loops of a structured op run past their extents, over padding, without changing its results. */
#ifndef IRK_PASSES_STRUCTURED_GROWTH_H
#define IRK_PASSES_STRUCTURED_GROWTH_H

#include "passes/structured/operands.h"

typedef struct {
    irk_loop_set loops;   /* Those that get a new extent. */
    irk_loop_set growing; /* Those among them whose old one may be smaller. */
    /* For each of `loops`: the new extent, or IRK_DYNAMIC for the old one rounded up to the multiple. */
    int64_t extents[IRK_MAX_LOOPS];
    int64_t multiples[IRK_MAX_LOOPS];
    irk_attribute
        values; /* An array with a number or `#ub.poison` for each operand; if it is empty, zeros. */
} irk_growth;

/* None if the operand has no padding value. */
irk_attribute irk_padding_of(const irk_structured *view, const irk_growth *growth, uint32_t operand);
irk_value irk_build_padding(const irk_builder *builder, irk_attribute value, irk_type element);

/* Proves that the added trips are defined, and leave each old element of each output as it is. */
const char *irk_check_growth(const irk_structured *view, const irk_growth *growth);

/* The extent of each loop from now on. */
void irk_build_grown_extents(const irk_builder *builder, const irk_structured *view, const irk_growth *growth,
                             irk_mixed_number *extents);

/* Turns the sizes of an operand into its new ones, and returns the dimensions that have one. */
uint64_t irk_grow_sizes(const irk_builder *builder, const irk_structured *view, const irk_growth *growth,
                        const irk_mixed_number *extents, uint32_t operand, irk_mixed_number *sizes);

#endif
