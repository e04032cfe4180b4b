#include "irkit/pass.h"
#include "test/support/fixture.h"

/* Asserts that the pass gives what mlir-opt's gives, and returns the result. */
static const char *run_like_mlir(const char *text, const char *pipeline) {
    irk_module *module = test_compile(text);
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), pipeline), IRK_OK, "%s", test_diagnostics());
    const char *flags = test_format("'--pass-pipeline=builtin.module(%s)'", pipeline);
    test_assert_program(module, test_mlir_opt(irk_string_of(text), flags).data);
    return test_generic(test_write(module));
}

Test(symbol_dce, dead_cycles_go_and_references_at_any_depth_keep) {
    const char *result =
        run_like_mlir("func.func private @ping() { call @pong() : () -> () return }\n"
                      "func.func private @pong() { call @ping() : () -> () return }\n"
                      "func.func private @in_type()\n"
                      "module @lib { func.func nested @used() func.func nested @spare() }\n"
                      "func.func @main() attributes {a = [tensor<1xi8, @in_type>, {k = @lib::@used}]} {\n"
                      "  builtin.module { func.func private @local() }\n"
                      "  return\n"
                      "}",
                      "symbol-dce");
    TEST_ASSERT_LACKS(result, "pong");
    TEST_ASSERT_LACKS(result, "spare");
    TEST_ASSERT_LACKS(result, "local");
}

Test(symbol_dce, a_nested_run_keeps_what_outer_tables_may_use) {
    const char *result =
        run_like_mlir("module @lib { func.func nested @shared() func.func private @hidden() }\n"
                      "module @other {}",
                      "builtin.module(symbol-dce)");
    TEST_ASSERT_CONTAINS(result, "shared");
    TEST_ASSERT_LACKS(result, "hidden");
}

Test(symbol_dce, a_reference_in_the_text_of_an_unknown_attribute_keeps) {
    irk_module *module = test_compile("func.func private @hook()\nfunc.func private @dead()\n"
                                      "\"x.y\"() {a = #x.on_error<@hook, \"@dead\">} : () -> ()");
    cr_assert_eq(irk_run_pass(irk_module_root(module), "symbol-dce", NULL), IRK_OK);
    test_assert_program(
        module, "func.func private @hook()\n\"x.y\"() {a = #x.on_error<@hook, \"@dead\">} : () -> ()");
}

Test(symbol_dce, an_unregistered_op_with_one_region_is_refused) {
    irk_module *module = test_compile("func.func private @dead()\n\"x.box\"() ({}) : () -> ()");
    cr_assert_eq(irk_run_pass(irk_module_root(module), "symbol-dce", NULL), IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         ":2:1: error: 'x.box' op has no definition and may be a symbol table");
    cr_assert_eq(test_count(module, "func.func"), 1);
}

Test(symbol_dce, opaque_properties_keep_everything_with_a_warning) {
    irk_string text = IRK_LITERAL("func.func private @maybe()\nmemref.global @g : memref<i8>");
    irk_string bytes = test_keep(test_mlir_opt(text, "--emit-bytecode"));
    *(char *)memmem(bytes.data, bytes.size, "memref", sizeof "memref") = 'z';
    irk_module *module = test_read(bytes);
    cr_assert_eq(irk_run_pass(irk_module_root(module), "symbol-dce", NULL), IRK_OK);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "warning: all symbols are kept, since 'zemref.global'");
    cr_assert_eq(test_count(module, "func.func"), 1);
}

Test(symbol_privatize, excluded_and_nested_symbols_stay_public) {
    const char *result = run_like_mlir("func.func @a() { return }\nfunc.func @b() { return }\n"
                                       "module { func.func @c() { return } }\nfunc.func @d() { return }",
                                       "symbol-privatize{exclude=a,d,absent},symbol-dce");
    TEST_ASSERT_LACKS(result, "\"b\"");
    TEST_ASSERT_CONTAINS(result, "\"c\"");
}

Test(removed_names, that_would_stay_in_the_file_need_consent) {
    irk_string text = IRK_LITERAL("func.func private @secret()\nmemref.global @g : memref<i8>");
    irk_string bytes = test_keep(test_mlir_opt(text, "--emit-bytecode"));
    *(char *)memmem(bytes.data, bytes.size, "memref", sizeof "memref") = 'z';
    test_result result = test_run(bytes, "irkit reduce - -q -o - -- sh -c 'irkit print $0 | grep -q zemref'");
    cr_assert(result.status == 1 && !result.out.size);
    TEST_ASSERT_CONTAINS(result.err.data, "the dialect 'zemref'");
    result =
        test_run(bytes, "irkit reduce - -q -o - --keep-tables -- sh -c 'irkit print $0 | grep -q zemref'");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_eq(test_count(test_read(result.out), "func.func"), 0);
}
