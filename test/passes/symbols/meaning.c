/* Linking, extracting and hashing keep what a symbol means. Expected winners are those of llvm-link. */
#include "test/support/fixture.h"

#define FOLDER IRK_SOURCE_DIR "/test/passes/symbols/meaning/"

static const char *output_of(const char *command) {
    test_result result = test_run(IRK_LITERAL(""), "%s", command);
    cr_assert_eq(result.status, 0, "%s\n%s", command, result.err.data);
    return result.out.data;
}

static test_result link_texts(const char *first, const char *second) {
    test_put_file("first.mlirbc", test_mlir_opt(irk_string_of(first), "--emit-bytecode"));
    return test_run(test_mlir_opt(irk_string_of(second), "--emit-bytecode"),
                    "irkit link first.mlirbc - -o out.mlirbc && mlir-opt-22 out.mlirbc "
                    "| mlir-translate-22 --mlir-to-llvmir");
}

static const char *global(const char *linkage, int value) {
    return test_format("llvm.mlir.global %s @g(%d : i32) : i32", linkage, value);
}

Test(linkage, the_stronger_definition_wins_and_of_two_weak_ones_the_first) {
    static const char *const order[] = {"available_externally", "linkonce_odr", "weak", "external"};
    for (size_t i = 0; i < IRK_COUNT_OF(order); i++) {
        for (size_t j = 0; j < IRK_COUNT_OF(order); j++) {
            test_result result = link_texts(global(order[i], 1), global(order[j], 2));
            bool are_both_strong = i == j && i + 1 == IRK_COUNT_OF(order);
            TEST_ASSERT_CONTAINS(are_both_strong ? result.err.data : result.out.data,
                                 are_both_strong ? "a second public definition"
                                                 : test_format("global i32 %d", j > i ? 2 : 1));
            TEST_ASSERT_LACKS(result.out.data, "@g_0");
        }
    }
}

Test(linkage, an_internal_global_without_a_value_is_no_declaration) {
    const char *state = "llvm.mlir.global internal @state() : i32";
    TEST_ASSERT_CONTAINS(link_texts(state, state).out.data, "@state_0 = internal global i32");
}

Test(linkage, a_weak_declaration_yields_and_appending_globals_are_refused) {
    TEST_ASSERT_CONTAINS(link_texts("llvm.func extern_weak @f()", "llvm.func @f()").out.data,
                         "declare void @f()");
    const char *list = "llvm.mlir.global appending @list(dense<1> : tensor<1xi32>) : !llvm.array<1 x i32>";
    TEST_ASSERT_CONTAINS(link_texts(list, list).err.data, "appending linkage");
}

static const char *in_comdat(const char *name, const char *selection) {
    return test_format("llvm.comdat @all { llvm.comdat_selector @shared %s llvm.comdat_selector @%s any }\n"
                       "llvm.func linkonce_odr @shared() comdat(@all::@shared) { llvm.return }\n"
                       "llvm.func linkonce_odr @%s() comdat(@all::@%s) { llvm.return }",
                       selection, name, name, name);
}

Test(linkage, comdats_are_joined_by_their_members) {
    const char *text = link_texts(in_comdat("a", "any"), in_comdat("b", "any")).out.data;
    TEST_ASSERT_CONTAINS(text, "$shared = comdat any");
    TEST_ASSERT_CONTAINS(text, "$b = comdat any");
    TEST_ASSERT_CONTAINS(link_texts(in_comdat("a", "any"), in_comdat("b", "largest")).err.data,
                         "@shared in <stdin> differs");
}

Test(starters, extract_keeps_them_with_what_they_need) {
    const char *text = output_of("mlir-opt-22 --emit-bytecode " FOLDER
                                 "constructors.mlir | irkit extract - --symbol main -o - | mlir-opt-22");
    TEST_ASSERT_CONTAINS(text, "llvm.mlir.global_ctors");
    TEST_ASSERT_CONTAINS(text, "llvm.func internal @start");
    TEST_ASSERT_CONTAINS(text, "llvm.func internal @early");
    TEST_ASSERT_LACKS(text, "unrelated");
}

static const char *hash_of_main(const char *edit) {
    return output_of(test_format(
        "sed '%s' " FOLDER
        "constructors.mlir | mlir-opt-22 --emit-bytecode | irkit hash --per-symbol - | grep @main",
        edit));
}

Test(starters, the_hash_of_a_symbol_covers_them) {
    const char *before = hash_of_main("");
    cr_assert_str_eq(hash_of_main("s/1000/1001/"), before);
    cr_assert_str_neq(hash_of_main("s/42/43/"), before);
    cr_assert_str_neq(hash_of_main("s/priorities = .0/priorities = [1/"), before);
    cr_assert_str_neq(hash_of_main("s/init_array.1/init_array.2/"), before);
}

Test(value_types, a_reference_in_one_is_a_use) {
    static const char *const commands[] = {"opt --symbol-dce", "extract --symbol main"};
    for (size_t i = 0; i < IRK_COUNT_OF(commands); i++) {
        const char *text =
            output_of(test_format("irkit %s " FOLDER "value_types.mlir -o - | irkit print -", commands[i]));
        TEST_ASSERT_CONTAINS(text, "func.func private @in_result");
        TEST_ASSERT_CONTAINS(text, "func.func private @in_argument");
        TEST_ASSERT_LACKS(text, "nobody_names_this");
    }
}

Test(external_resources, are_joined_by_link_unless_they_disagree) {
#define WITH_RESOURCES(entries) "module {}\n{-# external_resources: {" entries "} #-}"
    test_put_file("a.mlir",
                  IRK_LITERAL(WITH_RESOURCES("tool: {same: true, first: \"a\"}, other: {x: true}")));
    test_put_file("b.mlir", IRK_LITERAL(WITH_RESOURCES("tool: {same: true, second: \"b\"}")));
    test_put_file("c.mlir", IRK_LITERAL(WITH_RESOURCES("tool: {same: false}")));
    const char *text = output_of("irkit link a.mlir b.mlir -o - | irkit print - | tr -d ' \\n'");
    TEST_ASSERT_CONTAINS(text, "tool:{same:true,first:\"a\",second:\"b\"}");
    TEST_ASSERT_CONTAINS(test_run(IRK_LITERAL(""), "irkit link a.mlir c.mlir -o -").err.data,
                         "'same' of 'tool' has another value");
}
