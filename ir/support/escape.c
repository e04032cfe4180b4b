#include "irkit/escape.h"

/* Beyond ASCII: the C1 controls, Unicode's line separators, and what reverses the direction of text. */
static const struct {
    const char *prefix; /* In UTF-8, all but the last byte. */
    uint8_t first;
    uint8_t last;
} wide_controls[] = {{"\xC2", 0x80, 0x9F}, {"\xE2\x80", 0xA8, 0xAE}, {"\xE2\x81", 0xA6, 0xA9}};

/* The size of the control character that `text` starts with, or 0. */
static size_t control_size(irk_string text, irk_text_shape shape) {
    uint8_t byte = (uint8_t)text.data[0];
    if (byte <= 0x7F) {
        bool stays = byte == '\t' || (byte == '\n' && shape == IRK_MANY_LINES);
        return (byte < ' ' || byte == 0x7F) && !stays;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(wide_controls); i++) {
        size_t size = strlen(wide_controls[i].prefix);
        if (text.size > size && irk_string_starts_with(text, wide_controls[i].prefix) &&
            (uint8_t)text.data[size] >= wide_controls[i].first &&
            (uint8_t)text.data[size] <= wide_controls[i].last) {
            return size + 1;
        }
    }
    return 0;
}

static bool write_escape(uint8_t byte, irk_sink *sink, void *user) {
    static const char digits[] = "0123456789ABCDEF";
    const char escape[] = {'\\', digits[byte / 16], digits[byte % 16]};
    return sink(user, escape, sizeof escape);
}

bool irk_write_escaped(irk_string text, irk_text_shape shape, irk_sink *sink, void *user) {
    size_t plain = 0;
    for (size_t at = 0; at < text.size; at = IRK_MAX(at + 1, plain)) {
        size_t size = control_size(irk_string_drop(text, at), shape);
        if (!size) {
            continue;
        }
        if (!sink(user, text.data + plain, at - plain)) {
            return false;
        }
        for (plain = at; plain < at + size; plain++) {
            if (!write_escape((uint8_t)text.data[plain], sink, user)) {
                return false;
            }
        }
    }
    return plain == text.size || sink(user, text.data + plain, text.size - plain);
}
