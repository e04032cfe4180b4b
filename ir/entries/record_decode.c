/* Reads a dialect's binary attributes and types by the encodings in their definitions. */
#include "ir/entries/codec.h"
#include "ir/entries/parameters.h"

typedef struct {
    irk_entry_reader *reader;
    const irk_entry_definition *definition;
    const irk_entry_encoding *encoding;
    irk_entry values[IRK_MAX_PARAMETERS];
    irk_entry zero; /* Most numbers of a record are. */
} record_reader;

static int64_t read_bits(record_reader *record) {
    irk_entry_reader *reader = record->reader;
    if (!irk_entry_is_ready(reader)) {
        return 0;
    }
    irk_type type = {record->values[record->encoding->fields[0].parameter]};
    uint32_t width = irk_type_width(reader->module, irk_builtin_equivalent(reader->module, type));
    if (!width || width > 64) {
        return irk_entry_refuse(reader, "a number has a type that is not one of numbers of up to 64 bits");
    }
    uint32_t count = reader->numbers.count;
    irk_entry_read_bits(reader, width);
    return reader->numbers.count > count ? irk_vector_pop(&reader->numbers) : 0;
}

static int64_t read_number(record_reader *record, irk_wire wire) {
    irk_cursor *cursor = &record->reader->cursor;
    switch (wire) {
    case IRK_WIRE_SIGNED:
        return irk_read_signed(cursor);
    case IRK_WIRE_BYTE:
        return irk_read_byte(cursor) != 0;
    case IRK_WIRE_BITS:
        return read_bits(record);
    default:
        return (int64_t)irk_read_varint(cursor);
    }
}

/* A reader that waits will run again, so it makes no nodes. */
static irk_entry number_value(record_reader *record, int64_t number) {
    if (record->reader->is_waiting || (!number && record->zero)) {
        return record->zero;
    }
    irk_entry value = irk_number_value(record->reader->module, number);
    record->zero = number ? record->zero : value;
    return value;
}

static irk_entry read_value(record_reader *record, irk_wire wire) {
    irk_entry_reader *reader = record->reader;
    irk_module *module = reader->module;
    bool is_there = false;
    switch (wire) {
    case IRK_WIRE_STRING:
        return irk_string_attribute(module, irk_entry_read_string(reader)).id;
    case IRK_WIRE_BLOB:
        return irk_blob_value(module, irk_read_blob(&reader->cursor));
    case IRK_WIRE_ATTRIBUTE:
        return irk_entry_read_attribute(reader);
    case IRK_WIRE_OPTIONAL_ATTRIBUTE:
        return irk_entry_read_optional_attribute(reader);
    case IRK_WIRE_TYPE:
        return irk_entry_read_type(reader);
    case IRK_WIRE_FLAGGED: {
        uint64_t number = irk_read_flagged(&reader->cursor, &is_there);
        return is_there ? number_value(record, (int64_t)number) : 0;
    }
    default:
        return number_value(record, read_number(record, wire));
    }
}

static irk_entry read_list(record_reader *record, const irk_parameter *parameter, irk_wire wire) {
    irk_entry_reader *reader = record->reader;
    uint64_t count =
        irk_read_count(&reader->cursor, "elements") * (parameter->flags & IRK_PARAMETER_PAIRS ? 2ULL : 1ULL);
    reader->children.count = reader->numbers.count = 0;
    for (uint64_t i = 0; i < count && irk_cursor_ok(&reader->cursor); i++) {
        if (irk_parameter_is_number(parameter)) {
            irk_entry_add_number(reader, read_number(record, wire));
        } else {
            irk_entry_add_child(reader, read_value(record, wire));
        }
    }
    return count ? irk_entry_finish(reader, (irk_entry_kind)IRK_LIST, IRK_LITERAL("")) : 0;
}

static void read_field(record_reader *record, const irk_wire_field *field) {
    const irk_parameter *parameter = &record->definition->parameters[field->parameter];
    if (!field->is_guarded || read_number(record, field->guard)) {
        record->values[field->parameter] = parameter->flags & IRK_PARAMETER_LIST
                                               ? read_list(record, parameter, field->wire)
                                               : read_value(record, field->wire);
    }
}

/* Steps over a field without looking at what it refers to. */
static void skip_field(irk_cursor *cursor, const irk_parameter *parameter, const irk_wire_field *field) {
    if (field->is_guarded &&
        !(field->guard == IRK_WIRE_BYTE ? irk_read_byte(cursor) : irk_read_varint(cursor))) {
        return;
    }
    uint64_t count = parameter->flags & IRK_PARAMETER_LIST ? irk_read_count(cursor, "elements") : 1;
    for (count *= parameter->flags & IRK_PARAMETER_PAIRS ? 2 : 1; count && irk_cursor_ok(cursor); count--) {
        if (field->wire == IRK_WIRE_BYTE) {
            irk_read_byte(cursor);
        } else if (field->wire == IRK_WIRE_BLOB) {
            irk_read_blob(cursor);
        } else {
            irk_read_varint(cursor);
        }
    }
}

static bool spans_entry(irk_cursor cursor, const irk_entry_definition *definition,
                        const irk_entry_encoding *encoding) {
    irk_read_error error = {0};
    cursor.error = &error;
    for (uint32_t i = 0; i < encoding->field_count; i++) {
        skip_field(&cursor, &definition->parameters[encoding->fields[i].parameter], &encoding->fields[i]);
    }
    return irk_cursor_ok(&cursor) && !irk_cursor_left(&cursor);
}

/* Releases may give one code different fields. If the producer leaves several open, the entry's length must
 * tell which it has; NULL if it does not. */
static const irk_entry_encoding *choose_encoding(irk_entry_reader *reader,
                                                 const irk_entry_definition *definition, uint64_t code) {
    irk_file *file = &reader->module->file;
    const irk_entry_encoding *chosen = NULL;
    for (uint32_t i = 0; i < definition->encoding_count; i++) {
        const irk_entry_encoding *encoding = &definition->encodings[i];
        if (encoding->code == code && !irk_encoding_has_rival(definition, encoding)) {
            return encoding;
        }
        if (encoding->code == code && (encoding->releases & file->provenance.candidates) &&
            (file->provenance.exact || spans_entry(reader->cursor, definition, encoding))) {
            if (chosen) {
                return NULL;
            }
            chosen = encoding;
        }
    }
    atomic_fetch_or(&file->encodings_seen, chosen ? chosen->releases : 0);
    return chosen;
}

irk_entry irk_record_decode(irk_entry_reader *reader, irk_string dialect, bool is_type) {
    irk_context *context = reader->module->context;
    irk_cursor *cursor = &reader->cursor;
    irk_cursor start = *cursor;
    uint64_t code = irk_read_varint(cursor);
    record_reader record = {.reader = reader,
                            .definition = context->upper->definition_coded(context, dialect, is_type, code)};
    record.encoding = record.definition ? choose_encoding(reader, record.definition, code) : NULL;
    for (uint32_t i = 0; record.encoding && i < record.encoding->field_count; i++) {
        read_field(&record, &record.encoding->fields[i]);
    }
    /* From a producer of no known release, what does not fit the encoding may be another version of it. */
    bool may_differ =
        (!irk_cursor_ok(cursor) || irk_cursor_left(cursor)) && !reader->module->file.provenance.exact;
    if ((!record.encoding || may_differ) && cursor->error->status != IRK_NO_MEMORY) {
        *cursor = start;
        cursor->error->status = IRK_OK;
        return 0;
    }
    irk_entry entry =
        irk_entry_is_ready(reader) ? irk_entry_build(reader->module, record.definition, record.values) : 0;
    const char *fault = irk_entry_fault(reader->module, entry);
    return fault ? irk_entry_refuse(reader, fault) : entry;
}
