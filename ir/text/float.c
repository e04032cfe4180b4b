#include "ir/text/float.h"

#include "ir/number/decimal.h"
#include "ir/number/float.h"
#include "ir/support/characters.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DOUBLE_PRECISION = 53,
    /* The exact value of an f64, or of a midpoint between two, has fewer digits than this. */
    MOST_DIGITS = 800,
    LITERAL_SIZE = 64,
    FAR_EXPONENT = 1000000000,
};

static irk_uint128 encode(irk_float_format format, double value) {
    if (isinf(value) && irk_float_layout_of(format)->specials == IRK_FINITE_ONLY) {
        value = copysign(DBL_MAX, value);
    }
    uint64_t word = 0;
    memcpy(&word, &value, sizeof word);
    irk_uint128 bits = word;
    /* Zero in a format that lacks it becomes the smallest number, as in MLIR. */
    bool is_encoded = format == IRK_F64 ||
                      irk_float_encode(format, irk_float_decode(IRK_F64, word), &bits) != IRK_NOT_ENCODED;
    return is_encoded ? bits : 0;
}

/* `digits * 10^exponent` */
typedef struct {
    char digits[MOST_DIGITS + LITERAL_SIZE];
    int count;
    int64_t exponent;
} decimal;

/* Spelled without a point, so that the locale has no say. */
static double nearest_double(decimal *number) {
    if (!number->count) {
        return 0;
    }
    (void)snprintf(number->digits + number->count, LITERAL_SIZE, "e%" PRId64, number->exponent);
    return strtod(number->digits, NULL);
}

static int64_t read_exponent(irk_string text) {
    int64_t exponent = 0;
    for (size_t i = 0; i < text.size && exponent < FAR_EXPONENT; i++) {
        exponent = irk_is_digit(text.data[i]) ? 10 * exponent + (text.data[i] - '0') : exponent;
    }
    return irk_string_starts_with(text, "-") ? -exponent : exponent;
}

static bool is_wide(irk_float_format format) {
    return irk_float_layout_of(format)->precision > DOUBLE_PRECISION;
}

static irk_uint128 read_wide(irk_float_format format, irk_string literal, bool is_negative) {
    irk_string digits = {literal.data, 0};
    while (digits.size < literal.size && literal.data[digits.size] != 'e' &&
           literal.data[digits.size] != 'E') {
        digits.size++;
    }
    irk_uint128 bits = 0;
    irk_float_encode(
        format,
        irk_float_of_decimal(digits, read_exponent(irk_string_drop(literal, digits.size + 1)), is_negative),
        &bits);
    return bits;
}

static double read_double(irk_string literal) {
    decimal number;
    number.count = 0;
    number.exponent = 0;
    bool is_in_fraction = false;
    size_t at = 0;
    for (; at < literal.size && literal.data[at] != 'e' && literal.data[at] != 'E'; at++) {
        char digit = literal.data[at];
        number.exponent -= is_in_fraction;
        if (digit == '.') {
            is_in_fraction = true;
        } else if (number.count == MOST_DIGITS) {
            /* Further digits matter only in being there. */
            number.digits[MOST_DIGITS - 1] = (char)IRK_MAX(number.digits[MOST_DIGITS - 1], digit);
            number.exponent++;
        } else if (number.count || digit != '0') {
            number.digits[number.count++] = digit;
        }
    }
    number.exponent += read_exponent(irk_string_drop(literal, at + 1));
    return nearest_double(&number);
}

bool irk_float_read_decimal(irk_float_format format, irk_string literal, bool is_negative, uint64_t bits[2]) {
    double value = is_wide(format) ? 0 : read_double(literal);
    irk_uint128 encoded = is_wide(format) ? read_wide(format, literal, is_negative)
                                          : encode(format, is_negative ? -value : value);
    bits[0] = (uint64_t)encoded;
    bits[1] = (uint64_t)(encoded >> 64U);
    return !is_negative || value == 0 || format != IRK_F8E8M0FNU;
}
