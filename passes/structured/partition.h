/* Proves that the trips of a nest of loops share out a tensor or a memref. */
#ifndef IRK_PASSES_STRUCTURED_PARTITION_H
#define IRK_PASSES_STRUCTURED_PARTITION_H

#include "dialects/tensor/slices.h"

/* Whether each element of `whole` lies in the box in exactly one run of `op`, for each run of `outermost`.
 * Only `scf.for` and `scf.forall` may stand between the two. It knows the offsets and sizes that tiling
 * makes. */
bool irk_box_partitions(const irk_box *box, irk_value whole, irk_op op, irk_op outermost);

#endif
