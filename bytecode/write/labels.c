/* Decides how an op's attributes and properties go into a format: in a blob, or by name in the dictionary. */
#include "bytecode/write/writer.h"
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
    writer->blob.size = 0;
    writer->codec.out = &writer->blob;
    if (row) {
        irk_properties_encode(&writer->codec, row, properties);
    } else {
        irk_entry_write(&writer->codec, properties->id);
    }
    return irk_number_blob(writer, irk_buffer_string(&writer->blob)) + 1;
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

static bool writes_slots_by_name(irk_writer *writer, irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (!kind->definition || writer->format < IRK_FORMAT_PROPERTIES) {
        return kind->definition != NULL;
    }
    const irk_node *slots = irk_op_properties(op);
    return slots->id && (kind->has_no_blob || kind->definition->writes_names ||
                         !irk_properties_fit_blob(writer->module, kind->definition, slots));
}

/* Returns the dictionary to write. */
static irk_attribute number_properties(irk_writer *writer, irk_op op, irk_written_labels *labels) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_node *properties = irk_op_properties(op);
    irk_attribute joined = {0};
    if (!kind->definition && !irk_properties_are_blob(labels->properties) &&
        join_by_name(writer, op, &joined)) {
        return joined;
    }
    if (irk_op_has_opaque_properties(op)) {
        number_opaque_blob(writer, op, labels);
    } else if (properties->id && writer->format < IRK_FORMAT_PROPERTIES) {
        labels->loss = "has no place for the properties of an unregistered op";
    } else if (properties->id) {
        labels->blob = encode_blob(writer, kind->definition, properties);
    }
    return labels->attributes;
}

/* Returns the position of the labels, counted from 1; 0 if memory ran out. */
static uint32_t add_labels(irk_writer *writer, irk_op op, irk_written_labels labels) {
    if (writes_slots_by_name(writer, op)) {
        labels.dictionary = irk_number_merged_dictionary(writer, op, &labels.loss);
    } else {
        irk_attribute dictionary = number_properties(writer, op, &labels);
        labels.dictionary = dictionary.id ? irk_number_entry(writer, dictionary.id) + 1 : 0;
    }
    return irk_vector_push(writer->context, &writer->labels, labels) ? writer->labels.count : 0;
}

static bool stand_at(const irk_writer *writer, uint32_t position, irk_written_labels labels) {
    const irk_written_labels *known = position ? &writer->labels.items[position - 1] : NULL;
    return known && known->kind == labels.kind && known->properties == labels.properties &&
           known->attributes.id == labels.attributes.id;
}

/* Most properties go with one kind and one dictionary, so the first such labels are found without hashing. */
static uint32_t find_or_add_labels(irk_writer *writer, irk_op op, irk_written_labels labels) {
    const irk_module *module = writer->module;
    bool is_blob = irk_properties_are_blob(labels.properties);
    irk_index_vector *firsts = &writer->first_labels[!is_blob];
    uint32_t row = irk_entry_row(labels.properties);
    if (row >= firsts->count &&
        !irk_vector_resize(writer->context, firsts,
                           is_blob ? module->file.blobs.count : irk_registry_count(&module->nodes))) {
        return 0;
    }
    if (!firsts->items[row]) {
        firsts->items[row] = add_labels(writer, op, labels);
    }
    if (stand_at(writer, firsts->items[row], labels)) {
        return firsts->items[row];
    }
    uint64_t key =
        irk_hash_mix(irk_hash_mix(0, irk_pair(labels.properties, labels.attributes.id)), labels.kind) >> 1U;
    uint32_t position = 0;
    while ((position = (uint32_t)irk_map_get(&writer->later_labels, key)) &&
           !stand_at(writer, position, labels)) {
        key++;
    }
    if (!position) {
        position = add_labels(writer, op, labels);
        irk_map_set(writer->context, &writer->later_labels, key, position);
    }
    return position;
}

static irk_written_labels labels_of(const irk_op_row *row) {
    return (irk_written_labels){
        .kind = row->kind, .properties = row->properties, .attributes = row->attributes};
}

static bool keeps_blob(const irk_writer *writer, const irk_op_row *row) {
    return !row->properties || (writer->reuses_blobs && irk_properties_are_blob(row->properties));
}

bool irk_has_numbered_labels(const irk_writer *writer, const irk_op_row *row) {
    if (!irk_known_number(&writer->kind_numbers, row->kind)) {
        return false;
    }
    if (keeps_blob(writer, row)) {
        return !row->attributes.id || irk_known_entry_number(writer, row->attributes.id);
    }
    uint32_t first = irk_known_number(&writer->first_labels[!irk_properties_are_blob(row->properties)],
                                      irk_entry_row(row->properties));
    return stand_at(writer, first, labels_of(row)) && !writer->labels.items[first - 1].loss;
}

irk_written_labels irk_number_labels(irk_writer *writer, irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    irk_written_labels labels = labels_of(row);
    if (keeps_blob(writer, row)) {
        labels.dictionary = row->attributes.id ? irk_number_entry(writer, row->attributes.id) + 1 : 0;
        labels.blob = row->properties;
        return labels;
    }
    uint32_t position = find_or_add_labels(writer, op, labels);
    return position ? writer->labels.items[position - 1] : labels;
}
