/* --strip-locations, --out-dir and `info`. */
#include "test/support/fixture.h"

#define CASES IRK_SOURCE_DIR "/test/bytecode/release/cases"

static irk_string compile(const char *text) {
    return test_mlir_opt(irk_string_of(text), "--emit-bytecode");
}

Test(strip_locations, leaves_no_path_anywhere) {
    irk_string bytes = compile(
        "#file = #llvm.di_file<\"secret.c\" in \"/secret\">\n"
        "\"a.b\"() ({ ^bb0(%x: i32 loc(\"secret.py\":1:2)): \"a.c\"() : () -> () "
        "loc(\"f\"(\"secret.py\":3:4)) })"
        "{in = [loc(\"secret.py\":5:6)], text = #a.t<\"loc(kept)\", loc(\"secret.py\":7:8)>, file = #file,"
        " module = #llvm.di_module<file = #file>} : () -> ()");
    test_result result = test_run(bytes, "irkit convert - --strip-locations -o -");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_not(irk_string_contains(result.out, IRK_LITERAL("secret")));
    cr_assert_not(irk_string_contains(result.out, IRK_LITERAL("<stdin>")));
    TEST_ASSERT_CONTAINS(test_generic(result.out), "#a.t<\"loc(kept)\", loc(unknown)>");
}

Test(strip_locations, refuses_a_file_whose_tables_must_stay) {
    irk_string bytes = test_keep(compile("\"a.b\"() : () -> !quant.any<i8>"));
    char *dialect = memmem(bytes.data, bytes.size, "quant", strlen("quant"));
    cr_assert_not_null(dialect);
    dialect[0] = 'k';
    test_result result = test_run(bytes, "irkit convert - --strip-locations -o -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "dialect 'kuant'");
}

Test(batch, goes_on_past_a_bad_file) {
    test_put_file("a.mlirbc", compile("func.func private @a()"));
    test_put_file("bad.mlirbc", IRK_LITERAL("ML\xEFR"));
    test_put_file("c.mlir", IRK_LITERAL("func.func private @c()"));
    test_result result = test_run(
        IRK_LITERAL(""), "irkit convert a.mlirbc bad.mlirbc c.mlir --out-dir out -j 2 --mlir-release 19");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data,
                         "bad.mlirbc: error: not converted\nirkit: converted 2 of 3 files\n");
    cr_assert_str_eq(test_run(IRK_LITERAL(""), "ls -A out").out.data, "a.mlirbc\nc.mlirbc\n");
    TEST_ASSERT_CONTAINS(test_run(IRK_LITERAL(""), "mlir-opt-19 out/c.mlirbc").out.data,
                         "func.func private @c()");
}

Test(batch, refuses_two_inputs_of_one_name) {
    test_result result = test_run(IRK_LITERAL(""), "irkit convert x/a.mlir y/a.mlirbc --out-dir out");
    cr_assert_eq(result.status, 2);
    TEST_ASSERT_CONTAINS(result.err.data, "would be written to 'out/a.mlirbc'");
}

Test(info, tells_what_a_file_holds_and_who_can_take_it) {
    test_result result = test_run(IRK_LITERAL(""), "irkit info %s/func-no-inline/21.mlirbc", CASES);
    cr_assert_eq(result.status, 0);
    TEST_ASSERT_CONTAINS(result.out.data, "format:    6\nproducer:  MLIR21.1.8\nrelease:   21\n");
    TEST_ASSERT_CONTAINS(
        result.out.data,
        "19  no: 'func.func' op cannot be converted to release 19: release 19 has no place for 'no_inline'");
    TEST_ASSERT_CONTAINS(result.out.data, "20  converted\n          21  as it is\n");
}

Test(info, counts_ops_in_json) {
    test_result result =
        test_run(compile("func.func @f() { %0 = arith.constant 1 : i8 %1 = arith.constant 2 : i8 return }"),
                 "irkit info - --json | tr -d ' \\n'");
    TEST_ASSERT_CONTAINS(result.out.data, "\"op_count\":5,\"dialects\":{\"arith\":2,");
    TEST_ASSERT_CONTAINS(result.out.data,
                         "\"functions\":[{\"name\":\"f\",\"op\":\"func.func\",\"op_count\":4,\"size\":");
}
