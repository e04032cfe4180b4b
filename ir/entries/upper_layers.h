/* The one way up: entries are decoded on first use, which takes definitions and the parser, and those are
 * built on entries. dialects/common/context.c gives each context the functions. */
#ifndef IRK_IR_ENTRIES_UPPER_LAYERS_H
#define IRK_IR_ENTRIES_UPPER_LAYERS_H

#include "ir/entries/entry.h"

typedef struct irk_upper_layers {
    const irk_entry_definition *(*definition_named)(irk_context *context, irk_string name);
    /* The definition that has an encoding with this code, or NULL. */
    const irk_entry_definition *(*definition_coded)(irk_context *context, irk_string dialect, bool is_type,
                                                    uint64_t code);
    /* As irk_text_entry. */
    irk_entry (*parse)(irk_module *module, irk_string text, bool is_type, uint64_t identity);
    /* Appends a spelling, and leaves out parts once `out` has more than `size_limit` bytes. Returns false if
     * the text would not read back. */
    bool (*spell)(irk_module *module, irk_entry entry, bool has_type, size_t size_limit, irk_buffer *out);
    /* For hashing and comparing, a copy that is the same for all forms which a dialect can store one program
     * in; or NULL if the module stands for itself. */
    irk_module *(*normal_form)(irk_module *module, bool has_locations);
    /* The releases that the program may have been written for, also while it is raised to the newest. */
    irk_releases (*origins)(const irk_module *module);
} irk_upper_layers;

#endif
