/* Tells whether another release can hold an attribute, a type or a location. A node means the same in all
 * releases, so nothing needs to change: the writer and the printer spell it for the module's. */
#ifndef IRK_BYTECODE_RELEASE_ENTRIES_H
#define IRK_BYTECODE_RELEASE_ENTRIES_H

#include "bytecode/read/entries.h"
#include "ir/entries/entry.h"

/* Set the first three fields and the context of `reason`, and zero the rest. */
typedef struct {
    irk_module *module;
    irk_releases sources;
    uint32_t target;
    irk_buffer reason;
    /* If set, `target` is a version of this dialect's own axis, and only its entries are looked at. */
    const struct irk_definition_file *dialect;
    bool refuses_unknown;  /* Also what irkit cannot tell to be read alike by the sources and the target. */
    bool has_met_restated; /* A parameter that the target lacks, and that irk_drop_restated is to remove. */
    irk_map passed;
    irk_map passed_definitions; /* Of `dialect`, by address. */
    irk_map text_sizes;
    irk_index_vector pending;
    irk_index_vector marked;
} irk_entry_checker;

bool irk_entry_fits_target_slowly(irk_entry_checker *checker, irk_entry entry);

/* If not, the cause is in `reason`. The file's entries must have been checked. */
static inline bool irk_entry_fits_target(irk_entry_checker *checker, irk_entry entry) {
    return irk_is_plain_entry(checker->module, entry) ||
           irk_node_is_timeless(irk_resolve(checker->module, entry)) ||
           irk_entry_fits_target_slowly(checker, entry);
}
void irk_entry_checker_free(irk_entry_checker *checker);

/* Removes from all entries of the module the parameters that its release lacks and that ops restate there. */
void irk_drop_restated(irk_module *module);

#endif
