/* Whether two ops of one body compute the same. Locations do not count. */
#ifndef IRK_PASSES_DRIVER_EQUIVALENCE_H
#define IRK_PASSES_DRIVER_EQUIVALENCE_H

#include "ir/ops/body.h"

/* Compares all but the identity of operands and successors, and what is in the regions. */
bool irk_ops_look_alike(irk_op left, irk_op right);

/* Equal for ops that look alike. It varies from run to run, so no order may depend on it. */
uint64_t irk_op_hash_looks(irk_op op);

/* For ops without successors whose regions have at most one block. The operands of a commutative op may come
 * in either order. */
bool irk_ops_are_equivalent(irk_op left, irk_op right);

/* Equal for equivalent ops. */
uint64_t irk_op_hash_meaning(irk_op op);

#endif
