/* Between floats and their encodings. */
#include "ir/number/float.h"
#include "ir/number/float_layout.h"
#include "irkit/memory.h"

/* The fields of an encoding. */
typedef struct {
    const irk_float_layout *layout;
    uint32_t fraction_bits;  /* Without the leading bit. */
    uint32_t exponent_shift; /* One more than that where the leading bit is stored. */
    uint32_t top_exponent;
    irk_uint128 fraction_mask;
    irk_uint128 sign; /* 0 in a format of nothing but an exponent, which has no zero either. */
} fields;

static fields fields_of(irk_float_format format) {
    const irk_float_layout *layout = irk_float_layout_of(format);
    uint32_t fraction_bits = layout->precision - 1U;
    return (fields){layout,
                    fraction_bits,
                    fraction_bits + (format == IRK_F80),
                    (1U << layout->exponent_bits) - 1,
                    ((irk_uint128)1 << fraction_bits) - 1,
                    fraction_bits ? (irk_uint128)1 << (layout->width - 1U) : 0};
}

irk_float irk_float_normalize(bool is_negative, irk_uint128 significand, int32_t exponent) {
    if (!significand) {
        return (irk_float){.category = IRK_FLOAT_ZERO, .is_negative = is_negative};
    }
    uint64_t high = (uint64_t)(significand >> 64U);
    int zeros = high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)significand);
    return (irk_float){significand << (uint32_t)zeros, exponent - zeros, IRK_FLOAT_FINITE, is_negative};
}

static irk_float nan_of(const fields *format, bool is_negative, irk_uint128 fraction) {
    irk_uint128 payload = fraction ? fraction << (128 - format->fraction_bits) : IRK_FLOAT_TOP_BIT;
    return (irk_float){payload, 0, IRK_FLOAT_NAN, is_negative};
}

irk_float irk_float_decode(irk_float_format format, irk_uint128 bits) {
    fields field = fields_of(format);
    irk_float_specials specials = field.layout->specials;
    bool is_negative = (bits & field.sign) != 0;
    uint32_t exponent = (uint32_t)(bits >> field.exponent_shift) & field.top_exponent;
    irk_uint128 fraction = bits & field.fraction_mask;
    bool has_leading_bit = format == IRK_F80 ? (bits >> field.fraction_bits) & 1U : exponent || !field.sign;
    if (specials == IRK_NAN_NEGATIVE_ZERO && bits == field.sign) {
        return nan_of(&field, false, 0);
    }
    if (exponent && !has_leading_bit) { /* The x87 has no meaning for these. */
        return nan_of(&field, is_negative, fraction);
    }
    if (exponent == field.top_exponent && specials == IRK_IEEE_SPECIALS) {
        return fraction ? nan_of(&field, is_negative, fraction)
                        : (irk_float){.category = IRK_FLOAT_INFINITE, .is_negative = is_negative};
    }
    if (exponent == field.top_exponent && specials == IRK_NAN_ALL_ONES && fraction == field.fraction_mask) {
        return nan_of(&field, is_negative, fraction);
    }
    int32_t power = (int32_t)(exponent || !field.sign ? exponent : 1) - field.layout->bias;
    irk_uint128 significand = fraction | (irk_uint128)has_leading_bit << field.fraction_bits;
    return irk_float_normalize(is_negative, significand, power + 127 - (int32_t)field.fraction_bits);
}

/* A magnitude is the exponent field followed by the fraction, so that it counts the floats in order. */
static irk_uint128 largest_magnitude(const fields *format) {
    irk_uint128 all_ones = (irk_uint128)format->top_exponent << format->fraction_bits | format->fraction_mask;
    switch (format->layout->specials) {
    case IRK_IEEE_SPECIALS:
        return all_ones - format->fraction_mask - 1;
    case IRK_NAN_ALL_ONES:
        return all_ones - 1;
    default:
        return all_ones;
    }
}

static irk_uint128 assemble(const fields *format, bool is_negative, irk_uint128 magnitude) {
    irk_uint128 exponent = magnitude >> format->fraction_bits;
    irk_uint128 bits = exponent << format->exponent_shift | (magnitude & format->fraction_mask);
    if (format->exponent_shift > format->fraction_bits && exponent) {
        bits |= format->fraction_mask + 1;
    }
    bool has_sign = is_negative && (magnitude || format->layout->specials != IRK_NAN_NEGATIVE_ZERO);
    return has_sign ? bits | format->sign : bits;
}

static irk_float_encoding encode_special(const fields *format, irk_float value, irk_uint128 *bits) {
    irk_uint128 past_largest = largest_magnitude(format) + 1;
    switch (format->layout->specials) {
    case IRK_FINITE_ONLY:
        return IRK_NOT_ENCODED;
    case IRK_NAN_NEGATIVE_ZERO:
        *bits = format->sign;
        return IRK_ENCODED_ROUNDED;
    case IRK_NAN_ALL_ONES:
        *bits = assemble(format, value.is_negative, past_largest);
        return IRK_ENCODED_ROUNDED;
    default:
        break;
    }
    irk_uint128 payload = value.category == IRK_FLOAT_NAN ? value.significand | IRK_FLOAT_TOP_BIT : 0;
    *bits = assemble(format, value.is_negative, past_largest | payload >> (128 - format->fraction_bits));
    bool is_exact = !payload || (payload == value.significand && !(payload << format->fraction_bits));
    return is_exact ? IRK_ENCODED_EXACTLY : IRK_ENCODED_ROUNDED;
}

static irk_float_encoding encode_finite(const fields *format, irk_float value, irk_uint128 *bits) {
    int32_t exponent = IRK_MIN(value.exponent + format->layout->bias, (int32_t)format->top_exponent + 1);
    if (!format->sign && exponent < 0) {
        return IRK_NOT_ENCODED;
    }
    uint32_t subnormal_shift = format->sign && exponent < 1 ? (uint32_t)(1 - exponent) : 0;
    irk_uint128 guarded =
        irk_shift_keeping_trace(value.significand, 125 - format->fraction_bits + subnormal_shift);
    uint32_t cut = (uint32_t)guarded & 3U;
    irk_uint128 kept = guarded >> 2U;
    kept += cut > 2 || (cut == 2 && (kept & 1U));
    /* The leading bit, and a carry out of the fraction, add to the exponent. */
    irk_uint128 below = (irk_uint128)(subnormal_shift ? 1 : exponent) << format->fraction_bits;
    irk_uint128 magnitude = below + kept - (format->fraction_mask + 1);
    if (magnitude <= largest_magnitude(format)) {
        *bits = assemble(format, value.is_negative, magnitude);
        return cut ? IRK_ENCODED_ROUNDED : IRK_ENCODED_EXACTLY;
    }
    value.category = IRK_FLOAT_INFINITE;
    if (encode_special(format, value, bits) == IRK_NOT_ENCODED) {
        *bits = assemble(format, value.is_negative, largest_magnitude(format));
    }
    return IRK_ENCODED_ROUNDED;
}

irk_float_encoding irk_float_encode(irk_float_format format, irk_float value, irk_uint128 *bits) {
    fields field = fields_of(format);
    if (value.category >= IRK_FLOAT_INFINITE) {
        return encode_special(&field, value, bits);
    }
    if (!field.sign && (value.is_negative || value.category == IRK_FLOAT_ZERO)) {
        return IRK_NOT_ENCODED;
    }
    if (value.category == IRK_FLOAT_FINITE) {
        return encode_finite(&field, value, bits);
    }
    *bits = assemble(&field, value.is_negative, 0);
    return value.is_negative && !*bits ? IRK_ENCODED_ROUNDED : IRK_ENCODED_EXACTLY;
}

static bool holds_magnitude(irk_float_format target, irk_float_format source, irk_uint128 magnitude) {
    fields field = fields_of(source);
    irk_float value = irk_float_decode(source, assemble(&field, true, magnitude));
    irk_uint128 bits = 0;
    return irk_float_encode(target, value, &bits) == IRK_ENCODED_EXACTLY;
}

bool irk_float_format_holds(irk_float_format target, irk_float_format source) {
    fields field = fields_of(source);
    const irk_float_layout *wide = irk_float_layout_of(target);
    bool holds_specials = wide->specials == IRK_IEEE_SPECIALS || wide->specials == field.layout->specials ||
                          field.layout->specials == IRK_FINITE_ONLY;
    return holds_specials && wide->precision >= field.layout->precision &&
           holds_magnitude(target, source, 0) && holds_magnitude(target, source, 1) &&
           holds_magnitude(target, source, largest_magnitude(&field));
}
