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
    LITERAL_ROOM = 80,
};

typedef struct {
    irk_float_format format;
    const irk_float_layout *layout;
    irk_uint128 bits;
    irk_binary magnitude; /* All 0 for a zero. */
    bool is_negative;
    bool is_usual; /* See decode_usual. */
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
    value->is_usual = decode_usual(value);
    if (value->is_usual) {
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

static int digit_count(irk_uint128 digits) {
    int count = 0;
    for (; digits >> 64U; digits /= 10) {
        count++;
    }
    return count + (int)irk_decimal_digit_count((uint64_t)digits);
}

/* Each of these returns the end of what it wrote. */
static char *write_digits(char *at, irk_uint128 digits) {
    if (digits >> 64U) {
        at = write_digits(at, digits / 10);
        digits %= 10;
    }
    return irk_write_decimal(at, (uint64_t)digits);
}

static char *write_with_point(char *at, irk_uint128 digits, int whole_count, int least_fraction_count) {
    char *end = write_digits(at + 1, digits);
    at[0] = at[1];
    if (whole_count > 1) {
        memmove(at + 1, at + 2, (size_t)whole_count - 1);
    }
    at[whole_count] = '.';
    memset(end, '0', SHORT_PRECISION);
    return IRK_MAX(end, at + whole_count + 1 + least_fraction_count);
}

static char *write_exponent(char *at, char letter, int exponent, bool has_two_digits) {
    uint32_t magnitude = (uint32_t)IRK_MAX(exponent, -exponent);
    at[0] = letter;
    at[1] = exponent < 0 ? '-' : '+';
    at[2] = '0';
    return irk_write_decimal(at + 2 + (has_two_digits && magnitude < 10), magnitude);
}

static char *write_short(char *at, const irk_decimal *decimal) {
    return write_exponent(write_with_point(at, decimal->digits, 1, SHORT_PRECISION), 'e',
                          digit_count(decimal->digits) + decimal->exponent - 1, true);
}

/* NULL for a whole number that would have no point, and so be no float literal. */
static char *write_long(char *at, const irk_decimal *decimal, int precision) {
    int whole_count = digit_count(decimal->digits) + decimal->exponent;
    if (decimal->exponent > MOST_PADDING || whole_count > precision || 1 - whole_count > MOST_PADDING) {
        return write_exponent(write_with_point(at, decimal->digits, 1, 1), 'E', whole_count - 1, false);
    }
    if (decimal->exponent >= 0) {
        return NULL;
    }
    if (whole_count > 0) {
        return write_with_point(at, decimal->digits, whole_count, 0);
    }
    memset(at, '0', 2 + MOST_PADDING);
    at[1] = '.';
    return write_digits(at + 2 - whole_count, decimal->digits);
}

static bool literal_reads_back(const number *value, irk_string literal) {
    uint64_t bits[2];
    irk_float_read_decimal(value->format, literal, value->is_negative, bits);
    return ((irk_uint128)bits[1] << 64U | bits[0]) == value->bits;
}

static bool short_reads_back(const number *value, const irk_decimal *decimal) {
    if (is_wide(value)) {
        return decimal->is_exact;
    }
    uint64_t bits = 0;
    if (decimal->exponent >= -IRK_MAX_SHORT_EXPONENT && decimal->exponent <= IRK_MAX_SHORT_EXPONENT &&
        irk_narrow_usual_double(value->layout,
                                irk_double_of_short_decimal((uint64_t)decimal->digits, decimal->exponent),
                                value->is_negative, &bits)) {
        return bits == value->bits;
    }
    char literal[LITERAL_ROOM];
    return literal_reads_back(value, irk_between(literal, write_short(literal, decimal)));
}

/* A short decimal reads back only if it is within half a step of the float, so the long one must be near a
 * multiple of its last place. Most are not, and that is quicker to see. */
static bool may_be_short(const number *value, const irk_decimal *precise) {
    int extra_count = digit_count(precise->digits) - SHORT_PRECISION;
    if (!value->is_usual || extra_count <= 0) {
        return true;
    }
    uint64_t digits = (uint64_t)precise->digits;
    uint64_t slack = (digits >> (value->layout->precision - 1U)) + 2;
    return (digits + slack) % irk_power_of_ten((uint32_t)extra_count) <= 2 * slack;
}

/* NULL if no decimal will do. */
static char *write_magnitude(char *at, const number *value) {
    if (!value->magnitude.significand) {
        return write_short(at, &(irk_decimal){0});
    }
    int precision = irk_digits_for_bits(value->layout->precision);
    irk_decimal precise = irk_decimal_of(value->magnitude, precision);
    if (may_be_short(value, &precise)) {
        irk_decimal brief = irk_decimal_of(value->magnitude, SHORT_PRECISION);
        if (short_reads_back(value, &brief)) {
            return write_short(at, &brief);
        }
    }
    char *end = write_long(at, &precise, precision);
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
