/* Puts an op's slots into its dictionary, for a format or an op without blobs. */
#include "bytecode/write/writer.h"
#include "ir/entries/attribute.h"
#include "ir/entries/builtin_codes.h"
#include "ir/ops/properties.h"
#include "ir/ops/properties_codec.h"
#include "ir/support/local_room.h"

enum {
    USUAL_CHILD_COUNT = 64,
};

static void add_slot_name(irk_writer *writer, irk_slot_name *sorted, const irk_slot *slots, uint32_t slot) {
    const irk_node *name =
        irk_attribute_node(writer->module, irk_string_attribute(writer->module, slots[slot].name));
    uint32_t at = slot;
    for (; at > 0 && irk_string_compare(slots[sorted[at - 1].slot].name, slots[slot].name) > 0; at--) {
        sorted[at] = sorted[at - 1];
    }
    bool is_new = writer->reuses_entries && !irk_origin_of(writer->module, &writer->origins, name);
    sorted[at] = (irk_slot_name){name->id, (uint8_t)slot, is_new};
}

/* In the order of a dictionary. NULL if memory ran out. */
static const irk_slot_name *slot_names_of(irk_writer *writer, const irk_op_kind *kind) {
    irk_index_vector *firsts = &writer->first_slot_names;
    if (kind->index >= firsts->count && !irk_vector_resize(writer->context, firsts, kind->index + 1)) {
        return NULL;
    }
    if (!firsts->items[kind->index]) {
        uint32_t first = writer->slot_names.count;
        if (!irk_vector_reserve(writer->context, &writer->slot_names, kind->definition->slot_count + 1)) {
            return NULL;
        }
        for (uint32_t i = 0; i < kind->definition->slot_count; i++, writer->slot_names.count++) {
            add_slot_name(writer, writer->slot_names.items + first, kind->definition->slots, i);
        }
        firsts->items[kind->index] = first + 1;
    }
    return &writer->slot_names.items[firsts->items[kind->index] - 1];
}

/* What a blob refers to stays undecoded. */
static bool read_slots(irk_op op, irk_attribute *slots) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    uint32_t properties = irk_op_row_of(op)->properties;
    if (irk_properties_are_blob(properties)) {
        return irk_properties_read_slots(irk_op_module(op), kind, properties - 1, slots);
    }
    const irk_node *node = irk_op_properties(op);
    for (uint32_t i = 0; i < kind->definition->slot_count; i++) {
        slots[i] = irk_node_attribute(node, i);
    }
    return true;
}

static bool is_default(irk_op op, uint32_t slot, irk_attribute value) {
    irk_module *module = irk_op_module(op);
    const irk_node *defaults = irk_resolve(module, irk_properties_defaults(module, irk_op_kind_of(op)));
    if (irk_node_attribute(defaults, slot).id) {
        return irk_attribute_equal(module, value, irk_node_attribute(defaults, slot));
    }
    return irk_attribute_kind(module, value) == IRK_ATTRIBUTE_INTEGER &&
           !irk_attribute_integer(module, value);
}

typedef struct {
    irk_module *module;
    const irk_node *discardable;
    uint32_t next_child; /* Of `discardable`. */
    irk_index_vector children;
    bool has_new_name;
} merger;

static void add_pair(merger *state, irk_entry name, irk_entry value) {
    state->children.items[state->children.count++] = name;
    state->children.items[state->children.count++] = value;
}

/* Takes the discardable attributes that stand before a slot, or all if that is NULL. A slot hides its name.
 */
static void add_discardable_before(merger *state, const irk_slot *slot) {
    for (; state->next_child < state->discardable->child_count; state->next_child += 2) {
        const irk_entry *pair = &state->discardable->children[state->next_child];
        int order = slot ? irk_string_compare(irk_resolve(state->module, pair[0])->bytes, slot->name) : -1;
        if (order > 0) {
            return;
        }
        if (order < 0) {
            add_pair(state, pair[0], pair[1]);
        }
    }
}

/* A reader takes a native property in the dictionary for a discardable attribute, so it has no place there.
 * Returns whether any slot is set. */
static bool merge(merger *state, irk_op op, const irk_slot_name *names, const char **loss) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    irk_attribute values[IRK_MAX_SLOTS];
    bool has_slots = false;
    for (uint32_t i = 0, count = read_slots(op, values) ? row->slot_count : 0; i < count; i++) {
        const irk_slot *slot = &row->slots[names[i].slot];
        irk_attribute value = values[names[i].slot];
        if (!value.id) {
            continue;
        }
        has_slots = true;
        add_discardable_before(state, slot);
        if (!irk_slot_is_native(slot)) {
            add_pair(state, names[i].name, value.id);
            state->has_new_name |= names[i].is_new;
        } else if (!is_default(op, names[i].slot, value)) {
            *loss = "has no place for its native properties";
        }
    }
    add_discardable_before(state, NULL);
    return has_slots;
}

static uint32_t number_without_node(irk_writer *writer, const irk_index_vector *children) {
    writer->blob.size = 0;
    irk_write_varint(&writer->blob, IRK_CODE_DICTIONARY);
    irk_write_varint(&writer->blob, children->count / 2);
    for (uint32_t i = 0; i < children->count; i++) {
        irk_write_varint(&writer->blob, irk_number_entry(writer, children->items[i]));
    }
    return irk_number_encoded_attribute(writer, irk_buffer_string(&writer->blob));
}

/* With a name that the file lacks, the dictionary equals none of the file's. So if its values are the file's
 * too, it needs no node, and they need not be decoded. */
static uint32_t number_merged(irk_writer *writer, irk_op op, const merger *state) {
    if (state->has_new_name && irk_properties_are_blob(irk_op_row_of(op)->properties)) {
        return number_without_node(writer, &state->children);
    }
    irk_node key = {.kind = IRK_ATTRIBUTE_DICTIONARY,
                    .children = state->children.items,
                    .child_count = state->children.count};
    irk_entry dictionary = irk_intern(writer->module, &key);
    return dictionary ? irk_number_entry(writer, dictionary) : 0;
}

uint32_t irk_number_merged_dictionary(irk_writer *writer, irk_op op, const char **loss) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_attribute discardable = irk_op_discardable_attributes(op);
    const irk_node *node = irk_attribute_node(writer->module, discardable);
    const irk_slot_name *names = slot_names_of(writer, kind);
    IRK_LOCAL_ROOM(uint32_t, USUAL_CHILD_COUNT) room;
    merger state = {.module = writer->module,
                    .discardable = node->kind == IRK_ATTRIBUTE_DICTIONARY ? node : &irk_absent_node,
                    .children = IRK_VECTOR_IN(room)};
    uint64_t most = state.discardable->child_count + (2 * (uint64_t)kind->definition->slot_count);
    uint32_t number = 0;
    if (names && irk_vector_reserve(writer->context, &state.children, most) &&
        merge(&state, op, names, loss)) {
        number = state.children.count ? number_merged(writer, op, &state) + 1 : 0;
    } else if (discardable.id) {
        number = irk_number_entry(writer, discardable.id) + 1;
    }
    irk_vector_free(writer->context, &state.children);
    return number;
}
