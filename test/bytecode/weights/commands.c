#include "test/bytecode/weights/support.h"

#include <stdlib.h>

#define OPENED "mlir-opt-22 --allow-unregistered-dialect "
#define SAME_HASH "test $(irkit hash - < in | cut -c1-32) = $(irkit hash - < out | cut -c1-32)"

Test(weights, are_listed_by_first_use_with_their_sizes_in_safetensors) {
    put_model();
    cr_assert_str_eq(
        QUIETLY("irkit weights list in --min-size 6 | cut -c34- | tr -s ' '"),
        " 24 table : tensor<2x3xf32>\n 7 odd_name : tensor<7xui8>\n 11 main.0 : tensor<11xi1>\n "
        "6 bias : tensor<3xi16>\n"
        " 16 main.1 : vector<2xf64>\n 16 main.2 : tensor<2xindex>\n 6 constant.0 : tensor<6xi4>\n");
    cr_assert_str_eq(QUIETLY("irkit weights list in --json"), "{\n  \"version\": 1,\n  \"weights\": []\n}\n");
    TEST_ASSERT_CONTAINS(QUIETLY("irkit weights list in --json --min-size 24 | tr -d ' \\n'"),
                         "{\"name\":\"table\",\"type\":\"tensor<2x3xf32>\",\"size\":24,\"hash\":\"");
}

Test(weights, split_leaves_a_valid_program_and_join_gives_the_same_one_in_each_format) {
    for (int format = 0; format <= 6; format++) {
        QUIETLY(OPENED DATA "model.mlir --emit-bytecode --emit-bytecode-version=%d -o in && " SPLIT
                            " && irkit verify program",
                format);
        const char *text = QUIETLY(OPENED "program");
        TEST_ASSERT_CONTAINS(text, "memref<2x3xf32> = dense_resource<table>");
        TEST_ASSERT_CONTAINS(text, "irkit.weight.values = \"main.2\"");
        TEST_ASSERT_CONTAINS(text, "7: ^bb1");
        TEST_ASSERT_LACKS(text, "0x20000000");
        QUIETLY(JOIN " && " SAME_HASH);
        cr_assert_str_eq(QUIETLY(OPENED "out"), QUIETLY(OPENED "in"));
    }
}

Test(weights, join_works_after_the_program_went_through_mlir_opt_as_text) {
    put_model();
    QUIETLY(SPLIT " && " OPENED "program -o text && mv text program && " JOIN);
    cr_assert_str_eq(QUIETLY(OPENED "out"), QUIETLY(OPENED "in"));
}

Test(weights, join_fills_a_resource_that_has_lost_its_note) {
    put_model();
    QUIETLY(SPLIT " && irkit print program --mlir-elide-resource-strings-if-larger=0 -o program && " JOIN);
    TEST_ASSERT_CONTAINS(QUIETLY(OPENED "out"), "bias: \"0x40000000010002000300\"");
}

/* mlir-opt has registered the op, and irkit then sees only bytes where its properties are. */
Test(weights, of_ops_that_irkit_cannot_decode_come_back_byte_for_byte) {
    test_put_file(
        "text", IRK_LITERAL("%0 = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 1234567890]> : tensor<8xi32>"));
    QUIETLY("mlir-opt-22 text --emit-bytecode | LC_ALL=C sed s/arith/other/ > in && " SPLIT " && " JOIN
            " && cmp in out");
    TEST_ASSERT_CONTAINS(QUIETLY("irkit print in"), "irkit.opaque");
    cr_assert(irk_string_contains(test_get_file("tensors"), IRK_LITERAL("\xD2\x02\x96\x49")));
    cr_assert_not(irk_string_contains(test_get_file("program"), IRK_LITERAL("\xD2\x02\x96\x49")));
}

Test(weights, of_stablehlo_become_marked_splats) {
    QUIETLY("irkit convert " DATA "stablehlo.mlir -o in && " SPLIT " && irkit verify program && " JOIN
            " && " SAME_HASH);
    cr_assert_str_eq(QUIETLY("irkit weights list in --min-size 6 | cut -c34- | tr -s ' '"),
                     " 8 main.0 : tensor<2xf32>\n 8 main.1 : tensor<2xf32>\n 9 main.2 : tensor<9xi1>\n 16 "
                     "main.3 : tensor<2xcomplex<f32>>\n");
    const char *text = QUIETLY("irkit print program");
    TEST_ASSERT_CONTAINS(text, "irkit.weight.value = #vhlo.string_v1<\"main.1\">");
    TEST_ASSERT_LACKS(text, "dense<[");
    TEST_ASSERT_CONTAINS(QUIETLY("irkit weights splat in --min-size 6 -o - | irkit print -"),
                         "dense<3.000000e+00> : tensor<2xf32>");

    test_result edited = test_run(IRK_LITERAL(""), "irkit print program | sed 's/dense<false>/dense<true>/' "
                                                   "| irkit weights join - --weights tensors -o never");
    cr_assert_eq(edited.status, 1);
    TEST_ASSERT_CONTAINS(edited.err.data, "no longer the splat of zeros");
}

Test(weights, splat_keeps_the_first_element) {
    put_model();
    const char *text = QUIETLY("irkit weights splat in --min-size 6 -o out && " OPENED "out");
    TEST_ASSERT_CONTAINS(text, "memref<2x3xf32> = dense<1.000000e+00>");
    TEST_ASSERT_CONTAINS(text, "dense<true> : tensor<11xi1>");
    TEST_ASSERT_CONTAINS(text, "dense<1> : tensor<3xi16>");
    TEST_ASSERT_CONTAINS(text, "dense<[1, 2]>");
    TEST_ASSERT_LACKS(text, "0x20000000");
}

static void check_failed_split(const char *arguments, const char *cause) {
    const char *before = QUIETLY("cksum *");
    test_result result = test_run(IRK_LITERAL(""), "irkit weights split --min-size 6 %s", arguments);
    cr_assert_eq(result.status, 1, "%s", arguments);
    TEST_ASSERT_CONTAINS(result.err.data, cause);
    cr_assert_str_eq(QUIETLY("cksum *"), before);
}

Test(weights, a_split_that_fails_changes_no_file) {
    put_model();
    QUIETLY(SPLIT "");
    check_failed_split("in -o in --weights /dev/full", "No space left");
    check_failed_split("in -o missing/program --weights new", "cannot create");
    check_failed_split("in -o new --weights ./new", "both outputs");
    check_failed_split("program -o new --weights newer", "split already");
}

/* A sanitizer's own memory would hide what is measured. */
#ifndef __SANITIZE_ADDRESS__
/* The peak resident mebibytes of a command. */
static long peak_of(const char *command) {
    return strtol(QUIETLY("env time -f %%M -o peak %s > shown && cat peak", command), NULL, 10) >> 10;
}

Test(weights, are_never_held_in_memory) {
    const char *commands[] = {"irkit weights list in",
                              SPLIT,
                              JOIN,
                              "irkit weights splat in -o out",
                              "irkit info in",
                              "irkit print in --mlir-elide-elementsattrs-if-larger=9"};
    long small_peaks[IRK_COUNT_OF(commands)];
    put_model();
    for (size_t i = 0; i < IRK_COUNT_OF(commands); i++) {
        small_peaks[i] = peak_of(commands[i]);
    }
    QUIETLY("{ printf 'memref.global @w : memref<50000000xi8> = dense<\"0x'; head -c 50000000 /dev/urandom | "
            "basenc --base16 -w0; echo '\">'; } | irkit convert - -o in");
    for (size_t i = 0; i < IRK_COUNT_OF(commands); i++) {
        cr_assert_lt(peak_of(commands[i]), small_peaks[i] + 30, "%s", commands[i]);
    }
    QUIETLY("data=$(head -c 65536 /dev/urandom | basenc --base16 -w0); { for i in $(seq 800); do "
            "echo \"memref.global @w$i : memref<65536xi8> = dense_resource<r$i>\"; done; "
            "echo '{-# dialect_resources: {builtin: {'; for i in $(seq 800); do "
            "echo \"r$i: \\\"0x01000000$data\\\",\"; done; echo 'last: \"0x01000000\"}} #-}'; } | irkit "
            "convert - -o in");
    cr_assert_lt(peak_of(commands[0]), small_peaks[0] + 30, "many resources");
}

#endif

static const char *difference(const char *edit) {
    test_result result = test_run(IRK_LITERAL(""), "sed '%s' old | irkit diff old -", edit);
    cr_assert_eq(result.status, 1);
    cr_assert_lt(result.out.size, 1000, "%s", result.out.data);
    return result.out.data;
}

Test(weights, diff_counts_the_elements_that_differ) {
    QUIETLY(
        "constant() { echo \"%%c$1 = arith.constant dense<[$(seq -s, $1 $(($1 + 599)))]> : "
        "tensor<600xi32>\"; };"
        "{ echo 'func.func @f() {'; constant 1000; constant 2000; constant 3000; echo 'return }'; cat " DATA
        "model.mlir; } > old");
    TEST_ASSERT_CONTAINS(difference("s/,2007,2008,/,1,2,/"),
                         "func.func @f: 2 of 600 elements differ in large constant 1, the value of "
                         "arith.constant : tensor<600xi32>, first at position 7\n");
    const char *shorter = difference("/c1000/d; s/,3599/,0/");
    TEST_ASSERT_CONTAINS(shorter, "1 of 600 elements differs in large constant 2");
    TEST_ASSERT_LACKS(shorter, "600 of 600");
    TEST_ASSERT_CONTAINS(difference("s/02000300/02000400/"),
                         "1 of 3 elements differs in the resource 'bias'");
}
