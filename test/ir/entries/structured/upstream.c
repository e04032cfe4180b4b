/* The attributes and types of MLIR's own dialects, and those that irkit keeps as text. */
#include "test/support/fixture.h"

#define PROGRAM IRK_SOURCE_DIR "/test/ir/entries/structured/upstream.mlir"

static const char *output_of(const char *input, const char *command) {
    test_result result = test_run(irk_string_of(input), "%s", command);
    cr_assert_eq(result.status, 0, "%s\n%s", command, result.err.data);
    return result.out.data;
}

static bool are_equal(const char *left, const char *right) {
    test_put_file("left.mlir", irk_string_of(left));
    bool have_one_hash = strcmp(output_of(left, "irkit hash -"), output_of(right, "irkit hash -")) == 0;
    cr_assert_eq(test_run(irk_string_of(right), "irkit diff -q left.mlir -").status, have_one_hash ? 0 : 1,
                 "%s\n%s", left, right);
    return have_one_hash;
}

Test(entries, any_spelling_prints_and_hashes_as_the_one_of_mlir_opt) {
    irk_string text = test_get_file(PROGRAM);
    const char *printed = test_mlir_opt(text, "").data;
    cr_assert_str_eq(output_of(text.data, "irkit print -"), printed);
    cr_assert(are_equal(text.data, printed));
    test_put_file("theirs.mlirbc", test_mlir_opt(text, "--emit-bytecode"));
    cr_assert_str_eq(output_of("", "irkit hash - <theirs.mlirbc"), output_of(text.data, "irkit hash -"));
    cr_assert_str_eq(output_of(text.data, "irkit convert - -o - | mlir-opt-22"), printed);
}

Test(entries, a_value_is_spelled_for_the_release_that_it_is_written_for) {
    const char *program =
        "module attributes {t.a = #dlti.dl_spec<index = 32 : i32>, t.b = #llvm.memory_effects<other = read, "
        "argMem = write, "
        "inaccessibleMem = none, errnoMem = read, targetMem0 = none, targetMem1 = none>} {}";
    const char *old = output_of(program, "irkit convert - --mlir-release 19 -o - | mlir-opt-19");
    TEST_ASSERT_CONTAINS(old, "#dlti.dl_spec<#dlti.dl_entry<index, 32 : i32>>");
    TEST_ASSERT_CONTAINS(old, "#llvm.memory_effects<other = read, argMem = write, inaccessibleMem = none>");
}

Test(text_entries, a_distinct_that_a_text_shares_tells_programs_apart) {
#define SHARING(first, second, shared)                                                                       \
    "\"t.op\"() {a = [distinct[" first "]<>, distinct[" second "]<>], b = #x.y<distinct[" shared             \
    "]<>>} : () -> ()"
    cr_assert(are_equal(SHARING("0", "1", "0"), SHARING("7", "3", "7")));
    cr_assert_not(are_equal(SHARING("0", "1", "0"), SHARING("0", "1", "1")));
    test_result result = test_run(IRK_LITERAL(SHARING("0", "1", "0")), "irkit convert - -o out.mlirbc");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "a `distinct` that it shares with another attribute becomes two");
}

Test(text_entries, only_the_parts_that_change_are_spelled_anew) {
    test_put_file(
        "first.mlir",
        IRK_LITERAL("module @f attributes {sym_visibility = \"private\"} {}\nmodule @a attributes {t.a "
                    "= dense_resource<r> : tensor<1xi8>, t.f = @f} {}\n"
                    "{-# dialect_resources: {builtin: {r: \"0x0100000001\"}} #-}"));
    const char *second = "module @f attributes {sym_visibility = \"private\", t.other} {}\nmodule @g {}\n"
                         "module @b attributes {t.b = #x.y< @f ,@\"g\", \"@f\", dense_resource<r>>} {}\n"
                         "{-# dialect_resources: {builtin: {r: \"0x0100000002\"}} #-}";
    const char *linked = output_of(second, "irkit link first.mlir - -o - | irkit print -");
    TEST_ASSERT_CONTAINS(linked, "#x.y< @f_0 ,@\"g\", \"@f\", dense_resource<r_1>>");
    TEST_ASSERT_CONTAINS(linked, "r_1: \"0x0100000002\"");
}

Test(text_entries, deep_nesting_is_refused_quickly) {
    const char *nested = "@f";
    for (int i = 0; i < 200; i++) {
        nested = test_format("#x.y<loc(fused<%s>[unknown] oops)>", nested);
    }
    test_result result =
        test_run(irk_string_of(test_format("module attributes {t.a = %s} {}", nested)), "irkit print -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "nested too deep");
}

Test(unregistered_properties, go_into_the_dictionary_where_their_owner_finds_them) {
    const char *program = "\"x.op\"() <{a = 1}> {b} : () -> ()";
    TEST_ASSERT_CONTAINS(output_of(program, "irkit print -"), "<{a = 1 : i64}> {b}");
    TEST_ASSERT_CONTAINS(
        output_of(program, "irkit convert - -o - | mlir-opt-22 --allow-unregistered-dialect"),
        "\"x.op\"() {a = 1 : i64, b} :");
    cr_assert(are_equal(program, "\"x.op\"() {b, a = 1} : () -> ()"));
    cr_assert_not(are_equal(program, "\"x.op\"() {b, a = 2} : () -> ()"));
    test_result result =
        test_run(IRK_LITERAL("\"x.op\"() <{a = 1}> {a} : () -> ()"), "irkit convert - -o out.mlirbc");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data,
                         "'x.op' op has 'a' both among its properties and among its attributes");
}

Test(unregistered_properties, a_blob_that_came_in_bytecode_stays_one) {
    test_put_file("in.mlirbc",
                  test_mlir_opt(IRK_LITERAL("\"x.op\"() <{a = 1}> {b} : () -> ()"), "--emit-bytecode"));
    TEST_ASSERT_CONTAINS(output_of("", "irkit convert in.mlirbc --canonical -o - | irkit print -"),
                         "<{a = 1 : i64}> {b}");
}
