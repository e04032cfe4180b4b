/* Floats as MLIR spells them: with six digits if those read back, else with all that the format needs, and
 * else in hexadecimal. */
#include "ir/text/float.h"

#include "ir/number/digits.h"
#include "ir/number/float.h"
#include "ir/number/short_decimal.h"
#include "ir/support/characters.h"
#include "ir/text/print/numerals.h"

#include <inttypes.h>

enum {
    DOUBLE_PRECISION = 53,
    SHORT_PRECISION = 6,
    MOST_PADDING = 3, /* Zeros between the point and the digits before an exponent is used. */
    /* Digits are copied in this fixed size, which takes no call. */
    DIGITS_SIZE = 48,
    LITERAL_ROOM = 3 * DIGITS_SIZE,
};

typedef struct {
    irk_float_format format;
    const irk_float_layout *layout;
    irk_uint128 bits;
    irk_binary magnitude; /* All 0 for a zero. */
    bool is_negative;
} number;

static bool is_wide(const number *value) {
    return value->layout->precision > DOUBLE_PRECISION;
}

/* For a number with a sign, a fraction, and an exponent that is neither the least nor the greatest. */
static bool decode_usual(number *value) {
    const irk_float_layout *layout = value->layout;
    uint32_t fraction_bits = layout->precision - 1U;
    if (is_wide(value) || !fraction_bits || value->bits >> layout->width) {
        return false;
    }
    uint64_t bits = (uint64_t)value->bits;
    uint64_t leading_bit = 1ULL << fraction_bits;
    uint32_t greatest = (1U << layout->exponent_bits) - 1;
    uint32_t exponent = (uint32_t)(bits >> fraction_bits) & greatest;
    value->magnitude = (irk_binary){leading_bit | (bits & (leading_bit - 1)),
                                    (int)exponent - layout->bias - (int)fraction_bits};
    value->is_negative = bits >> (layout->width - 1U);
    return exponent && exponent != greatest;
}

/* False if the bits are no finite number that an f64 holds exactly, or not its usual encoding. */
static bool decode(number *value) {
    if (decode_usual(value)) {
        return true;
    }
    irk_float parts = irk_float_decode(value->format, value->bits);
    value->is_negative = parts.is_negative;
    value->magnitude = parts.category == IRK_FLOAT_FINITE
                           ? (irk_binary){(uint64_t)(parts.significand >> (128U - DOUBLE_PRECISION)),
                                          parts.exponent - DOUBLE_PRECISION + 1}
                           : (irk_binary){0};
    irk_uint128 again = 0;
    return parts.category <= IRK_FLOAT_FINITE &&
           irk_float_encode(IRK_F64, parts, &again) == IRK_ENCODED_EXACTLY &&
           irk_float_encode(value->format, parts, &again) != IRK_NOT_ENCODED && again == value->bits;
}

/* The digits of a decimal, with zeros behind them. */
typedef struct {
    char text[2 * DIGITS_SIZE];
    int count;
    int whole_count; /* Of the places before the point. */
} digit_string;

static void write_digits(irk_decimal decimal, digit_string *digits) {
    char lowest[DIGITS_SIZE];
    int lowest_count = 0;
    for (; decimal.digits >> 64U; decimal.digits /= 10) {
        lowest[lowest_count++] = (char)('0' + (int)(decimal.digits % 10));
    }
    char *end = irk_write_decimal(digits->text, (uint64_t)decimal.digits);
    while (lowest_count) {
        *end++ = lowest[--lowest_count];
    }
    memset(end, '0', SHORT_PRECISION);
    digits->count = (int)(end - digits->text);
    digits->whole_count = digits->count + decimal.exponent;
}

static char *write_with_point(char *at, const digit_string *digits, int whole_count, int fraction_count) {
    memcpy(at, digits->text, DIGITS_SIZE);
    at[whole_count] = '.';
    memcpy(at + whole_count + 1, digits->text + whole_count, DIGITS_SIZE);
    return at + whole_count + 1 + fraction_count;
}

static char *write_exponent(char *at, char letter, int exponent, bool has_two_digits) {
    uint32_t magnitude = (uint32_t)IRK_MAX(exponent, -exponent);
    at[0] = letter;
    at[1] = exponent < 0 ? '-' : '+';
    at[2] = '0';
    return irk_write_decimal(at + 2 + (has_two_digits && magnitude < 10), magnitude);
}

/* Each returns the end of what it wrote. */
static char *write_short(char *at, irk_decimal decimal) {
    digit_string digits;
    write_digits(decimal, &digits);
    return write_exponent(write_with_point(at, &digits, 1, SHORT_PRECISION), 'e', digits.whole_count - 1,
                          true);
}

/* NULL for a whole number that would have no point, and so be no float literal. */
static char *write_long(char *at, irk_decimal decimal, int precision) {
    digit_string digits;
    write_digits(decimal, &digits);
    int whole_count = digits.whole_count;
    if (decimal.exponent > MOST_PADDING || whole_count > precision || 1 - whole_count > MOST_PADDING) {
        return write_exponent(write_with_point(at, &digits, 1, IRK_MAX(digits.count - 1, 1)), 'E',
                              whole_count - 1, false);
    }
    if (decimal.exponent >= 0) {
        return NULL;
    }
    if (whole_count > 0) {
        return write_with_point(at, &digits, whole_count, -decimal.exponent);
    }
    memset(at, '0', 2 + MOST_PADDING);
    at[1] = '.';
    memcpy(at + 2 - whole_count, digits.text, DIGITS_SIZE);
    return at + 2 - decimal.exponent;
}

static bool literal_reads_back(const number *value, irk_string literal) {
    uint64_t bits[2];
    irk_float_read_decimal(value->format, literal, value->is_negative, bits);
    return ((irk_uint128)bits[1] << 64U | bits[0]) == value->bits;
}

static bool short_reads_back(const number *value, irk_decimal decimal) {
    if (is_wide(value)) {
        return decimal.is_exact;
    }
    uint64_t bits = 0;
    if (decimal.exponent >= -IRK_MAX_SHORT_EXPONENT && decimal.exponent <= IRK_MAX_SHORT_EXPONENT &&
        irk_narrow_usual_double(value->layout,
                                irk_double_of_short_decimal((uint64_t)decimal.digits, decimal.exponent),
                                value->is_negative, &bits)) {
        return bits == value->bits;
    }
    char literal[LITERAL_ROOM];
    return literal_reads_back(value, irk_between(literal, write_short(literal, decimal)));
}

/* NULL if no decimal will do. */
static char *write_magnitude(char *at, const number *value) {
    if (!value->magnitude.significand) {
        return write_short(at, (irk_decimal){0});
    }
    irk_decimal decimal = irk_decimal_of(value->magnitude, SHORT_PRECISION);
    if (short_reads_back(value, decimal)) {
        return write_short(at, decimal);
    }
    int precision = irk_digits_for_bits(value->layout->precision);
    char *end = write_long(at, irk_decimal_of(value->magnitude, precision), precision);
    /* LLVM's digits are enough for a reader that goes through f64, but their last may be off for one that
     * does not. */
    return end && is_wide(value) && !literal_reads_back(value, irk_between(at, end)) ? NULL : end;
}

bool irk_float_spell(irk_float_format format, const uint64_t bits[2], irk_buffer *out) {
    number value = {.format = format,
                    .layout = irk_float_layout_of(format),
                    .bits = (irk_uint128)bits[1] << 64U | bits[0]};
    if (decode(&value) && irk_buffer_reserve(out, LITERAL_ROOM)) {
        char *start = out->data + out->size;
        *start = '-';
        const char *end = write_magnitude(start + value.is_negative, &value);
        if (end) {
            out->size += (size_t)(end - start);
            return true;
        }
    }
    if (bits[1]) {
        irk_buffer_format(out, "0x%" PRIX64 "%016" PRIX64, bits[1], bits[0]);
    } else {
        irk_buffer_format(out, "0x%" PRIX64, bits[0]);
    }
    return false;
}
