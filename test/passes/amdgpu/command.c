/* --schedule and the transform ops, as a user runs them. */
#include "test/passes/amdgpu/kernel.h"

#include <stdlib.h>

static void compile_example(void) {
    test_put_file("in.mlirbc",
                  test_mlir_opt(test_get_file(IRK_SOURCE_DIR "/examples/gemm.mlir"), "--emit-bytecode"));
}

TestSuite(schedule_command, .init = compile_example);

static test_result opt(const char *steps) {
    return test_run(IRK_LITERAL(""), "irkit opt in.mlirbc -o out.mlirbc %s", steps);
}

static long number_after(const char *text, const char *section, const char *key) {
    TEST_ASSERT_CONTAINS(text, section);
    return strtol(strstr(strstr(text, section), key) + strlen(key), NULL, 10);
}

static irk_op output_loop(void) {
    return test_find(test_read(test_get_file(test_path("out.mlirbc"))), "scf.for");
}

static test_result run_script(const char *op) {
    const char *script = test_format(
        "module attributes {transform.with_named_sequence} {\n"
        "  transform.named_sequence @__transform_main(%%root: !transform.any_op {transform.readonly}) {\n"
        "    %%loop = transform.structured.match ops{[\"scf.for\"]} in %%root\n"
        "        : (!transform.any_op) -> !transform.any_op\n"
        "    %s\n"
        "    transform.yield\n"
        "  }\n"
        "}\n",
        op);
    test_put_file("script.mlir", irk_string_of(script));
    return opt("--transform script.mlir");
}

Test(schedule_command, the_example_script_runs_before_scheduling) {
    irk_string script = test_get_file(IRK_SOURCE_DIR "/examples/script.mlir");
    test_put_file("script.mlirbc", test_mlir_opt(script, "--emit-bytecode"));
    test_result result = opt("--transform script.mlirbc --schedule");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(test_generic(test_get_file(test_path("out.mlirbc"))),
                         "rocdl.waves_per_eu = 2 : i32");
}

Test(schedule_command, the_example_gets_faster_and_still_lowers) {
    test_result result = opt("--schedule --mcpu gfx942 --schedule-report=json");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_lt(number_after(result.out.data, "\"after\"", "\"cycles\":"),
                 number_after(result.out.data, "\"before\"", "\"cycles\":"));
    cr_assert_eq(number_after(result.out.data, "\"loops\"", "\"mfma_bound\":"), 4 * 32);
    const char *lowered =
        test_mlir_opt(test_get_file(test_path("out.mlirbc")),
                      "'--pass-pipeline=builtin.module(gpu.module(convert-vector-to-llvm,convert-scf-to-cf,"
                      "convert-gpu-to-rocdl{chipset=gfx942},reconcile-unrealized-casts))'")
            .data;
    TEST_ASSERT_CONTAINS(lowered, "rocdl.sched.barrier 0");
    TEST_ASSERT_LACKS(lowered, "vector.");
}

Test(schedule_command, two_runs_give_the_same_bytes) {
    cr_assert_eq(opt("--schedule").status, 0);
    irk_string first = test_get_file(test_path("out.mlirbc"));
    cr_assert_eq(opt("--schedule=auto -j 2").status, 0);
    cr_assert(irk_string_equal(first, test_get_file(test_path("out.mlirbc"))));
}

Test(schedule_command, reports_go_to_the_terminal_or_to_files) {
    test_result result =
        opt("--schedule=small-gemm --schedule-report --schedule-report=a.svg --schedule-report=a.json");
    TEST_ASSERT_CONTAINS(result.out.data, "strategy         small-gemm\n");
    TEST_ASSERT_CONTAINS(result.out.data, "MFMA bound       128\n");
    TEST_ASSERT_CONTAINS(result.out.data, "stalls ");
    TEST_ASSERT_CONTAINS(test_get_file(test_path("a.json")).data, "\"strategy\": \"small-gemm\"");
    TEST_ASSERT_CONTAINS(test_get_file(test_path("a.svg")).data, "<title>amdgpu.mfma, cycles ");
    result = test_run(IRK_LITERAL(""), "irkit opt in.mlirbc -o - --schedule --schedule-report");
    TEST_ASSERT_CONTAINS(result.err.data, "modelled cycles");
    cr_assert_eq(test_count(test_read(result.out), "amdgpu.mfma"), 4);
}

Test(schedule_command, an_unknown_gpu_or_strategy_is_refused_by_name) {
    test_result result = opt("--schedule --mcpu gfx908");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "no machine table for the GPU 'gfx908'");
    result = opt("--schedule=fastest");
    cr_assert_eq(result.status, 2);
    TEST_ASSERT_CONTAINS(result.err.data, "no scheduling strategy called 'fastest'");
}

Test(schedule_command, a_strategy_that_does_not_apply_leaves_the_file_as_it_was) {
    test_result result = opt("--schedule=exp-interleave");
    cr_assert_eq(result.status, 0);
    TEST_ASSERT_CONTAINS(result.err.data,
                         "warning: the strategy 'exp-interleave' does not apply to this loop");
    cr_assert(
        irk_string_equal(test_get_file(test_path("in.mlirbc")), test_get_file(test_path("out.mlirbc"))));
}

Test(schedule_command, a_module_with_no_loop_passes_through_with_a_remark) {
    irk_string input = test_mlir_opt(IRK_LITERAL("func.func @f() { return }"), "--emit-bytecode");
    test_result result = test_run(input, "irkit opt - -o - --schedule");
    cr_assert_eq(result.status, 0);
    TEST_ASSERT_CONTAINS(result.err.data, "remark: no loop to schedule");
    cr_assert(irk_string_equal(input, result.out));
}

Test(schedule_command, a_script_schedules_with_a_strategy) {
    test_result result =
        run_script("%cycles = \"transform.amdgpu.schedule\"(%loop) {strategy = \"small-gemm\"}\n"
                   "    : (!transform.any_op) -> !transform.param<i64>\n"
                   "transform.annotate %loop \"cycles\" = %cycles\n"
                   "    : !transform.any_op, !transform.param<i64>");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    irk_op loop = output_loop();
    cr_assert_str_eq(loop_letters_among(loop, "rwM"), "rrMrrMwwMM");
    cr_assert_gt(irk_attribute_integer(irk_op_module(loop), irk_op_attribute(loop, "cycles")), 564,
                 "a global load takes that long");
}

Test(schedule_command, a_script_schedules_with_its_own_groups) {
    test_result result =
        run_script("\"transform.amdgpu.schedule_groups\"(%loop) {groups = [\n"
                   "  {mask = 0x100, size = 4, rules = \"EnablesInitialMFMA\"},\n"
                   "  {repeat = 2, groups = [{mask = 0x200}, {mask = 8}, {mask = 0x20}, {mask = 8}]}\n"
                   "]} : (!transform.any_op) -> ()");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_str_eq(result.err.data, "");
    cr_assert_str_eq(loop_letters_among(output_loop(), "rwLM"), "rrrrwMLMwMLM");
}

Test(schedule_command, a_script_hears_of_its_mistakes) {
    static const char *const cases[][3] = {
        {"schedule", "strategy = \"exp-interleave\"", "does not apply to this loop: no exp feeds"},
        {"schedule", "strategy = 3", "'strategy' must be a string"},
        {"schedule_groups", "", "'groups' must be an array of one or more dictionaries"},
        {"schedule_groups", "groups = [{mask = 8, sice = 2}]", "but no 'sice'"},
        {"schedule_groups", "groups = [{size = 2}]", "the mask 0x0 of group 0 is no set of classes"},
        {"schedule_groups", "groups = [{repeat = 99999, groups = [{mask = 8}]}]", "at most 65536 groups"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        test_result result = run_script(test_format(
            "\"transform.amdgpu.%s\"(%%loop) {%s} : (!transform.any_op) -> ()", cases[i][0], cases[i][1]));
        cr_assert_eq(result.status, 1);
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][2]);
    }
}

Test(schedule_command, the_report_covers_what_a_script_schedules) {
    run_script("\"transform.amdgpu.schedule\"(%loop) : (!transform.any_op) -> ()");
    test_result by_script = opt("--transform script.mlir --schedule-report");
    cr_assert_eq(by_script.status, 0, "%s", by_script.err.data);
    TEST_ASSERT_CONTAINS(by_script.out.data, "cycles");
    cr_assert_str_eq(by_script.out.data, opt("--schedule --schedule-report").out.data);
}
