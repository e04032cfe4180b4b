/* Borrowed strings. */
#ifndef IRK_IR_SUPPORT_STRING_VIEW_H
#define IRK_IR_SUPPORT_STRING_VIEW_H

#include "irkit/context.h"

#include <string.h>

#define IRK_LITERAL(text) ((irk_string){"" text, sizeof(text) - 1})

/* The two arguments that "%.*s" takes. */
#define IRK_SPELL(string) (int)(string).size, (string).data ? (string).data : ""

static inline bool irk_string_equal(irk_string left, irk_string right) {
    return left.size == right.size && (!left.size || memcmp(left.data, right.data, left.size) == 0);
}

static inline bool irk_string_is(irk_string string, const char *text) {
    return irk_string_equal(string, (irk_string){text, strlen(text)});
}

static inline bool irk_string_starts_with(irk_string string, const char *prefix) {
    size_t size = strlen(prefix);
    return string.size >= size &&
           irk_string_equal((irk_string){string.data, size}, (irk_string){prefix, size});
}

/* What follows the first `count` bytes. */
static inline irk_string irk_string_drop(irk_string string, size_t count) {
    return count < string.size ? (irk_string){string.data + count, string.size - count} : (irk_string){"", 0};
}

/* Bytewise order, as MLIR sorts names. */
int irk_string_compare(irk_string left, irk_string right);

bool irk_string_contains(irk_string string, irk_string part);

/* Returns what precedes the first `separator`, and leaves what follows it in `*rest`. */
irk_string irk_string_split(irk_string *rest, char separator);

#endif
