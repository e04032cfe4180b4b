/* The classes of characters in MLIR text. They do not depend on the locale. */
#ifndef IRK_IR_SUPPORT_CHARACTERS_H
#define IRK_IR_SUPPORT_CHARACTERS_H

#include "irkit/string_view.h"

static inline bool irk_is_digit(char character) {
    return (unsigned)(character - '0') < 10;
}

static inline bool irk_starts_identifier(char character) {
    return ((uint8_t)character | 0x20U) - 'a' < 26 || character == '_';
}

static inline bool irk_continues_identifier(char character) {
    return irk_starts_identifier(character) || irk_is_digit(character) || character == '.' ||
           character == '$';
}

/* Of the name behind `%`, `^`, `#` or `!`. */
static inline bool irk_continues_suffix(char character) {
    return irk_continues_identifier(character) || character == '-';
}

/* 16 or more for a character that is no hexadecimal digit. */
static inline unsigned irk_hex_digit(char character) {
    unsigned letter = ((uint8_t)character | 0x20U) - 'a';
    if (irk_is_digit(character)) {
        return (unsigned)(character - '0');
    }
    return letter < 6 ? letter + 10 : 16;
}

static inline const char *irk_identifier_end(const char *at, const char *end) {
    if (at < end && irk_starts_identifier(*at)) {
        while (++at < end && irk_continues_identifier(*at)) {
        }
    }
    return at;
}

/* `at` is the sigil. A name that starts with a digit has only digits. */
static inline const char *irk_suffix_end(const char *at, const char *end) {
    if (++at < end && irk_is_digit(*at)) {
        while (++at < end && irk_is_digit(*at)) {
        }
        return at;
    }
    while (at < end && irk_continues_suffix(*at)) {
        at++;
    }
    return at;
}

static inline irk_string irk_between(const char *start, const char *end) {
    return (irk_string){start, (size_t)(end - start)};
}

static inline const char *irk_string_end(irk_string string) {
    return string.data + string.size;
}

/* `at` is a quote. Returns what follows the closing one, or NULL if the line has none. */
const char *irk_quoted_end(const char *at, const char *end);

/* `at` is a `<`. Returns what follows the `>` that closes it, or NULL. Arrows, strings and what stands in
 * other brackets are passed over. */
const char *irk_brackets_end(const char *at, const char *end);

/* The end of `#name`, `!name` or a keyword, with the `<...>` that touches it; NULL if that is not closed. */
const char *irk_spelling_end(const char *at, const char *end);

#endif
