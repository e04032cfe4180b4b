/* Ops that are spelled like recent ones, and definitions that are spread over the chunks of several threads.
 */
#include "test/ir/text/check.h"

static const char *in_function(const char *ops) {
    return test_format(
        "func.func @f(%%a: i32, %%b: i32, %%c: i1, %%m: memref<4xi32>, %%i: index) {\n%sreturn\n}\n", ops);
}

static void assert_repeats_as_mlir_opt(const char *pattern) {
    assert_as_mlir_opt(in_function(test_numbered(3, pattern)), IRK_PRINT_GENERIC | IRK_PRINT_LOCATIONS);
}

Test(repeats, are_what_mlir_opt_parses) {
    assert_repeats_as_mlir_opt(
        "%x$ = arith.subi %a, %b : i32\n%y$ = arith.subi %b, %x$ : i32\n%z$ = arith.subi %a, %a : i32\n");
    assert_repeats_as_mlir_opt(
        "%x$ = arith.subi %a, %a : i32\n%y$ = arith.subi %b, %a : i32\narith.subi %a, %b : i32\n");
    assert_repeats_as_mlir_opt(
        "%x$ = memref.atomic_rmw addi %a, %m[%i] : (i32, memref<4xi32>) -> i32\nmemref.store %x$, %m[%i] : "
        "memref<4xi32>\n");
    assert_repeats_as_mlir_opt(
        "%x$ = arith.addi %a, %b : i32 loc(\"f\":$:1)\n%y$ = arith.addi %b, %a : i32\n  loc(\"n$\")\n");
    assert_repeats_as_mlir_opt(
        "%x$ = arith.addi %a, %b\n: i32\n%y$ = arith.addi %a, %b\noverflow<nsw> : i32\n");
    assert_repeats_as_mlir_opt(
        "\"x.op\"(%a) {s = \"%n$\"} : (i32) -> ()\n\"x.op\"(%b) {s = \" loc(\"} : (i32) -> () // %m\n");
    assert_repeats_as_mlir_opt(
        "%x$:2 = arith.mulsi_extended %a, %b : i32\n%y$ = arith.subi %x$#1, %x$#0 : i32\n");
    assert_repeats_as_mlir_opt(
        "%x$, %y$ = arith.mulsi_extended %a, %b : i32\n%z$ = arith.select %c, %y$, %x$ : i32\n");
    assert_repeats_as_mlir_opt(
        "%x$ = affine.apply affine_map<(d) -> (d + 1)>(%i)\n%y$ = affine.load %m[%i + %i] : "
        "memref<4xi32>\n%z$ = affine.load %m[%i + %x$] : memref<4xi32>\n");
    assert_repeats_as_mlir_opt("scf.if %c {\n%x = arith.subi %a, %b : i32\n}\n");
}

Test(repeats, may_use_a_value_before_its_definition) {
    assert_as_mlir_opt(
        test_numbered(
            3, "\"x.use\"(%v$) : (i8) -> ()\n%v$ = \"x.make\"() : () -> i8\n\"x.use\"(%v$) : (i8) -> ()\n"),
        IRK_PRINT_GENERIC);
}

Test(repeats, are_refused_as_the_first_would_be) {
    static const char sound[] = "%x = arith.subi %a, %b : i32\n";
    static const char *const faults[][2] = {
        {"%y = arith.subi %a, %c : i32\n%z = arith.subi %a, %b : i32\n", "in:3:21: error:"},
        {"%y = arith.subi %a, %nothing : i32\n%z = arith.subi %a, %b : i32\n", "in:3:21: error:"},
        {"%y:2 = arith.subi %a, %b : i32\n%z = arith.subi %a, %b : i32\n", "in:3:1: error:"},
        {"%x = arith.subi %a, %b : i32\n%z = arith.subi %a, %b : i32\n", "in:3:1: error:"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(faults); i++) {
        assert_refused(irk_string_of(in_function(test_format("%s%s", sound, faults[i][0]))), IRK_MALFORMED,
                       faults[i][1]);
    }
}

static const char *many_aliases(const char *last) {
    return test_format(
        "#first = distinct[0]<>\n%s%s\n%s",
        test_numbered(3000, "#map$ = affine_map<(d) -> (d + $)>\n#own$ = [distinct[1$]<>, #first, "
                            "#map$]\n#loc$ = loc(\"n$\")\n"),
        last,
        test_numbered(3000,
                      "func.func private @f$() attributes {x.a = #own$, x.b = distinct[1$]<>} loc(#loc$)\n"));
}

Test(spread_definitions, mean_what_they_do_to_mlir_opt) {
    irk_context_set_thread_count(test_context(), 3);
    assert_as_mlir_opt(many_aliases(""), IRK_PRINT_LOCATIONS);
}

Test(spread_definitions, are_refused_as_by_one_thread) {
    static const char *const faults[][2] = {
        {"#map1500 = 1", "in:9002:1: error: redefinition of the alias '#map1500'"},
        {"#last = distinct[11500]<1>", "error: distinct[11500] refers to another attribute"},
        {"#last = [#later]\n#later = 1", "in:9002:10: error:"},
    };
    for (uint32_t thread_count = 1; thread_count <= 3; thread_count += 2) {
        irk_context_set_thread_count(test_context(), thread_count);
        for (size_t i = 0; i < IRK_COUNT_OF(faults); i++) {
            assert_refused(irk_string_of(many_aliases(faults[i][0])), IRK_MALFORMED, faults[i][1]);
        }
    }
}
