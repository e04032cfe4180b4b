#include "ir/entries/codec.h"

enum {
    DEEPEST_NESTING = 8,
};

static inline irk_entry require(irk_entry_reader *reader, irk_entry_table table, uint32_t index) {
    if (!irk_cursor_ok(&reader->cursor)) {
        return 0;
    }
    const irk_file *file = &reader->module->file;
    irk_entry entry = irk_entry_in(table, index);
    irk_entry node =
        atomic_load_explicit(&file->decoded[irk_file_entry_row(file, entry)], memory_order_acquire);
    if (!node && reader->depth < DEEPEST_NESTING) {
        node = irk_decode_entry(reader->module, entry, reader->depth + 1);
        if (!node) {
            irk_entry_refuse(reader, "a part of an attribute or type is malformed");
        }
    } else if (!node) {
        reader->is_waiting = true;
        if (!irk_vector_push(reader->module->context, &reader->pending, entry)) {
            irk_cursor_out_of_memory(&reader->cursor);
        }
    }
    return node;
}

irk_entry irk_entry_read_attribute(irk_entry_reader *reader) {
    uint32_t count = reader->module->file.attribute_count;
    return require(reader, IRK_FILE_ATTRIBUTES, irk_read_index(&reader->cursor, count, "attribute"));
}

irk_entry irk_entry_read_optional_attribute(irk_entry_reader *reader) {
    size_t offset = reader->cursor.position;
    bool is_present = false;
    uint64_t index = irk_read_flagged(&reader->cursor, &is_present);
    if (!is_present) {
        return 0;
    }
    uint32_t count = reader->module->file.attribute_count;
    return require(reader, IRK_FILE_ATTRIBUTES,
                   irk_check_index(&reader->cursor, offset, index, count, "attribute"));
}

irk_entry irk_entry_read_type(irk_entry_reader *reader) {
    uint32_t count = reader->module->file.type_count;
    return require(reader, IRK_FILE_TYPES, irk_read_index(&reader->cursor, count, "type"));
}

irk_string irk_entry_read_string(irk_entry_reader *reader) {
    const irk_file *file = &reader->module->file;
    uint32_t index = irk_read_index(&reader->cursor, file->strings.count, "string");
    return irk_cursor_ok(&reader->cursor) ? file->strings.items[index] : IRK_LITERAL("");
}

void irk_entry_read_bits(irk_entry_reader *reader, uint32_t width) {
    uint32_t first = reader->numbers.count;
    uint32_t count = width > 64 ? irk_read_count(&reader->cursor, "words") : 1;
    for (uint32_t i = 0; i < count && irk_cursor_ok(&reader->cursor); i++) {
        uint64_t word =
            width > 8 ? (uint64_t)irk_read_signed(&reader->cursor) : irk_read_byte(&reader->cursor);
        uint64_t bits_left = width > 64 * (uint64_t)i ? width - 64 * (uint64_t)i : 0;
        irk_entry_add_number(reader, (int64_t)(bits_left < 64 ? word & ((1ULL << bits_left) - 1) : word));
    }
    while (reader->numbers.count > first + 1 && !*irk_vector_last(&reader->numbers)) {
        reader->numbers.count--;
    }
    if (reader->numbers.count == first) {
        irk_entry_add_number(reader, 0);
    }
}

void irk_entry_add_child(irk_entry_reader *reader, irk_entry child) {
    if (!irk_vector_push(reader->module->context, &reader->children, child)) {
        irk_cursor_out_of_memory(&reader->cursor);
    }
}

void irk_entry_add_number(irk_entry_reader *reader, int64_t number) {
    if (!irk_vector_push(reader->module->context, &reader->numbers, number)) {
        irk_cursor_out_of_memory(&reader->cursor);
    }
}

irk_entry irk_entry_refuse(irk_entry_reader *reader, const char *cause) {
    const irk_file *file = &reader->module->file;
    size_t offset = file->entries[irk_file_entry_row(file, reader->entry)].offset;
    irk_cursor_fail(&reader->cursor, IRK_MALFORMED, offset, "%s", cause);
    return 0;
}

irk_entry irk_entry_finish(irk_entry_reader *reader, irk_entry_kind kind, irk_string bytes) {
    if (!irk_entry_is_ready(reader)) {
        return 0;
    }
    irk_node key = {.kind = (uint8_t)kind,
                    .children = reader->children.items,
                    .child_count = reader->children.count,
                    .numbers = reader->numbers.items,
                    .number_count = reader->numbers.count,
                    .bytes = bytes};
    if (irk_node_is_opaque(&key) || kind == IRK_ATTRIBUTE_DISTINCT) {
        key.identity = reader->entry;
    }
    return irk_intern(reader->module, &key);
}

void irk_entry_write(irk_entry_writer *writer, irk_entry entry) {
    irk_write_varint(writer->out, writer->number_entry(writer, entry));
}

void irk_entry_write_optional(irk_entry_writer *writer, irk_entry entry) {
    if (entry) {
        irk_write_flagged(writer->out, writer->number_entry(writer, entry), true);
    } else {
        irk_buffer_append_byte(writer->out, irk_short_varint(0));
    }
}

void irk_entry_write_string(irk_entry_writer *writer, irk_string string) {
    irk_write_varint(writer->out, writer->number_string(writer, string));
}

void irk_entry_write_bits(irk_entry_writer *writer, uint32_t width, const int64_t *words,
                          uint32_t word_count) {
    if (width <= 8) {
        irk_buffer_append_byte(writer->out, (uint8_t)words[0]);
        return;
    }
    if (width > 64) {
        irk_write_varint(writer->out, word_count);
    }
    for (uint32_t i = 0; i < word_count; i++) {
        irk_write_signed(writer->out, words[i]);
    }
}
