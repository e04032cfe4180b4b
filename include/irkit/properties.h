/* Properties, which are all the slots of an op together, and adaptors, which stand in for an op that does not
 * exist. Where a function takes a location, which may be none, that is where its errors point.
 *
 * Properties that are zeroed, or hold a resource that a rollback undid, have no slots and equal none. A
 * function that returns a status gives IRK_INVALID for them. */
#ifndef IRKIT_PROPERTIES_H
#define IRKIT_PROPERTIES_H

#include "irkit/accessor.h"

/* A value that is copied by assignment and lives as long as its module. Discardable attributes are no part of
 * it.
 */
typedef struct {
    irk_module *module;
    const irk_op_kind *kind;
    uint32_t id;
} irk_properties;

/* Those of a new op: the defaults. */
IRK_API irk_properties irk_default_properties(irk_module *module, const irk_op_kind *kind);
IRK_API irk_properties irk_op_get_properties(irk_op op);

/* The properties must be of the op's own kind, or else the module fails. */
IRK_API bool irk_op_set_properties(irk_op op, irk_properties properties);

/* Equal properties are of one module and one op name, and hash alike. A hash is for tables in memory only. */
IRK_API bool irk_properties_equal(irk_properties left, irk_properties right);
IRK_API uint64_t irk_properties_hash(irk_properties properties);

/* Sets the slots that a dictionary names. Other keys are ignored, and a required slot that stays unset is
 * left to the verifier. Anything but a dictionary, or an entry of the wrong kind, is IRK_INVALID and changes
 * nothing. */
IRK_API irk_status irk_properties_set_from_attribute(irk_properties *properties, irk_attribute dictionary,
                                                     irk_attribute location);

/* A dictionary of the slots that are set; none if none is, or if irkit cannot read them. */
IRK_API irk_attribute irk_properties_to_attribute(irk_properties properties);

/* Returns whether `name` is that of a slot. `*value` is none if it is not, or if the slot is unset. */
IRK_API bool irk_properties_get(irk_properties properties, irk_string name, irk_attribute *value);

/* Sets a slot, or unsets it if the value is none or of the wrong kind. Any other name is ignored. */
IRK_API void irk_properties_set(irk_properties *properties, irk_string name, irk_attribute value);

/* Stores up to `capacity` of the slots that are set, and returns how many there are. */
IRK_API uint32_t irk_properties_list(irk_properties properties, irk_named_attribute *list, uint32_t capacity);

/* Stores up to `capacity` of the names of a kind's slots, in the order of irk_accessor_at, and returns how
 * many there are. They live as long as the context. */
IRK_API uint32_t irk_inherent_attribute_names(const irk_op_kind *kind, irk_string *names, uint32_t capacity);

/* Checks that each required slot is set, and that each value meets its constraint. */
IRK_API irk_status irk_properties_verify(irk_properties properties, irk_attribute location);

/* Checks those attributes of a list that are inherent to the kind against their constraints. */
IRK_API irk_status irk_inherent_attributes_verify(irk_module *module, const irk_op_kind *kind,
                                                  const irk_named_attribute *attributes, uint32_t count,
                                                  irk_attribute location);

/* Loose parts of an op of the kind that `properties` has. The arrays are borrowed. */
typedef struct {
    irk_properties properties;
    const irk_value *operands;
    uint32_t operand_count;
    const irk_region *regions;
    uint32_t region_count;
    irk_attribute discardable_attributes; /* A dictionary, or none. */
} irk_adaptor;

/* Sorts loose attributes as a new op does: inherent ones go into the properties, and the others replace the
 * discardable attributes. */
IRK_API irk_status irk_adaptor_set_attributes(irk_adaptor *adaptor, const irk_named_attribute *attributes,
                                              uint32_t count);

/* The attribute of this name, inherent or discardable; none if there is none. */
IRK_API irk_attribute irk_adaptor_find_attribute(const irk_adaptor *adaptor, irk_string name);

/* As the getters of irkit/accessor.h. */
IRK_API uint32_t irk_adaptor_count(const irk_adaptor *adaptor, irk_accessor group);
IRK_API irk_value irk_adaptor_operand(const irk_adaptor *adaptor, irk_accessor group, uint32_t position);
IRK_API irk_region irk_adaptor_region(const irk_adaptor *adaptor, irk_accessor group, uint32_t position);
IRK_API irk_attribute irk_adaptor_attribute(const irk_adaptor *adaptor, irk_accessor slot);
IRK_API irk_attribute irk_adaptor_attribute_or_default(const irk_adaptor *adaptor, irk_accessor slot);
IRK_API int64_t irk_adaptor_integer(const irk_adaptor *adaptor, irk_accessor slot);

/* Infers the result types, stores up to `capacity` of them and sets `*count` to how many there are.
 * IRK_INVALID means that operands or slots are missing or wrong, and IRK_UNSUPPORTED that the kind's types do
 * not follow. */
IRK_API irk_status irk_adaptor_infer_types(const irk_adaptor *adaptor, irk_attribute location,
                                           irk_type *types, uint32_t capacity, uint32_t *count);

#endif
