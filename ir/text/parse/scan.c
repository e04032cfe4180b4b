#include "ir/text/parse/scan.h"

static inline irk_lanes mark_string_stops(irk_lanes bytes) {
    return irk_mark_byte(bytes, '"') | irk_mark_byte(bytes, '\\') | irk_mark_range(bytes, '\0', '\n');
}

const char *irk_scan_plain_string(const char *at, const char *end) {
    at = irk_scan(at + 1, end, mark_string_stops);
    return at < end && *at == '"' ? at + 1 : NULL;
}

static inline irk_lanes mark_bracket_stops(irk_lanes bytes) {
    return irk_mark_byte(bytes, '<') | irk_mark_byte(bytes, '>') | irk_mark_range(bytes, '(', ')') |
           irk_mark_range(bytes | 0x20, '{', '}') | irk_mark_byte(bytes, '"') | irk_mark_byte(bytes, '\0');
}

/* Follows irk_brackets_end from bracket to bracket, and leaves to it the strings that are not plain. */
const char *irk_scan_brackets(const char *at, const char *end) {
    size_t angles = 1;
    size_t others = 0;
    for (const char *next = at + 1; next;) {
        const char *stop = irk_scan(next, end, mark_bracket_stops);
        char mark = (char)(stop < end ? *stop : '\0');
        next = mark == '"' ? irk_scan_plain_string(stop, end) : stop + (mark != '\0');
        if (mark == '(' || mark == '[' || mark == '{') {
            others++;
        } else if (!mark || ((mark == ')' || mark == ']' || mark == '}') && !others--)) {
            return NULL;
        } else if (!others && mark == '<') {
            angles++;
        } else if (!others && mark == '>' && stop[-1] != '-' && --angles == 0) {
            return next;
        }
    }
    return irk_brackets_end(at, end);
}

const char *irk_scan_spelling(const char *at, const char *end) {
    at = at < end && (*at == '#' || *at == '!') ? irk_scan_suffix(at, end) : irk_scan_identifier(at, end);
    return at < end && *at == '<' ? irk_scan_brackets(at, end) : at;
}

uint32_t irk_count_newlines(irk_string text) {
    const char *end = irk_string_end(text);
    uint32_t count = 0;
    for (const char *at = text.data; at < end;) {
        irk_lanes counts = {0};
        /* A mark is -1, and a lane can count to 255. */
        for (uint32_t round = 0; round < UINT8_MAX && at < end; round++) {
            counts -= irk_mark_byte(irk_load_lanes(at, end), '\n');
            at = end - at > (ptrdiff_t)sizeof counts ? at + sizeof counts : end;
        }
        for (size_t i = 0; i < sizeof counts; i++) {
            count += counts[i];
        }
    }
    return count;
}

typedef uint16_t pair_lanes __attribute__((vector_size(sizeof(irk_lanes))));
typedef uint8_t decoded_lanes __attribute__((vector_size(sizeof(irk_lanes) / 2)));

bool irk_decode_hex(irk_string digits, char *bytes) {
    const char *at = digits.data;
    const char *end = irk_string_end(digits);
    irk_lanes are_digits = ~(irk_lanes){0};
    for (; end - at >= (ptrdiff_t)sizeof(irk_lanes); at += sizeof(irk_lanes)) {
        irk_lanes text = irk_load_lanes(at, end);
        irk_lanes are_letters = irk_mark_range(text | 0x20, 'a', 'f');
        are_digits &= are_letters | irk_mark_range(text, '0', '9');
        pair_lanes pairs = (pair_lanes)((text & 0x0F) + (are_letters & 9));
        decoded_lanes decoded = __builtin_convertvector(pairs << 4 | pairs >> 8, decoded_lanes);
        memcpy(bytes, &decoded, sizeof decoded);
        bytes += sizeof decoded;
    }
    unsigned seen = 0;
    for (; end - at >= 2; at += 2) {
        seen |= irk_hex_digit(at[0]) | irk_hex_digit(at[1]);
        *bytes++ = (char)(irk_hex_digit(at[0]) << 4U | irk_hex_digit(at[1]));
    }
    return at == end && seen < 16 && irk_first_marked(~are_digits) == sizeof are_digits;
}
