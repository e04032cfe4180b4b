/* Decides how an op's attributes and properties go into a format: in a blob, or by name in the dictionary. */
#include "bytecode/write/writer.h"
#include "ir/entries/attribute.h"
#include "ir/ops/properties.h"
#include "ir/ops/properties_codec.h"

void irk_writer_report_loss(irk_writer *writer, irk_place place, const char *cause) {
    irk_report(writer->context, writer->allows_loss ? IRK_WARNING : IRK_ERROR, place,
               "%s%.*s%sformat %u %s%s", place.op_name.size ? "'" : "", IRK_SPELL(place.op_name),
               place.op_name.size ? "' op: " : "", writer->format, cause,
               writer->allows_loss ? "; dropped" : "; --allow-lossy drops that");
    if (!writer->allows_loss) {
        writer->status = IRK_UNSUPPORTED;
    }
}

/* Counts from 1. `row` is NULL for the properties of an op that is not registered. */
static uint32_t encode_blob(irk_writer *writer, const irk_op_definition *row, const irk_node *properties) {
    irk_buffer blob = {.context = writer->context};
    writer->codec.out = &blob;
    if (row) {
        irk_properties_encode(&writer->codec, row, properties);
    } else {
        irk_entry_write(&writer->codec, properties->id);
    }
    writer->codec.out = NULL;
    uint32_t number = irk_number_blob(writer, irk_buffer_string(&blob));
    irk_buffer_free(&blob);
    return number + 1;
}

static bool is_default(irk_module *module, irk_attribute value, irk_attribute fallback) {
    if (!value.id || fallback.id) {
        return !value.id || irk_attribute_equal(module, value, fallback);
    }
    return irk_attribute_kind(module, value) == IRK_ATTRIBUTE_INTEGER &&
           !irk_attribute_integer(module, value);
}

/* A reader takes a native property in the dictionary for a discardable attribute, so it has no place there.
 */
static irk_attribute merge_by_name(irk_writer *writer, irk_op op, irk_written_labels *labels) {
    irk_module *module = writer->module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_node *defaults = irk_resolve(module, irk_properties_defaults(module, kind));
    irk_attribute merged = irk_attributes_merge(module, kind, irk_op_attributes_of(op));
    for (uint32_t i = 0; i < kind->definition->slot_count; i++) {
        const irk_slot *slot = &kind->definition->slots[i];
        if (irk_slot_is_native(slot) && irk_op_slot(op, i).id) {
            merged = irk_dictionary_set(module, merged, slot->name, (irk_attribute){0});
            if (!is_default(module, irk_op_slot(op, i), irk_node_attribute(defaults, i))) {
                labels->loss = "has no place for its native properties";
            }
        }
    }
    return merged;
}

static void number_opaque_blob(irk_writer *writer, irk_op op, irk_written_labels *labels) {
    if (!writer->keeps_tables) {
        writer->opaque_dialect = irk_op_kind_of(op)->dialect;
    } else if (writer->format != writer->module->format) {
        labels->loss =
            "lays out properties in another way, and irkit has no definition to read this op's with";
    } else {
        labels->blob = irk_number_blob(writer, writer->module->file.blobs.items[labels->properties - 1]) + 1;
    }
}

/* A tool that registers the op would take the blob of an unregistered one for its own layout, and misread it.
 * So only a blob that came as one is written as one. Returns false if the properties cannot go into the
 * dictionary. */
static bool join_by_name(irk_writer *writer, irk_op op, irk_attribute *dictionary) {
    irk_string shared_name;
    irk_op_attributes joined = irk_op_joined_attributes(op, &shared_name);
    if (shared_name.data) {
        writer->status =
            irk_op_error(op, IRK_UNSUPPORTED,
                         "has '%.*s' both among its properties and among its attributes, and without its "
                         "definition irkit must write them as one dictionary; load that with --dialect",
                         IRK_SPELL(shared_name));
    }
    *dictionary = joined.discardable;
    return !joined.properties;
}

/* Returns the dictionary to write. */
static irk_attribute number_properties(irk_writer *writer, irk_op op, irk_written_labels *labels) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_node *properties = irk_op_properties(op);
    bool has_blobs = writer->format >= IRK_FORMAT_PROPERTIES;
    irk_attribute joined = {0};
    if (!kind->definition && !irk_properties_are_blob(labels->properties) &&
        join_by_name(writer, op, &joined)) {
        return joined;
    }
    if (irk_op_has_opaque_properties(op)) {
        number_opaque_blob(writer, op, labels);
    } else if (!properties->id) {
        return labels->attributes;
    } else if (!kind->definition && !has_blobs) {
        labels->loss = "has no place for the properties of an unregistered op";
    } else if (!kind->definition || (has_blobs && !kind->has_no_blob && !kind->definition->writes_names &&
                                     irk_properties_fit_blob(writer->module, kind->definition, properties))) {
        labels->blob = encode_blob(writer, kind->definition, properties);
    } else {
        return merge_by_name(writer, op, labels);
    }
    return labels->attributes;
}

static irk_written_labels find_or_number(irk_writer *writer, irk_op op, irk_written_labels labels) {
    uint64_t key = irk_hash_mix(irk_pair(labels.properties, labels.attributes.id), labels.kind) >> 1U;
    uint32_t position = (uint32_t)irk_map_get(&writer->label_positions, key);
    const irk_written_labels *known = position ? &writer->labels.items[position - 1] : NULL;
    if (known && known->kind == labels.kind && known->properties == labels.properties &&
        known->attributes.id == labels.attributes.id) {
        return *known;
    }
    irk_attribute dictionary = number_properties(writer, op, &labels);
    labels.dictionary = dictionary.id ? irk_number_entry(writer, dictionary.id) + 1 : 0;
    if (irk_vector_push(writer->context, &writer->labels, labels)) {
        irk_map_set(writer->context, &writer->label_positions, key, writer->labels.count);
    }
    return labels;
}

irk_written_labels irk_number_labels(irk_writer *writer, irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    irk_written_labels labels = {
        .kind = row->kind, .properties = row->properties, .attributes = row->attributes};
    if (!row->properties || (writer->reuses_blobs && irk_properties_are_blob(row->properties))) {
        labels.dictionary = row->attributes.id ? irk_number_entry(writer, row->attributes.id) + 1 : 0;
        labels.blob = row->properties;
        return labels;
    }
    labels = find_or_number(writer, op, labels);
    if (labels.loss) {
        irk_writer_report_loss(writer, irk_place_of_op(op), labels.loss);
    }
    return labels;
}
