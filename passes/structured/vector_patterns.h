/* The patterns that scripts apply to what vectorization leaves. Each is for the op in its comment. */
#ifndef IRK_PASSES_STRUCTURED_VECTOR_PATTERNS_H
#define IRK_PASSES_STRUCTURED_VECTOR_PATTERNS_H

#include "irkit/pass.h"

/* `vector.multi_reduction`: a sum of products becomes a `vector.contract`. */
irk_pattern irk_contract_reduction;

/* `vector.contract`: its maps take in a transpose or a broadcast of a factor. */
irk_pattern irk_absorb_into_contraction;

/* `vector.contract` that adds: becomes outer products, or else products element by element. */
irk_pattern irk_lower_contraction;

/* `vector.outerproduct` that adds: becomes a multiply-add for each row. */
irk_pattern irk_lower_outer_product;

/* `vector.transfer_read` and `transfer_write`: what the map transposes or broadcasts becomes an op. */
irk_pattern irk_straighten_transfer;

#endif
