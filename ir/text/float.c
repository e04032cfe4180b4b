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
    SHORT_PRECISION = 6,
    MOST_PADDING = 3, /* Zeros between the point and the digits before an exponent is used. */
    /* The exact value of an f64, or of a midpoint between two, has fewer digits than this. */
    MOST_DIGITS = 800,
    MOST_LIMBS = 82,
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

/* False if the bits are no finite number that an f64 holds exactly. */
static bool decode(irk_float_format format, irk_uint128 bits, double *value) {
    irk_uint128 nearest = 0;
    irk_float_encode(IRK_F64, irk_float_decode(format, bits), &nearest);
    memcpy(value, &nearest, sizeof *value);
    return isfinite(*value) && encode(format, *value) == bits;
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

typedef struct {
    uint32_t limbs[MOST_LIMBS];
    uint32_t count;
} natural;

static void multiply_by_power(natural *number, uint32_t base, int exponent) {
    while (exponent > 0) {
        uint64_t factor = 1;
        for (; exponent > 0 && factor * base <= UINT32_MAX; exponent--) {
            factor *= base;
        }
        uint64_t carry = 0;
        for (uint32_t i = 0; i < number->count; i++) {
            carry += number->limbs[i] * factor;
            number->limbs[i] = (uint32_t)carry;
            carry >>= 32U;
        }
        number->limbs[number->count] = (uint32_t)carry;
        number->count += carry != 0;
    }
}

static uint32_t take_nine_digits(natural *number) {
    const uint32_t billion = 1000000000;
    uint64_t remainder = 0;
    for (uint32_t i = number->count; i-- > 0;) {
        remainder = remainder << 32U | number->limbs[i];
        number->limbs[i] = (uint32_t)(remainder / billion);
        remainder %= billion;
    }
    number->count -= !number->limbs[number->count - 1];
    return (uint32_t)remainder;
}

/* Gives all digits of a positive number, and returns the bits that they take as one integer. */
static int expand(double value, decimal *exact) {
    int exponent = 0;
    uint64_t significand = (uint64_t)ldexp(frexp(value, &exponent), DOUBLE_PRECISION);
    exponent += __builtin_ctzll(significand) - DOUBLE_PRECISION;
    significand >>= (unsigned)__builtin_ctzll(significand);
    natural number = {{(uint32_t)significand, (uint32_t)(significand >> 32U)}, significand >> 32U ? 2 : 1};
    multiply_by_power(&number, exponent < 0 ? 5 : 2, abs(exponent));
    int bit_count = 32 * (int)number.count - __builtin_clz(number.limbs[number.count - 1]);
    int first = MOST_DIGITS;
    while (number.count) {
        uint32_t digits = take_nine_digits(&number);
        for (int i = 0; i < 9 && (digits || number.count); i++, digits /= 10) {
            exact->digits[--first] = (char)('0' + digits % 10);
        }
    }
    exact->count = MOST_DIGITS - first;
    exact->exponent = IRK_MIN(exponent, 0);
    memmove(exact->digits, exact->digits + first, (size_t)exact->count);
    return bit_count;
}

static void drop_digits(decimal *number, int count) {
    number->count -= count;
    number->exponent += count;
}

static void drop_trailing(decimal *number, char digit) {
    while (number->count && number->digits[number->count - 1] == digit) {
        drop_digits(number, 1);
    }
}

/* LLVM cuts off the digits that an estimate from the bit count calls spare, and only then rounds. So its last
 * digit is not always the nearest, and this must do the same to print the same. 196/59 is about log2(10). */
static void shorten(const decimal *exact, int bit_count, int precision, decimal *number) {
    number->count = exact->count;
    number->exponent = exact->exponent;
    drop_digits(number, IRK_MAX(bit_count - (precision * 196 + 58) / 59, 0) * 59 / 196);
    memcpy(number->digits, exact->digits, (size_t)number->count);
    bool rounds_up = number->count > precision && number->digits[precision] >= '5';
    drop_digits(number, IRK_MAX(number->count - precision, 0));
    drop_trailing(number, rounds_up ? '9' : '0');
    if (rounds_up && number->count) {
        number->digits[number->count - 1]++;
    } else if (rounds_up) {
        number->digits[number->count++] = '1';
    }
}

static bool spell_short(irk_float_format format, double value, decimal *exact, int bit_count,
                        irk_buffer *out) {
    decimal number;
    shorten(exact, bit_count, SHORT_PRECISION, &number);
    if (is_wide(format)) {
        for (int i = number.count; i < exact->count; i++) {
            if (exact->digits[i] != '0') {
                return false;
            }
        }
    } else if (encode(format, nearest_double(&number)) != encode(format, fabs(value))) {
        return false;
    }
    memset(number.digits + number.count, '0', SHORT_PRECISION);
    irk_buffer_format(out, "%s%c.%.*se%+03d", value < 0 ? "-" : "", number.digits[0], SHORT_PRECISION,
                      number.digits + 1, (int)number.exponent + number.count - 1);
    return true;
}

/* False for a whole number that would have no point, and so be no float literal. */
static bool spell_long(irk_float_format format, double value, const decimal *exact, int bit_count,
                       irk_buffer *out) {
    int precision = 2 + irk_float_layout_of(format)->precision * 59 / 196;
    decimal number;
    shorten(exact, bit_count, precision, &number);
    const char *sign = value < 0 ? "-" : "";
    int whole = number.count + (int)number.exponent;
    if (number.exponent > MOST_PADDING || whole > precision || 1 - whole > MOST_PADDING) {
        number.digits[number.count] = '0';
        irk_buffer_format(out, "%s%c.%.*sE%+d", sign, number.digits[0], IRK_MAX(number.count - 1, 1),
                          number.digits + 1, whole - 1);
    } else if (number.exponent >= 0) {
        return false;
    } else if (whole > 0) {
        irk_buffer_format(out, "%s%.*s.%.*s", sign, whole, number.digits, number.count - whole,
                          number.digits + whole);
    } else {
        irk_buffer_format(out, "%s0.%.*s%.*s", sign, -whole, "000", number.count, number.digits);
    }
    return true;
}

static bool spell_decimal(irk_float_format format, double value, irk_buffer *out) {
    if (value == 0) {
        irk_buffer_append_text(out, signbit(value) ? "-0.000000e+00" : "0.000000e+00");
        return true;
    }
    decimal exact;
    int bit_count = expand(fabs(value), &exact);
    return spell_short(format, value, &exact, bit_count, out) ||
           spell_long(format, value, &exact, bit_count, out);
}

/* LLVM's digits are enough for a reader that goes through f64, but their last may be off for one that does
 * not. */
static bool reads_back(irk_float_format format, irk_string literal, irk_uint128 bits) {
    bool is_negative = irk_string_starts_with(literal, "-");
    return !is_wide(format) || read_wide(format, irk_string_drop(literal, is_negative), is_negative) == bits;
}

bool irk_float_spell(irk_float_format format, const uint64_t bits[2], irk_buffer *out) {
    irk_uint128 whole = (irk_uint128)bits[1] << 64U | bits[0];
    size_t start = out->size;
    double value = 0;
    if (decode(format, whole, &value) && spell_decimal(format, value, out) &&
        reads_back(format, irk_string_drop(irk_buffer_string(out), start), whole)) {
        return true;
    }
    out->size = start;
    if (bits[1]) {
        irk_buffer_format(out, "0x%" PRIX64 "%016" PRIX64, bits[1], bits[0]);
    } else {
        irk_buffer_format(out, "0x%" PRIX64, bits[0]);
    }
    return false;
}
