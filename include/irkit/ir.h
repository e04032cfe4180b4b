/* Ops, values, blocks and regions, and how to read them. irkit/edit.h changes them.
 *
 * A body is all that lies inside an op that is isolated from above, up to the next such op. A handle is a
 * body and an index in it; an index of 0 is "none". None, also as a zeroed handle with no body, may be
 * passed to any accessor, which then returns none, 0 or NULL.
 *
 * A handle is stale once what it names is erased, or undone by a rollback. It never comes to name anything
 * else, and stays safe to read: an erased op keeps its name and attributes, and an undone one reads as none.
 * irk_module_destroy ends that, and leaves every handle a dangling pointer.
 *
 * Any number of threads may read a module. A body that is being changed, or whose uses or op order are being
 * asked for, belongs to one thread. */
#ifndef IRKIT_IR_H
#define IRKIT_IR_H

#include "irkit/attribute.h"

typedef struct irk_body irk_body;

typedef struct {
    irk_body *body;
    uint32_t index;
} irk_op;

typedef struct {
    irk_body *body;
    uint32_t index;
} irk_value;

typedef struct {
    irk_body *body;
    uint32_t index;
} irk_block;

typedef struct {
    irk_body *body;
    uint32_t index;
} irk_region;

/* An op's name, resolved once to its definition. It lives as long as its module. */
typedef struct irk_op_kind irk_op_kind;

/* Resolves a name such as "arith.addi". Any name has a kind; NULL means that memory ran out. */
IRK_API const irk_op_kind *irk_module_op_kind(irk_module *module, irk_string name);

/* The block that holds the module's outermost ops. */
IRK_API irk_block irk_module_top_block(irk_module *module);

/* The outermost op, usually a `builtin.module`; none unless there is exactly one. */
IRK_API irk_op irk_module_root(irk_module *module);

/* Whether a handle is stale. All that lies inside an erased op or block is erased too. */
IRK_API bool irk_op_is_erased(irk_op op);
IRK_API bool irk_value_is_erased(irk_value value);
IRK_API bool irk_block_is_erased(irk_block block);
IRK_API bool irk_region_is_erased(irk_region region);

IRK_API irk_module *irk_op_module(irk_op op);
IRK_API irk_string irk_op_name(irk_op op);
IRK_API bool irk_op_is(irk_op op, const char *name);
IRK_API irk_attribute irk_op_location(irk_op op);

/* Finds an attribute by name, inherent or discardable. */
IRK_API irk_attribute irk_op_attribute(irk_op op, const char *name);

/* The dictionary of discardable attributes; none if there are none. */
IRK_API irk_attribute irk_op_discardable_attributes(irk_op op);

/* A dictionary of all that irk_op_attribute finds; none if there is nothing. */
IRK_API irk_attribute irk_op_all_attributes(irk_op op);

IRK_API uint32_t irk_op_operand_count(irk_op op);
IRK_API uint32_t irk_op_result_count(irk_op op);
IRK_API uint32_t irk_op_successor_count(irk_op op);
IRK_API uint32_t irk_op_region_count(irk_op op);

/* A position out of range gives none. Asking for a region decodes it if that has not happened yet. */
IRK_API irk_value irk_op_operand(irk_op op, uint32_t position);
IRK_API irk_value irk_op_result(irk_op op, uint32_t position);
IRK_API irk_block irk_op_successor(irk_op op, uint32_t position);
IRK_API irk_region irk_op_region(irk_op op, uint32_t position);

IRK_API irk_block irk_op_block(irk_op op);
IRK_API irk_op irk_op_parent(irk_op op);
IRK_API irk_op irk_op_next(irk_op op);
IRK_API irk_op irk_op_previous(irk_op op);

/* Whether `op` is `ancestor` or lies inside it. */
IRK_API bool irk_op_contains(irk_op ancestor, irk_op op);

/* Whether `first` stands before `second` in the block that holds both. Amortised constant time. */
IRK_API bool irk_op_is_before(irk_op first, irk_op second);

IRK_API irk_type irk_value_type(irk_value value);

/* The op that has this result; none for a block argument. */
IRK_API irk_op irk_value_defining_op(irk_value value);

/* The block that has this argument, or that holds the defining op. */
IRK_API irk_block irk_value_block(irk_value value);

/* The position among the results or the arguments. */
IRK_API uint32_t irk_value_position(irk_value value);
IRK_API irk_attribute irk_value_location(irk_value value);

/* Uses are worked out for a whole body when first asked for, and kept right from then on. */
IRK_API bool irk_value_is_used(irk_value value);

typedef void irk_use_visitor(void *user, irk_op op, uint32_t operand_position);

/* Visits the uses in program order, outer ops before the ops inside them. The visitor may edit. */
IRK_API irk_status irk_value_visit_uses(irk_value value, irk_use_visitor *visitor, void *user);

IRK_API uint32_t irk_block_argument_count(irk_block block);
IRK_API irk_value irk_block_argument(irk_block block, uint32_t position);
IRK_API irk_op irk_block_first_op(irk_block block);
IRK_API irk_op irk_block_last_op(irk_block block);
IRK_API irk_block irk_block_next(irk_block block);
IRK_API irk_block irk_block_previous(irk_block block);
IRK_API irk_region irk_block_region(irk_block block);
IRK_API irk_op irk_block_parent(irk_block block);

IRK_API irk_block irk_region_first_block(irk_region region);
IRK_API irk_block irk_region_last_block(irk_region region);
IRK_API irk_region irk_region_next(irk_region region);
IRK_API irk_op irk_region_parent(irk_region region);

/* Walks over `root` and all ops inside it. They keep no state, so depth costs nothing, and return none at the
 * end. A pre-order walk starts at `root`. To erase the current op, step past it first. */
IRK_API irk_op irk_walk_next_pre_order(irk_op op, irk_op root);

/* Steps in pre-order, leaving out what lies inside `op`. */
IRK_API irk_op irk_walk_skip(irk_op op, irk_op root);
IRK_API irk_op irk_walk_first_post_order(irk_op root);
IRK_API irk_op irk_walk_next_post_order(irk_op op, irk_op root);

/* Loops that declare their first argument. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_OP(op, block) for (irk_op op = irk_block_first_op(block); op.index; op = irk_op_next(op))
#define IRK_FOR_EACH_BLOCK(block, region)                                                                    \
    for (irk_block block = irk_region_first_block(region); block.index; block = irk_block_next(block))
#define IRK_FOR_EACH_REGION(region, op)                                                                      \
    for (irk_region region = irk_op_region(op, 0); region.index; region = irk_region_next(region))
#define IRK_WALK_PRE_ORDER(op, root)                                                                         \
    for (irk_op op = (root); op.index; op = irk_walk_next_pre_order(op, root))
#define IRK_WALK_POST_ORDER(op, root)                                                                        \
    for (irk_op op = irk_walk_first_post_order(root); op.index; op = irk_walk_next_post_order(op, root))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
