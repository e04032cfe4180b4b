/* Checks a file's attributes and types before any are copied, so that damage is never passed on.
 *
 * Most entries of a real file are *plain*: strings, and locations made of nothing else. All releases can hold
 * those, and a look at their bytes tells that they are sound. The others are decoded. */
#ifndef IRK_BYTECODE_READ_ENTRIES_H
#define IRK_BYTECODE_READ_ENTRIES_H

#include "ir/entries/entry.h"

/* Does its work once for a module. Returns the module's status. */
irk_status irk_check_entries(irk_module *module);

/* The kind of a plain attribute of the file, once that is checked; IRK_ABSENT for any other. */
static inline irk_entry_kind irk_plain_kind(const irk_file *file, uint32_t row) {
    return row < file->attribute_count ? atomic_load_explicit(&file->plain_kinds[row], memory_order_relaxed)
                                       : IRK_ABSENT;
}

static inline bool irk_is_plain_entry(const irk_module *module, irk_entry entry) {
    return irk_entry_table_of(entry) == IRK_SOURCE_LOCATIONS ||
           (entry - 1 < module->file.attribute_count && irk_plain_kind(&module->file, entry - 1));
}

#endif
