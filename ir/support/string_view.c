#include "irkit/string_view.h"

irk_string irk_string_of(const char *text) {
    return (irk_string){text, strlen(text)};
}

int irk_string_compare(irk_string left, irk_string right) {
    size_t shared = left.size < right.size ? left.size : right.size;
    int order = shared ? memcmp(left.data, right.data, shared) : 0;
    return order ? order : (left.size > right.size) - (left.size < right.size);
}

bool irk_string_contains(irk_string string, irk_string part) {
    return !part.size || (string.size && memmem(string.data, string.size, part.data, part.size));
}

irk_string irk_string_split(irk_string *rest, char separator) {
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    irk_string head = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = irk_string_drop(*rest, head.size + 1);
    return head;
}
