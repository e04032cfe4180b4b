/* What mutators require of their arguments. Each gives true, or refuses the edit as irk_refuse_edit does. */
#ifndef IRK_IR_OPS_REQUIRE_H
#define IRK_IR_OPS_REQUIRE_H

#include "ir/ops/checkpoint.h"

/* For what is no mutator, and so leaves the module sound: IRK_INVALID, and "the op to <verb> is none or
 * erased" if there is a module to report to. */
irk_status irk_check_root(irk_op op, const char *verb);

static inline bool irk_is_top_region(irk_region region) {
    return region.index == 1 && region.body == region.body->module->top;
}

/* Neither none nor stale. */
bool irk_require_live_op(irk_op op);
bool irk_require_live_block(irk_block block);
bool irk_require_live_value(irk_value value);

/* A place for an op, which may be a detached one, and a place for a block. */
bool irk_require_position(irk_position position);
bool irk_require_block_place(irk_region region, irk_block before);

/* The rest are for an edit to `body`, which is known to be live. */
bool irk_require_operands(irk_body *body, const irk_value *values, uint32_t count);
bool irk_require_successors(irk_body *body, const irk_block *blocks, uint32_t count);
bool irk_require_types(irk_body *body, const irk_type *types, uint32_t count);

/* These two allow none. */
bool irk_require_location(irk_body *body, irk_attribute location);
bool irk_require_attribute_value(irk_body *body, irk_attribute value);

/* All that a new op is made of, at a position that has passed. */
bool irk_require_parts(irk_body *body, const irk_op_parts *parts);

#endif
