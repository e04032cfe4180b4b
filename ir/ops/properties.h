/* An op's inherent attributes. They live in its slots whatever the file's format was, apart from the
 * dictionary of discardable ones.
 *
 * The `properties` of an op's row are 0, a blob of the file counted from 1, or a node id. The node is of the
 * kind IRK_PROPERTIES for an op with a definition, and any attribute for one that is not registered. */
#ifndef IRK_IR_OPS_PROPERTIES_H
#define IRK_IR_OPS_PROPERTIES_H

#include "ir/ops/body.h"

#define IRK_NO_SLOT UINT32_MAX

static inline bool irk_properties_are_blob(uint32_t properties) {
    return properties && irk_entry_table_of(properties) != IRK_NODES;
}

/* The node that holds these slots; 0 if none is set. */
irk_entry irk_properties_intern(irk_module *module, const irk_attribute *slots, uint32_t count);

/* The decoded properties of an op of this kind, or 0 if there are none or they are opaque. Two ops of one
 * kind have equal properties exactly if this is equal, unless theirs are opaque. */
irk_entry irk_properties_resolve(irk_module *module, const irk_op_kind *kind, uint32_t properties);

/* The node of an op's properties; IRK_ABSENT if there are none or they are opaque. */
const irk_node *irk_op_properties(irk_op op);

/* Whether the op has a blob that irkit cannot read. It may hold anything, symbol references too. */
bool irk_op_has_opaque_properties(irk_op op);

/* The position of an inherent attribute in the row, or IRK_NO_SLOT. */
uint32_t irk_slot_find(const irk_op_kind *kind, irk_string name);

static inline irk_attribute irk_op_slot(irk_op op, uint32_t position) {
    return irk_node_attribute(irk_op_properties(op), position);
}

/* Finds an attribute by name, inherent or discardable. */
irk_attribute irk_op_find_attribute(irk_op op, irk_string name);

/* The integer value of an attribute, or `fallback` if the op has none of that name. */
int64_t irk_op_integer(irk_op op, const char *name, int64_t fallback);

/* The two halves of an op's attributes. */
typedef struct {
    uint32_t properties;
    irk_attribute discardable;
} irk_op_attributes;

/* The properties of a new op of this kind. */
irk_entry irk_properties_defaults(irk_module *module, const irk_op_kind *kind);

/* Sorts named attributes into slots, which start as in the node `base`, and a dictionary. */
irk_op_attributes irk_attributes_distribute(irk_module *module, const irk_op_kind *kind, irk_entry base,
                                            const irk_named_attribute *attributes, uint32_t count);

/* Moves the inherent attributes of a dictionary into slots. */
irk_op_attributes irk_attributes_split(irk_module *module, const irk_op_kind *kind, irk_attribute dictionary);

/* The reverse: one dictionary with the slots that are set and the discardable attributes, or none if empty.
 */
irk_attribute irk_attributes_merge(irk_module *module, const irk_op_kind *kind, irk_op_attributes attributes);

/* For an op with no definition, the place of an attribute says nothing: the tool that owns the op takes its
 * properties from the dictionary by name. So this gives both halves as one dictionary, with no properties
 * left. It gives them as they are for any other op, if the properties are no dictionary, and if a name is in
 * both, which is then `*shared_name`. */
irk_op_attributes irk_op_joined_attributes(irk_op op, irk_string *shared_name);

/* Replaces both halves at once. */
bool irk_op_set_attributes(irk_op op, irk_op_attributes attributes);

static inline irk_op_attributes irk_op_attributes_of(irk_op op) {
    return (irk_op_attributes){irk_op_row_of(op)->properties, irk_op_row_of(op)->attributes};
}

#endif
