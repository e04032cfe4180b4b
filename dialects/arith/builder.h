/* Creates the constants that folds and passes of any dialect need. */
#ifndef IRK_DIALECTS_ARITH_BUILDER_H
#define IRK_DIALECTS_ARITH_BUILDER_H

#include "ir/ops/builder.h"

/* An `arith.constant` of a typed attribute. */
irk_value irk_build_constant(const irk_builder *builder, irk_attribute value);
irk_value irk_build_integer(const irk_builder *builder, irk_type type, int64_t value);

/* Gives `op` a constant `truth` for each use of the i1 `condition`. `*known` is that constant: it starts as
 * none, and is built when it is first needed. */
void irk_assume_condition(const irk_builder *builder, irk_op op, irk_value condition, bool truth,
                          irk_value *known);

#endif
