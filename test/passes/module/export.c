/* Opening, exporting and summing up whole modules through the public headers. */
#include "irkit/export.h"
#include "irkit/hash.h"
#include "irkit/pass.h"
#include "irkit/summary.h"
#include "test/support/fixture.h"

#define PROGRAM                                                                                              \
    "func.func @f(%a: i32) -> i32 {\n%0 = arith.addi %a, %a : i32\n%1 = arith.addi %a, %a : i32\nreturn %1 " \
    ": i32\n}"

static const char *hash_of(irk_module *module) {
    irk_hash hash;
    cr_assert_eq(irk_module_hash(module, 0, &hash), IRK_OK, "%s", test_diagnostics());
    return test_format("%s", hash.hex);
}

Test(open, takes_each_form_and_does_not_depend_on_the_file_afterwards) {
    const char *expected = hash_of(test_compile(PROGRAM));
    const char *makers[] = {"cat >in", "irkit convert - -o in", "irkit convert - --compress -o in",
                            "zstd >in"};
    for (size_t i = 0; i < IRK_COUNT_OF(makers); i++) {
        cr_assert_eq(test_run(IRK_LITERAL(PROGRAM), "%s", makers[i]).status, 0);
        irk_module *module = NULL;
        cr_assert_eq(irk_module_open(test_context(), test_path("in"), 0, &module), IRK_OK, "%s",
                     test_diagnostics());
        test_put_file("in", IRK_LITERAL(""));
        cr_assert_str_eq(hash_of(test_own(module)), expected, "%s", makers[i]);
    }
}

Test(open, names_what_is_wrong_with_the_path) {
    irk_module *module = NULL;
    cr_assert_eq(irk_module_open(test_context(), test_path("absent"), 0, &module), IRK_IO);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "cannot open the file: No such file");
    cr_assert_eq(irk_module_open(test_context(), test_path("."), 0, &module), IRK_IO);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "Is a directory");
    cr_assert_null(module);
}

Test(export, a_duplicate_is_converted_and_the_module_stays) {
    irk_module *module = test_compile(PROGRAM);
    irk_module *duplicate = NULL;
    irk_buffer bytes = {.context = test_context()};
    cr_assert_eq(irk_module_duplicate(module, &duplicate), IRK_OK);
    cr_assert_eq(
        irk_module_export(test_own(duplicate), &(irk_export_options){.release = 16}, irk_buffer_sink, &bytes),
        IRK_OK);
    test_result read = test_run(irk_buffer_string(&bytes), "mlir-opt-16");
    irk_buffer_free(&bytes);
    TEST_ASSERT_CONTAINS(read.out.data, "arith.addi");
    cr_assert_eq(irk_module_release(module), 22);
}

Test(export, refuses_options_that_exclude_each_other) {
    irk_export_options options = {.release = 19, .stablehlo_version = "1.9.0"};
    cr_assert_eq(irk_module_export(test_compile(PROGRAM), &options, NULL, NULL), IRK_INVALID);
}

Test(pipeline, on_a_module_may_or_may_not_be_wrapped) {
    const char *pipelines[] = {"cse", "builtin.module(cse)", "func.func(cse)",
                               "builtin.module(func.func(cse))"};
    for (size_t i = 0; i < IRK_COUNT_OF(pipelines); i++) {
        irk_module *module = test_compile(PROGRAM);
        cr_assert_eq(irk_module_run_pipeline(module, pipelines[i], 0), IRK_OK);
        cr_assert_eq(test_count(module, "arith.addi"), 1, "%s", pipelines[i]);
    }
}

Test(summary, counts_ops_and_functions) {
    irk_summary summary;
    cr_assert_eq(irk_summarize(test_compile(PROGRAM), &summary), IRK_OK);
    cr_assert_eq(summary.op_count, 5);
    cr_assert(irk_string_is(summary.ops.items[0].name, "arith.addi") && summary.ops.items[0].count == 2);
    cr_assert(summary.functions.count == 1 && summary.functions.items[0].op_count == 4);
    cr_assert_eq(summary.releases.items[0].fit, IRK_FITS_CONVERTED);
    irk_summary_free(&summary);
}
