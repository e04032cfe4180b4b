/* Each function must keep its results, and come out with the loops and tiles that its `outline` says. */
#include "irkit/definition.h"
#include "test/passes/structured/kernels.h"

static irk_module *transformed(case_file cases) {
    irk_module *payload = read_payload(cases.payload);
    irk_module *script = read_script(cases.sequences);
    FOR_EACH_KERNEL(function, payload) {
        const char *name = text_attribute(function, "sym_name");
        cr_assert_eq(run_sequence(function, script, name), IRK_OK, "@%s: %s", name, test_diagnostics());
        const char *outline = outline_of(function);
        cr_expect_str_eq(outline, text_attribute(function, "outline"), "@%s became %s", name, outline);
    }
    return payload;
}

static void check_cases(const char *name) {
    case_file cases = read_cases(name);
    assert_same_results(results_of(transformed(cases)), results_of(read_payload(cases.payload)), name);
}

Test(structured, tiling_keeps_results) {
    check_cases("tiling.mlir");
}

Test(structured, fusion_keeps_results) {
    check_cases("fusion.mlir");
}

Test(structured, mapping_to_a_gpu_runs_each_trip_once) {
    check_cases("gpu.mlir");
}

Test(structured, patterns_make_tiles_static) {
    check_cases("patterns.mlir");
}

/* The host need not have scalable vectors, so this is not run. */
Test(structured, a_scalable_size_is_a_multiple_of_vscale) {
    irk_module *payload = read_payload(read_cases("toy_as_linalg.mlir").payload);
    irk_module *script =
        read_script("transform.named_sequence @main(%f: !op {transform.readonly}) { %op = FIND(matmul)\n"
                    "transform.structured.tile_using_for %op tile_sizes [0, [2]] : (!op) -> (!op, !op) "
                    "transform.yield }");
    irk_op function = test_find(payload, "func.func");
    cr_assert_eq(run_sequence(function, script, "main"), IRK_OK, "%s", test_diagnostics());
    cr_assert_str_eq(outline_of(function), "for(matmul:7x?) generic:7x4");
    const char *text = test_mlir_opt(test_write(payload), "").data;
    TEST_ASSERT_CONTAINS(text, "%c2_vscale = arith.muli %vscale, %c2 :");
    TEST_ASSERT_CONTAINS(text, "step %c2_vscale");
}

Test(structured, ops_of_a_definition_file_take_part) {
    irk_string dialect = test_get_file(IRK_SOURCE_DIR "/test/passes/structured/toy.irkdef");
    cr_assert_eq(irk_context_load_dialect(test_context(), dialect.data, dialect.size, "toy"), IRK_OK, "%s",
                 test_diagnostics());
    assert_same_results(results_of(transformed(read_cases("toy.mlir"))),
                        results_of(read_payload(read_cases("toy_as_linalg.mlir").payload)), "toy.mlir");
}
