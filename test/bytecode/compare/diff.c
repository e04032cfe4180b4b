#include "bytecode/compare/comparison.h"
#include "test/support/fixture.h"

static const char *difference(const char *left, const char *right, uint32_t flags) {
    irk_buffer out = {.context = test_context()};
    bool is_equal = false;
    cr_assert_eq(
        irk_module_compare(test_compile(left), test_compile(right), flags, irk_buffer_sink, &out, &is_equal),
        IRK_OK);
    cr_assert_eq(is_equal, out.size == 0);
    const char *text = test_keep(irk_buffer_string(&out)).data;
    irk_buffer_free(&out);
    return text;
}

static const char program[] =
    "func.func private @same()\n"
    "func.func @f(%a: i32, %b: i32) -> i32 { %c = arith.subi %a, %b : i32 return %c : i32 }";

Test(diff, is_blind_to_names_formats_and_releases) {
    test_put_file("a.mlir", irk_string_of(program));
    test_result result = test_run(
        IRK_LITERAL(""), "sed s/%%c/%%other/g a.mlir | mlir-opt-16 --emit-bytecode | irkit diff a.mlir -");
    cr_assert_eq(result.status, 0, "%s%s", result.out.data, result.err.data);
    cr_assert_eq(result.out.size, 0);
}

Test(diff, shows_only_the_symbols_that_differ) {
    const char *text =
        difference(program,
                   "func.func private @same() func.func private @new()\n"
                   "func.func @f(%a: i32, %b: i32) -> i32 { %c = arith.subi %b, %a : i32 return %c : i32 }",
                   0);
    TEST_ASSERT_CONTAINS(text, "@@ -1,4 +1,4 @@ func.func @f\n");
    TEST_ASSERT_CONTAINS(text,
                         "-  %0 = arith.subi %arg0, %arg1 : i32\n+  %0 = arith.subi %arg1, %arg0 : i32\n");
    TEST_ASSERT_CONTAINS(text, "@@ -0,0 +1,1 @@ func.func @new\n+func.func private @new()\n");
    TEST_ASSERT_LACKS(text, "@same");
}

Test(diff, sees_locations_only_if_asked) {
    const char *left = "func.func private @f() loc(\"a\":1:1)";
    const char *right = "func.func private @f() loc(\"a\":2:1)";
    cr_assert_str_eq(difference(left, right, 0), "");
    TEST_ASSERT_CONTAINS(difference(left, right, IRK_COMPARE_LOCATIONS),
                         "+func.func private @f() loc(\"a\":2:1)");
}

Test(diff, sees_the_order_of_symbols) {
    TEST_ASSERT_CONTAINS(difference("func.func private @f() func.func private @g()",
                                    "func.func private @g() func.func private @f()", 0),
                         "the order of the symbols");
}

Test(diff, sees_where_a_region_ends) {
    cr_assert_str_neq(difference("\"a.b\"() ({ \"a.c\"() : () -> () \"a.c\"() : () -> () }) : () -> ()",
                                 "\"a.b\"() ({ \"a.c\"() : () -> () }) : () -> () \"a.c\"() : () -> ()", 0),
                      "");
}

Test(diff, tells_a_shared_distinct_from_two) {
    const char *shared = "\"a.b\"() {c = distinct[0]<>, d = distinct[0]<>} : () -> ()";
    cr_assert_str_eq(difference(shared, "\"a.b\"() {c = distinct[7]<>, d = distinct[7]<>} : () -> ()", 0),
                     "");
    cr_assert_str_neq(difference(shared, "\"a.b\"() {c = distinct[0]<>, d = distinct[1]<>} : () -> ()", 0),
                      "");
}

static const char *with_weights(const char *data) {
    return test_format("func.func private @f() attributes {w = dense_resource<w> : tensor<1xi32>}\n"
                       "{-# dialect_resources: { builtin: { w: \"0x04000000%s\" } } #-}",
                       data);
}

Test(diff, sees_the_data_of_a_resource) {
    cr_assert_str_eq(difference(with_weights("01000000"), with_weights("01000000"), 0), "");
    TEST_ASSERT_CONTAINS(difference(with_weights("01000000"), with_weights("02000000"), 0),
                         "func.func @f: 1 of 1 elements differs in the resource 'w'");
}

static irk_string random_lines(uint64_t *state) {
    irk_buffer text = {.context = test_context()};
    *state = irk_hash_mix(*state, 1);
    for (uint64_t left = *state % 40; left > 0; left--) {
        *state = irk_hash_mix(*state, left);
        irk_buffer_format(&text, "%u\n", *state % 8 ? (unsigned)left % 7 : (unsigned)(*state >> 8U) % 7);
    }
    irk_string kept = test_keep(irk_buffer_string(&text));
    irk_buffer_free(&text);
    return kept;
}

Test(diff, writes_hunks_that_patch_applies) {
    uint64_t state = 1;
    for (int i = 0; i < 40; i++) {
        irk_string left = random_lines(&state);
        irk_string right = random_lines(&state);
        irk_buffer hunks = {.context = test_context()};
        irk_diff_lines(left, right, IRK_LITERAL("title"), &hunks);
        test_put_file("text", left);
        test_result result =
            test_run(irk_buffer_string(&hunks), "patch --quiet --unified --fuzz 0 text && cat text");
        cr_assert_str_eq(result.out.data, right.data, "%s", irk_buffer_text(&hunks));
        irk_buffer_free(&hunks);
    }
}

/* `#a40` holds `leaf` 2^40 times. */
static const char *with_shared_parts(const char *leaf, const char *user) {
    const char *text = test_format("#a0 = \"%s\"\n", leaf);
    for (uint32_t i = 0; i < 40; i++) {
        text = test_format("%s#a%u = [#a%u, #a%u]\n", text, i + 1, i, i);
    }
    return test_format("%s%s", text, user);
}

Test(diff, shows_shared_parts_once) {
    static const char *const users[] = {
        "func.func private @f() attributes {x.a = #a40}", "module attributes {x.a = #a40} {}",
        "\"x.op\"() <{p = #a39}> {a = #a40} : () -> ()",
        "func.func @f(%a: i32 {x.a = #a40}) { return loc(fused<#a39>[unknown]) }"};
    for (size_t i = 0; i < IRK_COUNT_OF(users); i++) {
        irk_module *left = test_read(irk_string_of(with_shared_parts("old", users[i])));
        irk_module *right = test_read(irk_string_of(with_shared_parts("new", users[i])));
        irk_buffer out = {.context = test_context()};
        bool is_equal = true;
        cr_assert_eq(irk_module_compare(left, right, IRK_COMPARE_LOCATIONS, irk_buffer_sink, &out, &is_equal),
                     IRK_OK);
        cr_assert(!is_equal && out.size < 10000);
        TEST_ASSERT_CONTAINS(irk_buffer_text(&out), "the long parts\n-#part_");
        TEST_ASSERT_CONTAINS(irk_buffer_text(&out), "[\"new\", \"new\"]");
        irk_buffer_free(&out);
    }
}

static const char *with_users_of_one_list(const char *last_item, uint32_t count) {
    return test_format("#list = [%s%s]\n%s", test_numbered(count, "$, "), last_item,
                       test_numbered(count, "func.func private @f$() attributes {x.a = #list}\n"));
}

Test(diff, shows_a_long_part_once_for_all_symbols) {
    enum {
        COUNT = 1000,
        MOST_BYTES_PER_SYMBOL = 300
    };
    irk_module *left = test_read(irk_string_of(with_users_of_one_list("\"old\"", COUNT)));
    irk_module *right = test_read(irk_string_of(with_users_of_one_list("\"new\"", COUNT)));
    irk_buffer out = {.context = test_context()};
    bool is_equal = true;
    cr_assert_eq(irk_module_compare(left, right, 0, irk_buffer_sink, &out, &is_equal), IRK_OK);
    cr_assert(!is_equal && out.size < (size_t)COUNT * MOST_BYTES_PER_SYMBOL);
    TEST_ASSERT_CONTAINS(irk_buffer_text(&out), "+func.func private @f999() attributes {x.a = #part_");
    TEST_ASSERT_CONTAINS(irk_buffer_text(&out), "998, 999, \"new\"]");
    irk_buffer_free(&out);
}
