/* The parts of an op by the names that its definition gives them.
 *
 *     const irk_op_kind *load = irk_module_op_kind(module, irk_string_of("memref.load"));
 *     irk_accessor indices = irk_accessor_find(module, load, "indices");
 *     if (irk_op_has_kind(op, load)) {
 *         irk_value first = irk_get_value(op, indices, 0);
 *     }
 *
 * Given an op of another name or module, or an accessor of another role than they expect, getters return none
 * or 0, and setters report an error and fail the module. */
#ifndef IRKIT_ACCESSOR_H
#define IRKIT_ACCESSOR_H

#include "irkit/edit.h"

typedef enum {
    IRK_NO_PART,
    IRK_OPERAND_PART,
    IRK_RESULT_PART,
    IRK_SLOT_PART, /* An inherent attribute, a native property or segment sizes. */
    IRK_REGION_PART,
    IRK_SUCCESSOR_PART,
} irk_part_kind;

typedef enum {
    IRK_SINGLE,
    IRK_OPTIONAL,
    IRK_VARIADIC,
} irk_arity;

/* A group of operands, results, regions or successors, or a slot, of the ops of one kind. */
typedef struct {
    irk_module *module;
    const irk_op_kind *kind;
    irk_part_kind role;
    uint32_t position; /* Among the kind's parts of this role. */
} irk_accessor;

/* Whether irkit has a definition for the kind. Without one it has no parts. */
IRK_API bool irk_op_kind_is_defined(const irk_op_kind *kind);
IRK_API bool irk_op_has_kind(irk_op op, const irk_op_kind *kind);

/* The role is IRK_NO_PART if the kind has no such part. */
IRK_API irk_accessor irk_accessor_find(irk_module *module, const irk_op_kind *kind, const char *name);

/* Lists the parts of one role, until the role of the result is IRK_NO_PART. Slots come as bytecode stores
 * them: attributes sorted by name, native properties, then segment sizes. */
IRK_API irk_accessor irk_accessor_at(irk_module *module, const irk_op_kind *kind, irk_part_kind role,
                                     uint32_t position);

/* Empty for a group without a name. The string, like the next, lives as long as the context. */
IRK_API const char *irk_accessor_name(irk_accessor accessor);

/* The name or the text of the constraint on a slot's value or a group's types; NULL if there is none. */
IRK_API const char *irk_accessor_constraint(irk_accessor accessor);

/* A slot is IRK_SINGLE if it is required, and IRK_OPTIONAL if it may be unset or has a default. */
IRK_API irk_arity irk_accessor_arity(irk_accessor accessor);

/* What a slot means while it is unset; none if it has no default. */
IRK_API irk_attribute irk_accessor_default(irk_accessor accessor);

/* Each makes the attribute that stands for a plain value in a slot, or returns none if none does. An integer
 * may be a number, a truth value or the value of an enum. Text may be a string, the name of a symbol, or the
 * cases of an enum, as in "nsw, nuw". */
IRK_API irk_attribute irk_accessor_integer(irk_accessor accessor, int64_t value);
IRK_API irk_attribute irk_accessor_text(irk_accessor accessor, irk_string text);

/* The number of operands, results, regions or successors in a group. */
IRK_API uint32_t irk_get_count(irk_op op, irk_accessor group);

/* A position out of range gives none. */
IRK_API irk_value irk_get_value(irk_op op, irk_accessor group, uint32_t position);
IRK_API irk_region irk_get_region(irk_op op, irk_accessor group, uint32_t position);
IRK_API irk_block irk_get_successor(irk_op op, irk_accessor group, uint32_t position);

/* The slot's attribute as it is stored; none if it is unset. */
IRK_API irk_attribute irk_get_attribute(irk_op op, irk_accessor slot);

/* The slot's attribute, or else its default. */
IRK_API irk_attribute irk_get_attribute_or_default(irk_op op, irk_accessor slot);

/* The same as a plain value: the reverse of irk_accessor_integer, and 0 if there is none. */
IRK_API int64_t irk_get_integer(irk_op op, irk_accessor slot);

/* Replaces a group of operands, and updates the segment sizes. The count must suit the group's arity. */
IRK_API bool irk_set_operands(irk_op op, irk_accessor group, const irk_value *values, uint32_t count);

/* Sets a slot. None unsets it, unless it is required. */
IRK_API bool irk_set_attribute(irk_op op, irk_accessor slot, irk_attribute value);
IRK_API bool irk_set_integer(irk_op op, irk_accessor slot, int64_t value);

/* What irk_op_build is given for one part: `count` values, types, blocks or empty regions, or one attribute.
 */
typedef struct {
    irk_accessor part;
    uint32_t count;
    const irk_value *values;
    const irk_type *types;
    const irk_block *blocks;
    irk_attribute attribute;
} irk_op_argument;

/* Creates an op from its parts, in any order, and fills in the segment sizes. A group that is left out is
 * empty, but for a single region; a slot that is left out takes its default; and if all results are left out
 * their types are inferred where they can be. If the parts do not fit the definition, it reports an error,
 * fails the module and returns none. */
IRK_API irk_op irk_op_build(irk_position position, const irk_op_kind *kind, irk_attribute location,
                            const irk_op_argument *arguments, uint32_t count);

/* As irk_op_create, but with inferred result types in place of those in `parts`. Fails as irk_op_build does.
 */
IRK_API irk_op irk_op_create_inferred(irk_position position, const irk_op_parts *parts);

#endif
