/* Mutators for irkit's own parsers and passes, beyond those of irkit/edit.h and with the same contract. */
#ifndef IRK_IR_OPS_EDIT_H
#define IRK_IR_OPS_EDIT_H

#include "ir/ops/properties.h"

/* Creates an op whose attributes are already sorted into their halves; `parts->attributes` is ignored. */
irk_op irk_op_create_with(irk_position position, const irk_op_parts *parts, irk_op_attributes attributes);

/* Gives the op new results in place of its old ones, which must be unused. */
bool irk_op_set_result_types(irk_op op, const irk_type *types, uint32_t count);
bool irk_op_set_successors(irk_op op, const irk_block *blocks, uint32_t count);

/* Adds an empty region behind the op's others. */
irk_region irk_op_add_region(irk_op op);

/* Changes the op's name or row, with attributes that suit the new kind. */
bool irk_op_set_kind(irk_op op, const irk_op_kind *kind, irk_op_attributes attributes);

/* Takes the op out of its block, leaving it detached. */
bool irk_op_detach(irk_op op);

/* A value that nothing defines, for a parser to use until it meets the definition. */
irk_value irk_placeholder_create(irk_body *body, irk_type type);

bool irk_argument_set_location(irk_value argument, irk_attribute location);

/* Moves all ops of `block` to a position in the same body. */
bool irk_block_move_ops(irk_block block, irk_position position);

/* Moves `first` and all behind it into a new block that follows theirs. */
irk_block irk_block_split(irk_op first);

/* Moves all blocks of `from` into `to`, a region of the same body, before `before` or to its end. */
bool irk_region_move_blocks(irk_region from, irk_region to, irk_block before);

/* Copies the blocks of `from` into `to`, before `before` or to its end, as irk_op_clone copies an op. An
 * argument that is mapped already is left out. `to` must not lie inside `from`. */
bool irk_region_clone(irk_region from, irk_region to, irk_block before, irk_mapping *mapping);

/* For mutators: links a detached op in, or takes an op out, without telling listeners. */
void irk_op_link(irk_op op, irk_position position);
void irk_op_unlink(irk_op op);

/* For mutators: creates a detached op, and gives one its operands and successors, without telling listeners.
 */
irk_op irk_op_create_quietly(irk_body *body, const irk_op_parts *parts, irk_op_attributes attributes);
bool irk_op_give_references(irk_op op, const irk_op_parts *parts);

/* For mutators: adds `count` values with no owner and returns the first, or 0. */
uint32_t irk_values_add(irk_body *body, uint32_t count);

#endif
