/* Digests of attributes, types and the labels of ops. */
#include "bytecode/hash/hasher.h"
#include "ir/ops/properties.h"

/* What is opaque refers into the file's tables at unknown places, so it stands for all of the file. */
static void write_file_digest(irk_hasher *hasher) {
    if (!hasher->file.is_known) {
        const irk_file *file = &hasher->module->file;
        hasher->file =
            (irk_known_digest){irk_digest_of((irk_string){(const char *)file->data, file->size}), true, true};
    }
    irk_write_digest(&hasher->stream, hasher->file.digest);
}

irk_digest irk_hash_resource(irk_hasher *hasher, const irk_resource *resource) {
    irk_buffer *stream = &hasher->stream;
    size_t start = stream->size;
    irk_write_blob(stream, resource->group);
    irk_write_blob(stream, resource->key);
    if (resource->has_value) {
        irk_write_varint(stream, resource->kind);
        irk_write_varint(stream, resource->kind == IRK_RESOURCE_BLOB ? resource->alignment : 0);
        irk_write_digest(stream, irk_digest_of(resource->value));
    }
    return irk_digest_take(stream, start);
}

/* Identities are numbered from 1 by first use. */
static uint64_t identity_number(irk_hasher *hasher, const irk_node *node) {
    if (node->kind != IRK_ATTRIBUTE_DISTINCT) {
        return 0;
    }
    if (!irk_map_get(&hasher->identity_numbers, node->id)) {
        irk_map_set(hasher->module->context, &hasher->identity_numbers, node->id,
                    hasher->identity_numbers.count + 1ULL);
    }
    return irk_map_get(&hasher->identity_numbers, node->id);
}

static irk_known_digest *known_digest(irk_hasher *hasher, irk_entry node) {
    return &hasher->nodes.items[irk_entry_row(node)];
}

static void write_numbers(irk_hasher *hasher, const irk_node *node) {
    if (node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        irk_write_digest(&hasher->stream,
                         irk_hash_resource(hasher, &hasher->module->resources.items[node->numbers[0]]));
        return;
    }
    bool is_spelled = node->kind >= IRK_ATTRIBUTE_AFFINE_MAP && node->kind <= IRK_ATTRIBUTE_STRIDED_LAYOUT;
    uint32_t count = is_spelled ? 0 : node->number_count;
    irk_write_varint(&hasher->stream, count);
    for (uint32_t i = 0; i < count; i++) {
        irk_write_signed(&hasher->stream, node->numbers[i]);
    }
}

static void write_child(irk_hasher *hasher, irk_entry child) {
    irk_write_digest(&hasher->stream, child ? known_digest(hasher, child)->digest : (irk_digest){0});
}

/* Parameters go by name, so that a definition can gain one without changing the hashes of values that lack
 * it. */
static void write_parameters(irk_hasher *hasher, const irk_node *node) {
    irk_write_blob(&hasher->stream, node->definition->name);
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (node->children[i]) {
            irk_write_blob(&hasher->stream, node->definition->parameters[i].name);
            write_child(hasher, node->children[i]);
        }
    }
}

/* The text counts as it is written, but for the numbers of `distinct` attributes. */
static void write_text(irk_hasher *hasher, const irk_node *node) {
    for (uint32_t i = 0; i < node->child_count; i++) {
        bool is_numbered = irk_node_child(hasher->module, node, i)->holds & IRK_HOLDS_DISTINCT;
        irk_write_blob(&hasher->stream, irk_text_before_part(node, i));
        irk_write_blob(&hasher->stream, is_numbered ? IRK_LITERAL("") : irk_text_of_part(node, i));
        write_child(hasher, node->children[i]);
    }
    irk_write_blob(&hasher->stream, irk_text_before_part(node, node->child_count));
}

static void write_content(irk_hasher *hasher, const irk_node *node) {
    irk_buffer *stream = &hasher->stream;
    irk_write_varint(stream, identity_number(hasher, node));
    irk_write_varint(stream, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        write_child(hasher, node->children[i]);
    }
    write_numbers(hasher, node);
    irk_write_digest(stream, irk_digest_of(node->bytes));
    if (irk_node_is_opaque(node)) {
        irk_write_varint(stream, node->identity);
        write_file_digest(hasher);
    }
}

/* The node's children are known. */
static irk_digest hash_node(irk_hasher *hasher, const irk_node *node) {
    size_t start = hasher->stream.size;
    irk_write_varint(&hasher->stream, node->definition ? IRK_ABSENT : node->kind);
    if (node->definition) {
        write_parameters(hasher, node);
    } else if (irk_node_is_text(node)) {
        write_text(hasher, node);
    } else {
        write_content(hasher, node);
    }
    return irk_digest_take(&hasher->stream, start);
}

/* Hashes the last pending node, or puts its children behind it. */
static bool hash_next(irk_hasher *hasher) {
    const irk_node *node = irk_resolve(hasher->module, *irk_vector_last(&hasher->pending));
    uint32_t pending_count = hasher->pending.count;
    for (uint32_t i = node->child_count; i-- > 0;) {
        if (node->children[i] && !known_digest(hasher, node->children[i])->is_known &&
            !irk_vector_push(hasher->module->context, &hasher->pending, node->children[i])) {
            return false;
        }
    }
    if (hasher->pending.count == pending_count) {
        if (!known_digest(hasher, node->id)->is_known) {
            *known_digest(hasher, node->id) =
                (irk_known_digest){.digest = hash_node(hasher, node), .is_known = true};
        }
        hasher->pending.count--;
    }
    return true;
}

irk_digest irk_hash_entry(irk_hasher *hasher, irk_entry entry) {
    irk_module *module = hasher->module;
    const irk_node *node = irk_resolve(module, entry);
    if (!node->id ||
        (irk_entry_row(node->id) >= hasher->nodes.count &&
         !irk_vector_resize(module->context, &hasher->nodes, irk_registry_count(&module->nodes)))) {
        return (irk_digest){0};
    }
    hasher->met_opaque = hasher->met_opaque || (node->holds & IRK_HOLDS_OPAQUE);
    if (!known_digest(hasher, node->id)->is_known) {
        bool is_going = irk_vector_push(module->context, &hasher->pending, node->id);
        while (is_going && hasher->pending.count) {
            is_going = hash_next(hasher);
        }
    }
    return known_digest(hasher, node->id)->digest;
}

/* Slots go by name, and one at its default counts as unset: a format without properties leaves it out. */
static void write_slots(irk_hasher *hasher, irk_op op) {
    irk_module *module = hasher->module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_node *defaults = irk_resolve(module, irk_properties_defaults(module, kind));
    for (uint32_t i = 0; i < kind->definition->slot_count; i++) {
        irk_attribute value = irk_op_slot(op, i);
        if (value.id && ((hasher->flags & IRK_HASH_SPELLING) ||
                         !irk_attribute_equal(module, value, irk_node_attribute(defaults, i)))) {
            irk_digest digest = irk_hash_entry(hasher, value.id);
            irk_write_blob(&hasher->stream, kind->definition->slots[i].name);
            irk_write_digest(&hasher->stream, digest);
        }
    }
}

static irk_digest hash_labels(irk_hasher *hasher, irk_op op) {
    irk_buffer *stream = &hasher->stream;
    size_t start = stream->size;
    const irk_op_row *row = irk_op_row_of(op);
    irk_op_attributes halves = hasher->flags & IRK_HASH_SPELLING
                                   ? irk_op_attributes_of(op)
                                   : irk_op_joined_attributes(op, &(irk_string){0});
    bool has_attributes = irk_attribute_count(hasher->module, halves.discardable) > 0;
    irk_write_blob(stream, irk_op_name(op));
    irk_write_digest(stream, irk_hash_entry(hasher, has_attributes ? halves.discardable.id : 0));
    if (hasher->flags & IRK_HASH_SPELLING) {
        irk_write_flagged(stream, irk_op_kind_of(op)->is_registered, row->attributes.id != 0);
    }
    if (irk_op_has_opaque_properties(op)) {
        hasher->met_opaque = true;
        irk_write_varint(stream, 0);
        irk_write_blob(stream, hasher->module->file.blobs.items[row->properties - 1]);
        write_file_digest(hasher);
    } else if (irk_op_kind_of(op)->definition) {
        write_slots(hasher, op);
    } else if (halves.properties) {
        irk_digest digest = irk_hash_entry(hasher, irk_op_properties(op)->id);
        irk_write_varint(stream, 0);
        irk_write_digest(stream, digest);
    }
    return irk_digest_take(stream, start);
}

irk_digest irk_hash_labels(irk_hasher *hasher, irk_op op) {
    irk_op_row row = *irk_op_row_of(op);
    uint64_t key = irk_hash_mix(irk_pair(row.properties, row.attributes.id), row.kind) >> 1U;
    uint32_t position = (uint32_t)irk_map_get(&hasher->label_positions, key);
    const irk_hashed_labels *known = position ? &hasher->labels.items[position - 1] : NULL;
    if (known && known->kind == row.kind && known->properties == row.properties &&
        known->attributes.id == row.attributes.id) {
        hasher->met_opaque = hasher->met_opaque || known->value.is_opaque;
        return known->value.digest;
    }
    bool had_met_opaque = hasher->met_opaque;
    hasher->met_opaque = false;
    irk_hashed_labels labels = {
        row.kind, row.properties, row.attributes, {.digest = hash_labels(hasher, op)}};
    labels.value.is_opaque = hasher->met_opaque;
    hasher->met_opaque = hasher->met_opaque || had_met_opaque;
    if (irk_vector_push(hasher->module->context, &hasher->labels, labels)) {
        irk_map_set(hasher->module->context, &hasher->label_positions, key, hasher->labels.count);
    }
    return labels.value.digest;
}
