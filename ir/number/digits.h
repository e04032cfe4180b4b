/* The decimal digits that LLVM gives a float. It cuts off those that an estimate from the bit count calls
 * spare, and only then rounds, so its last digit is not always the nearest. This does the same, to print the
 * same. */
#ifndef IRK_IR_NUMBER_DIGITS_H
#define IRK_IR_NUMBER_DIGITS_H

#include "ir/number/integer.h"
#include "ir/number/short_decimal.h"

/* `significand * 2^exponent`: a positive number that an f64 holds. */
typedef struct {
    uint64_t significand;
    int exponent;
} irk_binary;

/* `digits * 10^exponent`, with no zero at the end of the digits. */
typedef struct {
    irk_uint128 digits;
    int exponent;
    bool is_exact;
} irk_decimal;

/* At most `precision` digits, which may be up to 36. */
irk_decimal irk_decimal_of(irk_binary value, int precision);

/* The same without the quick way for numbers of a usual size. */
irk_decimal irk_decimal_by_long_division(irk_binary value, int precision);

/* For up to 19. */
static inline uint64_t irk_power_of_ten(uint32_t exponent) {
    return irk_powers_of_five[exponent] << exponent;
}

/* Zero has one. 1233/4096 is about log10(2). */
static inline uint32_t irk_decimal_digit_count(uint64_t value) {
    uint32_t least = (64 - (uint32_t)__builtin_clzll(value | 1U)) * 1233 >> 12U;
    return least + ((value | 1U) >= irk_power_of_ten(least));
}

/* How many digits tell all floats with this many bits of precision apart. 196/59 is about log2(10). */
static inline int irk_digits_for_bits(int bit_count) {
    return 2 + bit_count * 59 / 196;
}

#endif
