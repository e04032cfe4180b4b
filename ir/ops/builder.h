/* What passes add to irkit/builder.h. */
#ifndef IRK_IR_OPS_BUILDER_H
#define IRK_IR_OPS_BUILDER_H

#include "ir/ops/edit.h"
#include "irkit/builder.h"

static inline irk_module *irk_builder_module(const irk_builder *builder) {
    return builder->position.block.body->module;
}

/* An op with two operands and one result of the type of the first. */
irk_value irk_build_binary(const irk_builder *builder, const char *name, irk_value left, irk_value right);

/* The attribute behind a value that a constant op defines; otherwise none. */
irk_attribute irk_value_constant(irk_value value);

/* Whether the value is a constant integer of at most 64 bits; if so, as irk_attribute_integer reads it, and
 * an index cut to its width. */
bool irk_value_integer(irk_value value, int64_t *integer);

#endif
