/* With an odd significand, a number has the digits of one integer, its *expansion*: `significand * 5^n` if
 * the exponent is `-n`, and else the number itself. */
#include "ir/number/digits.h"

#include "irkit/memory.h"

#include <string.h>

enum {
    /* Room for the expansion of any f64. */
    MOST_LIMBS = 82,
    MOST_FIVES = 2 * IRK_MAX_SHORT_EXPONENT,
    /* Five to this power, times a significand, is within an f64's range. */
    MOST_ESTIMATED_FIVES = 400,
    /* With no more precision, the digits that are cut fit a word. */
    MOST_QUICK_DIGITS = 17,
    FRACTION_BITS = 52,
    BIAS = 1023,
};

static irk_binary with_odd_significand(irk_binary value) {
    int zeros = __builtin_ctzll(value.significand);
    return (irk_binary){value.significand >> (uint32_t)zeros, value.exponent + zeros};
}

static int spare_digit_count(int bit_count, int precision) {
    return IRK_MAX(bit_count - (precision * 196 + 58) / 59, 0) * 59 / 196;
}

/* For up to MOST_FIVES. */
static irk_uint128 power_of_five(int exponent) {
    int rest = IRK_MAX(exponent - IRK_MAX_SHORT_EXPONENT, 0);
    return (irk_uint128)irk_powers_of_five[exponent - rest] * irk_powers_of_five[rest];
}

/* Halves go up. */
static irk_decimal round_to(irk_decimal number, int precision) {
    irk_uint128 limit = power_of_five(precision) << (uint32_t)precision;
    uint32_t dropped = 0;
    for (; number.digits >= limit; number.digits /= 10, number.exponent++) {
        dropped = (uint32_t)(number.digits % 10);
        number.is_exact &= !dropped;
    }
    for (number.digits += dropped >= 5; number.digits % 10 == 0; number.digits /= 10) {
        number.exponent++;
    }
    return number;
}

typedef struct {
    uint32_t limbs[MOST_LIMBS];
    uint32_t count;
} natural;

/* Takes as much of `base^exponent` as a limb holds. */
static uint32_t take_factor(uint32_t base, int *exponent) {
    uint32_t factor = 1;
    for (; *exponent > 0 && factor <= UINT32_MAX / base; --*exponent) {
        factor *= base;
    }
    return factor;
}

static void multiply(natural *number, uint32_t factor) {
    uint64_t carry = 0;
    for (uint32_t i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32U;
    }
    number->limbs[number->count] = (uint32_t)carry;
    number->count += carry != 0;
}

/* Returns whether nothing remains. */
static bool divide(natural *number, uint32_t divisor) {
    uint64_t rest = 0;
    for (uint32_t i = number->count; i-- > 0;) {
        rest = rest << 32U | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    number->count -= !number->limbs[number->count - 1];
    return !rest;
}

irk_decimal irk_decimal_by_long_division(irk_binary value, int precision) {
    value = with_odd_significand(value);
    uint32_t high = (uint32_t)(value.significand >> 32U);
    natural expansion = {{(uint32_t)value.significand, high}, high ? 2 : 1};
    for (int left = IRK_MAX(value.exponent, -value.exponent); left > 0;) {
        multiply(&expansion, take_factor(value.exponent < 0 ? 5 : 2, &left));
    }
    int bit_count = 32 * (int)expansion.count - __builtin_clz(expansion.limbs[expansion.count - 1]);
    int spare_count = spare_digit_count(bit_count, precision);
    irk_decimal number = {.exponent = IRK_MIN(value.exponent, 0) + spare_count, .is_exact = true};
    while (spare_count > 0) {
        number.is_exact &= divide(&expansion, take_factor(10, &spare_count));
    }
    for (uint32_t i = expansion.count; i-- > 0;) {
        number.digits = number.digits << 32U | expansion.limbs[i];
    }
    return round_to(number, precision);
}

/* The bits of `significand * 5^fives`, from a product of floats. Gives 0 if that is so near a power of two
 * that its errors, which are in its last few bits, could matter. */
static int estimate_bit_count(uint64_t significand, int fives) {
    double product = (double)(int64_t)significand;
    for (; fives > IRK_MAX_SHORT_EXPONENT; fives -= IRK_MAX_SHORT_EXPONENT) {
        product *= (double)(int64_t)irk_powers_of_five[IRK_MAX_SHORT_EXPONENT];
    }
    product *= (double)(int64_t)irk_powers_of_five[fives];
    uint64_t bits = 0;
    memcpy(&bits, &product, sizeof bits);
    uint32_t leading_fraction = (uint32_t)(bits >> (FRACTION_BITS - 32U));
    return leading_fraction && leading_fraction != UINT32_MAX ? (int)(bits >> FRACTION_BITS) - BIAS + 1 : 0;
}

/* An expansion without its spare digits. */
typedef struct {
    uint64_t digits; /* 0 if words are too narrow to find them. */
    int exponent;
    bool is_exact;
} cut_expansion;

/* Dividing the expansion by 10^n takes n of its fives, and leaves a shift by n. */
static cut_expansion cut_fraction(irk_binary value, int precision) {
    int fives = -value.exponent;
    int bit_count = fives <= MOST_ESTIMATED_FIVES ? estimate_bit_count(value.significand, fives) : 0;
    int spare_count = spare_digit_count(bit_count, precision);
    fives -= spare_count;
    if (!bit_count || fives > MOST_FIVES || fives < -IRK_MAX_SHORT_EXPONENT || spare_count >= 128) {
        return (cut_expansion){0};
    }
    irk_uint128 digits = value.significand;
    if (fives < 0) {
        digits = value.significand / irk_powers_of_five[-fives];
    } else if (fives <= IRK_MAX_SHORT_EXPONENT) {
        digits *= irk_powers_of_five[fives];
    } else if (__builtin_mul_overflow(digits, power_of_five(fives), &digits)) {
        return (cut_expansion){0};
    }
    return (cut_expansion){(uint64_t)(digits >> (uint32_t)spare_count), -fives, !spare_count};
}

static cut_expansion cut_integer(irk_binary value, int precision) {
    int bit_count = 64 - __builtin_clzll(value.significand) + value.exponent;
    if (bit_count > 128) {
        return (cut_expansion){0};
    }
    int spare_count = spare_digit_count(bit_count, precision);
    irk_uint128 whole = (irk_uint128)value.significand << (uint32_t)value.exponent;
    irk_uint128 divisor = power_of_five(spare_count) << (uint32_t)spare_count;
    uint64_t digits = (uint64_t)(spare_count ? whole / divisor : whole);
    return (cut_expansion){digits, spare_count, digits * divisor == whole};
}

/* As round_to, in one word and one step. */
static irk_decimal round_word(cut_expansion number, int precision) {
    int excess = IRK_MAX((int)irk_decimal_digit_count(number.digits) - precision, 0);
    uint64_t unit = irk_power_of_ten((uint32_t)excess);
    uint64_t digits = (number.digits + unit / 2) / unit;
    bool is_exact = number.is_exact && digits * unit == number.digits;
    for (; digits % 10 == 0; digits /= 10) {
        excess++;
    }
    return (irk_decimal){digits, number.exponent + excess, is_exact};
}

irk_decimal irk_decimal_of(irk_binary value, int precision) {
    value = with_odd_significand(value);
    cut_expansion number = {0};
    if (precision <= MOST_QUICK_DIGITS) {
        number = value.exponent < 0 ? cut_fraction(value, precision) : cut_integer(value, precision);
    }
    return number.digits ? round_word(number, precision) : irk_decimal_by_long_division(value, precision);
}
