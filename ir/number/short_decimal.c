#include "ir/number/short_decimal.h"

#include "ir/number/integer.h"

enum {
    FRACTION_BITS = 52,
    BIAS = 1023,
};

const uint64_t irk_powers_of_five[IRK_MAX_SHORT_EXPONENT + 1] = {1,
                                                                 5,
                                                                 25,
                                                                 125,
                                                                 625,
                                                                 3125,
                                                                 15625,
                                                                 78125,
                                                                 390625,
                                                                 1953125,
                                                                 9765625,
                                                                 48828125,
                                                                 244140625,
                                                                 1220703125,
                                                                 6103515625,
                                                                 30517578125,
                                                                 152587890625,
                                                                 762939453125,
                                                                 3814697265625,
                                                                 19073486328125,
                                                                 95367431640625,
                                                                 476837158203125,
                                                                 2384185791015625,
                                                                 11920928955078125,
                                                                 59604644775390625,
                                                                 298023223876953125,
                                                                 1490116119384765625,
                                                                 7450580596923828125};

/* To the nearest, ties to even. */
static uint64_t drop_bits(uint64_t bits, uint32_t count) {
    uint64_t kept = bits >> count;
    uint64_t dropped = bits << (64 - count);
    return kept + ((dropped | (kept & 1U)) > 1ULL << 63U);
}

/* 10^n is 5^n * 2^n, and 5^n fits a word. So one multiplication or division is exact, or has a remainder that
 * shows that it is not. */
uint64_t irk_double_of_short_decimal(uint64_t digits, int exponent) {
    if (!digits) {
        return 0;
    }
    uint64_t power = irk_powers_of_five[exponent < 0 ? -exponent : exponent];
    int digit_zeros = __builtin_clzll(digits);
    int power_zeros = __builtin_clzll(power);
    digits <<= (uint32_t)digit_zeros;
    power <<= (uint32_t)power_zeros;
    uint64_t significand = 0;
    if (exponent < 0) {
        irk_uint128 dividend = (irk_uint128)digits << 63U;
        significand = (uint64_t)(dividend / power);
        significand |= (irk_uint128)significand * power != dividend;
        exponent += power_zeros - digit_zeros - 63;
    } else {
        irk_uint128 product = (irk_uint128)digits * power;
        significand = (uint64_t)(product >> 64U) | ((uint64_t)product != 0);
        exponent += 64 - power_zeros - digit_zeros;
    }
    int zeros = __builtin_clzll(significand);
    /* The leading bit, and a carry out of the fraction, add to the exponent. */
    return ((uint64_t)(exponent + 63 - zeros + BIAS - 1) << FRACTION_BITS) +
           drop_bits(significand << (uint32_t)zeros, 63 - FRACTION_BITS);
}

bool irk_narrow_usual_double(const irk_float_layout *layout, uint64_t magnitude, bool is_negative,
                             uint64_t *bits) {
    uint32_t fraction_bits = layout->precision - 1U;
    if (!fraction_bits || fraction_bits > FRACTION_BITS) {
        return false;
    }
    uint64_t sign = (uint64_t)is_negative << (layout->width - 1U);
    if (!magnitude || fraction_bits == FRACTION_BITS) {
        *bits = sign | magnitude;
        return layout->specials != IRK_NAN_NEGATIVE_ZERO;
    }
    uint64_t rebiased = magnitude - ((uint64_t)(BIAS - layout->bias) << FRACTION_BITS);
    *bits = sign | drop_bits(rebiased, FRACTION_BITS - fraction_bits);
    /* Even with a carry, the exponent must stay below the largest, which formats use in different ways. */
    uint64_t exponent = rebiased >> FRACTION_BITS;
    return exponent >= 1 && exponent < (1U << layout->exponent_bits) - 2;
}
