/* The host's IEEE arithmetic is the reference here; test/passes/scalar/fold.c has the other formats. */
#include "ir/number/float.h"

#include "ir/entries/type.h"
#include "ir/support/map.h"
#include "test/support/fixture.h"

#include <math.h>

static irk_float decode(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return irk_float_decode(IRK_F64, bits);
}

/* Exponents lie at the ends of the range or close together, and fractions often end in zeros, so that ties,
 * cancellation, overflow and subnormal results are common. */
static double edge_number(uint64_t seed) {
    static const uint64_t exponents[] = {0, 1, 2, 500, 970, 1022, 1023, 1024, 1076, 2045, 2046};
    uint64_t random = irk_hash_mix(irk_hash_mix(1, seed), 0);
    uint64_t fraction = (irk_hash_mix(random, 1) >> 12U) & (UINT64_MAX << (random >> 8U) % 53);
    uint64_t bits =
        (random & 1U) << 63U | exponents[(random >> 20U) % IRK_COUNT_OF(exponents)] << 52U | fraction;
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void assert_double(irk_float got, double wanted, double left, double right) {
    irk_uint128 bits = 0;
    uint64_t wanted_bits = 0;
    memcpy(&wanted_bits, &wanted, sizeof wanted_bits);
    irk_float_encode(IRK_F64, got, &bits);
    if (isnan(wanted) ? got.category != IRK_FLOAT_NAN : bits != wanted_bits) {
        cr_assert_fail("%a and %a should give %a", left, right, wanted);
    }
}

Test(float, arithmetic_on_doubles_rounds_as_the_host_does) {
    for (uint64_t i = 0; i < 20000; i++) {
        double left = edge_number(2 * i);
        double right = edge_number(2 * i + 1);
        assert_double(irk_float_compute(IRK_ADD, decode(left), decode(right)), left + right, left, right);
        assert_double(irk_float_compute(IRK_SUBTRACT, decode(left), decode(right)), left - right, left,
                      right);
        assert_double(irk_float_compute(IRK_MULTIPLY, decode(left), decode(right)), left * right, left,
                      right);
        assert_double(irk_float_compute(IRK_DIVIDE, decode(left), decode(right)), left / right, left, right);
        assert_double(irk_float_compute(IRK_REMAINDER, decode(left), decode(right)), fmod(left, right), left,
                      right);
    }
}

Test(float, every_number_of_a_small_format_survives_decoding) {
    for (uint32_t format = 0; format < IRK_FLOAT_FORMAT_COUNT; format++) {
        uint32_t width = irk_float_layout_of(format)->width;
        for (uint32_t bits = 0; width <= 16 && bits < 1U << width; bits++) {
            irk_float value = irk_float_decode(format, bits);
            irk_uint128 encoded = 0;
            if (value.category != IRK_FLOAT_NAN &&
                (irk_float_encode(format, value, &encoded) != IRK_ENCODED_EXACTLY || encoded != bits)) {
                cr_assert_fail("%s changes 0x%x", irk_float_layout_of(format)->name, bits);
            }
        }
    }
}

Test(float, overflow_depends_on_what_the_format_has) {
    irk_uint128 bits = 0;
    cr_assert(irk_float_encode(IRK_F8E5M2, decode(-1e6), &bits) == IRK_ENCODED_ROUNDED && bits == 0xFC,
              "-infinity");
    cr_assert(irk_float_encode(IRK_F8E4M3FN, decode(464), &bits) == IRK_ENCODED_ROUNDED && bits == 0x7E,
              "448 is even");
    cr_assert(irk_float_encode(IRK_F8E4M3FN, decode(465), &bits) == IRK_ENCODED_ROUNDED && bits == 0x7F,
              "NaN");
    cr_assert(irk_float_encode(IRK_F4E2M1FN, decode(100), &bits) == IRK_ENCODED_ROUNDED && bits == 0x7, "6");
    cr_assert_eq(irk_float_encode(IRK_F4E2M1FN, decode(NAN), &bits), IRK_NOT_ENCODED);
    cr_assert_eq(irk_float_encode(IRK_F8E8M0FNU, decode(0), &bits), IRK_NOT_ENCODED);
}

Test(float, a_wider_format_need_not_hold_a_narrower_one) {
    cr_assert(irk_float_format_holds(IRK_F32, IRK_BF16));
    cr_assert(irk_float_format_holds(IRK_F16, IRK_F8E4M3FN));
    cr_assert_not(irk_float_format_holds(IRK_F16, IRK_F8E8M0FNU), "the range is too small");
    cr_assert_not(irk_float_format_holds(IRK_F8E4M3FNUZ, IRK_F4E2M1FN), "there is no -0");
}
