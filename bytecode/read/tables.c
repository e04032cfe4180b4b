/* Indexes the tables of a file. Their content stays where it is. */
#include "bytecode/read/reader.h"
#include "ir/support/compiler.h"

static bool read_strings(irk_module *module, irk_cursor *cursor) {
    irk_file *file = &module->file;
    if (!irk_vector_resize(module->context, &file->strings, irk_read_count(cursor, "strings"))) {
        return irk_cursor_out_of_memory(cursor);
    }
    for (uint32_t i = file->strings.count; i-- > 0;) {
        size_t offset = cursor->position;
        file->strings.items[i].size = irk_read_short_varint(cursor);
        if (!file->strings.items[i].size) {
            return irk_cursor_fail(cursor, IRK_MALFORMED, offset, "a string has no room for its closing NUL");
        }
    }
    for (uint32_t i = 0; i < file->strings.count && irk_cursor_ok(cursor); i++) {
        file->strings.items[i] = irk_read_bytes(cursor, file->strings.items[i].size);
        file->strings.items[i].size--;
    }
    return irk_cursor_finish(cursor, "the strings section");
}

/* Reads a string index that has a flag beside it from the format `flagged_from` on. */
static uint32_t read_name(irk_module *module, irk_cursor *cursor, uint32_t flagged_from, bool *flag) {
    size_t offset = cursor->position;
    uint64_t index =
        module->format >= flagged_from ? irk_read_flagged(cursor, flag) : irk_read_varint(cursor);
    return irk_check_index(cursor, offset, index, module->file.strings.count, "string");
}

static bool read_dialect(irk_module *module, irk_cursor *cursor, irk_file_dialect *dialect) {
    dialect->name_index = read_name(module, cursor, IRK_FORMAT_DIALECT_VERSIONS, &dialect->has_version);
    if (!irk_cursor_ok(cursor)) {
        return false;
    }
    dialect->name = module->file.strings.items[dialect->name_index];
    if (dialect->has_version) {
        bool is_aligned = false;
        irk_cursor version = irk_read_inner_section(cursor, IRK_SECTION_DIALECT_VERSION, &is_aligned);
        dialect->version = irk_read_bytes(&version, irk_cursor_left(&version));
    }
    return irk_cursor_ok(cursor);
}

static bool read_op_name(irk_module *module, irk_cursor *cursor, uint32_t dialect, irk_buffer *full_name) {
    irk_file *file = &module->file;
    bool was_registered = false;
    uint32_t name_index = read_name(module, cursor, IRK_FORMAT_PROPERTIES, &was_registered);
    if (!irk_cursor_ok(cursor)) {
        return false;
    }
    full_name->size = 0;
    irk_buffer_append_string(full_name, file->dialects.items[dialect].name);
    if (file->strings.items[name_index].size) {
        irk_buffer_append_byte(full_name, '.');
        irk_buffer_append_string(full_name, file->strings.items[name_index]);
    }
    irk_file_op_name name = {dialect, name_index,
                             irk_op_kind_in_file(module, irk_buffer_string(full_name), was_registered)};
    return (name.kind && !full_name->failed && irk_vector_push(module->context, &file->op_names, name)) ||
           irk_cursor_out_of_memory(cursor);
}

static bool read_op_names(irk_module *module, irk_cursor *cursor) {
    if (module->format >= IRK_FORMAT_ELIDED_LOCATIONS) {
        irk_read_count(cursor, "op names"); /* Only a hint for allocation. */
    }
    irk_buffer full_name = {.context = module->context};
    while (irk_cursor_continues(cursor)) {
        uint32_t dialect = irk_read_index(cursor, module->file.dialects.count, "dialect");
        uint32_t count = irk_read_count(cursor, "op names");
        while (count > 0 && read_op_name(module, cursor, dialect, &full_name)) {
            count--;
        }
    }
    irk_buffer_free(&full_name);
    return irk_cursor_ok(cursor);
}

static bool read_dialects(irk_module *module, irk_cursor *cursor) {
    size_t offset = cursor->position;
    uint32_t count = irk_read_count(cursor, "dialects");
    if (count > IRK_MAX_DIALECTS) {
        return irk_cursor_fail(cursor, IRK_LIMIT, offset, "%u dialects are more than the limit of %d", count,
                               IRK_MAX_DIALECTS);
    }
    if (!irk_vector_resize(module->context, &module->file.dialects, count)) {
        return irk_cursor_out_of_memory(cursor);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!read_dialect(module, cursor, &module->file.dialects.items[i])) {
            return false;
        }
    }
    return read_op_names(module, cursor);
}

/* Reads the groups that hold the rows from `row` up to `end`, and steps `data` over those entries. */
static void read_entry_groups(irk_file *file, irk_cursor *offsets, irk_cursor *data, uint32_t row,
                              uint32_t end) {
    while (row < end && irk_cursor_ok(offsets)) {
        uint32_t dialect = irk_read_index(offsets, file->dialects.count, "dialect");
        size_t offset = offsets->position;
        uint32_t count = irk_read_count(offsets, "entries");
        if (count > end - row) {
            irk_cursor_fail(offsets, IRK_MALFORMED, offset, "a group has more entries than its table");
            return;
        }
        size_t position = data->position;
        for (; count > 0; count--) {
            uint64_t stored = irk_read_short_varint(offsets);
            uint64_t size = stored >> 1U;
            if (IRK_UNLIKELY(size > data->end - position)) {
                irk_cursor_fail(offsets, IRK_TRUNCATED, position,
                                "an attribute or type ends past its section");
                return;
            }
            file->entries[row++] = (irk_file_entry){position, dialect, stored & 1U};
            position += size;
        }
        data->position = position;
    }
}

static bool read_entries(irk_module *module, irk_cursor *offsets, irk_cursor *data) {
    irk_file *file = &module->file;
    uint32_t attribute_count = irk_read_count(offsets, "attributes");
    uint32_t total = attribute_count + irk_read_count(offsets, "types");
    file->entries = irk_reallocate(module->context, NULL, (size_t)total + 1, sizeof *file->entries);
    file->decoded = irk_allocate(module->context, total, sizeof *file->decoded);
    if (!file->entries || !file->decoded) {
        return irk_cursor_out_of_memory(offsets);
    }
    size_t start = offsets->position;
    read_entry_groups(file, offsets, data, 0, attribute_count);
    file->attribute_groups_size = offsets->position - start;
    read_entry_groups(file, offsets, data, attribute_count, total);
    file->entry_groups = (irk_string){(const char *)file->data + start, offsets->position - start};
    file->entries[total] = (irk_file_entry){.offset = data->position};
    file->attribute_count = attribute_count;
    file->type_count = total - attribute_count;
    return irk_cursor_finish(offsets, "the attribute and type offsets") &&
           irk_cursor_finish(data, "the attributes and types");
}

static bool read_blobs(irk_module *module, irk_cursor *cursor) {
    irk_file *file = &module->file;
    if (!cursor->file || !irk_cursor_left(cursor)) {
        return true;
    }
    uint32_t count = irk_read_count(cursor, "properties");
    file->decoded_blobs = irk_allocate(module->context, count, sizeof *file->decoded_blobs);
    if (!file->decoded_blobs || !irk_vector_resize(module->context, &file->blobs, count)) {
        return irk_cursor_out_of_memory(cursor);
    }
    for (uint32_t i = 0; i < count; i++) {
        file->blobs.items[i] = irk_read_blob(cursor);
    }
    return irk_cursor_finish(cursor, "the properties section");
}

bool irk_read_tables(irk_module *module, irk_sections *sections) {
    return read_strings(module, &sections->of[IRK_SECTION_STRINGS]) &&
           read_dialects(module, &sections->of[IRK_SECTION_DIALECTS]) &&
           read_entries(module, &sections->of[IRK_SECTION_ENTRY_OFFSETS],
                        &sections->of[IRK_SECTION_ENTRIES]) &&
           read_blobs(module, &sections->of[IRK_SECTION_PROPERTIES]);
}
