/* Single entries as text. Others use these through ir/entries/spelling.h. */
#ifndef IRK_IR_TEXT_ENTRY_H
#define IRK_IR_TEXT_ENTRY_H

#include "ir/entries/spelling.h"

irk_entry irk_parse_entry_text(irk_module *module, irk_string text, bool is_type, uint64_t identity);
bool irk_print_entry_text(irk_module *module, irk_entry entry, bool has_type, size_t size_limit,
                          irk_buffer *out);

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

#endif
