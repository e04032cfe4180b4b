/* Borrowed strings. */
#ifndef IRKIT_STRING_VIEW_H
#define IRKIT_STRING_VIEW_H

#include "irkit/context.h"

#include <string.h>

#define IRK_LITERAL(text) ((irk_string){"" text, sizeof(text) - 1})

/* The two arguments that "%.*s" takes. */
#define IRK_SPELL(string) (int)(string).size, (string).data ? (string).data : ""

static inline bool irk_string_equal(irk_string left, irk_string right) {
    return left.size == right.size && (!left.size || memcmp(left.data, right.data, left.size) == 0);
}

static inline bool irk_string_is(irk_string string, const char *text) {
    irk_string other = {text, strlen(text)};
    return irk_string_equal(string, other);
}

static inline bool irk_string_starts_with(irk_string string, const char *prefix) {
    size_t size = strlen(prefix);
    return string.size >= size && (!size || memcmp(string.data, prefix, size) == 0);
}

/* What follows the first `count` bytes. */
static inline irk_string irk_string_drop(irk_string string, size_t count) {
    irk_string rest = {"", 0};
    if (count < string.size) {
        rest.data = string.data + count;
        rest.size = string.size - count;
    }
    return rest;
}

/* Bytewise order, as MLIR sorts names. */
IRK_API int irk_string_compare(irk_string left, irk_string right);

IRK_API bool irk_string_contains(irk_string string, irk_string part);

/* Returns what precedes the first `separator`, and leaves what follows it in `*rest`. */
IRK_API irk_string irk_string_split(irk_string *rest, char separator);

/* Looks for the name that somebody meant. Starts as `{.given = word}`. */
typedef struct {
    irk_string given;
    const char *closest; /* NULL while no name was close enough to be a slip of the fingers. */
    size_t distance;
} irk_suggestion;

/* Takes the name, which it borrows, if that is the closest so far. */
IRK_API void irk_suggestion_consider(irk_suggestion *suggestion, const char *name);

/* The three arguments that "%s%s%s" takes at the end of a message. */
#define IRK_SPELL_SUGGESTION(suggestion)                                                                     \
    (suggestion).closest ? "; did you mean '" : "", (suggestion).closest ? (suggestion).closest : "",        \
        (suggestion).closest ? "'?" : ""

#endif
