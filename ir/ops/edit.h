/* Mutators for irkit's own parsers and passes, beyond those of irkit/edit.h and with the same contract. */
#ifndef IRK_IR_OPS_EDIT_H
#define IRK_IR_OPS_EDIT_H

#include "ir/ops/properties.h"

/* Creates an op whose attributes are already sorted into their halves; `parts->attributes` is ignored. It
 * trusts the position and the parts to pass ir/ops/require.h. */
irk_op irk_op_create_with(irk_position position, const irk_op_parts *parts, irk_op_attributes attributes);

/* The same at the end of a block. A block is passed in registers, where a position stalls on the stack. */
irk_op irk_op_append(irk_block block, const irk_op_parts *parts, irk_op_attributes attributes);

/* Changes the op's name or row, with attributes that suit the new kind. */
bool irk_op_set_kind(irk_op op, const irk_op_kind *kind, irk_op_attributes attributes);

/* A value that nothing defines, for a parser to use until it meets the definition. */
irk_value irk_placeholder_create(irk_body *body, irk_type type);

/* For mutators: links a detached op in, or takes an op out, without telling listeners. */
void irk_op_link(irk_op op, irk_position position);
void irk_op_unlink(irk_op op);

/* For mutators: creates a detached op, and gives one its operands and successors, without telling listeners.
 */
irk_op irk_op_create_quietly(irk_body *body, const irk_op_parts *parts, irk_op_attributes attributes);
bool irk_op_give_references(irk_op op, const irk_op_parts *parts);

/* For mutators: adds `count` rows of values, which the caller fills in, and returns the first, or 0. */
uint32_t irk_values_add(irk_body *body, uint32_t count);

#endif
