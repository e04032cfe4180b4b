/* The file's own entries in a table that is laid out again. Those that are patched, or that another release
 * stores in another way, are written anew under their numbers, and the runs between them are borrowed. */
#include "bytecode/read/entries.h"
#include "bytecode/write/writer.h"
#include "ir/entries/builtin_codec.h"
#include "ir/support/characters.h"

static bool is_range(const irk_file *file, uint32_t row) {
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(file, irk_file_entry_bytes(file, row), &error);
    return irk_read_short_varint(&cursor) == IRK_CODE_RANGE_LOCATION;
}

/* A record that becomes text takes its parts in. If they stayed too, each would be spelled once more. */
static bool leaves_its_parts(irk_writer *writer, uint32_t row, const irk_node *node) {
    return writer->module->file.entries[row].is_binary && node->definition &&
           !irk_writes_record(writer, node);
}

static bool needs_update(irk_writer *writer, uint32_t row) {
    irk_module *module = writer->module;
    const irk_node *node = irk_resolve(module, irk_file_entry_at(&module->file, row));
    if (leaves_its_parts(writer, row, node)) {
        writer->is_table_unfit = true;
        return false;
    }
    return node->definition || (!irk_node_is_foreign(node) && irk_builtin_encoding_varies(module, node));
}

static inline bool is_copied(irk_writer *writer, irk_entry entry, bool has_ranges) {
    const irk_file *file = &writer->module->file;
    if (!entry || irk_entry_table_of(entry) > IRK_FILE_TYPES) {
        return false;
    }
    uint32_t row = irk_file_entry_row(file, entry);
    /* An entry that was never decoded has no patch. */
    if (writer->patches && irk_patches_find(writer->patches, atomic_load(&file->decoded[row]))) {
        return false;
    }
    if (!writer->updates_entries) {
        return true;
    }
    return irk_plain_kind(file, row) ? has_ranges || !is_range(file, row) : !needs_update(writer, row);
}

bool irk_copy_file_entries(irk_writer *writer, irk_added_entries *added) {
    const irk_file *file = &writer->module->file;
    uint32_t first = irk_file_entry_row(file, added->entries.items[added->encoded_count]);
    uint32_t row = first;
    bool has_ranges = irk_module_likely_release(writer->module) >= IRK_RELEASE_WITH_RANGES;
    while (added->encoded_count < added->entries.count &&
           is_copied(writer, added->entries.items[added->encoded_count], has_ranges)) {
        irk_note_entry(added, file->entries[row].dialect, irk_file_entry_bytes(file, row).size,
                       file->entries[row].is_binary);
        added->encoded_count++;
        row++;
    }
    const char *data = (const char *)file->data;
    irk_splice_in(writer, added,
                  (irk_piece){.bytes = irk_between(data + file->entries[first].offset,
                                                   data + file->entries[row].offset)});
    return row > first;
}
