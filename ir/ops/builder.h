/* A short way for passes to create ops. */
#ifndef IRK_IR_OPS_BUILDER_H
#define IRK_IR_OPS_BUILDER_H

#include "ir/ops/edit.h"

/* New ops go to `position`, one behind the other, and have `location`. */
typedef struct {
    irk_position position;
    irk_attribute location;
} irk_builder;

/* A builder whose ops stand just before `op` and have its location. */
static inline irk_builder irk_builder_before(irk_op op) {
    return (irk_builder){irk_before(op), irk_op_location(op)};
}

static inline irk_module *irk_builder_module(const irk_builder *builder) {
    return builder->position.block.body->module;
}

/* Fields of irk_op_parts from lists, as in
 *     irk_build(&builder, "arith.addi", (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(type)}) */
#define IRK_LIST_FIELDS(type, items, count, ...)                                                             \
    .items = (const type[]){__VA_ARGS__}, .count = sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define IRK_OPERANDS(...) IRK_LIST_FIELDS(irk_value, operands, operand_count, __VA_ARGS__)
#define IRK_RESULTS(...) IRK_LIST_FIELDS(irk_type, result_types, result_count, __VA_ARGS__)
#define IRK_SUCCESSORS(...) IRK_LIST_FIELDS(irk_block, successors, successor_count, __VA_ARGS__)
#define IRK_ATTRIBUTES(...) IRK_LIST_FIELDS(irk_named_attribute, attributes, attribute_count, __VA_ARGS__)
#define IRK_NAMED(name, value) ((irk_named_attribute){IRK_LITERAL(name), (value)})

/* Creates the op called `name`. The builder supplies the kind, and the location unless `parts` has one. */
irk_op irk_build(const irk_builder *builder, const char *name, irk_op_parts parts);

/* The same, returning the first result. */
irk_value irk_build_value(const irk_builder *builder, const char *name, irk_op_parts parts);

/* An op with two operands and one result of the type of the first. */
irk_value irk_build_binary(const irk_builder *builder, const char *name, irk_value left, irk_value right);

/* An `arith.constant` of a typed attribute. */
irk_value irk_build_constant(const irk_builder *builder, irk_attribute value);
irk_value irk_build_integer(const irk_builder *builder, irk_type type, int64_t value);

/* The attribute behind a value that a constant op defines; otherwise none. */
irk_attribute irk_value_constant(irk_value value);

/* Whether the value is a constant integer of at most 64 bits; if so, as irk_attribute_integer reads it. */
bool irk_value_integer(irk_value value, int64_t *integer);

#endif
