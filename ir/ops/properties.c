#include "ir/ops/properties.h"

#include "ir/entries/attribute.h"
#include "ir/entries/spelling.h"
#include "ir/ops/listener.h"
#include "ir/ops/properties_codec.h"
#include "ir/ops/require.h"
#include "ir/ops/slots.h"
#include "ir/support/diagnostic.h"

irk_entry irk_properties_intern(irk_module *module, const irk_attribute *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (slots[i].id) {
            irk_node key = {
                .kind = IRK_PROPERTIES, .children = (const irk_entry *)slots, .child_count = count};
            return irk_intern(module, &key);
        }
    }
    return 0;
}

static bool is_opaque(const irk_op_kind *kind, uint32_t properties) {
    return irk_properties_are_blob(properties) && !kind->definition && kind->is_registered;
}

IRK_SELDOM irk_entry decode_blob(irk_module *module, const irk_op_kind *kind, uint32_t blob) {
    if (is_opaque(kind, blob + 1)) {
        return 0;
    }
    irk_entry node = irk_properties_decode(module, kind, blob);
    atomic_store_explicit(&module->file.decoded_blobs[blob], irk_pair(kind->layout, node),
                          memory_order_release);
    return node;
}

IRK_INLINED_ACROSS_FILES irk_entry irk_properties_resolve(irk_module *module, const irk_op_kind *kind,
                                                          uint32_t properties) {
    if (!irk_properties_are_blob(properties)) {
        return properties;
    }
    /* Ops with other layouts may share the blob, so the cache says which one it was read with. */
    uint64_t cached = atomic_load_explicit(&module->file.decoded_blobs[properties - 1], memory_order_acquire);
    return cached >> 32U == kind->layout && !is_opaque(kind, properties)
               ? (irk_entry)cached
               : decode_blob(module, kind, properties - 1);
}

const irk_node *irk_op_properties(irk_op op) {
    if (!op.body) {
        return &irk_absent_node;
    }
    irk_module *module = irk_op_module(op);
    return irk_resolve(module,
                       irk_properties_resolve(module, irk_op_kind_of(op), irk_op_row_of(op)->properties));
}

bool irk_op_has_opaque_properties(irk_op op) {
    return op.body && is_opaque(irk_op_kind_of(op), irk_op_row_of(op)->properties);
}

uint32_t irk_slot_find(const irk_op_kind *kind, irk_string name) {
    uint32_t first = kind->first_slots[irk_slot_bucket(name)];
    for (uint32_t i = first - 1; first && i < kind->definition->slot_count; i++) {
        if (irk_string_equal(kind->definition->slots[i].name, name)) {
            return i;
        }
    }
    return IRK_NO_SLOT;
}

irk_attribute irk_op_find_attribute(irk_op op, irk_string name) {
    if (!op.body) {
        return (irk_attribute){0};
    }
    const irk_op_kind *kind = irk_op_kind_of(op);
    uint32_t slot = irk_slot_find(kind, name);
    if (slot != IRK_NO_SLOT) {
        return irk_op_slot(op, slot);
    }
    const irk_op_row *row = irk_op_row_of(op);
    irk_module *module = irk_op_module(op);
    irk_attribute found = {0};
    if (!kind->definition && row->properties) {
        found = irk_dictionary_find(module, (irk_attribute){irk_op_properties(op)->id}, name);
    }
    return found.id || !row->attributes.id ? found : irk_dictionary_find(module, row->attributes, name);
}

irk_attribute irk_op_attribute(irk_op op, const char *name) {
    return irk_op_find_attribute(op, irk_string_of(name));
}

int64_t irk_op_integer(irk_op op, const char *name, int64_t fallback) {
    irk_attribute attribute = irk_op_attribute(op, name);
    return attribute.id ? irk_attribute_integer(irk_op_module(op), attribute) : fallback;
}

irk_entry irk_properties_defaults(irk_module *module, const irk_op_kind *kind) {
    /* Kinds are handed out as constants, but the module owns them and this field is atomic. */
    irk_op_kind *owned = irk_registry_get(&module->kinds, kind->index);
    irk_entry defaults = atomic_load_explicit(&owned->defaults, memory_order_acquire);
    if (defaults) {
        return defaults;
    }
    irk_attribute slots[IRK_MAX_SLOTS];
    uint32_t count = irk_op_kind_slot_count(kind);
    for (uint32_t i = 0; i < count; i++) {
        const irk_slot *slot = &kind->definition->slots[i];
        slots[i] = slot->default_value
                       ? irk_slot_convert(module, slot, irk_attribute_of_text(module, slot->default_value))
                       : (irk_attribute){0};
    }
    defaults = irk_properties_intern(module, slots, count);
    if (defaults) {
        atomic_store_explicit(&owned->defaults, defaults, memory_order_release);
    }
    return defaults;
}

irk_op_attributes irk_attributes_distribute(irk_module *module, const irk_op_kind *kind, irk_entry base,
                                            const irk_named_attribute *attributes, uint32_t count) {
    if (!count) {
        return (irk_op_attributes){.properties = base};
    }
    irk_attribute slots[IRK_MAX_SLOTS];
    uint32_t slot_count = irk_op_kind_slot_count(kind);
    for (uint32_t i = 0; i < slot_count; i++) {
        slots[i] = irk_node_attribute(irk_resolve(module, base), i);
    }
    irk_named_attribute_vector discardable = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = irk_slot_find(kind, attributes[i].name);
        if (slot != IRK_NO_SLOT) {
            slots[slot] = attributes[i].value.id ? attributes[i].value : slots[slot];
        } else if (attributes[i].value.id && !irk_vector_push(module->context, &discardable, attributes[i])) {
            break;
        }
    }
    irk_op_attributes result = {kind->definition ? irk_properties_intern(module, slots, slot_count) : base,
                                {0}};
    if (discardable.count) {
        result.discardable = irk_dictionary_attribute(module, discardable.items, discardable.count);
    }
    irk_vector_free(module->context, &discardable);
    return result;
}

static bool list_entries(irk_module *module, irk_attribute dictionary, irk_named_attribute_vector *entries) {
    uint32_t count = irk_attribute_count(module, dictionary);
    for (uint32_t i = 0; i < count; i++) {
        if (!irk_vector_push(module->context, entries, irk_dictionary_entry(module, dictionary, i))) {
            return false;
        }
    }
    return true;
}

irk_op_attributes irk_attributes_split(irk_module *module, const irk_op_kind *kind,
                                       irk_attribute dictionary) {
    irk_op_attributes split = {.discardable = dictionary};
    irk_named_attribute_vector entries = {0};
    if (list_entries(module, dictionary, &entries)) {
        split = irk_attributes_distribute(module, kind, 0, entries.items, entries.count);
    }
    irk_vector_free(module->context, &entries);
    return split.properties ? split : (irk_op_attributes){.discardable = dictionary};
}

irk_attribute irk_attributes_merge(irk_module *module, const irk_op_kind *kind,
                                   irk_op_attributes attributes) {
    const irk_node *slots = irk_resolve(module, irk_properties_resolve(module, kind, attributes.properties));
    if (slots->kind != IRK_PROPERTIES) {
        return attributes.discardable;
    }
    irk_named_attribute_vector entries = {0};
    bool is_whole = list_entries(module, attributes.discardable, &entries);
    for (uint32_t i = 0; i < slots->child_count && is_whole; i++) {
        irk_named_attribute entry = {kind->definition->slots[i].name, irk_node_attribute(slots, i)};
        is_whole = !entry.value.id || irk_vector_push(module->context, &entries, entry);
    }
    irk_attribute merged = irk_dictionary_attribute(module, entries.items, entries.count);
    irk_vector_free(module->context, &entries);
    return merged;
}

bool irk_op_set_attributes(irk_op op, irk_op_attributes attributes) {
    if (!irk_begin_label_edit(op)) {
        return false;
    }
    irk_op_row_of(op)->properties = attributes.properties;
    irk_op_row_of(op)->attributes = attributes.discardable;
    irk_notify_modified(op);
    return true;
}

static irk_entry with_slot(irk_op op, uint32_t position, irk_attribute value) {
    irk_attribute slots[IRK_MAX_SLOTS];
    uint32_t count = irk_op_kind_slot_count(irk_op_kind_of(op));
    const irk_node *old = irk_op_properties(op);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = i == position ? value : irk_node_attribute(old, i);
    }
    return irk_properties_intern(irk_op_module(op), slots, count);
}

bool irk_op_set_attribute(irk_op op, irk_string name, irk_attribute value) {
    if (!irk_require_live_op(op) || !irk_require_attribute_value(op.body, value)) {
        return false;
    }
    irk_module *module = irk_op_module(op);
    irk_op_attributes attributes = irk_op_attributes_of(op);
    uint32_t slot = irk_slot_find(irk_op_kind_of(op), name);
    /* The properties of an op that is not registered are its inherent attributes if they are a dictionary. */
    irk_attribute whole = {irk_op_kind_of(op)->definition ? 0 : irk_op_properties(op)->id};
    if (slot != IRK_NO_SLOT) {
        attributes.properties = with_slot(op, slot, value);
    } else if (irk_dictionary_find(module, whole, name).id) {
        attributes.properties = irk_dictionary_set(module, whole, name, value).id;
    } else {
        attributes.discardable = irk_dictionary_set(module, attributes.discardable, name, value);
    }
    return irk_module_status(module) == IRK_OK && irk_op_set_attributes(op, attributes);
}

irk_op_attributes irk_op_joined_attributes(irk_op op, irk_string *shared_name) {
    irk_module *module = irk_op_module(op);
    irk_op_attributes halves = irk_op_attributes_of(op);
    const irk_node *properties = irk_op_properties(op);
    *shared_name = (irk_string){0};
    if (properties->kind != IRK_ATTRIBUTE_DICTIONARY) {
        return halves;
    }
    irk_named_attribute_vector entries = {0};
    bool is_whole = list_entries(module, (irk_attribute){properties->id}, &entries);
    for (uint32_t i = 0; i < entries.count && !shared_name->data; i++) {
        if (irk_dictionary_find(module, halves.discardable, entries.items[i].name).id) {
            *shared_name = entries.items[i].name;
        }
    }
    if (is_whole && !shared_name->data && list_entries(module, halves.discardable, &entries)) {
        halves = (irk_op_attributes){0};
        halves.discardable = entries.count ? irk_dictionary_attribute(module, entries.items, entries.count)
                                           : halves.discardable;
    }
    irk_vector_free(module->context, &entries);
    return halves;
}

irk_attribute irk_op_all_attributes(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute discardable = irk_op_discardable_attributes(op);
    const irk_node *properties = irk_op_properties(op);
    if (properties->kind != IRK_ATTRIBUTE_DICTIONARY) {
        return properties->id ? irk_attributes_merge(module, irk_op_kind_of(op), irk_op_attributes_of(op))
                              : discardable;
    }
    irk_named_attribute_vector entries = {0};
    irk_attribute all = {0};
    if (list_entries(module, discardable, &entries) &&
        list_entries(module, (irk_attribute){properties->id}, &entries) && entries.count) {
        all = irk_dictionary_attribute(module, entries.items, entries.count);
    }
    irk_vector_free(module->context, &entries);
    return all;
}
