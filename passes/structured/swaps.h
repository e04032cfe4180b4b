/* Takes a slice before an op of `tensor` instead of behind it. */
#ifndef IRK_PASSES_STRUCTURED_SWAPS_H
#define IRK_PASSES_STRUCTURED_SWAPS_H

#include "dialects/tensor/slices.h"

/* Whether the op is a `tensor.pad` with one value for all of its padding. */
bool irk_is_uniform_pad(irk_op op);

/* Has a copy of such an op give only a box with the strides 1, from a slice that is built before it. */
void irk_restrict_pad(irk_op pad, const irk_box *box);

/* If the `tensor.extract_slice` takes a reshape's result, and its elements are a box of the reshape's source
 * too, replaces it by a reshape of that slice and returns the new slice. Otherwise gives none. */
irk_op irk_swap_with_reshape(irk_op slice);

#endif
