/* The changes between releases that the ops on the shapes of memrefs and of tensors share. */
#ifndef IRK_DIALECTS_MEMREF_SHAPE_CHANGES_H
#define IRK_DIALECTS_MEMREF_SHAPE_CHANGES_H

#include "bytecode/release/structure.h"

/* From release 19 on, `expand_shape` is given the sizes of its result. */
void irk_expand_shape_up(irk_draft *draft);
void irk_expand_shape_down(irk_draft *draft);

/* These refuse what the older verifiers do: a reshape that keeps the rank, and a `dim` that is out of range.
 */
void irk_reshape_down(irk_draft *draft);
void irk_dim_down(irk_draft *draft);

#endif
