/* A conversion rewrites what differs between the releases, and copies the rest. */
#include "ir/ops/body.h"
#include "irkit/release.h"
#include "test/support/fixture.h"

static irk_string converted(irk_string input, uint32_t release, uint32_t flags, uint32_t write_flags) {
    irk_module *module = test_read(input);
    cr_assert_eq(irk_module_convert_release(module, release, flags), IRK_OK, "%s", test_diagnostics());
    return test_write_as(module, 6, write_flags);
}

static irk_string compiled(const char *text) {
    return test_mlir_opt(irk_string_of(text), "--emit-bytecode");
}

static const char *text_in_19(irk_string bytes) {
    test_result result = test_run(
        bytes, "mlir-opt-19 --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result.out.data;
}

static irk_string body_around(irk_string bytes, const char *op_name) {
    return test_find(test_read(bytes), op_name).body->source;
}

static bool holds(irk_string bytes, const char *part) {
    return memmem(bytes.data, bytes.size, part, strlen(part));
}

Test(kept_tables, a_function_in_which_nothing_differs_is_copied) {
    irk_string input = compiled("func.func @same(%a: i32) { %b = arith.xori %a, %a : i32\nreturn }\n"
                                "func.func @other(%a: i32) { %b = arith.trunci %a : i32 to i8\nreturn }");
    irk_string output = converted(input, 19, 0, 0);
    cr_assert(irk_string_equal(body_around(output, "arith.xori"), body_around(input, "arith.xori")));
    TEST_ASSERT_CONTAINS(text_in_19(output), "arith.trunci %arg0 : i32 to i8");
}

static void assert_as_with_new_tables(const char *text) {
    irk_string input = compiled(text);
    cr_assert_str_eq(text_in_19(converted(input, 19, 0, 0)),
                     text_in_19(converted(input, 19, 0, IRK_WRITE_CANONICAL)));
}

Test(kept_tables, give_the_program_that_new_tables_give) {
    assert_as_with_new_tables(
        "func.func @f(%a: i32) { %b = arith.divsi %a, %a : i32 loc(\"f\":1:2 to 3:4)\nreturn }");
    assert_as_with_new_tables("\"x.op\"() {a = [loc(callsite(\"f\":1:2 to :9 at \"g\")), dense<[true, "
                              "false]> : vector<2xi1>]} : () -> vector<[4]xi8>");
    assert_as_with_new_tables(
        "\"x.op\"() {a = [#llvm.di_file<\"a\" in \"b\">]} : () -> !quant.uniform<i8:f32, 2.0>");
}

Test(kept_tables, hold_nothing_of_an_op_that_is_dropped) {
    irk_string input =
        compiled("func.func @f(%a: f32) { %b = math.isnan %a {x.note = \"secret\"} : f32\nreturn }");
    cr_assert(holds(input, "secret"));
    cr_assert_not(holds(converted(input, 19, IRK_CONVERT_ALLOW_LOSSY, 0), "secret"));
}
