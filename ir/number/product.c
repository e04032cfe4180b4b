#include "ir/number/product.h"

#include <tommath.h>

enum {
    /* Division takes quadratic time, about a second at this size. */
    MOST_SIGNIFICANT_BITS = 1 << 20,
};

irk_uint128 irk_high_product(irk_uint128 left, irk_uint128 right) {
    irk_uint128 low = (irk_uint128)(uint64_t)left * (uint64_t)right;
    irk_uint128 middle = (left >> 64U) * (uint64_t)right + (low >> 64U);
    irk_uint128 other_middle = (uint64_t)left * (right >> 64U) + (uint64_t)middle;
    return (left >> 64U) * (right >> 64U) + (middle >> 64U) + (other_middle >> 64U);
}

static irk_uint128 extended(irk_bits bits, bool is_signed) {
    return (irk_uint128)irk_bits_window(bits, 64, is_signed) << 64U | irk_bits_window(bits, 0, is_signed);
}

static void multiply_narrow(bool is_high, bool is_signed, irk_bits left, irk_bits right, irk_bits result) {
    irk_uint128 first = extended(left, is_signed);
    irk_uint128 second = extended(right, is_signed);
    irk_uint128 low = first * second;
    if (!is_high || !result.width) {
        irk_bits_set(result, low);
        return;
    }
    /* Read as unsigned, a negative factor is 2^128 too large. */
    irk_uint128 high = irk_high_product(first, second);
    high -= is_signed && irk_bits_is_negative(left) ? second : 0;
    high -= is_signed && irk_bits_is_negative(right) ? first : 0;
    irk_bits_set(result, result.width == 128 ? high : high << (128 - result.width) | low >> result.width);
}

static void divide_narrow(bool is_remainder, bool is_signed, irk_bits left, irk_bits right, irk_bits result,
                          bool *is_exact) {
    bool is_left_negative = is_signed && irk_bits_is_negative(left);
    bool is_right_negative = is_signed && irk_bits_is_negative(right);
    irk_uint128 dividend = is_left_negative ? -extended(left, true) : irk_bits_get(left);
    irk_uint128 divisor = is_right_negative ? -extended(right, true) : irk_bits_get(right);
    irk_uint128 magnitude = is_remainder ? dividend % divisor : dividend / divisor;
    bool is_negative = is_remainder ? is_left_negative : is_left_negative != is_right_negative;
    irk_bits_set(result, is_negative ? -magnitude : magnitude);
    *is_exact = dividend % divisor == 0;
}

/* mp_unpack and mp_pack take quadratic time, so digits are moved here. */
static bool read_number(mp_int *number, irk_bits bits, bool is_signed) {
    bool is_negative = is_signed && irk_bits_is_negative(bits);
    int count = (int)(bits.width / MP_DIGIT_BIT + 1);
    if (mp_grow(number, count) != MP_OKAY) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        uint64_t window = irk_bits_window(bits, (int64_t)i * MP_DIGIT_BIT, is_signed);
        number->dp[i] = (mp_digit)(is_negative ? ~window : window) & MP_MASK;
    }
    number->used = count;
    mp_clamp(number);
    return mp_count_bits(number) <= MOST_SIGNIFICANT_BITS &&
           (!is_negative || mp_complement(number, number) == MP_OKAY);
}

static void write_number(const mp_int *number, irk_bits bits) {
    uint32_t word_count = irk_word_count(bits.width);
    irk_uint128 pending = 0;
    uint32_t pending_count = 0;
    int digit = 0;
    for (uint32_t i = 0; i < word_count; i++) {
        for (; pending_count < 64; pending_count += MP_DIGIT_BIT, digit++) {
            pending |= (irk_uint128)(digit < number->used ? number->dp[digit] : 0) << pending_count;
        }
        bits.words[i] = (uint64_t)pending;
        pending >>= 64U;
        pending_count -= 64;
    }
    irk_bits_trim(bits);
    if (mp_isneg(number)) {
        irk_bits_negate(bits);
    }
}

bool irk_bits_multiply(bool is_high, bool is_signed, irk_bits left, irk_bits right, irk_bits result) {
    if (result.width <= 128) {
        multiply_narrow(is_high, is_signed, left, right, result);
        return true;
    }
    mp_int product;
    mp_int factor;
    if (mp_init_multi(&product, &factor, NULL) != MP_OKAY) {
        return false;
    }
    /* The low half does not depend on the signs, and small negative numbers are short when read as signed. */
    bool reads_sign = is_signed || !is_high;
    bool is_done = read_number(&product, left, reads_sign) && read_number(&factor, right, reads_sign) &&
                   mp_mul(&product, &factor, &product) == MP_OKAY &&
                   (!is_high || mp_signed_rsh(&product, (int)result.width, &product) == MP_OKAY);
    write_number(&product, result);
    mp_clear_multi(&product, &factor, NULL);
    return is_done;
}

bool irk_bits_divide(bool is_remainder, bool is_signed, irk_bits left, irk_bits right, irk_bits result,
                     bool *is_exact) {
    if (result.width <= 128) {
        divide_narrow(is_remainder, is_signed, left, right, result, is_exact);
        return true;
    }
    mp_int dividend;
    mp_int divisor;
    mp_int quotient;
    mp_int remainder;
    if (mp_init_multi(&dividend, &divisor, &quotient, &remainder, NULL) != MP_OKAY) {
        return false;
    }
    bool is_done = read_number(&dividend, left, is_signed) && read_number(&divisor, right, is_signed) &&
                   mp_div(&dividend, &divisor, &quotient, &remainder) == MP_OKAY;
    write_number(is_remainder ? &remainder : &quotient, result);
    *is_exact = mp_iszero(&remainder);
    mp_clear_multi(&dividend, &divisor, &quotient, &remainder, NULL);
    return is_done;
}
