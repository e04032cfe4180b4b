/* Decodes the file's entries on first use. Two threads may decode one entry at once: interning gives both the
 * same node. */
#include "ir/entries/builtin_codec.h"
#include "ir/entries/spelling.h"
#include "ir/support/local_room.h"

enum {
    USUAL_PART_COUNT = 64,
};

static const irk_entry no_children[4];
static const int64_t no_numbers[4];
const irk_node irk_absent_node = {.children = no_children, .numbers = no_numbers, .bytes = {"", 0}};

static irk_entry decode_text(irk_entry_reader *reader, bool is_type) {
    irk_string text = irk_read_bytes(&reader->cursor, irk_cursor_left(&reader->cursor));
    if (text.size < 2 || memchr(text.data, '\0', text.size) != text.data + text.size - 1) {
        return irk_entry_refuse(reader, "an entry stored as text is empty or does not end at its NUL");
    }
    text.size--;
    return irk_text_entry(reader->module, text, is_type, reader->entry);
}

static irk_entry decode_binary(irk_entry_reader *reader, irk_string dialect_name, bool is_type) {
    irk_cursor whole = reader->cursor;
    irk_entry node = 0;
    if (irk_string_is(dialect_name, "builtin")) {
        node = is_type ? irk_builtin_decode_type(reader) : irk_builtin_decode_attribute(reader);
    } else {
        node = irk_record_decode(reader, dialect_name, is_type);
    }
    if (!irk_entry_is_ready(reader) || irk_module_status(reader->module) == IRK_NO_MEMORY) {
        return 0;
    }
    if (node) {
        return irk_cursor_finish(&reader->cursor, "an attribute or type") ? node : 0;
    }
    reader->children.count = 0;
    reader->numbers.count = 0;
    irk_string bytes = irk_read_bytes(&whole, irk_cursor_left(&whole));
    return irk_entry_finish(reader, is_type ? IRK_TYPE_OPAQUE : IRK_ATTRIBUTE_OPAQUE, bytes);
}

static irk_entry try_to_decode(irk_entry_reader *reader, irk_entry entry, irk_read_error *error) {
    const irk_file *file = &reader->module->file;
    uint32_t row = irk_file_entry_row(file, entry);
    bool is_type = irk_entry_table_of(entry) == IRK_FILE_TYPES;
    reader->cursor = irk_file_cursor(file, irk_file_entry_bytes(file, row), error);
    reader->entry = entry;
    reader->is_waiting = false;
    reader->children.count = 0;
    reader->numbers.count = 0;
    if (!file->entries[row].is_binary) {
        return decode_text(reader, is_type);
    }
    return decode_binary(reader, file->dialects.items[file->entries[row].dialect].name, is_type);
}

/* Keeps the lowest entry, so that the origin does not depend on the order of decoding. */
static void note_origin(irk_module *module, irk_entry node_id, irk_entry entry) {
    irk_node *node = irk_registry_get(&module->nodes, irk_entry_row(node_id));
    irk_entry known = atomic_load(&node->origin);
    while ((!known || entry < known) && !atomic_compare_exchange_weak(&node->origin, &known, entry)) {
    }
}

/* Each pending entry was named by at least a byte of an entry on the path to it. Unless the path repeats an
 * entry, they cannot outnumber the bytes of all entries. */
static bool is_circular(const irk_entry_reader *reader) {
    const irk_file *file = &reader->module->file;
    size_t end = file->entries[file->attribute_count + file->type_count].offset;
    return reader->pending.count > end - file->entries[0].offset + 1;
}

/* Decodes the last pending entry, or puts what it waits for behind it. */
static bool decode_next(irk_entry_reader *reader) {
    irk_module *module = reader->module;
    irk_entry entry = *irk_vector_last(&reader->pending);
    _Atomic(uint32_t) *decoded = &module->file.decoded[irk_file_entry_row(&module->file, entry)];
    if (atomic_load_explicit(decoded, memory_order_acquire)) {
        reader->pending.count--;
        return true;
    }
    irk_read_error error;
    irk_entry node = try_to_decode(reader, entry, &error);
    if (reader->is_waiting && error.status != IRK_NO_MEMORY) {
        if (!is_circular(reader)) {
            return true;
        }
        error.status = IRK_OK;
        node = irk_entry_refuse(reader, "an attribute or type contains itself");
    }
    if (!node) {
        irk_entry_refuse(reader, "an attribute or type is malformed");
        irk_module_fail_reading(module, &error);
        return false;
    }
    note_origin(module, node, entry);
    atomic_store_explicit(decoded, node, memory_order_release);
    reader->pending.count--;
    return true;
}

irk_entry irk_decode_entry(irk_module *module, irk_entry entry, uint32_t depth) {
    if (irk_module_status(module) != IRK_OK) {
        return 0; /* Damage is not looked at twice. */
    }
    IRK_LOCAL_ROOM(uint32_t, USUAL_PART_COUNT) pending;
    IRK_LOCAL_ROOM(uint32_t, USUAL_PART_COUNT) children;
    IRK_LOCAL_ROOM(int64_t, USUAL_PART_COUNT) numbers;
    irk_entry_reader reader = {.module = module,
                               .depth = depth,
                               .pending = IRK_VECTOR_IN(pending),
                               .children = IRK_VECTOR_IN(children),
                               .numbers = IRK_VECTOR_IN(numbers)};
    bool is_sound = irk_vector_push(module->context, &reader.pending, entry);
    while (is_sound && reader.pending.count) {
        is_sound = decode_next(&reader);
    }
    irk_vector_free(module->context, &reader.pending);
    irk_vector_free(module->context, &reader.children);
    irk_vector_free(module->context, &reader.numbers);
    return atomic_load(&module->file.decoded[irk_file_entry_row(&module->file, entry)]);
}

static irk_entry intern_source_location(irk_module *module, irk_entry entry) {
    irk_source_location location = module->source_locations.items[irk_entry_row(entry)];
    int64_t numbers[] = {location.line, location.column, location.line, location.column};
    return irk_intern(module, &(irk_node){.kind = IRK_LOCATION_FILE,
                                          .children = &location.file.id,
                                          .child_count = 1,
                                          .numbers = numbers,
                                          .number_count = IRK_COUNT_OF(numbers)});
}

/* Whether the id names a row of one of the tables that are decoded on first use. */
static bool names_row(const irk_module *module, irk_entry entry) {
    const uint32_t counts[] = {[IRK_FILE_ATTRIBUTES] = module->file.attribute_count,
                               [IRK_FILE_TYPES] = module->file.type_count,
                               [IRK_SOURCE_LOCATIONS] = module->source_locations.count};
    return irk_entry_row(entry) < counts[irk_entry_table_of(entry)];
}

const irk_node *irk_resolve_slowly(irk_module *module, irk_entry entry) {
    if (!names_row(module, entry)) {
        return &irk_absent_node;
    }
    bool is_location = irk_entry_table_of(entry) == IRK_SOURCE_LOCATIONS;
    irk_entry node = is_location ? intern_source_location(module, entry) : irk_decode_entry(module, entry, 0);
    return node ? irk_registry_get(&module->nodes, irk_entry_row(node)) : &irk_absent_node;
}

bool irk_is_type(irk_module *module, irk_type type) {
    irk_entry_table table = irk_entry_table_of(type.id);
    return table == IRK_NODES ? irk_node_is_type(irk_type_node(module, type))
                              : table == IRK_FILE_TYPES && names_row(module, type.id);
}

bool irk_is_attribute(irk_module *module, irk_attribute attribute) {
    irk_entry_table table = irk_entry_table_of(attribute.id);
    return table == IRK_NODES ? irk_node_is_attribute(irk_attribute_node(module, attribute))
                              : table != IRK_FILE_TYPES && names_row(module, attribute.id);
}

/* Each op has a location of its own, and decoding that for every new op would cost more than the op. */
static bool starts_as_location(const irk_file *file, uint32_t row) {
    irk_string bytes = irk_file_entry_bytes(file, row);
    if (!file->entries[row].is_binary || !bytes.size || !(bytes.data[0] & 1) ||
        !irk_string_is(file->dialects.items[file->entries[row].dialect].name, "builtin")) {
        return false;
    }
    unsigned code = (uint8_t)bytes.data[0] >> 1U;
    return (code >= IRK_CODE_CALL_SITE_LOCATION && code <= IRK_CODE_UNKNOWN_LOCATION) ||
           code == IRK_CODE_RANGE_LOCATION;
}

bool irk_is_location(irk_module *module, irk_attribute location) {
    irk_entry_table table = irk_entry_table_of(location.id);
    if (names_row(module, location.id) &&
        (table == IRK_SOURCE_LOCATIONS ||
         (table == IRK_FILE_ATTRIBUTES && starts_as_location(&module->file, irk_entry_row(location.id))))) {
        return true;
    }
    const irk_node *node = irk_attribute_node(module, location);
    return irk_node_is_location(node) || (irk_node_is_foreign(node) && !irk_node_is_type(node));
}
