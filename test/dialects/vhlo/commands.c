/* What the commands do with a portable artifact, and with the programs inside its strings. */
#include "test/support/fixture.h"

#define MODEL IRK_SOURCE_DIR "/test/dialects/vhlo/model.mlir"

/* The commands turn the file `in` into `out`, which must be a valid artifact of the same version. */
static irk_module *edit(const char *commands) {
    test_result result = test_run(IRK_LITERAL(""),
                                  "irkit convert " MODEL
                                  " --stablehlo-version 1.2.3 -o in && %s && irkit verify out && cat out",
                                  commands);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    irk_module *module = test_read(result.out);
    cr_assert(irk_string_is(irk_module_producer(module), "StableHLO_v1.2.3"));
    cr_assert_eq(test_count(module, "builtin.unrealized_conversion_cast"), 0);
    return module;
}

Test(artifact_commands, passes_do_their_full_work) {
    irk_module *module = edit("irkit opt in --inline --cse --symbol-dce -o out");
    cr_assert_eq(test_count(module, "vhlo.call_v1"), 0);
    cr_assert_eq(test_count(module, "vhlo.func_v1"), 1);
    cr_assert_eq(test_count(module, "vhlo.reduce_v1"), 1);
    cr_assert_eq(test_count(module, "vhlo.tanh_v1"), 1);
    cr_assert_eq(test_count(module, "vhlo.custom_call_v1"), 1);
}

Test(artifact_commands, extract_keeps_what_is_called) {
    cr_assert_eq(test_count(edit("irkit extract in --symbol main -o out"), "vhlo.func_v1"), 2);
    cr_assert_eq(test_count(edit("irkit extract in --symbol layer -o out"), "vhlo.func_v1"), 1);
}

Test(artifact_commands, reduce_puts_constants_in_place_of_what_it_cuts) {
    irk_module *module = edit("irkit reduce in -q -o out -- sh -c 'irkit print $0 | grep -q tanh'");
    cr_assert_eq(test_count(module, "vhlo.tanh_v1"), 1);
    cr_assert_eq(test_count(module, "vhlo.reduce_v1"), 0);
}

Test(artifact_commands, a_mutant_that_keeps_the_meaning_leaves_custom_calls_alone) {
    irk_module *module = edit("irkit mutate in --keep-meaning --count 60 -o out && ! irkit diff -q in out");
    cr_assert_eq(
        irk_attribute_count(module, irk_op_discardable_attributes(test_find(module, "vhlo.custom_call_v1"))),
        1);
}

Test(artifact_commands, verify_applies_the_rules_of_stablehlo) {
    edit("cp in out");
    test_result result = test_run(
        IRK_LITERAL(""),
        "irkit print in | sed 's/dense<0> : tensor<1xi64>/dense<7> : tensor<1xi64>/' | irkit verify -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "'stablehlo.reduce' op");
}

Test(artifact_commands, diff_and_the_hashes_of_symbols_see_through_the_form) {
    edit("irkit diff in " MODEL
         " && irkit convert in --as-stablehlo -o plain && irkit diff plain in && cp in out");
    const char *hashes = test_run(IRK_LITERAL(""), "irkit hash - --per-symbol <in").out.data;
    TEST_ASSERT_CONTAINS(hashes, "@layer");
    cr_assert_str_eq(test_run(test_get_file(MODEL), "irkit hash - --per-symbol").out.data, hashes);
    test_result result = test_run(IRK_LITERAL(""), "sed s/tanh/sine/ " MODEL " | irkit diff in -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.out.data, "stablehlo.sine");
}

static irk_string with_kernel(const char *path, int factor) {
    irk_string kernel =
        irk_string_of(test_format("\"kernel.scale\"() {by = %d} : () -> () loc(\"%s\":3:7)", factor, path));
    const char *encoded = test_run(kernel, "irkit convert - -o - | base64 -w0").out.data;
    return irk_string_of(test_format("stablehlo.custom_call @tpu_custom_call() {backend_config = "
                                     "\"{\\22body\\22: \\22%s\\22, \\22x\\22: 1}\"} : () -> ()",
                                     encoded));
}

Test(kernels, their_paths_are_not_in_the_hash_and_are_stripped) {
    irk_string here = with_kernel("/home/secret.py", 2);
    const char *hash = test_run(here, "irkit hash -").out.data;
    cr_assert_str_eq(test_run(with_kernel("/opt/moved.py", 2), "irkit hash -").out.data, hash);
    cr_assert_str_neq(test_run(with_kernel("/home/secret.py", 3), "irkit hash -").out.data, hash);

    test_result stripped = test_run(here, "irkit convert - --strip-locations --stablehlo-version 1.0.0 -o -");
    cr_assert_str_empty(stripped.err.data);
    cr_assert_str_eq(test_run(stripped.out, "irkit hash -").out.data, hash);
    cr_assert(irk_string_contains(stripped.out, IRK_LITERAL("\", \"x\": 1}")));
    const char *kernel =
        test_run(stripped.out, "grep -ao 'TUzvU[^\"]*' | base64 -d | irkit print - --locations").out.data;
    TEST_ASSERT_CONTAINS(kernel, "by = 2");
    TEST_ASSERT_LACKS(kernel, "secret");
}
