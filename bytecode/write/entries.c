/* Numbers and encodes attributes and types. */
#include "bytecode/write/writer.h"
#include "ir/entries/builtin_codec.h"

enum {
    LONGEST_RUN = 256,
};

static bool has_more(const irk_added_entries *added) {
    return added->encoded_count < added->entries.count;
}

static irk_entry next_entry(const irk_added_entries *added) {
    return added->entries.items[added->encoded_count];
}

static inline uint32_t add_entry(irk_writer *writer, irk_entry entry, bool is_type) {
    irk_added_entries *added = &writer->added[is_type];
    uint32_t number = added->first_number + added->entries.count;
    return irk_vector_push(writer->context, &added->entries, entry) ? number : 0;
}

uint32_t irk_number_encoded_attribute(irk_writer *writer, irk_string encoding) {
    irk_write_blob(&writer->ready_attributes, encoding);
    return add_entry(writer, 0, false);
}

static uint32_t first_number_of(irk_writer *writer, const irk_node *node) {
    bool is_opaque = irk_node_is_opaque(node);
    if (is_opaque && !writer->keeps_tables) {
        writer->opaque_dialect = irk_node_dialect(writer->module, node);
        return 0;
    }
    bool may_be_in_file = is_opaque || (writer->reuses_entries && writer->module->file.data);
    irk_entry origin = may_be_in_file ? irk_origin_of(writer->module, &writer->origins, node) : 0;
    return origin ? irk_entry_row(origin) : add_entry(writer, node->id, irk_node_is_type(node));
}

static uint32_t *number_slot(irk_writer *writer, irk_index_vector *numbers, uint32_t row,
                             uint32_t row_count) {
    return row < numbers->count || irk_vector_resize(writer->context, numbers, row_count)
               ? &numbers->items[row]
               : NULL;
}

static uint32_t number_node(irk_writer *writer, irk_entry entry) {
    irk_module *module = writer->module;
    const irk_node *node = irk_resolve(module, entry);
    uint32_t row = irk_entry_row(node->id);
    if (!node->id || !number_slot(writer, &writer->node_numbers, row, irk_registry_count(&module->nodes))) {
        return 0;
    }
    if (!writer->node_numbers.items[row]) {
        writer->node_numbers.items[row] = first_number_of(writer, node) + 1;
    }
    return writer->node_numbers.items[row] - 1;
}

static inline bool is_written_as_source_location(const irk_writer *writer, irk_entry entry) {
    return irk_entry_table_of(entry) == IRK_SOURCE_LOCATIONS && writer->keeps_tables;
}

/* Returns the number of the first. */
static inline uint32_t number_source_locations(irk_writer *writer, irk_entry first, uint32_t count) {
    irk_added_entries *added = &writer->added[0];
    uint32_t *slots = number_slot(writer, &writer->location_numbers, irk_entry_row(first + count - 1),
                                  writer->module->source_locations.count);
    if (!slots || !irk_vector_reserve(writer->context, &added->entries, count)) {
        return 0;
    }
    slots -= count - 1;
    uint32_t added_count = added->entries.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!slots[i]) {
            added->entries.items[added_count++] = first + i;
            slots[i] = added->first_number + added_count;
        }
    }
    added->entries.count = added_count;
    return slots[0] - 1;
}

uint32_t irk_number_entry_slowly(irk_writer *writer, irk_entry entry) {
    return is_written_as_source_location(writer, entry) ? number_source_locations(writer, entry, 1)
                                                        : number_node(writer, entry);
}

void irk_number_entries(irk_writer *writer, irk_entry first, uint32_t count) {
    if (is_written_as_source_location(writer, first)) {
        number_source_locations(writer, first, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_number_entry(writer, first + i);
    }
}

void irk_close_entry_group(irk_added_entries *added) {
    if (added->group_count) {
        irk_write_varint(&added->groups, added->group_dialect);
        irk_write_varint(&added->groups, added->group_count);
        irk_buffer_append_string(&added->groups, irk_buffer_string(&added->sizes));
        added->sizes.size = 0;
        added->group_count = 0;
    }
}

/* Whether the file has a binary entry of the dialect, which shows that its readers take those. */
static bool is_binary_known(irk_writer *writer, irk_string dialect) {
    const irk_file *file = &writer->module->file;
    if (!writer->has_listed_binary_dialects) {
        writer->has_listed_binary_dialects = true;
        for (uint32_t row = 0, last = UINT32_MAX; row < file->attribute_count + file->type_count; row++) {
            if (file->entries[row].is_binary && file->entries[row].dialect != last) {
                last = file->entries[row].dialect;
                irk_string_map_set(writer->context, &writer->binary_dialects, file->dialects.items[last].name,
                                   1);
            }
        }
    }
    return writer->module->prefers_binary_entries || irk_string_map_get(&writer->binary_dialects, dialect);
}

bool irk_writes_record(irk_writer *writer, const irk_node *node) {
    return node->definition->encoding_count &&
           irk_record_encoding(writer->module, node, is_binary_known(writer, node->definition->dialect));
}

irk_encoding irk_encode_by_kind(irk_writer *writer, const irk_node *node) {
    if (irk_node_is_text(node)) {
        irk_buffer_append_string(writer->codec.out, node->bytes);
        return IRK_ENCODED_TEXT;
    }
    if (node->definition) {
        bool is_known =
            node->definition->encoding_count && is_binary_known(writer, node->definition->dialect);
        return irk_record_encode(&writer->codec, node, is_known);
    }
    return irk_builtin_encode(&writer->codec, node);
}

static irk_encoding encode_node(irk_writer *writer, const irk_node *node, irk_string dialect_name) {
    irk_encoding encoding = irk_encode_by_kind(writer, node);
    if (node->holds & (IRK_HOLDS_DISTINCT | IRK_HOLDS_RESOURCE)) {
        irk_note_written_entry(writer, node, encoding == IRK_ENCODED_TEXT);
    }
    if (encoding == IRK_NOT_ENCODED && writer->updates_entries) {
        writer->is_table_unfit = true; /* Perhaps nothing uses it. */
    } else if (encoding == IRK_NOT_ENCODED) {
        writer->status = irk_error(
            writer->context, IRK_UNSUPPORTED, (irk_place){.file = irk_string_of(writer->module->name)},
            "release %u cannot hold %s of the dialect '%.*s' that the module has",
            irk_module_likely_release(writer->module), irk_node_is_type(node) ? "a type" : "an attribute",
            IRK_SPELL(dialect_name));
    }
    return encoding;
}

static uint32_t count_source_locations(const irk_added_entries *added) {
    const irk_entry *entries = &added->entries.items[added->encoded_count];
    uint32_t most = IRK_MIN(added->entries.count - added->encoded_count, (uint32_t)LONGEST_RUN);
    uint32_t count = 0;
    while (count < most && irk_entry_table_of(entries[count]) == IRK_SOURCE_LOCATIONS) {
        count++;
    }
    return count;
}

/* Text has one for each op, so they are taken in runs that name one file. */
static void encode_source_locations(irk_writer *writer, irk_added_entries *added, uint32_t builtin) {
    const irk_source_location *table = writer->module->source_locations.items;
    irk_entry file = table[irk_entry_row(next_entry(added))].file.id;
    uint32_t file_number = irk_number_entry(writer, file);
    uint32_t count = count_source_locations(added);
    if (builtin != added->group_dialect) {
        irk_close_entry_group(added);
        added->group_dialect = builtin;
    }
    if (!irk_buffer_reserve(&added->data, (size_t)count * 4 * IRK_MAX_VARINT_SIZE) ||
        !irk_buffer_reserve(&added->sizes, count)) {
        return;
    }
    const irk_entry *entries = &added->entries.items[added->encoded_count];
    char *end = added->data.data + added->data.size;
    char *sizes = added->sizes.data + added->sizes.size;
    uint32_t done = 0;
    for (; done < count && table[irk_entry_row(entries[done])].file.id == file; done++) {
        irk_source_location location = table[irk_entry_row(entries[done])];
        char *start = end;
        end = irk_put_short_varint(irk_put_short_varint(end, IRK_CODE_FILE_LOCATION), file_number);
        end = irk_put_short_varint(irk_put_varint(end, location.line), location.column);
        sizes[done] = (char)irk_short_varint((unsigned)(end - start) << 1U | 1U);
    }
    added->data.size = (size_t)(end - added->data.data);
    added->sizes.size += done;
    added->group_count += done;
    added->encoded_count += done;
}

static void check_text(irk_writer *writer, irk_string text) {
    if (memchr(text.data, '\0', text.size)) {
        writer->status = irk_error(
            writer->context, IRK_UNSUPPORTED, (irk_place){.file = irk_string_of(writer->module->name)},
            "bytecode cannot hold the NUL byte that follows %s: write it as \\00 in a string", text.data);
    }
}

/* Returns whether the entry is binary. */
static bool encode_with_data(irk_writer *writer, irk_added_entries *added, const irk_node *node,
                             irk_piece data, irk_string dialect) {
    bool may_be_large = data.bytes.size || node->definition || node->bytes.size >= IRK_LEAST_SPLICED_SIZE;
    if (may_be_large && irk_encode_spliced(writer, added, node, data)) {
        return true;
    }
    size_t start = added->data.size;
    if (encode_node(writer, data.bytes.size ? irk_filled_tensor(writer->module, node, data) : node,
                    dialect) == IRK_ENCODED_BINARY) {
        return true;
    }
    check_text(writer, irk_string_drop(irk_buffer_string(&added->data), start));
    irk_buffer_append_byte(&added->data, 0);
    return false;
}

static void copy_ready_attribute(irk_writer *writer, irk_buffer *out) {
    irk_read_error error;
    error.status = IRK_OK;
    irk_cursor cursor = {(const uint8_t *)writer->ready_attributes.data, writer->ready_position,
                         writer->ready_attributes.size, &error};
    irk_buffer_append_string(out, irk_read_blob(&cursor));
    writer->ready_position = cursor.position;
}

static void prefetch_node(const irk_module *module, const irk_added_entries *added) {
    uint32_t ahead = added->encoded_count + IRK_PREFETCH_DISTANCE;
    if (ahead < added->entries.count) {
        irk_prefetch_node(module, added->entries.items[ahead]);
    }
}

static void encode_next(irk_writer *writer, irk_added_entries *added, uint32_t builtin) {
    prefetch_node(writer->module, added);
    irk_entry entry = next_entry(added);
    if (irk_entry_table_of(entry) == IRK_SOURCE_LOCATIONS) {
        encode_source_locations(writer, added, builtin);
        return;
    }
    if (entry && irk_entry_table_of(entry) <= IRK_FILE_TYPES && irk_copy_file_entries(writer, added)) {
        return;
    }
    added->encoded_count++;
    size_t start = added->data.size + added->spliced_size;
    writer->codec.out = &added->data;
    if (!entry) {
        copy_ready_attribute(writer, &added->data);
        irk_note_entry(added, builtin, added->data.size + added->spliced_size - start, true);
        return;
    }
    const irk_node *node = irk_resolve(writer->module, entry);
    const irk_patch *patch = irk_patches_find(writer->patches, node->id);
    node = patch ? irk_resolve(writer->module, patch->replacement) : node;
    irk_string dialect =
        irk_node_is_foreign(node) ? irk_node_dialect(writer->module, node) : IRK_LITERAL("builtin");
    bool is_binary = encode_with_data(writer, added, node, patch ? patch->data : (irk_piece){0}, dialect);
    irk_note_entry(added,
                   irk_node_is_foreign(node) || builtin == UINT32_MAX ? irk_number_dialect(writer, dialect)
                                                                      : builtin,
                   added->data.size + added->spliced_size - start, is_binary);
}

void irk_encode_added_entries(irk_writer *writer) {
    irk_added_entries *attributes = &writer->added[0];
    irk_added_entries *types = &writer->added[1];
    uint32_t builtin = has_more(attributes) ? irk_number_dialect(writer, IRK_LITERAL("builtin")) : UINT32_MAX;
    while ((has_more(attributes) || has_more(types)) && irk_writer_ok(writer)) {
        encode_next(writer, has_more(attributes) ? attributes : types, builtin);
    }
    irk_close_entry_group(attributes);
    irk_close_entry_group(types);
}
