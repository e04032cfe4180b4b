/* Finds the ends of tokens sixteen bytes at a time. The vectors are the compiler's own, and need no more than
 * the baseline of x86-64 or AArch64. */
#ifndef IRK_IR_TEXT_PARSE_SCAN_H
#define IRK_IR_TEXT_PARSE_SCAN_H

#include "ir/support/characters.h"
#include "ir/support/compiler.h"
#include "irkit/memory.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Bytes of text, or for each of them a mark of all ones or zeros. */
typedef uint8_t irk_lanes __attribute__((vector_size(16)));

/* The lanes from `end` on are zero. */
IRK_ALWAYS_INLINE irk_lanes irk_load_lanes(const char *at, const char *end) {
    irk_lanes whole;
    if (IRK_UNLIKELY(end - at < (ptrdiff_t)sizeof whole)) {
        irk_lanes part = {0};
        for (size_t i = 0; at + i < end; i++) {
            part[i] = (uint8_t)at[i];
        }
        return part;
    }
    memcpy(&whole, at, sizeof whole);
    return whole;
}

IRK_ALWAYS_INLINE irk_lanes irk_mark_range(irk_lanes bytes, uint8_t first, uint8_t last) {
    typedef int8_t signed_lanes __attribute__((vector_size(sizeof bytes)));
    /* SSE2 compares signed bytes alone, so the range is moved to the bottom of those. */
    return (irk_lanes)((signed_lanes)(bytes + (uint8_t)(0x80 - first)) < (int8_t)(last - first - 0x7F));
}

IRK_ALWAYS_INLINE irk_lanes irk_mark_byte(irk_lanes bytes, uint8_t byte) {
    return (irk_lanes)(bytes == byte);
}

/* The number of lanes if none is marked. */
IRK_ALWAYS_INLINE size_t irk_first_marked(irk_lanes marks) {
#ifdef __SSE2__
    return (size_t)__builtin_ctz((unsigned)_mm_movemask_epi8((__m128i)marks) | 1U << sizeof marks);
#else
    uint64_t halves[2];
    memcpy(halves, &marks, sizeof halves);
    if (!(halves[0] | halves[1])) {
        return sizeof marks;
    }
    return (size_t)(halves[0] ? __builtin_ctzll(halves[0]) : 64 + __builtin_ctzll(halves[1])) / 8;
#endif
}

/* The first byte that `mark_stops` marks, or `end`. It must mark zeros. */
IRK_ALWAYS_INLINE const char *irk_scan(const char *at, const char *end, irk_lanes mark_stops(irk_lanes)) {
    for (;; at += sizeof(irk_lanes)) {
        size_t passed = irk_first_marked(mark_stops(irk_load_lanes(at, end)));
        if (passed < sizeof(irk_lanes)) {
            return at + passed;
        }
    }
}

static inline irk_lanes irk_mark_identifier_stops(irk_lanes bytes) {
    return ~(irk_mark_range(bytes | 0x20, 'a', 'z') | irk_mark_range(bytes, '0', '9') |
             irk_mark_byte(bytes, '_') | irk_mark_byte(bytes, '.') | irk_mark_byte(bytes, '$'));
}

static inline irk_lanes irk_mark_suffix_stops(irk_lanes bytes) {
    return irk_mark_identifier_stops(bytes) & ~irk_mark_byte(bytes, '-');
}

static inline irk_lanes irk_mark_number_stops(irk_lanes bytes) {
    return ~irk_mark_range(bytes, '0', '9');
}

/* Each of these gives what its like in ir/support/characters.h does, and pays in long texts. */

static inline const char *irk_scan_identifier(const char *at, const char *end) {
    return at < end && irk_starts_identifier(*at) ? irk_scan(at, end, irk_mark_identifier_stops) : at;
}

static inline const char *irk_scan_suffix(const char *at, const char *end) {
    return ++at < end && irk_is_digit(*at) ? irk_scan(at, end, irk_mark_number_stops)
                                           : irk_scan(at, end, irk_mark_suffix_stops);
}

const char *irk_scan_brackets(const char *at, const char *end);
const char *irk_scan_spelling(const char *at, const char *end);

/* `at` is a quote. Returns what follows the closing one; NULL if there is none, or if the string has anything
 * to unescape or check. */
const char *irk_scan_plain_string(const char *at, const char *end);

uint32_t irk_count_newlines(irk_string text);

/* Writes a byte for each pair of digits. False if one is no hexadecimal digit, or has no partner. */
bool irk_decode_hex(irk_string digits, char *bytes);

#endif
