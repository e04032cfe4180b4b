/* What real kernels have in their loops, and when a loop is left as it came. */
#include "irkit/amdgpu.h"
#include "test/passes/amdgpu/kernel.h"

#define STAGED_LOADS                                                                                         \
    "%p = vector.load %g[%tid] : !global, !h4\nvector.store %p, %s[%tid] : !lds, !h4\n"                      \
    "%q = vector.load %h[%tid] : !global, !h4\nvector.store %q, %t[%tid] : !lds, !h4\n"

static const char *report_on(irk_module *module) {
    irk_schedule_log *log = irk_schedule_log_create(module);
    irk_buffer out = {.context = test_context()};
    cr_assert_eq(irk_schedule(irk_module_root(module), NULL), IRK_OK, "%s", test_diagnostics());
    cr_assert_eq(irk_schedule_log_print(log, irk_buffer_sink, &out), IRK_OK);
    const char *text = test_keep(irk_buffer_string(&out)).data;
    irk_buffer_free(&out);
    irk_schedule_log_destroy(log);
    return text;
}

static void assert_left_alone(irk_module *module, const char *reason) {
    const char *before = test_generic(test_write(module));
    TEST_ASSERT_CONTAINS(report_on(module), reason);
    cr_assert_str_eq(test_generic(test_write(module)), before);
}

static bool is_ordered(const char *body, uint32_t first, uint32_t second) {
    irk_graph *graph = kernel_graph(body, NULL);
    irk_graph_mark(graph, first, IRK_AFTER);
    return irk_graph_is_marked(graph, second, IRK_AFTER);
}

Test(real_code, a_loop_that_cannot_gain_is_not_even_split) {
    assert_left_alone(test_compile(kernel_text("%l = vector.load %s[%i] : !lds, vector<16xf16>\n", NULL)),
                      "left alone       no order that was found is clearly faster");
}

Test(real_code, a_scheduled_loop_is_left_alone_the_second_time) {
    irk_module *module = test_compile(kernel_text(STAGED_LOADS, NULL));
    TEST_ASSERT_LACKS(report_on(module), "left alone");
    assert_left_alone(module, "clearly faster");
}

/* 128 registers are alive while the loop runs, though it does not use them. */
Test(real_code, the_registers_follow_the_workgroup) {
    const char *text = test_get_file(IRK_SOURCE_DIR "/test/passes/amdgpu/crowded.mlir").data;
    TEST_ASSERT_LACKS(report_on(test_compile(text)), "left alone");
    irk_module *module = test_compile(text);
    irk_type type = irk_integer_type(module, 32, IRK_SIGNLESS);
    irk_op_set_attribute(test_find(module, "gpu.func"), IRK_LITERAL("rocdl.max_flat_work_group_size"),
                         irk_integer_attribute(module, type, 1024));
    assert_left_alone(module, "no order that was found fits the registers");
}

Test(real_code, a_branch_is_ordered_as_the_ops_inside_it) {
    const char *body = "%odd = arith.cmpi ult, %i, %tid : index\n"
                       "scf.if %odd { vector.store %a, %s[%i] : !lds, !h4 }\n"
                       "%same = vector.load %s[%tid] : !lds, !h4\n"
                       "%other = vector.load %t[%tid] : !lds, !h4\n"
                       "scf.if %odd { \"test.opaque\"() : () -> () }\n";
    cr_assert(is_ordered(body, 1, 2));
    cr_assert_not(is_ordered(body, 1, 3));
    cr_assert(is_ordered(body, 3, 4));
}

Test(real_code, a_priority_holds_mfmas_and_lets_loads_pass) {
    const char *body =
        "rocdl.s.setprio 1\n" MFMA("%m", "%a", "%acc") "%l = vector.load %g[%tid] : !global, !h4\n";
    cr_assert(is_ordered(body, 0, 1));
    cr_assert_not(is_ordered(body, 0, 2));
}

Test(real_code, a_barrier_that_is_called_as_an_intrinsic_has_its_mask) {
    const char *body = "%mask = arith.constant 8 : i32\n"
                       "llvm.call_intrinsic \"llvm.amdgcn.sched.barrier\"(%mask) : (i32) -> ()\n" MFMA(
                           "%m", "%a", "%acc") "%l = vector.load %g[%tid] : !global, !h4\n";
    cr_assert_not(is_ordered(body, 0, 1));
    cr_assert(is_ordered(body, 0, 2));
}

Test(real_code, the_pieces_of_an_op_keep_its_location) {
    irk_module *module =
        test_compile(kernel_text("%l = vector.load %s[%i] : !lds, vector<16xf16> loc(\"whole\")\n", NULL));
    irk_attribute location = irk_op_location(test_find(module, "vector.load"));
    cr_assert_eq(irk_schedule(irk_module_root(module), &(irk_schedule_options){.strategy = "small-gemm"}),
                 IRK_OK);
    cr_assert_eq(test_count(module, "vector.load"), 2);
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        cr_assert(!irk_op_is(op, "vector.load") ||
                  irk_attribute_equal(module, irk_op_location(op), location));
    }
}

Test(real_code, the_modules_target_is_obeyed) {
    irk_string text =
        irk_string_of(test_format("%sgpu.module @m [#rocdl.target<chip = \"gfx90a\">] {\n%s}", kernel_aliases,
                                  kernel_function("k", MFMA("%m", "%a", "%acc"), NULL)));
    test_result result = test_run(text, "irkit opt - --schedule --schedule-report -o out");
    TEST_ASSERT_CONTAINS(result.out.data, "on gfx90a");
    TEST_ASSERT_CONTAINS(result.out.data, "MFMA bound       32");
    result = test_run(text, "irkit opt - --schedule --mcpu gfx942:xnack- -o out");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "its module is for gfx90a, not for gfx942");
}

Test(real_code, a_conflict_of_targets_is_an_error_even_without_a_loop) {
    test_result result = test_run(IRK_LITERAL("gpu.module @m [#rocdl.target<chip = \"gfx950\">] {}"),
                                  "irkit opt - --schedule --mcpu gfx942 -o out");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "its module is for gfx950, not for gfx942");
}

Test(real_code, the_benchmark_rates_a_kernel) {
    test_result result =
        test_run(IRK_LITERAL(""),
                 "bench=" IRK_SOURCE_DIR "/test/bench/kernels && "
                 "$bench/generate.sh gemm 64 64 32 plain > small.mlir && $bench/run.sh irkit small.mlir");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "geometric mean of 1 ratios");
}
