/* The op with which a reduction takes each term into an element of an output. Only one whose terms may be
 * taken in any order and grouping counts. Sums and products of floats do, although they round otherwise. */
#ifndef IRK_PASSES_STRUCTURED_COMBINER_H
#define IRK_PASSES_STRUCTURED_COMBINER_H

#include "passes/structured/operands.h"

typedef struct {
    irk_op op;
    irk_value term;   /* Its operand that is not the old element. */
    const char *kind; /* As a `#vector.kind`. */
} irk_combiner;

/* Refuses unless the body uses the old element of that operand for nothing else, and only yields the new. */
const char *irk_find_combiner(const irk_structured *view, uint32_t operand, irk_combiner *combiner);

/* The constant that leaves every element as it is; none if the type has no such value. */
irk_attribute irk_neutral_element(const irk_combiner *combiner);

/* Drops the promises that need not hold for partial results, such as `nsw`. */
void irk_relax_combiner(const irk_combiner *combiner);

#endif
