/* The binary attributes and types of llvm and quant, judged by mlir-opt. */
#include "test/support/fixture.h"

static irk_string source(const char *name) {
    return test_get_file(test_format("%s/test/dialects/records/%s", IRK_SOURCE_DIR, name));
}

static irk_string run(irk_string input, const char *command) {
    test_result result = test_run(input, "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s%s", command, result.out.data, result.err.data);
    return result.out;
}

static void assert_every_way_keeps(irk_string text) {
    irk_string bytes = test_mlir_opt(text, "--emit-bytecode");
    const char *wanted = test_generic(bytes);
    cr_assert_str_eq(test_generic(run(bytes, "irkit convert - --canonical -o -")), wanted);
    cr_assert_str_eq(test_generic(run(bytes, "irkit print -")), wanted);
    cr_assert_str_eq(test_generic(run(text, "irkit convert - -o -")), wanted);
    test_put_file("text.mlir", text);
    run(bytes, "irkit diff - text.mlir");
}

Test(records, of_llvm_survive_writing_printing_and_parsing) {
    assert_every_way_keeps(source("debug_info.mlir"));
}

Test(records, of_quant_survive_writing_printing_and_parsing) {
    assert_every_way_keeps(source("quantized.mlir"));
}

Test(records, of_quant_become_text_for_release_16) {
    irk_string bytes = run(source("quantized.mlir"), "irkit convert - --mlir-release 16 -o -");
    irk_string old = run(bytes, "mlir-opt-16 --allow-unregistered-dialect");
    cr_assert_str_eq(test_generic(old), test_generic(source("quantized.mlir")));
}

Test(records, print_a_sub_channel_type) {
    irk_string text = IRK_LITERAL(
        "\"a.b\"() : () -> tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{2.0:10, 3.0}, {0.5:-1, 4.0}}>>");
    cr_assert_str_eq(test_generic(run(test_mlir_opt(text, "--emit-bytecode"), "irkit print -")),
                     test_generic(text));
}

/* mlir-opt's own binary form loses this parameter. */
Test(records, keep_the_split_debug_file_name) {
    irk_string text =
        IRK_LITERAL("\"a.b\"() {c = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, "
                    "file = <\"a\" in \"b\">,"
                    " isOptimized = true, emissionKind = Full, splitDebugFilename = \"a.dwo\">} : () -> ()");
    TEST_ASSERT_CONTAINS(test_generic(run(text, "irkit convert - -o -")), "splitDebugFilename = \"a.dwo\"");
}
