/* Accessors, and what they tell of a definition. */
#include "ir/accessors/internal.h"
#include "ir/definitions/constraint.h"
#include "ir/entries/spelling.h"
#include "ir/ops/slots.h"

bool irk_op_kind_is_defined(const irk_op_kind *kind) {
    return kind && kind->definition;
}

bool irk_op_has_kind(irk_op op, const irk_op_kind *kind) {
    const irk_op_kind *own = op.index && kind ? irk_op_kind_of(op) : NULL;
    return own && (own == kind || irk_string_equal(own->name, kind->name));
}

static bool is_defined_in(const irk_module *module, const irk_op_kind *kind) {
    return irk_op_kind_is_defined(kind) && kind->module == module;
}

irk_accessor irk_accessor_find(irk_module *module, const irk_op_kind *kind, const char *name) {
    irk_part part =
        is_defined_in(module, kind) ? irk_part_find(kind->definition, irk_string_of(name)) : (irk_part){0};
    return (irk_accessor){module, kind, part.kind, part.position};
}

irk_accessor irk_accessor_at(irk_module *module, const irk_op_kind *kind, irk_part_kind role,
                             uint32_t position) {
    uint32_t count = 0;
    if (is_defined_in(module, kind)) {
        count = role == IRK_SLOT_PART ? kind->definition->slot_count
                                      : irk_groups_of(kind->definition, role).count;
    }
    return (irk_accessor){module, kind, position < count ? role : IRK_NO_PART, position};
}

/* Its fields are public, so it need not be one that irkit gave out. */
static bool names_part(irk_accessor accessor) {
    return irk_accessor_at(accessor.module, accessor.kind, accessor.role, accessor.position).role !=
           IRK_NO_PART;
}

const irk_slot *irk_accessor_slot(irk_accessor accessor) {
    return accessor.role == IRK_SLOT_PART && names_part(accessor)
               ? &accessor.kind->definition->slots[accessor.position]
               : NULL;
}

static const irk_group *group_of(irk_accessor accessor) {
    return !names_part(accessor)
               ? NULL
               : irk_part_group(accessor.kind->definition, (irk_part){accessor.role, accessor.position});
}

const char *irk_accessor_name(irk_accessor accessor) {
    if (!names_part(accessor)) {
        return "";
    }
    return irk_accessor_slot(accessor) ? irk_accessor_slot(accessor)->name.data
                                       : group_of(accessor)->name.data;
}

const char *irk_accessor_constraint(irk_accessor accessor) {
    const irk_slot *slot = irk_accessor_slot(accessor);
    if (slot) {
        return slot->constraint || slot->definition || slot->enumeration ? irk_slot_description(slot) : NULL;
    }
    const irk_group *group = group_of(accessor);
    return group && group->constraint ? group->constraint->description : NULL;
}

irk_arity irk_accessor_arity(irk_accessor accessor) {
    const irk_slot *slot = irk_accessor_slot(accessor);
    if (slot) {
        return slot->encoding == IRK_SLOT_OPTIONAL || slot->default_value ? IRK_OPTIONAL : IRK_SINGLE;
    }
    return group_of(accessor) ? group_of(accessor)->arity : IRK_OPTIONAL;
}

irk_attribute irk_accessor_default(irk_accessor accessor) {
    const irk_slot *slot = irk_accessor_slot(accessor);
    if (slot && slot->default_value) {
        irk_entry defaults = irk_properties_defaults(accessor.module, accessor.kind);
        return irk_node_attribute(irk_resolve(accessor.module, defaults), accessor.position);
    }
    return slot && slot->implied_value ? irk_attribute_of_text(accessor.module, slot->implied_value)
                                       : (irk_attribute){0};
}

irk_attribute irk_accessor_integer(irk_accessor accessor, int64_t value) {
    const irk_slot *slot = irk_accessor_slot(accessor);
    return slot ? irk_slot_integer_attribute(accessor.module, slot, value) : (irk_attribute){0};
}

irk_attribute irk_accessor_text(irk_accessor accessor, irk_string text) {
    const irk_slot *slot = irk_accessor_slot(accessor);
    uint64_t value = 0;
    if (slot && slot->enumeration && irk_enum_read(slot->enumeration, text, &value)) {
        return irk_accessor_integer(accessor, (int64_t)value);
    }
    switch (slot ? slot->storage : IRK_STORES_ANY) {
    case IRK_STORES_STRING:
    case IRK_STORES_SYMBOL_NAME:
        return irk_string_attribute(accessor.module, text);
    case IRK_STORES_SYMBOL_REF:
        return irk_symbol_ref_attribute(accessor.module, text);
    default:
        return (irk_attribute){0};
    }
}

irk_part irk_accessor_part(irk_accessor accessor, const irk_op_kind *kind) {
    if (!names_part(accessor) || !is_defined_in(accessor.module, kind)) {
        return (irk_part){0};
    }
    if (kind->definition == accessor.kind->definition) {
        return (irk_part){accessor.role, accessor.position};
    }
    /* In a file of no exact release, ops of one name may have different rows. */
    irk_part part = irk_part_find(kind->definition, irk_string_of(irk_accessor_name(accessor)));
    return irk_string_equal(kind->name, accessor.kind->name) && part.kind == accessor.role ? part
                                                                                           : (irk_part){0};
}
