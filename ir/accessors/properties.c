/* Properties as values of their own. */
#include "ir/accessors/internal.h"
#include "ir/ops/require.h"
#include "ir/ops/slots.h"

irk_status irk_kind_error(irk_module *module, const irk_op_kind *kind, irk_attribute location,
                          irk_status status, const char *format, ...) {
    irk_buffer message = {.context = module->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    irk_place place = irk_place_of_location(module, location);
    place.op_name = kind->name;
    irk_error(module->context, status, place, "'%s' op %s", kind->name.data, irk_buffer_text(&message));
    irk_buffer_free(&message);
    return status;
}

irk_properties irk_default_properties(irk_module *module, const irk_op_kind *kind) {
    kind = kind && kind->module == module ? kind : irk_op_kind_at(module, 0);
    return (irk_properties){module, kind, irk_properties_defaults(module, kind)};
}

/* Only opaque properties stay a blob. */
irk_properties irk_op_get_properties(irk_op op) {
    uint32_t id =
        irk_op_has_opaque_properties(op) ? irk_op_row_of(op)->properties : irk_op_properties(op)->id;
    return (irk_properties){irk_op_module(op), irk_op_kind_of(op), id};
}

bool irk_properties_are_sound(irk_properties properties) {
    const irk_op_kind *kind = properties.kind;
    if (!kind || !properties.module || kind->module != properties.module) {
        return false;
    }
    if (irk_properties_are_blob(properties.id)) {
        return !kind->definition && kind->is_registered &&
               properties.id <= properties.module->file.blobs.count;
    }
    const irk_node *node = irk_resolve(properties.module, properties.id);
    return !properties.id || (kind->definition ? node->kind == IRK_PROPERTIES &&
                                                     node->child_count == kind->definition->slot_count
                                               : irk_node_is_attribute(node));
}

irk_status irk_require_sound_properties(irk_properties properties, irk_attribute location) {
    irk_module *module = properties.module;
    if (irk_properties_are_sound(properties)) {
        return IRK_OK;
    }
    return module ? irk_error(module->context, IRK_INVALID, irk_place_of_location(module, location),
                              "the properties are stale, or of another kind or module")
                  : IRK_INVALID;
}

const irk_node *irk_properties_node(irk_properties properties) {
    bool has_node = !irk_properties_are_blob(properties.id) && irk_properties_are_sound(properties);
    return irk_resolve(properties.module, has_node ? properties.id : 0);
}

static bool are_alike(const irk_op_kind *left, const irk_op_kind *right) {
    return left == right ||
           ((left->definition == right->definition ||
             irk_rows_are_alike(left->definition, right->definition)) &&
            left->is_registered == right->is_registered && irk_string_equal(left->name, right->name));
}

bool irk_op_set_properties(irk_op op, irk_properties properties) {
    if (!irk_require_live_op(op)) {
        return false;
    }
    if (!irk_properties_are_sound(properties)) {
        return irk_refuse_edit(op.body, "the properties are none or stale");
    }
    if (properties.module != irk_op_module(op) || !are_alike(properties.kind, irk_op_kind_of(op))) {
        irk_module_fail(irk_op_module(op),
                        irk_op_error(op, IRK_INVALID, "cannot take the properties of '%s'%s",
                                     properties.kind->name.data,
                                     properties.module != irk_op_module(op) ? " in another module" : ""));
        return false;
    }
    return irk_op_set_attributes(op, (irk_op_attributes){properties.id, irk_op_discardable_attributes(op)});
}

static irk_string blob_of(irk_properties properties) {
    return properties.module->file.blobs.items[properties.id - 1];
}

bool irk_properties_equal(irk_properties left, irk_properties right) {
    if (left.module != right.module || !irk_properties_are_sound(left) || !irk_properties_are_sound(right) ||
        !are_alike(left.kind, right.kind)) {
        return false;
    }
    bool are_blobs = irk_properties_are_blob(left.id) && irk_properties_are_blob(right.id);
    return left.id == right.id || (are_blobs && irk_string_equal(blob_of(left), blob_of(right)));
}

uint64_t irk_properties_hash(irk_properties properties) {
    return irk_properties_are_blob(properties.id) && irk_properties_are_sound(properties)
               ? irk_hash_string(blob_of(properties))
               : irk_hash_mix(0, properties.id);
}

static void set_slot(irk_properties *properties, uint32_t position, irk_attribute value) {
    irk_attribute slots[IRK_MAX_SLOTS];
    uint32_t count = irk_op_kind_slot_count(properties->kind);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = i == position ? value : irk_node_attribute(irk_properties_node(*properties), i);
    }
    properties->id = irk_properties_intern(properties->module, slots, count);
}

irk_status irk_properties_set_from_attribute(irk_properties *properties, irk_attribute dictionary,
                                             irk_attribute location) {
    irk_module *module = properties->module;
    const irk_op_kind *kind = properties->kind;
    if (irk_require_sound_properties(*properties, location) != IRK_OK) {
        return IRK_INVALID;
    }
    if (irk_attribute_kind(module, dictionary) != IRK_ATTRIBUTE_DICTIONARY) {
        return irk_kind_error(module, kind, location, IRK_INVALID,
                              "needs a dictionary to set its properties from");
    }
    irk_properties changed = *properties;
    for (uint32_t i = 0; i < irk_attribute_count(module, dictionary); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, dictionary, i);
        uint32_t position = irk_slot_find_for_input(kind, entry.name);
        if (position == IRK_NO_SLOT) {
            continue;
        }
        const irk_slot *slot = &kind->definition->slots[position];
        irk_attribute value = irk_slot_convert(module, slot, entry.value);
        if (!irk_slot_holds(module, slot, value)) {
            return irk_kind_error(module, kind, location, IRK_INVALID, "property '%s' must be %s",
                                  slot->name.data, irk_slot_description(slot));
        }
        set_slot(&changed, position, value);
    }
    *properties = changed;
    return irk_module_status(module);
}

irk_attribute irk_properties_to_attribute(irk_properties properties) {
    if (!irk_properties_are_sound(properties) || !properties.kind->definition) {
        return (irk_attribute){irk_properties_node(properties)->id};
    }
    return irk_attributes_merge(properties.module, properties.kind,
                                (irk_op_attributes){.properties = properties.id});
}

static const irk_op_kind *kind_of(irk_properties properties) {
    return irk_properties_are_sound(properties) ? properties.kind : &irk_no_op_kind;
}

bool irk_properties_get(irk_properties properties, irk_string name, irk_attribute *value) {
    uint32_t position = irk_slot_find_for_input(kind_of(properties), name);
    *value = irk_node_attribute(irk_properties_node(properties), position);
    return position != IRK_NO_SLOT;
}

void irk_properties_set(irk_properties *properties, irk_string name, irk_attribute value) {
    uint32_t position = irk_slot_find_for_input(kind_of(*properties), name);
    if (position != IRK_NO_SLOT) {
        const irk_slot *slot = &properties->kind->definition->slots[position];
        value = irk_slot_convert(properties->module, slot, value);
        set_slot(properties, position,
                 irk_slot_holds(properties->module, slot, value) ? value : (irk_attribute){0});
    }
}

uint32_t irk_properties_list(irk_properties properties, irk_named_attribute *list, uint32_t capacity) {
    uint32_t count = 0;
    const irk_node *slots = irk_properties_node(properties);
    for (uint32_t i = 0; i < irk_op_kind_slot_count(kind_of(properties)); i++) {
        irk_attribute value = irk_node_attribute(slots, i);
        if (value.id && count < capacity) {
            list[count] = (irk_named_attribute){properties.kind->definition->slots[i].name, value};
        }
        count += value.id != 0;
    }
    return count;
}

uint32_t irk_inherent_attribute_names(const irk_op_kind *kind, irk_string *names, uint32_t capacity) {
    uint32_t count = kind ? irk_op_kind_slot_count(kind) : 0;
    for (uint32_t i = 0; i < IRK_MIN(count, capacity); i++) {
        names[i] = kind->definition->slots[i].name;
    }
    return count;
}

irk_status irk_inherent_attributes_verify(irk_module *module, const irk_op_kind *kind,
                                          const irk_named_attribute *attributes, uint32_t count,
                                          irk_attribute location) {
    for (uint32_t i = 0; i < count && kind; i++) {
        uint32_t position = irk_slot_find_for_input(kind, attributes[i].name);
        const irk_slot *slot = position == IRK_NO_SLOT ? NULL : &kind->definition->slots[position];
        if (slot && attributes[i].value.id &&
            !irk_slot_allows(module, slot, irk_slot_convert(module, slot, attributes[i].value))) {
            return irk_kind_error(module, kind, location, IRK_INVALID, "attribute '%s' must be %s",
                                  slot->name.data, irk_slot_description(slot));
        }
    }
    return irk_module_status(module);
}

irk_status irk_properties_verify(irk_properties properties, irk_attribute location) {
    if (irk_require_sound_properties(properties, location) != IRK_OK) {
        return IRK_INVALID;
    }
    for (uint32_t i = 0; i < irk_op_kind_slot_count(properties.kind); i++) {
        irk_accessor slot = {properties.module, properties.kind, IRK_SLOT_PART, i};
        if (irk_accessor_arity(slot) == IRK_SINGLE &&
            !irk_node_attribute(irk_properties_node(properties), i).id) {
            return irk_kind_error(properties.module, properties.kind, location, IRK_INVALID,
                                  "requires attribute '%s'", irk_accessor_name(slot));
        }
    }
    irk_named_attribute list[IRK_MAX_SLOTS];
    uint32_t count = irk_properties_list(properties, list, IRK_MAX_SLOTS);
    return irk_inherent_attributes_verify(properties.module, properties.kind, list, count, location);
}
