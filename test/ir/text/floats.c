#include "ir/entries/attribute.h"
#include "ir/support/map.h"
#include "ir/text/float.h"
#include "test/ir/text/check.h"

#include <inttypes.h>

static void assert_list_and_free(irk_buffer *list) {
    assert_as_mlir_opt(test_format("\"x.op\"() {a = [unit%s]} : () -> ()", irk_buffer_text(list)),
                       IRK_PRINT_GENERIC);
    irk_buffer_free(list);
}

static uint64_t low_bits(uint64_t bits, uint32_t width) {
    return width < 64 ? bits & ((1ULL << width) - 1) : bits;
}

Test(text_floats, bit_patterns_print_as_in_mlir_opt) {
    irk_buffer list = {.context = test_context()};
    uint64_t random = 1;
    for (uint32_t format = 0; format < IRK_FLOAT_FORMAT_COUNT; format++) {
        const irk_float_layout *layout = irk_float_layout_of((irk_float_format)format);
        bool is_small = layout->width <= 8;
        for (uint64_t i = 0; layout->width <= 64 && i < (is_small ? 1U << layout->width : 1000U); i++) {
            random = irk_hash_mix(random, i);
            irk_buffer_format(&list, ", 0x%" PRIX64 " : %s", is_small ? i : low_bits(random, layout->width),
                              layout->name);
        }
    }
    assert_list_and_free(&list);
}

Test(text_floats, decimals_round_as_in_mlir_opt) {
    static const char *const edges[] = {"0.0",
                                        "1.",
                                        "0.1",
                                        "1.5",
                                        "3.0",
                                        "6.0",
                                        "7.0",
                                        "464.0",
                                        "465.0",
                                        "65519.9",
                                        "65520.0",
                                        "1234567.0",
                                        "1.0e-45",
                                        "1.0e-3",
                                        "4.9e-324",
                                        "1.0e-400",
                                        "1.0e39",
                                        "9.9999995",
                                        "0.00012345678",
                                        "0.0012345678",
                                        "12345678900.0",
                                        "16777217.0",
                                        "1.7976931348623157e308"};
    irk_buffer list = {.context = test_context()};
    uint64_t random = 2;
    for (uint32_t format = 0; format < IRK_FLOAT_FORMAT_COUNT; format++) {
        const char *name = irk_float_layout_of((irk_float_format)format)->name;
        if (format == IRK_F80 || format == IRK_F128) {
            continue; /* mlir-opt rounds these twice. */
        }
        const char *minus = format == IRK_F8E8M0FNU ? "" : "-";
        for (size_t i = 0; i < IRK_COUNT_OF(edges); i++) {
            irk_buffer_format(&list, ", %s : %s, %s%s : %s", edges[i], name, minus, edges[i], name);
        }
        for (uint64_t i = 0; i < 100; i++) {
            random = irk_hash_mix(random, i);
            irk_buffer_format(&list, ", 0.%" PRIu64 "e%d : %s", random >> (i % 60), (int)(random % 25) - 12,
                              name);
        }
    }
    assert_list_and_free(&list);
}

/* 1 + 2^-53 lies halfway between two doubles, so the last of a thousand digits decides. */
Test(text_floats, every_digit_counts) {
    const char *half = "1.00000000000000011102230246251565404236316680908203125";
    uint64_t bits[2];
    cr_assert(irk_float_read_decimal(IRK_F64, nest(half, "0", "0", "", "", 1000), false, bits));
    cr_assert_eq(bits[0], 0x3FF0000000000000);
    cr_assert(irk_float_read_decimal(IRK_F64, nest(half, "0", "1", "", "", 1000), false, bits));
    cr_assert_eq(bits[0], 0x3FF0000000000001);
}

/* mlir-opt makes a zero of the last. */
Test(text_floats, what_is_too_large_for_an_f64_overflows_as_its_type_does) {
    const char *text =
        "\"x.op\"() {a = [1.0E+400 : f32, 1.0E+400 : f8E4M3FN, -1.0E+400 : f4E2M1FN]} : () -> ()";
    const char *printed = text_of(parse_text(text), 0);
    TEST_ASSERT_CONTAINS(printed, "[0x7F800000 : f32, 0x7F : f8E4M3FN, -6.000000e+00 : f4E2M1FN]");
}

/* mlir-opt prints these in decimal, and then reads them back as the nearest f64. */
Test(text_floats, wide_values_that_no_decimal_gives_print_in_hexadecimal) {
    const char *values = "[0x3FFF0000000000000000000000000001 : f128, 0x3FFF8000000000000001 : f80]";
    const char *printed = text_of(parse_text(test_format("\"x.op\"() {a = %s} : () -> ()", values)), 0);
    TEST_ASSERT_CONTAINS(printed, values);
}

/* The bits are those of exact rational arithmetic. */
Test(text_floats, wide_literals_are_rounded_once) {
    static const struct {
        irk_float_format format;
        const char *literal;
        uint64_t high;
        uint64_t low;
    } cases[] = {
        {IRK_F80, "0.1", 0x3FFB, 0xCCCCCCCCCCCCCCCD},
        {IRK_F80, "2.5e+1000", 0x4CFA, 0x98388F3C2A468B83},
        {IRK_F80, "18446744073709551617.0", 0x403F, 0x8000000000000000},
        {IRK_F80, "18446744073709551617.000000000000000000000000000001", 0x403F, 0x8000000000000001},
        {IRK_F80, "1.0e4933", 0x7FFF, 0x8000000000000000},
        {IRK_F128, "0.1", 0x3FFB999999999999, 0x999999999999999A},
        {IRK_F128, "6.5e-4966", 0, 1},
        {IRK_F128, "3.2e-4966", 0, 0},
        {IRK_F128, "1.0e999999999999", 0x7FFF000000000000, 0},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        uint64_t bits[2];
        cr_assert(irk_float_read_decimal(cases[i].format, irk_string_of(cases[i].literal), false, bits));
        cr_assert(bits[1] == cases[i].high && bits[0] == cases[i].low, "%s", cases[i].literal);
    }
}
