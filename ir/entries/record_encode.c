/* Writes a dialect's attributes and types by the encodings in their definitions, or as text. */
#include "ir/entries/codec.h"
#include "ir/entries/parameters.h"

typedef struct {
    irk_entry_writer *writer;
    const irk_node *node;
    const irk_entry_encoding *encoding;
} record_writer;

static void write_number(const record_writer *record, irk_wire wire, int64_t number) {
    irk_entry_writer *writer = record->writer;
    if (wire == IRK_WIRE_BITS) {
        irk_type type = irk_node_type(record->node, record->encoding->fields[0].parameter);
        irk_entry_write_bits(
            writer, irk_type_width(writer->module, irk_builtin_equivalent(writer->module, type)), &number, 1);
    } else if (wire == IRK_WIRE_SIGNED) {
        irk_write_signed(writer->out, number);
    } else if (wire == IRK_WIRE_BYTE) {
        irk_buffer_append_byte(writer->out, (uint8_t)number);
    } else {
        irk_write_varint(writer->out, (uint64_t)number);
    }
}

/* `bytes` are the value's, or those of the default that stands for it. */
static void write_value(irk_entry_writer *writer, irk_wire wire, irk_entry value, irk_string bytes) {
    if (wire == IRK_WIRE_STRING) {
        irk_entry_write_string(writer, bytes);
    } else if (wire == IRK_WIRE_BLOB) {
        irk_write_blob(writer->out, bytes);
    } else if (wire == IRK_WIRE_OPTIONAL_ATTRIBUTE) {
        irk_entry_write_optional(writer, value);
    } else {
        irk_entry_write(writer, value);
    }
}

static void write_list(const record_writer *record, const irk_parameter *parameter, irk_wire wire,
                       const irk_node *list) {
    irk_entry_writer *writer = record->writer;
    irk_write_varint(writer->out, (list->child_count + list->number_count) /
                                      (parameter->flags & IRK_PARAMETER_PAIRS ? 2 : 1));
    for (uint32_t i = 0; i < list->number_count; i++) {
        write_number(record, wire, list->numbers[i]);
    }
    for (uint32_t i = 0; i < list->child_count; i++) {
        write_value(writer, wire, list->children[i], irk_node_child(writer->module, list, i)->bytes);
    }
}

static void write_field(const record_writer *record, const irk_wire_field *field) {
    irk_module *module = record->writer->module;
    const irk_parameter *parameter = &record->node->definition->parameters[field->parameter];
    irk_entry value = record->node->children[field->parameter];
    if (field->is_guarded) {
        write_number(record, field->guard, value != 0);
    }
    if (field->is_guarded && !value) {
        return;
    }
    if (parameter->flags & IRK_PARAMETER_LIST) {
        write_list(record, parameter, field->wire, irk_resolve(module, value));
    } else if (field->wire == IRK_WIRE_FLAGGED) {
        irk_write_flagged(record->writer->out,
                          value ? (uint64_t)irk_number_at(module, record->node, field->parameter) : 0,
                          value != 0);
    } else if (irk_parameter_is_number(parameter)) {
        write_number(record, field->wire, irk_number_at(module, record->node, field->parameter));
    } else {
        write_value(record->writer, field->wire, value,
                    irk_string_at(module, record->node, field->parameter));
    }
}

static bool can_be_absent(const irk_parameter *parameter, const irk_wire_field *field) {
    return parameter->has_default || (parameter->flags & IRK_PARAMETER_LIST) || field->is_guarded ||
           field->wire == IRK_WIRE_FLAGGED || field->wire == IRK_WIRE_OPTIONAL_ATTRIBUTE;
}

static bool can_store(irk_module *module, const irk_node *node, const irk_wire_field *field) {
    const irk_parameter *parameter = &node->definition->parameters[field->parameter];
    const irk_node *value = irk_node_child(module, node, field->parameter);
    if (!value->id) {
        return can_be_absent(parameter, field);
    }
    /* The table of strings has no place for a type, nor for any other attribute. */
    return field->wire != IRK_WIRE_STRING || value->kind == IRK_LIST ||
           (value->kind == IRK_ATTRIBUTE_STRING && !value->child_count);
}

/* Whether the encoding has a field for each value of the node, and the node a value for each field. */
static bool fits(irk_module *module, const irk_node *node, const irk_entry_encoding *encoding) {
    uint32_t unstored_count = 0;
    for (uint32_t i = 0; i < node->child_count; i++) {
        unstored_count += node->children[i] != 0;
    }
    for (uint32_t i = 0; i < encoding->field_count; i++) {
        if (!can_store(module, node, &encoding->fields[i])) {
            return false;
        }
        unstored_count -= node->children[encoding->fields[i].parameter] != 0;
    }
    return !unstored_count;
}

/* Text is what every reader takes, so binary needs a reason. */
static bool is_readable(const irk_module *module, const irk_entry_definition *definition,
                        const irk_entry_encoding *encoding, bool is_binary_known) {
    if (is_binary_known && !module->provenance.exact) {
        irk_releases seen = atomic_load(&module->file.encodings_seen);
        return !irk_encoding_has_rival(definition, encoding) || seen == encoding->releases;
    }
    return !(module->provenance.candidates & ~encoding->releases) &&
           (is_binary_known || !(definition->traits & IRK_ENTRY_PREFERS_TEXT));
}

const irk_entry_encoding *irk_record_encoding(irk_module *module, const irk_node *node,
                                              bool is_binary_known) {
    const irk_entry_definition *definition = node->definition;
    for (uint32_t i = 0; i < definition->encoding_count; i++) {
        const irk_entry_encoding *encoding = &definition->encodings[i];
        if (is_readable(module, definition, encoding, is_binary_known) && fits(module, node, encoding)) {
            return encoding;
        }
    }
    return NULL;
}

irk_encoding irk_record_encode(irk_entry_writer *writer, const irk_node *node, bool is_binary_known) {
    record_writer record = {writer, node, irk_record_encoding(writer->module, node, is_binary_known)};
    if (!record.encoding) {
        return irk_spell_entry(writer->module, node->id, writer->out) ? IRK_ENCODED_TEXT : IRK_NOT_ENCODED;
    }
    irk_write_varint(writer->out, record.encoding->code);
    for (uint32_t i = 0; i < record.encoding->field_count; i++) {
        write_field(&record, &record.encoding->fields[i]);
    }
    return IRK_ENCODED_BINARY;
}
