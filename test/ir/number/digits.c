#include "ir/number/digits.h"
#include "ir/support/map.h"

#include <criterion/criterion.h>

static void assert_both_ways_agree(irk_binary value) {
    static const int precisions[] = {2, 4, 6, 9, 17, 21, 36};
    for (size_t i = 0; i < IRK_COUNT_OF(precisions); i++) {
        irk_decimal quick = irk_decimal_of(value, precisions[i]);
        irk_decimal plain = irk_decimal_by_long_division(value, precisions[i]);
        if (quick.digits != plain.digits || quick.exponent != plain.exponent ||
            quick.is_exact != plain.is_exact) {
            cr_assert_fail("%ju * 2^%d to %d digits", (uintmax_t)value.significand, value.exponent,
                           precisions[i]);
        }
    }
}

Test(digits, the_quick_way_gives_those_of_long_division) {
    uint64_t random = 1;
    for (int exponent = -420; exponent < 140; exponent++) {
        for (uint32_t width = 1; width <= 53; width++) {
            random = irk_hash_mix(random, width);
            assert_both_ways_agree((irk_binary){random >> (64 - width) | 1U, exponent});
            assert_both_ways_agree((irk_binary){(1ULL << width) - 1, exponent});
        }
    }
}

/* The expansions of these are next to a power of two, where an estimate of their bits could be off. */
Test(digits, numbers_next_to_a_power_of_two_over_a_power_of_ten_agree_too) {
    double quotient = 1ULL << 52U;
    for (int fives = 1; fives < 300; fives++) {
        quotient /= 5;
        while (quotient < 1ULL << 51U) {
            quotient *= 2;
        }
        for (uint64_t step = 0; step < 16; step++) {
            assert_both_ways_agree((irk_binary){(uint64_t)quotient - 8 + step, -fives});
        }
    }
}

Test(digits, are_cut_before_they_are_rounded) {
    /* The f32 nearest to 0.1 is 0.100000001490116..., and 2^-10 is 0.0009765625. */
    irk_decimal tenth = irk_decimal_of((irk_binary){13421773, -27}, 9);
    cr_assert(tenth.digits == 100000001 && tenth.exponent == -9 && !tenth.is_exact);
    irk_decimal power = irk_decimal_of((irk_binary){1, -10}, 9);
    cr_assert(power.digits == 9765625 && power.exponent == -10 && power.is_exact);
    irk_decimal carried = irk_decimal_of((irk_binary){999, 0}, 2);
    cr_assert(carried.digits == 1 && carried.exponent == 3 && !carried.is_exact);
}
