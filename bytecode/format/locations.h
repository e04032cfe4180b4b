/* Tells locations apart without decoding them: a file has one for nearly every op. */
#ifndef IRK_BYTECODE_FORMAT_LOCATIONS_H
#define IRK_BYTECODE_FORMAT_LOCATIONS_H

#include "ir/entries/builtin_codes.h"
#include "ir/entries/codec.h"

/* Whether the entry is known to be a file, line and column, or a range of them. */
static inline bool irk_is_plain_location(const irk_module *module, irk_entry entry) {
    if (!entry || irk_entry_table_of(entry) != IRK_FILE_ATTRIBUTES) {
        return irk_entry_table_of(entry) == IRK_SOURCE_LOCATIONS;
    }
    const irk_file *file = &module->file;
    irk_file_entry stored = file->entries[irk_entry_row(entry)];
    irk_string bytes = irk_file_entry_bytes(file, irk_entry_row(entry));
    return stored.is_binary && bytes.size && irk_code_is_file_location((uint8_t)bytes.data[0] >> 1U) &&
           irk_string_equal(file->dialects.items[stored.dialect].name, IRK_LITERAL("builtin"));
}

#endif
