#include "ir/text/float.h"

#include "ir/text/characters.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef __uint128_t wide;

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

static wide ones(uint32_t count) {
    return ((wide)1 << count) - 1;
}

static bool is_signed(const irk_float_layout *layout) {
    return layout->precision > 1;
}

/* The bits below the exponent: the fraction, and in f80 the leading bit. */
static uint32_t low_bits(const irk_float_layout *layout) {
    return layout->width - layout->exponent_bits - (uint32_t)is_signed(layout);
}

/* Here and below a magnitude is the exponent field above the fraction, so it grows with the value. */
static wide largest_magnitude(const irk_float_layout *layout) {
    uint32_t fraction_bits = layout->precision - 1U;
    wide all = ones(layout->exponent_bits + fraction_bits);
    if (layout->specials == IRK_IEEE_SPECIALS) {
        return all - ((wide)1 << fraction_bits);
    }
    return layout->specials == IRK_NAN_ALL_ONES ? all - 1 : all;
}

/* Rounds a finite, positive number to nearest, ties to even. The result may be past the largest. */
static wide round_magnitude(const irk_float_layout *layout, double value) {
    int exponent = 0;
    wide significand = (uint64_t)ldexp(frexp(value, &exponent), DOUBLE_PRECISION);
    int least_field = is_signed(layout) ? 1 : 0;
    int field = IRK_MAX(exponent - 1 + layout->bias, least_field);
    int dropped = DOUBLE_PRECISION - layout->precision + field - (exponent - 1 + layout->bias);
    if (dropped <= 0) {
        significand <<= (unsigned)-dropped;
    } else {
        unsigned shift = (unsigned)IRK_MIN(dropped, 2 * DOUBLE_PRECISION);
        significand = (significand + ones(shift - 1) + ((significand >> shift) & 1U)) >> shift;
    }
    /* The leading bit carries into the field, which is why a subnormal needs no case of its own. */
    wide leading = (wide)1 << (layout->precision - 1U);
    wide sum = (wide)field * leading + significand;
    return sum < leading ? 0 : sum - leading;
}

static wide encode(const irk_float_layout *layout, double value) {
    wide sign = signbit(value) ? (wide)1 << (layout->width - 1U) : 0;
    wide largest = largest_magnitude(layout);
    wide magnitude = largest + 1;
    if (isfinite(value)) {
        magnitude = value == 0 ? 0 : round_magnitude(layout, fabs(value));
    }
    if (layout->specials == IRK_NAN_NEGATIVE_ZERO && (magnitude > largest || !magnitude)) {
        return magnitude ? largest + 1 : 0;
    }
    magnitude = IRK_MIN(magnitude, largest + (layout->specials != IRK_FINITE_ONLY));
    uint32_t fraction_bits = layout->precision - 1U;
    wide field = magnitude >> fraction_bits;
    wide stored_leading = low_bits(layout) > fraction_bits && field ? (wide)1 << fraction_bits : 0;
    return sign | field << low_bits(layout) | stored_leading | (magnitude & ones(fraction_bits));
}

/* False if the bits are no finite number that an f64 holds exactly. */
static bool decode(const irk_float_layout *layout, wide bits, double *value) {
    uint32_t fraction_bits = layout->precision - 1U;
    int field = (int)((bits >> low_bits(layout)) & ones(layout->exponent_bits));
    bool is_subnormal = !field && is_signed(layout);
    wide significand = (bits & ones(fraction_bits)) | (wide)!is_subnormal << fraction_bits;
    *value = ldexp((double)significand, field + is_subnormal - layout->bias - (int)fraction_bits);
    if (is_signed(layout) && bits >> (layout->width - 1U)) {
        *value = -*value;
    }
    wide magnitude = (wide)field << fraction_bits | (bits & ones(fraction_bits));
    return magnitude <= largest_magnitude(layout) && isfinite(*value) && encode(layout, *value) == bits;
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

bool irk_float_read_decimal(irk_float_format format, irk_string literal, bool is_negative, uint64_t bits[2]) {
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
    const irk_float_layout *layout = irk_float_layout_of(format);
    double value = nearest_double(&number);
    wide encoded = encode(layout, is_negative ? -value : value);
    bits[0] = (uint64_t)encoded;
    bits[1] = (uint64_t)(encoded >> 64U);
    return !is_negative || is_signed(layout);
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

static bool spell_short(const irk_float_layout *layout, double value, decimal *exact, int bit_count,
                        irk_buffer *out) {
    decimal number;
    shorten(exact, bit_count, SHORT_PRECISION, &number);
    if (layout->precision > DOUBLE_PRECISION) {
        for (int i = number.count; i < exact->count; i++) {
            if (exact->digits[i] != '0') {
                return false;
            }
        }
    } else if (encode(layout, nearest_double(&number)) != encode(layout, fabs(value))) {
        return false;
    }
    memset(number.digits + number.count, '0', SHORT_PRECISION);
    irk_buffer_format(out, "%s%c.%.*se%+03d", value < 0 ? "-" : "", number.digits[0], SHORT_PRECISION,
                      number.digits + 1, (int)number.exponent + number.count - 1);
    return true;
}

/* False for a whole number that would have no point, and so be no float literal. */
static bool spell_long(const irk_float_layout *layout, double value, const decimal *exact, int bit_count,
                       irk_buffer *out) {
    int precision = 2 + layout->precision * 59 / 196;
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

static bool spell_decimal(const irk_float_layout *layout, double value, irk_buffer *out) {
    if (value == 0) {
        irk_buffer_append_text(out, signbit(value) ? "-0.000000e+00" : "0.000000e+00");
        return true;
    }
    decimal exact;
    int bit_count = expand(fabs(value), &exact);
    return spell_short(layout, value, &exact, bit_count, out) || spell_long(layout, value, &exact, bit_count, out);
}

bool irk_float_spell(irk_float_format format, const uint64_t bits[2], irk_buffer *out) {
    const irk_float_layout *layout = irk_float_layout_of(format);
    double value = 0;
    if (decode(layout, (wide)bits[1] << 64U | bits[0], &value) && spell_decimal(layout, value, out)) {
        return true;
    }
    if (bits[1]) {
        irk_buffer_format(out, "0x%" PRIX64 "%016" PRIX64, bits[1], bits[0]);
    } else {
        irk_buffer_format(out, "0x%" PRIX64, bits[0]);
    }
    return false;
}
