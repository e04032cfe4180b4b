/* Looking at the lines that commands write and that lists hold. */
#ifndef IRK_FUZZ_CAMPAIGN_LINES_H
#define IRK_FUZZ_CAMPAIGN_LINES_H

#include "ir/support/characters.h"

static inline bool irk_is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static inline char irk_printable(char character) {
    return character >= ' ' && character <= '~' ? character : '?';
}

static inline irk_string irk_trimmed(irk_string text) {
    while (text.size && irk_is_blank(*text.data)) {
        text = irk_string_drop(text, 1);
    }
    while (text.size && irk_is_blank(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

/* The text from the first `part` on; empty if there is none. */
static inline irk_string irk_from(irk_string text, const char *part) {
    const char *start = text.size ? memmem(text.data, text.size, part, strlen(part)) : NULL;
    return start ? irk_between(start, irk_string_end(text)) : IRK_LITERAL("");
}

static inline bool irk_ends_with(irk_string text, const char *suffix) {
    return text.size >= strlen(suffix) &&
           irk_string_is(irk_string_drop(text, text.size - strlen(suffix)), suffix);
}

/* The prefixes end with NULL. */
static inline bool irk_starts_with_any(irk_string text, const char *const *prefixes) {
    while (*prefixes && !irk_string_starts_with(text, *prefixes)) {
        prefixes++;
    }
    return *prefixes != NULL;
}

static inline irk_string irk_file_name(irk_string path) {
    const char *slash = path.size ? memrchr(path.data, '/', path.size) : NULL;
    return slash ? irk_between(slash + 1, irk_string_end(path)) : path;
}

#endif
