/* Spells out what a structured op's row implies: as a `linalg.generic`, or as loops.
 * Each function expects that the check beside it has passed. */
#ifndef IRK_PASSES_STRUCTURED_LOWERING_H
#define IRK_PASSES_STRUCTURED_LOWERING_H

#include "passes/structured/tile.h"

/* Refuses a body that cannot be that of a `linalg.generic`, as one of another dialect may be. */
const char *irk_check_body(const irk_structured *view);

/* Turns the op into a `linalg.generic`, which leaves the view out of date. */
void irk_generalize(const irk_structured *view);

/* Has an op with linalg's body be the `linalg.generic` with the view's inputs, maps and loops. */
void irk_make_generic(const irk_structured *view);

/* A named op with one input and one output, such as `linalg.fill`, with its body. */
irk_op irk_build_named(const irk_builder *builder, const char *name, irk_value input, irk_value output);

/* Makes loop `order[i]` the loop i of an op that lists its maps and iterators. */
const char *irk_check_interchange(const irk_structured *view, const int64_t *order, uint32_t count);
void irk_interchange(const irk_structured *view, const int64_t *order);

/* Replaces an op on memrefs by an `scf.for` for each loop, with loads and stores; outermost first in `loops`.
 */
const char *irk_check_loops(const irk_structured *view);
void irk_convert_to_loops(const irk_structured *view, irk_op *loops);

#endif
