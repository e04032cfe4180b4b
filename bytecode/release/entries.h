/* Carries attributes, types and locations to another release. */
#ifndef IRK_BYTECODE_RELEASE_ENTRIES_H
#define IRK_BYTECODE_RELEASE_ENTRIES_H

#include "bytecode/release/changes.h"
#include "ir/entries/rewrite.h"

/* Starts with irk_entry_converter_start. */
typedef struct {
    irk_entry_rewriter rewriter;
    const irk_release_changes *changes;
    irk_releases sources;
    uint32_t target;
    bool is_checking;
    irk_map *originals; /* Optional: gets, for each node that was changed, the one that it came from. */
    const irk_map *replacements; /* Optional: nodes to take back to what they came from. */
    irk_map checked;
    irk_map holders; /* For each `distinct`, the record that is stored as text with it. */
    irk_buffer reason;
} irk_entry_converter;

/* Unless `is_checking`, it changes what must be changed and lets the rest pass. */
void irk_entry_converter_start(irk_entry_converter *converter, irk_module *module, irk_releases sources,
                               uint32_t target, bool is_checking);
void irk_entry_converter_free(irk_entry_converter *converter);

/* Returns `entry` itself if it needs no change, and 0, with the cause in `reason`, if the target cannot hold
 * it. */
irk_entry irk_entry_convert(irk_entry_converter *converter, irk_entry entry);

/* Whether the target reads a spelling as the sources do. If not, appends the cause to `reason`. */
bool irk_spelling_fits(irk_entry_converter *converter, irk_string text);

#endif
