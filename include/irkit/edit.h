/* The one set of mutators. They keep use lists right, tell listeners and can be rolled back.
 *
 * Those that return a handle return none, and those that return bool return false, if memory ran out or an
 * argument does not fit: a handle is none, stale or of another body than it must be, a kind is of another
 * module, or a type, attribute or location is not one. The module then fails, after a diagnostic (see
 * irk_module_status), so a run of edits needs one check at its end. A zeroed handle has no module to fail. */
#ifndef IRKIT_EDIT_H
#define IRKIT_EDIT_H

#include "irkit/ir.h"

/* A place in a block: before an op, or at the end if `before` is none. With no block but a body, an op that
 * is put there is detached: it has no parent until it is moved. */
typedef struct {
    irk_block block;
    irk_op before;
} irk_position;

IRK_API irk_position irk_before(irk_op op);
IRK_API irk_position irk_after(irk_op op);
IRK_API irk_position irk_at_start(irk_block block);
IRK_API irk_position irk_at_end(irk_block block);

/* The parts of a new op. Zero is a valid value for every field but `kind`. */
typedef struct {
    const irk_op_kind *kind;
    irk_attribute location;
    const irk_value *operands;
    uint32_t operand_count;
    const irk_type *result_types;
    uint32_t result_count;
    const irk_named_attribute *attributes; /* The inherent ones go into the properties. */
    uint32_t attribute_count;
    const irk_block *successors;
    uint32_t successor_count;
    uint32_t region_count; /* They start with no block. */
} irk_op_parts;

/* Creates an op. Inherent attributes that are not given take their defaults. */
IRK_API irk_op irk_op_create(irk_position position, const irk_op_parts *parts);

/* Erases an op with all inside it. Its results must have no uses left when the module is next verified or
 * written. */
IRK_API bool irk_op_erase(irk_op op);

/* Redirects the uses of each result to the value at its position, then erases the op. */
IRK_API bool irk_op_replace(irk_op op, const irk_value *values, uint32_t count);

/* Takes the op out of its block, leaving it detached. */
IRK_API bool irk_op_detach(irk_op op);

/* Sets an attribute, inherent or discardable. A value of none removes it. */
IRK_API bool irk_op_set_attribute(irk_op op, irk_string name, irk_attribute value);
IRK_API bool irk_op_set_location(irk_op op, irk_attribute location);
IRK_API bool irk_op_set_operand(irk_op op, uint32_t position, irk_value value);

/* Replaces the whole list. Segment sizes are left as they are. */
IRK_API bool irk_op_set_operands(irk_op op, const irk_value *values, uint32_t count);
IRK_API bool irk_op_set_successor(irk_op op, uint32_t position, irk_block block);
IRK_API bool irk_op_set_successors(irk_op op, const irk_block *blocks, uint32_t count);

/* Gives the op new results. The old ones are erased, and their uses are left to irk_value_replace_uses. */
IRK_API bool irk_op_set_result_types(irk_op op, const irk_type *types, uint32_t count);

/* Adds an empty region behind the op's others. */
IRK_API irk_region irk_op_add_region(irk_op op);

IRK_API bool irk_value_set_type(irk_value value, irk_type type);

/* `value` may be stale, so that the uses which an erase left behind can be mended. */
IRK_API bool irk_value_replace_uses(irk_value value, irk_value replacement);

/* Creates an empty block before `before`, or at the end of the region if that is none. The module's top block
 * stays where it is, alone in its region and without arguments. */
IRK_API irk_block irk_block_create(irk_region region, irk_block before);
IRK_API bool irk_block_erase(irk_block block);

/* `location` may be none for an unknown one. */
IRK_API irk_value irk_block_add_argument(irk_block block, irk_type type, irk_attribute location);
IRK_API bool irk_block_erase_argument(irk_block block, uint32_t position);
IRK_API bool irk_argument_set_location(irk_value argument, irk_attribute location);

/* Moves a block within its body, before `before` or to the end of `region`. */
IRK_API bool irk_block_move(irk_block block, irk_region region, irk_block before);

/* Moves all blocks of `from` likewise. */
IRK_API bool irk_region_move_blocks(irk_region from, irk_region to, irk_block before);

/* Moves all ops of `block` to a position in the same body. */
IRK_API bool irk_block_move_ops(irk_block block, irk_position position);

/* Moves `first` and all behind it into a new block that follows theirs. */
IRK_API irk_block irk_block_split(irk_op first);

/* Says what stands for a value, block or op in a copy. All its keys are of one module, and so is all that
 * they map to: a setter returns false for any other handle, and fails no module. */
typedef struct irk_mapping irk_mapping;

IRK_API irk_mapping *irk_mapping_create(irk_context *context);
IRK_API void irk_mapping_destroy(irk_mapping *mapping);
IRK_API bool irk_mapping_set_value(irk_mapping *mapping, irk_value from, irk_value to);
IRK_API bool irk_mapping_set_block(irk_mapping *mapping, irk_block from, irk_block to);

/* Each returns its argument if that is not mapped. */
IRK_API irk_value irk_mapping_value(const irk_mapping *mapping, irk_value value);
IRK_API irk_block irk_mapping_block(const irk_mapping *mapping, irk_block block);
IRK_API irk_op irk_mapping_op(const irk_mapping *mapping, irk_op op);

/* Copies an op with all inside it, also into another body or another module of the same release. Operands and
 * successors go through `mapping`, which may be NULL, and every copied value, block and op is added to it. */
IRK_API irk_op irk_op_clone(irk_op op, irk_position position, irk_mapping *mapping);

/* Copies the blocks of `from` into `to`, before `before` or to its end, in the same way. An argument that is
 * mapped already is left out. `to` must not lie inside `from`. */
IRK_API bool irk_region_clone(irk_region from, irk_region to, irk_block before, irk_mapping *mapping);

/* Moves an op and returns its handle. Within a body the handles stay. Into another body it is cloned through
 * `mapping` and erased, and listeners hear the old and the new handle of every op. */
IRK_API irk_op irk_op_move(irk_op op, irk_position position, irk_mapping *mapping);

/* Hears the edits to a body and to the bodies inside it. Any callback may be NULL; none may edit. */
typedef struct irk_listener {
    void *user;
    void (*inserted)(void *user, irk_op op); /* After an op was created, cloned or moved in its body. */
    void (*modified)(void *user, irk_op op); /* After its operands, attributes or types changed. */
    void (*replacing)(void *user, irk_op op, const irk_value *values, uint32_t count);
    void (*replacing_value)(void *user, irk_value value, irk_value replacement);
    void (*erasing)(void *user, irk_op op);            /* Before an erase, for every op, inner ones first. */
    void (*moved)(void *user, irk_op from, irk_op to); /* To another body; `erasing` follows for `from`. */
    struct irk_listener *next;                         /* Set by irkit. */
} irk_listener;

/* The body borrows the listener until it is removed. The top block's body hears the whole module. */
IRK_API void irk_body_add_listener(irk_body *body, irk_listener *listener);
IRK_API void irk_body_remove_listener(irk_body *body, irk_listener *listener);

/* Starts recording edits. Checkpoints nest, and each ends in a commit or a rollback. The cost follows the
 * bodies that are changed, not the module. */
IRK_API bool irk_module_checkpoint(irk_module *module);
IRK_API void irk_module_commit(irk_module *module);

/* Undoes the edits since the newest checkpoint, without telling listeners. Older handles are valid again, and
 * handles made since are stale. The output is as if the edits had never been made. */
IRK_API void irk_module_rollback(irk_module *module);

#endif
