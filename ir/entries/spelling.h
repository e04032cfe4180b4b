/* Entries from text and as text: in a file, in a definition, in a message, or from code that builds ops. All
 * of this is thread-safe. */
#ifndef IRK_IR_ENTRIES_SPELLING_H
#define IRK_IR_ENTRIES_SPELLING_H

#include "ir/entries/upper_layers.h"

/* Returns the node for the spelling of one attribute or type. Text that irkit cannot read is kept as it is,
 * so only a failure of the module gives 0. The numbers of its `distinct` attributes are relative to
 * `identity`. */
static inline irk_entry irk_text_entry(irk_module *module, irk_string text, bool is_type, uint64_t identity) {
    return module->context->upper->parse(module, text, is_type, identity);
}

static inline irk_attribute irk_attribute_of_text(irk_module *module, const char *text) {
    return (irk_attribute){irk_text_entry(module, irk_string_of(text), false, 0)};
}

static inline irk_type irk_type_of_text(irk_module *module, const char *text) {
    return (irk_type){irk_text_entry(module, irk_string_of(text), true, 0)};
}

/* Appends the whole spelling of an attribute or a type, with no alias in it. False if it has a part that only
 * bytecode can hold. */
static inline bool irk_spell_entry(irk_module *module, irk_entry entry, irk_buffer *out) {
    return module->context->upper->spell(module, entry, true, SIZE_MAX, out);
}

/* The same, but it leaves out parts once `out` has more than `size` bytes. Shared parts can make a spelling
 * exponentially long. */
static inline void irk_spell_entry_up_to(irk_module *module, irk_entry entry, size_t size, irk_buffer *out) {
    module->context->upper->spell(module, entry, true, size, out);
}

/* The whole spelling without a trailing `: type`. */
static inline void irk_spell_without_type(irk_module *module, irk_attribute attribute, irk_buffer *out) {
    module->context->upper->spell(module, attribute.id, false, SIZE_MAX, out);
}

/* Finds "#dialect.mnemonic" or "!dialect.mnemonic", or returns NULL. */
static inline const irk_entry_definition *irk_entry_definition_find(irk_context *context, irk_string name) {
    return context->upper->definition_named(context, name);
}

#endif
