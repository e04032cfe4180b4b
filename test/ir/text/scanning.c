/* The parser's quick ways, each against the plain one. */
#include "ir/text/float.h"
#include "ir/text/parse/internal.h"
#include "test/ir/text/check.h"

#include <inttypes.h>

static uint64_t roll(uint64_t *random, uint64_t sides) {
    *random = irk_hash_mix(*random, 1);
    return (*random >> 8U) % sides;
}

static void assert_ends_alike(const char *at, const char *end) {
    bool is_alike = irk_scan_identifier(at, end) == irk_identifier_end(at, end) &&
                    irk_scan_suffix(at, end) == irk_suffix_end(at, end) &&
                    irk_scan_spelling(at, end) == irk_spelling_end(at, end);
    if (*at == '<') {
        is_alike &= irk_scan_brackets(at, end) == irk_brackets_end(at, end);
    }
    const char *plain = *at == '"' ? irk_scan_plain_string(at, end) : NULL;
    if (plain) {
        is_alike &= plain == irk_quoted_end(at, end) && !memchr(at, '\\', (size_t)(plain - at));
    }
    if (!is_alike) {
        cr_assert_fail("%.*s", (int)(end - at), at);
    }
}

Test(text_scanning, tokens_end_where_they_do_byte_by_byte) {
    static const char marks[] = "<<>>\"\"-()[]{}\\\n#! ";
    static const char fillers[] = "azAZ09_.$";
    uint64_t random = 1;
    for (uint32_t round = 0; round < 20000; round++) {
        size_t size = 1 + roll(&random, 60);
        char *text = malloc(size); /* Of its exact size, so that a sanitizer sees a read past the end. */
        for (size_t i = 0; i < size; i++) {
            uint64_t sort = roll(&random, 4 + (round % 32));
            text[i] = (char)(sort > 2 ? fillers[roll(&random, sizeof fillers - 1)]
                             : sort   ? marks[roll(&random, sizeof marks)]
                                      : (char)roll(&random, 256));
        }
        for (size_t i = 0; i < size; i++) {
            assert_ends_alike(text + i, text + size);
        }
        free(text);
    }
    const char quoted[] = "\"more than sixteen bytes\" ";
    cr_assert_eq(irk_scan_plain_string(quoted, quoted + 26), quoted + 25);
}

Test(text_scanning, space_and_comments_end_at_a_token) {
    irk_string texts[] = {IRK_LITERAL("\n                    \t\r\n// a comment with \0 in it\r  //\n/"),
                          IRK_LITERAL("                \v"), IRK_LITERAL(" \0"),
                          IRK_LITERAL("// a\n// b\nc")};
    for (size_t i = 0; i < IRK_COUNT_OF(texts); i++) {
        for (size_t cut = 0; cut < 2; cut++) {
            irk_parser parser = {.at = texts[i].data, .end = irk_string_end(texts[i]) - cut};
            irk_skip_space(&parser);
            cr_assert_eq(parser.at, irk_string_end(texts[i]) - 1);
        }
    }
    irk_string unended = IRK_LITERAL("// no newline behind this one");
    irk_parser parser = {.at = unended.data, .end = irk_string_end(unended)};
    irk_skip_space(&parser);
    cr_assert_eq(parser.at, parser.end);
}

Test(text_scanning, more_newlines_are_counted_than_a_lane_holds) {
    char text[10001];
    memset(text, '\n', sizeof text);
    text[5000] = ' ';
    cr_assert_eq(irk_count_newlines((irk_string){text, sizeof text}), 10000);
    cr_assert_eq(irk_count_newlines((irk_string){text, 7}), 7);
}

Test(text_scanning, hex_takes_the_digits_and_no_other_byte_in_any_place) {
    char text[70];
    char bytes[sizeof text / 2];
    for (size_t place = 0; place < sizeof text; place++) {
        for (unsigned byte = 0; byte < 256; byte++) {
            for (size_t i = 0; i < sizeof text; i++) {
                text[i] = (char)(i == place ? (char)byte : "0123456789abcdefABCDEF"[i % 22]);
            }
            bool is_digit = irk_hex_digit((char)byte) < 16;
            bool is_right = irk_decode_hex((irk_string){text, sizeof text}, bytes) == is_digit;
            for (size_t i = 0; is_digit && i < sizeof bytes; i++) {
                is_right &=
                    (uint8_t)bytes[i] == (16 * irk_hex_digit(text[2 * i])) + irk_hex_digit(text[(2 * i) + 1]);
            }
            if (!is_right) {
                cr_assert_fail("0x%02X at %zu", byte, place);
            }
        }
    }
    cr_assert_not(irk_decode_hex((irk_string){text, 33}, bytes));
}

/* Returns in how many formats the literal is short. */
static uint32_t assert_rounds_alike(irk_buffer *literal, bool is_negative) {
    irk_number_literal number = {.digits = irk_buffer_string(literal), .is_negative = is_negative};
    uint32_t count = 0;
    for (irk_float_format format = 0; (int)format < IRK_FLOAT_FORMAT_COUNT; format++) {
        uint64_t quick = 0;
        uint64_t plain[2];
        if (irk_read_short_float(number, format, &quick)) {
            count++;
            if (!irk_float_read_decimal(format, number.digits, is_negative, plain) || plain[0] != quick ||
                plain[1]) {
                cr_assert_fail("%s : %s", irk_buffer_text(literal), irk_float_layout_of(format)->name);
            }
        }
    }
    literal->size = 0;
    return count;
}

Test(text_scanning, short_floats_round_as_all_others) {
    irk_buffer literal = {.context = test_context()};
    uint64_t random = 2;
    uint32_t short_count = 0;
    for (uint32_t round = 0; round < 20000; round++) {
        irk_buffer_format(&literal, "%" PRIu64 ".", roll(&random, round % 3 ? 10 : 100000));
        for (uint64_t count = roll(&random, 22); count; count--) {
            irk_buffer_append_byte(&literal, (char)('0' + roll(&random, round % 7 ? 10 : 1)));
        }
        if (round % 4) {
            irk_buffer_format(&literal, round % 5 ? "e%d" : "E%+03d", (int)roll(&random, 90) - 45);
        }
        short_count += assert_rounds_alike(&literal, roll(&random, 2));

        /* Halfway between two floats of some precision, and next to that. */
        uint64_t precision = (uint64_t[]){3, 4, 8, 11, 24, 53}[round % 6];
        uint64_t half = 1ULL << precision | roll(&random, 1ULL << precision) | 1U;
        irk_buffer_format(&literal, "%" PRIu64 ".%s", half / 2,
                          (const char *[]){"5", "51", "49"}[roll(&random, 3)]);
        short_count += assert_rounds_alike(&literal, false);
        irk_buffer_format(&literal, "%" PRIu64 ".", (half << roll(&random, 10)) + roll(&random, 3) - 1);
        short_count += assert_rounds_alike(&literal, false);
    }
    cr_assert_gt(short_count, 200000);
    irk_buffer_free(&literal);
}

Test(text_scanning, lists_mix_short_numbers_with_others) {
    static const char *const lists[] = {
        "dense<[1.5, -0.0, 0x7FC00000, 1.e-40, - 2.5 , 3.0e+38// >: \"\n,0.1]> : tensor<7xf32>",
        "dense<[[1.0, 0.12345678901234567890123], [65519.0, 6.0e-8]]> : tensor<2x2xf16>",
        "dense<[-128, 255, 0x10, 007]> : tensor<4xi8>",
        "dense<[1, 0, true, 1]> : tensor<4xi1>",
        "dense<[-1, 7, -4]> : tensor<3xi3>",
        "dense<[-9223372036854775808, 18446744073709551615, 1]> : tensor<3xi64>",
        "array<i16: 1, -32768, 0xFF, 2>",
        "array<f64: 0.1, 1.0e300, 9007199254740993.0>",
    };
    irk_buffer text = {.context = test_context()};
    for (size_t i = 0; i < IRK_COUNT_OF(lists); i++) {
        irk_buffer_format(&text, "\"x.op\"() {a = %s} : () -> ()\n", lists[i]);
    }
    assert_as_mlir_opt(irk_buffer_text(&text), 0);
    irk_buffer_free(&text);
}

Test(text_scanning, a_wrong_number_in_a_list_is_named) {
    static const char *const cases[][2] = {
        {"dense<[1, 256]> : tensor<2xi8>", "1:16: error: integer constant out of range"},
        {"dense<[1, -129]> : tensor<2xi8>", "1:16: error: integer constant out of range"},
        {"dense<[1, 128]> : tensor<2xsi8>", "1:16: error: integer constant out of range"},
        {"dense<[1, -1]> : tensor<2xui8>", "1:16: error: integer constant out of range"},
        {"dense<[1, 9223372036854775808]> : tensor<2xindex>", "1:16: error: integer constant out of range"},
        {"dense<[1, 2.0]> : tensor<2xi8>", "1:16: error: a floating point literal cannot"},
        {"dense<[1., 2]> : tensor<2xf32>", "1:17: error: unexpected decimal integer"},
        {"dense<[1, [2]]> : tensor<2xi8>", "1:16: error: the elements of this literal have different ranks"},
        {"dense<[1, ]> : tensor<2xi8>", "1:16: error: expected a number"},
        {"dense<[1.0e, 2.0]> : tensor<2xf32>", "1:16: error: expected ',' or ']'"},
        {"dense<\"0x0g\"> : tensor<1xi8>", "1:12: error: expected a string of '0x'"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        assert_refused(irk_string_of(test_format("#a = %s", cases[i][0])), IRK_MALFORMED, cases[i][1]);
    }
}

Test(text_scanning, names_that_differ_in_a_last_digit_stay_apart) {
    static const char *const names[] = {"1", "10", "11",  "01",  "0",
                                        "a", "a1", "a10", "a1_", "a_name_of_many_letters1"};
    irk_buffer text = {.context = test_context()};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        irk_buffer_format(&text, "#n%s = %zu\n%%%s = \"x.def\"() ({\n^%s:\n", names[i], i, names[i],
                          names[i]);
        irk_buffer_format(&text, "  \"x.go\"()[^b] ({\n^%s:\n  \"x.go\"()[^b] : () -> ()\n^b:\n", names[i]);
        irk_buffer_append_text(&text,
                               "  \"x.end\"() : () -> ()\n}) : () -> ()\n^b:\n  \"x.go\"()[^b] : () -> ()\n");
        irk_buffer_append_text(&text, "}) : () -> i1\n");
    }
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        irk_buffer_format(&text, "\"x.use\"(%%%s) {a = #n%s} : (i1) -> ()\n", names[i], names[i]);
    }
    assert_as_mlir_opt(irk_buffer_text(&text), 0);
    assert_refused(IRK_LITERAL("#a1 = 1\n#b = #a2"), IRK_MALFORMED, "undefined alias '#a2'");
    irk_buffer_free(&text);
}
