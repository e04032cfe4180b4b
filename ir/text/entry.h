/* Entries that are given as text: in a file, in a definition, or by code that builds ops. */
#ifndef IRK_IR_TEXT_ENTRY_H
#define IRK_IR_TEXT_ENTRY_H

#include "ir/entries/entry.h"

/* Returns the node for the spelling of one attribute or type, normalised as far as irkit knows how. Text that
 * it cannot read is kept as it is, so only a lack of memory gives 0. If the text holds a `distinct`, the node
 * has `identity`. Thread-safe. */
irk_entry irk_text_entry(irk_module *module, irk_string text, bool is_type, uint64_t identity);

/* The text node of a dialect's attribute or type whose spelling is canonical already. */
irk_entry irk_intern_text(irk_module *module, irk_string text, bool is_type);

/* The identity of `distinct[number]` in text whose numbers are relative to `scope`, itself an identity. */
static inline uint64_t irk_distinct_identity(uint64_t scope, uint64_t number) {
    return 1ULL << 63U | (scope * (IRK_MAX_DISTINCT_NUMBER + 1ULL) + number) % INT64_MAX;
}

/* The number to spell where no printer numbers them all: that of the text it came from, or else a high one.
 */
static inline uint64_t irk_distinct_number(uint64_t identity) {
    const uint64_t count = IRK_MAX_DISTINCT_NUMBER + 1ULL;
    return identity >> 63U ? identity % count
                           : count / 2 + (identity + (identity >> 32U) * count / 4) % (count / 2);
}

static inline irk_attribute irk_attribute_of_text(irk_module *module, const char *text) {
    return (irk_attribute){irk_text_entry(module, irk_string_of(text), false, 0)};
}

static inline irk_type irk_type_of_text(irk_module *module, const char *text) {
    return (irk_type){irk_text_entry(module, irk_string_of(text), true, 0)};
}

#endif
