#include "ir/number/decimal.h"

enum {
    /* A number that is not between 10^-FARTHEST_POWER and 10^FARTHEST_POWER is out of f128's range. */
    FARTHEST_POWER = 4970,
    /* The exact value of an f128, or of a midpoint between two, has fewer digits than this. */
    MOST_DIGITS = 11600,
    /* Room for those digits, and for 5 to the power of their count and FARTHEST_POWER together. */
    MOST_LIMBS = 1216,
};

typedef struct {
    uint32_t count;
    uint32_t limbs[MOST_LIMBS];
} natural;

static void multiply_add(natural *number, uint32_t factor, uint64_t carry) {
    for (uint32_t i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32U;
    }
    number->limbs[number->count] = (uint32_t)carry;
    number->count += carry != 0;
}

static void multiply_by_power(natural *number, uint32_t base, int64_t exponent) {
    while (exponent > 0) {
        uint32_t factor = 1;
        for (; exponent > 0 && factor <= UINT32_MAX / base; exponent--) {
            factor *= base;
        }
        multiply_add(number, factor, 0);
    }
}

static int64_t bit_count(const natural *number) {
    return (32 * (int64_t)number->count) - __builtin_clz(number->limbs[number->count - 1]);
}

/* Subtracts and returns true, unless the result would be negative. */
static bool take(natural *number, const natural *part) {
    uint32_t at = number->count;
    while (number->count == part->count && at && number->limbs[at - 1] == part->limbs[at - 1]) {
        at--;
    }
    if (number->count == part->count ? at && number->limbs[at - 1] < part->limbs[at - 1]
                                     : number->count < part->count) {
        return false;
    }
    uint64_t borrow = 0;
    for (uint32_t i = 0; i < number->count; i++) {
        uint64_t difference = (uint64_t)number->limbs[i] - (i < part->count ? part->limbs[i] : 0) - borrow;
        number->limbs[i] = (uint32_t)difference;
        borrow = difference >> 63U;
    }
    while (number->count && !number->limbs[number->count - 1]) {
        number->count--;
    }
    return true;
}

/* Gives `dividend / divisor * 2^exponent`, bit by bit. */
static irk_float divide(natural *dividend, natural *divisor, int64_t exponent, bool is_negative) {
    int64_t excess = bit_count(dividend) - bit_count(divisor);
    multiply_by_power(excess > 0 ? divisor : dividend, 2, excess > 0 ? excess : -excess);
    exponent += excess;
    irk_uint128 significand = 0;
    for (exponent += 128; !(significand & IRK_FLOAT_TOP_BIT); exponent--) {
        significand = significand << 1U | take(dividend, divisor);
        multiply_add(dividend, 2, 0);
    }
    return (irk_float){significand | (dividend->count != 0), (int32_t)exponent, IRK_FLOAT_FINITE,
                       is_negative};
}

/* Reads the digits as an integer, moves `*exponent` to go with that, and returns how many it has. */
static int64_t read_digits(irk_string digits, natural *number, int64_t *exponent) {
    int64_t count = 0;
    bool is_in_fraction = false;
    bool has_rest = false;
    for (size_t i = 0; i < digits.size; i++) {
        *exponent -= is_in_fraction;
        if (digits.data[i] == '.') {
            is_in_fraction = true;
        } else if (count == MOST_DIGITS) {
            has_rest |= digits.data[i] != '0';
            ++*exponent;
        } else {
            multiply_add(number, 10, (uint64_t)(digits.data[i] - '0'));
            count += number->count != 0;
        }
    }
    /* Further digits matter only in being there. */
    if (has_rest) {
        multiply_add(number, 10, 1);
        --*exponent;
    }
    return count + has_rest;
}

irk_float irk_float_of_decimal(irk_string digits, int64_t exponent, bool is_negative) {
    natural dividend;
    natural divisor;
    dividend.count = 0;
    divisor.count = 1;
    divisor.limbs[0] = 1;
    int64_t power = read_digits(digits, &dividend, &exponent);
    power += exponent;
    if (!dividend.count || power < -FARTHEST_POWER) {
        return (irk_float){.category = IRK_FLOAT_ZERO, .is_negative = is_negative};
    }
    if (power > FARTHEST_POWER) {
        return (irk_float){.category = IRK_FLOAT_INFINITE, .is_negative = is_negative};
    }
    multiply_by_power(exponent < 0 ? &divisor : &dividend, 5, exponent < 0 ? -exponent : exponent);
    return divide(&dividend, &divisor, exponent, is_negative);
}
