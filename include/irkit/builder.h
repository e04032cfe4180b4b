/* Creates ops one behind the other, by name. irkit's own passes build this way.
 *
 *     irk_builder builder = irk_builder_before(op);
 *     irk_value sum = irk_build_value(&builder, "arith.addi",
 *                                     (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(type)});
 *
 * These fail as irk_op_create does. irkit/accessor.h fills in the same parts from named groups, and infers
 * types. */
#ifndef IRKIT_BUILDER_H
#define IRKIT_BUILDER_H

#include "irkit/edit.h"

/* New ops go to `position` and have `location`. */
typedef struct {
    irk_position position;
    irk_attribute location;
} irk_builder;

/* Builders whose ops stand just before or behind `op`, and have its location. */
IRK_API irk_builder irk_builder_before(irk_op op);
IRK_API irk_builder irk_builder_after(irk_op op);

/* Fields of irk_op_parts from lists. The name of an attribute is a string literal. */
#define IRK_LIST_FIELDS(type, items, count, ...)                                                             \
    .items = (const type[]){__VA_ARGS__}, .count = sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define IRK_OPERANDS(...) IRK_LIST_FIELDS(irk_value, operands, operand_count, __VA_ARGS__)
#define IRK_RESULTS(...) IRK_LIST_FIELDS(irk_type, result_types, result_count, __VA_ARGS__)
#define IRK_SUCCESSORS(...) IRK_LIST_FIELDS(irk_block, successors, successor_count, __VA_ARGS__)
#define IRK_ATTRIBUTES(...) IRK_LIST_FIELDS(irk_named_attribute, attributes, attribute_count, __VA_ARGS__)
#define IRK_NAMED(name, value) ((irk_named_attribute){{"" name, sizeof(name) - 1}, (value)})

/* Creates the op called `name`. The builder supplies the kind, and the location unless `parts` has one. */
IRK_API irk_op irk_build(const irk_builder *builder, const char *name, irk_op_parts parts);

/* The same, returning the first result. */
IRK_API irk_value irk_build_value(const irk_builder *builder, const char *name, irk_op_parts parts);

#endif
