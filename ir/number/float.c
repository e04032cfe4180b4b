/* Arithmetic on floats. No format has more than 113 significant bits, so 128 leave room to round once. */
#include "ir/number/float.h"

#include "ir/number/product.h"

static const irk_float invalid = {IRK_FLOAT_TOP_BIT, 0, IRK_FLOAT_NAN, false};

static irk_float special(irk_float_class category, bool is_negative) {
    return (irk_float){.category = category, .is_negative = is_negative};
}

static int compare_magnitudes(irk_float left, irk_float right) {
    if (left.category != right.category || left.category != IRK_FLOAT_FINITE) {
        return (int)left.category - (int)right.category;
    }
    if (left.exponent != right.exponent) {
        return left.exponent < right.exponent ? -1 : 1;
    }
    return (left.significand > right.significand) - (left.significand < right.significand);
}

irk_float_order irk_float_compare(irk_float left, irk_float right) {
    if (left.category == IRK_FLOAT_NAN || right.category == IRK_FLOAT_NAN) {
        return IRK_UNORDERED;
    }
    int order = compare_magnitudes(left, right);
    if (!order && (left.is_negative == right.is_negative || left.category == IRK_FLOAT_ZERO)) {
        return IRK_EQUAL;
    }
    bool is_less = order >= 0 ? left.is_negative : !right.is_negative;
    return is_less ? IRK_LESS : IRK_GREATER;
}

static irk_float add(irk_float left, irk_float right) {
    int order = compare_magnitudes(left, right);
    bool is_difference = left.is_negative != right.is_negative;
    if (!order && is_difference) {
        return left.category == IRK_FLOAT_INFINITE ? invalid : special(IRK_FLOAT_ZERO, false);
    }
    irk_float large = order >= 0 ? left : right;
    irk_float small = order >= 0 ? right : left;
    if (large.category == IRK_FLOAT_INFINITE || small.category == IRK_FLOAT_ZERO) {
        return large;
    }
    irk_uint128 first = large.significand >> 1U;
    irk_uint128 second =
        irk_shift_keeping_trace(small.significand, (uint32_t)(large.exponent - small.exponent + 1));
    return irk_float_normalize(large.is_negative, is_difference ? first - second : first + second,
                               large.exponent + 1);
}

static irk_float multiply(irk_float left, irk_float right) {
    bool is_negative = left.is_negative != right.is_negative;
    bool has_zero = left.category == IRK_FLOAT_ZERO || right.category == IRK_FLOAT_ZERO;
    if (left.category == IRK_FLOAT_INFINITE || right.category == IRK_FLOAT_INFINITE) {
        return has_zero ? invalid : special(IRK_FLOAT_INFINITE, is_negative);
    }
    irk_uint128 high = irk_high_product(left.significand, right.significand);
    bool is_inexact = left.significand * right.significand != 0;
    return irk_float_normalize(is_negative, high | is_inexact, left.exponent + right.exponent + 1);
}

/* Long division of significands for `count` bits of quotient. The remainder is relative to half of them. */
static irk_uint128 divide_significands(irk_float left, irk_float right, uint32_t count,
                                       irk_uint128 *remainder) {
    irk_uint128 rest = left.significand >> 1U;
    irk_uint128 divisor = right.significand >> 1U;
    irk_uint128 quotient = 0;
    for (uint32_t i = 0; i < count; i++) {
        rest <<= i ? 1U : 0U;
        quotient = quotient << 1U | (rest >= divisor);
        rest -= rest >= divisor ? divisor : 0;
    }
    *remainder = rest;
    return quotient;
}

static irk_float divide(irk_float left, irk_float right) {
    bool is_negative = left.is_negative != right.is_negative;
    if (left.category != right.category) {
        return special(left.category > right.category ? IRK_FLOAT_INFINITE : IRK_FLOAT_ZERO, is_negative);
    }
    if (left.category != IRK_FLOAT_FINITE) {
        return invalid;
    }
    irk_uint128 remainder = 0;
    irk_uint128 quotient = divide_significands(left, right, 128, &remainder);
    return irk_float_normalize(is_negative, quotient | (remainder != 0), left.exponent - right.exponent);
}

static irk_float take_remainder(irk_float left, irk_float right) {
    if (left.category == IRK_FLOAT_INFINITE || right.category == IRK_FLOAT_ZERO) {
        return invalid;
    }
    if (compare_magnitudes(left, right) < 0) {
        return left;
    }
    irk_uint128 remainder = 0;
    divide_significands(left, right, (uint32_t)(left.exponent - right.exponent + 1), &remainder);
    return irk_float_normalize(left.is_negative, remainder, right.exponent + 1);
}

/* Here -0 is less than +0. */
static irk_float choose(bool wants_larger, irk_float left, irk_float right) {
    irk_float_order order = irk_float_compare(left, right);
    bool is_left_larger = order == IRK_EQUAL ? !left.is_negative : order == IRK_GREATER;
    return is_left_larger == wants_larger ? left : right;
}

static bool is_signalling(irk_float value) {
    return value.category == IRK_FLOAT_NAN && !(value.significand & IRK_FLOAT_TOP_BIT);
}

static irk_float compute_with_nan(irk_operation operation, irk_float left, irk_float right) {
    if (operation != IRK_MAXIMUM_NUMBER && operation != IRK_MINIMUM_NUMBER) {
        return left.category == IRK_FLOAT_NAN ? left : right;
    }
    if (is_signalling(left) || is_signalling(right)) {
        return is_signalling(left) ? left : right;
    }
    return left.category == IRK_FLOAT_NAN ? right : left;
}

irk_float irk_float_compute(irk_operation operation, irk_float left, irk_float right) {
    if (left.category == IRK_FLOAT_NAN || right.category == IRK_FLOAT_NAN) {
        return compute_with_nan(operation, left, right);
    }
    switch (operation) {
    case IRK_ADD:
        return add(left, right);
    case IRK_SUBTRACT:
        right.is_negative = !right.is_negative;
        return add(left, right);
    case IRK_MULTIPLY:
        return multiply(left, right);
    case IRK_DIVIDE:
        return divide(left, right);
    case IRK_REMAINDER:
        return take_remainder(left, right);
    default:
        return choose(operation == IRK_MAXIMUM || operation == IRK_MAXIMUM_NUMBER, left, right);
    }
}

irk_float irk_float_of_integer(irk_bits bits, bool is_signed) {
    bool is_negative = is_signed && irk_bits_is_negative(bits);
    if (is_negative) {
        irk_bits_negate(bits);
    }
    int64_t length = irk_bits_length(bits);
    uint64_t top[2] = {irk_bits_window(bits, length - 128, false), irk_bits_window(bits, length - 64, false)};
    irk_bits leading = {top, 128};
    bool is_inexact = irk_bits_count_ones(leading) != irk_bits_count_ones(bits);
    if (is_negative) {
        irk_bits_negate(bits);
    }
    return irk_float_normalize(is_negative, irk_bits_get(leading) | is_inexact, (int32_t)length - 1);
}

bool irk_float_to_integer(irk_float value, bool is_signed, irk_bits result) {
    if (value.category >= IRK_FLOAT_INFINITE) {
        return false;
    }
    if (value.category == IRK_FLOAT_ZERO || value.exponent < 0) {
        irk_bits_set(result, 0);
        return true;
    }
    if ((uint32_t)value.exponent >= result.width || (value.is_negative && !is_signed)) {
        return false;
    }
    uint64_t words[2] = {(uint64_t)value.significand, (uint64_t)(value.significand >> 64U)};
    for (uint32_t i = 0; i < irk_word_count(result.width); i++) {
        result.words[i] =
            irk_bits_window((irk_bits){words, 128}, 127 - value.exponent + 64 * (int64_t)i, false);
    }
    if (value.is_negative) {
        irk_bits_negate(result);
    }
    return !is_signed || irk_bits_is_negative(result) == value.is_negative;
}
