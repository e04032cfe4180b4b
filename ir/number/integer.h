/* Two's complement integers of any width. */
#ifndef IRK_IR_NUMBER_INTEGER_H
#define IRK_IR_NUMBER_INTEGER_H

#include "irkit/context.h"

__extension__ typedef unsigned __int128 irk_uint128;

/* Borrowed words, the low one first. Bits past the width are zero. Whether they are signed is up to the
 * operation. */
typedef struct {
    uint64_t *words;
    uint32_t width;
} irk_bits;

static inline uint32_t irk_word_count(uint32_t width) {
    return width ? (width + 63) / 64 : 1;
}

static inline bool irk_bits_test(irk_bits bits, uint32_t position) {
    return position < bits.width && ((bits.words[position / 64] >> (position % 64)) & 1U);
}

static inline bool irk_bits_is_negative(irk_bits bits) {
    return irk_bits_test(bits, bits.width - 1);
}

/* Clears the bits past the width. */
void irk_bits_trim(irk_bits bits);

/* The low 128 bits, zero-extended. */
irk_uint128 irk_bits_get(irk_bits bits);
void irk_bits_set(irk_bits bits, irk_uint128 value);

/* The 64 bits from `position` up, where the sign, or else zero, continues above and zero below. */
uint64_t irk_bits_window(irk_bits bits, int64_t position, bool is_signed);

/* The position of the highest one, counted from 1; 0 for zero. */
uint32_t irk_bits_length(irk_bits bits);
uint32_t irk_bits_count_ones(irk_bits bits);

/* Compares numbers of one width, as strcmp does. */
int irk_bits_compare(irk_bits left, irk_bits right, bool is_signed);

/* Extends or truncates `source` to the width of `result`, which is other storage. */
void irk_bits_resize(irk_bits result, irk_bits source, bool is_signed);
void irk_bits_negate(irk_bits bits);

typedef enum {
    IRK_ADD,
    IRK_SUBTRACT,
    IRK_MULTIPLY,
    IRK_MULTIPLY_HIGH,
    IRK_DIVIDE, /* An integer quotient is rounded toward zero. */
    IRK_DIVIDE_UP,
    IRK_DIVIDE_DOWN,
    IRK_REMAINDER, /* It has the sign of the dividend. */
    IRK_AND,
    IRK_OR,
    IRK_XOR,
    IRK_SHIFT_LEFT,
    IRK_SHIFT_RIGHT,
    IRK_MAXIMUM, /* For floats these two give NaN if an operand is NaN... */
    IRK_MINIMUM,
    IRK_MAXIMUM_NUMBER, /* ...and these two the other operand. */
    IRK_MINIMUM_NUMBER,
} irk_operation;

/* Computes with wrap-around on three numbers of one width; `result` is other storage. Returns false where
 * there is no result: for division by zero, a quotient that does not fit, or a shift by the width or more. It
 * also declines to multiply or divide numbers of more than a million significant bits. */
bool irk_bits_compute(irk_operation operation, bool is_signed, irk_bits left, irk_bits right,
                      irk_bits result);

#endif
