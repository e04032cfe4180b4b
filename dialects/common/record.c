/* Reads and writes records by their schemas. */
#include "dialects/common/record.h"

static const irk_schema *schema_at(const irk_schemas *schemas, bool is_type, uint64_t code) {
    if (code >= (is_type ? schemas->type_count : schemas->attribute_count)) {
        return NULL;
    }
    const irk_schema *schema = &(is_type ? schemas->types : schemas->attributes)[code];
    return schema->mnemonic ? schema : NULL;
}

static bool is_own(const irk_field *field) {
    return field->encoding >= IRK_FIELD_OWN_STRING;
}

bool irk_record_open(irk_module *module, const irk_schemas *schemas, const irk_node *node,
                     irk_record_view *record) {
    if ((node->kind != IRK_ATTRIBUTE_RECORD && node->kind != IRK_TYPE_RECORD) ||
        !irk_string_is(irk_node_dialect(module, node), schemas->dialect)) {
        return false;
    }
    const irk_schema *schema = schema_at(schemas, irk_node_is_type(node), (uint64_t)node->numbers[0]);
    *record = (irk_record_view){.schemas = schemas, .schema = schema, .node = node};
    const int64_t *numbers = node->numbers + 1;
    const irk_entry *children = node->children;
    for (uint32_t i = 0; schema && i < schema->field_count; i++) {
        const irk_field *field = &schema->fields[i];
        uint32_t count = field->count == IRK_ONE ? 1 : (uint32_t)*numbers++;
        record->fields[i] = (irk_field_values){numbers, children, count};
        if (irk_field_holds_children(field)) {
            children += count;
        } else if (!is_own(field)) {
            numbers += count;
        }
    }
    return schema != NULL;
}

bool irk_field_is_blank(const irk_record_view *record, uint32_t position) {
    const irk_field *field = &record->schema->fields[position];
    irk_field_values values = record->fields[position];
    if (field->count != IRK_ONE) {
        return !values.count;
    }
    return irk_field_holds_children(field) ? !values.children[0] : !is_own(field) && !values.numbers[0];
}

irk_entry irk_record_intern(irk_module *module, const irk_schemas *schemas, bool is_type, uint32_t code,
                            const irk_field_values *fields) {
    irk_context *context = module->context;
    const irk_schema *schema = schema_at(schemas, is_type, code);
    irk_number_vector numbers = {0};
    irk_index_vector children = {0};
    bool is_whole = irk_vector_push(context, &numbers, code);
    for (uint32_t i = 0; i < schema->field_count && is_whole; i++) {
        const irk_field *field = &schema->fields[i];
        is_whole = field->count == IRK_ONE || irk_vector_push(context, &numbers, fields[i].count);
        for (uint32_t j = 0; j < (field->count == IRK_ONE ? 1 : fields[i].count) && is_whole; j++) {
            bool is_given = j < fields[i].count;
            is_whole = irk_field_holds_children(field)
                           ? irk_vector_push(context, &children, is_given ? fields[i].children[j] : 0)
                           : irk_vector_push(context, &numbers, is_given ? fields[i].numbers[j] : 0);
        }
    }
    irk_node key = {.kind = is_type ? IRK_TYPE_RECORD : IRK_ATTRIBUTE_RECORD,
                    .dialect = irk_string_attribute(module, irk_string_of(schemas->dialect)).id,
                    .numbers = numbers.items,
                    .number_count = numbers.count,
                    .children = children.items,
                    .child_count = children.count};
    irk_entry record = is_whole && key.dialect ? irk_intern(module, &key) : 0;
    irk_vector_free(context, &numbers);
    irk_vector_free(context, &children);
    return record;
}

static irk_entry read_child(irk_entry_reader *reader, irk_field_encoding encoding) {
    switch (encoding) {
    case IRK_FIELD_STRING:
        return irk_string_attribute(reader->module, irk_entry_read_string(reader)).id;
    case IRK_FIELD_OPTIONAL_ATTRIBUTE:
        return irk_entry_read_optional_attribute(reader);
    case IRK_FIELD_ANNOUNCED_ATTRIBUTE:
        return irk_read_varint(&reader->cursor) ? irk_entry_read_attribute(reader) : 0;
    case IRK_FIELD_TEXT_ONLY_ATTRIBUTE:
        return 0;
    case IRK_FIELD_TYPE:
        return irk_entry_read_type(reader);
    default:
        return irk_entry_read_attribute(reader);
    }
}

static void read_number(const irk_schemas *schemas, irk_entry_reader *reader, irk_field_encoding encoding) {
    irk_cursor *cursor = &reader->cursor;
    if (encoding == IRK_FIELD_BITS) {
        uint32_t width = irk_entry_is_ready(reader)
                             ? schemas->width_of(reader->module, (irk_type){reader->children.items[0]})
                             : 0;
        if (!width) {
            irk_entry_refuse(reader, "a number has a type that is not one of numbers");
        }
        irk_entry_read_bits(reader, width);
    } else if (encoding == IRK_FIELD_BYTE) {
        irk_entry_add_number(reader, irk_read_byte(cursor) != 0);
    } else {
        irk_entry_add_number(reader, encoding == IRK_FIELD_UNSIGNED ? (int64_t)irk_read_varint(cursor)
                                                                    : irk_read_signed(cursor));
    }
}

static void read_field(const irk_schemas *schemas, irk_entry_reader *reader, const irk_field *field) {
    irk_cursor *cursor = &reader->cursor;
    uint32_t count = 1;
    if (field->count == IRK_MAYBE) {
        bool is_there = false;
        uint64_t value = irk_read_flagged(cursor, &is_there);
        irk_entry_add_number(reader, is_there);
        if (is_there) {
            irk_entry_add_number(reader, (int64_t)value);
        }
        return;
    }
    if (field->count != IRK_ONE) {
        bool is_there = field->count != IRK_ANNOUNCED_LIST || irk_read_byte(cursor);
        count = is_there ? irk_read_count(cursor, "elements") * (field->count == IRK_PAIRS ? 2 : 1) : 0;
        irk_entry_add_number(reader, count);
    }
    for (uint32_t i = 0; i < count && irk_cursor_ok(cursor); i++) {
        if (irk_field_holds_children(field)) {
            irk_entry_add_child(reader, read_child(reader, field->encoding));
        } else {
            read_number(schemas, reader, field->encoding);
        }
    }
}

irk_entry irk_record_decode(const irk_schemas *schemas, irk_entry_reader *reader, bool is_type) {
    irk_cursor *cursor = &reader->cursor;
    irk_cursor start = *cursor;
    uint64_t code = irk_read_varint(cursor);
    const irk_schema *schema = schema_at(schemas, is_type, code);
    if (!schema) {
        return 0;
    }
    irk_entry_add_number(reader, (int64_t)code);
    irk_string bytes = IRK_LITERAL("");
    for (uint32_t i = 0; i < schema->field_count; i++) {
        if (is_own(&schema->fields[i])) {
            bytes = schema->fields[i].encoding == IRK_FIELD_OWN_BLOB ? irk_read_blob(cursor)
                                                                     : irk_entry_read_string(reader);
        } else {
            read_field(schemas, reader, &schema->fields[i]);
        }
    }
    /* From a producer of no known release, what does not fit the schema may be another version of it. */
    bool misfits = !irk_cursor_ok(cursor) || irk_cursor_left(cursor);
    if (misfits && !reader->module->file.provenance.exact && cursor->error->status != IRK_NO_MEMORY) {
        *cursor = start;
        cursor->error->status = IRK_OK;
        return 0;
    }
    return irk_entry_finish(reader, is_type ? IRK_TYPE_RECORD : IRK_ATTRIBUTE_RECORD, bytes);
}

static void write_child(irk_entry_writer *writer, irk_field_encoding encoding, irk_entry child) {
    if (encoding == IRK_FIELD_ANNOUNCED_ATTRIBUTE) {
        irk_write_varint(writer->out, child != 0);
    }
    if (encoding == IRK_FIELD_STRING) {
        irk_entry_write_string(writer, irk_resolve(writer->module, child)->bytes);
    } else if (encoding == IRK_FIELD_OPTIONAL_ATTRIBUTE) {
        irk_entry_write_optional(writer, child);
    } else if (child) {
        irk_entry_write(writer, child);
    }
}

static void write_value(irk_entry_writer *writer, const irk_record_view *record, uint32_t position,
                        uint32_t element) {
    irk_field_encoding encoding = record->schema->fields[position].encoding;
    irk_field_values values = record->fields[position];
    switch (encoding) {
    case IRK_FIELD_UNSIGNED:
        irk_write_varint(writer->out, (uint64_t)values.numbers[element]);
        break;
    case IRK_FIELD_SIGNED:
    case IRK_FIELD_DOUBLE:
        irk_write_signed(writer->out, values.numbers[element]);
        break;
    case IRK_FIELD_BYTE:
        irk_buffer_append_byte(writer->out, (uint8_t)values.numbers[element]);
        break;
    case IRK_FIELD_BITS:
        irk_entry_write_bits(writer,
                             record->schemas->width_of(writer->module, irk_node_type(record->node, 0)),
                             values.numbers, 1);
        break;
    case IRK_FIELD_OWN_STRING:
        irk_entry_write_string(writer, record->node->bytes);
        break;
    case IRK_FIELD_OWN_BLOB:
        irk_write_blob(writer->out, record->node->bytes);
        break;
    default:
        write_child(writer, encoding, values.children[element]);
        break;
    }
}

static void write_field(irk_entry_writer *writer, const irk_record_view *record, uint32_t position) {
    irk_field_count counted = record->schema->fields[position].count;
    irk_field_values values = record->fields[position];
    if (counted == IRK_MAYBE) {
        irk_write_flagged(writer->out, values.count ? (uint64_t)values.numbers[0] : 0, values.count != 0);
        return;
    }
    if (counted == IRK_ANNOUNCED_LIST) {
        irk_buffer_append_byte(writer->out, values.count != 0);
    }
    if (counted != IRK_ONE && (counted != IRK_ANNOUNCED_LIST || values.count)) {
        irk_write_varint(writer->out, counted == IRK_PAIRS ? values.count / 2 : values.count);
    }
    for (uint32_t i = 0; i < values.count; i++) {
        write_value(writer, record, position, i);
    }
}

irk_encoding irk_record_encode_as_text(irk_entry_writer *writer, const irk_node *node) {
    if (node->holds & IRK_HOLDS_OPAQUE) {
        return IRK_NOT_ENCODED;
    }
    irk_spell_entry(writer->module, node->id, writer->out);
    return IRK_ENCODED_TEXT;
}

irk_encoding irk_record_encode(const irk_schemas *schemas, irk_entry_writer *writer, const irk_node *node) {
    irk_record_view record;
    if (!irk_record_open(writer->module, schemas, node, &record)) {
        return IRK_NOT_ENCODED;
    }
    for (uint32_t i = 0; i < record.schema->field_count; i++) {
        if (record.schema->fields[i].encoding == IRK_FIELD_TEXT_ONLY_ATTRIBUTE &&
            !irk_field_is_blank(&record, i)) {
            return irk_record_encode_as_text(writer, node);
        }
    }
    irk_write_varint(writer->out, (uint64_t)node->numbers[0]);
    for (uint32_t i = 0; i < record.schema->field_count; i++) {
        write_field(writer, &record, i);
    }
    return IRK_ENCODED_BINARY;
}
