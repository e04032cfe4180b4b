/* Seeded random programs compute the same before and after each pass. */
#include "irkit/pass.h"
#include "test/support/evaluate.h"
#include "test/support/fixture.h"
#include "test/support/random_program.h"

#include <stdlib.h>

enum {
    FUNCTION_COUNT = 100,
    RUNS_PER_FUNCTION = 6,
};

/* Returns how many of the runs were defined. */
static uint32_t compare_runs(irk_module *before, irk_module *after, uint64_t seed) {
    uint32_t defined = 0;
    for (uint32_t run = 0; run < FUNCTION_COUNT * RUNS_PER_FUNCTION; run++) {
        const char *name = test_format("f%u", run / RUNS_PER_FUNCTION);
        int64_t arguments[TEST_RANDOM_ARGUMENT_COUNT];
        test_random_arguments(run, arguments);
        const char *wanted = test_evaluate(before, name, arguments, TEST_RANDOM_ARGUMENT_COUNT);
        const char *got = wanted ? test_evaluate(after, name, arguments, TEST_RANDOM_ARGUMENT_COUNT) : NULL;
        cr_assert(!wanted || (got && strcmp(got, wanted) == 0),
                  "seed %lu, @%s, run %u gives\n%s\ninstead of\n%s", (unsigned long)seed, name, run,
                  got ? got : "undefined behaviour", wanted);
        defined += wanted != NULL;
    }
    return defined;
}

/* IRKIT_TEST_ROUNDS asks for more programs than the one that is tried by default. */
static void check_pipeline(const char *pipeline, uint64_t first_seed) {
    const char *rounds = getenv("IRKIT_TEST_ROUNDS");
    for (uint64_t seed = first_seed; seed < first_seed + (rounds ? strtoull(rounds, NULL, 10) : 1); seed++) {
        irk_string bytes =
            test_mlir_opt(irk_string_of(test_random_program(seed, FUNCTION_COUNT)), "--emit-bytecode");
        irk_module *after = test_read(bytes);
        cr_assert_eq(irk_run_pipeline(irk_module_root(after), pipeline), IRK_OK, "%s", test_diagnostics());
        irk_string written = test_write(after);
        cr_assert(!irk_string_equal(written, bytes), "%s changed nothing", pipeline);
        test_mlir_opt(written, "-o /dev/null");
        uint32_t defined = compare_runs(test_read(bytes), after, seed);
        cr_assert_gt(defined, FUNCTION_COUNT * RUNS_PER_FUNCTION / 2, "most runs should be defined");
    }
}

Test(soundness, canonicalize_keeps_what_programs_compute) {
    check_pipeline("canonicalize{test-convergence}", 1000);
}

Test(soundness, canonicalize_bottom_up_keeps_what_programs_compute) {
    check_pipeline("canonicalize{top-down=false region-simplify=disabled}", 2000);
}

Test(soundness, merging_blocks_keeps_what_programs_compute) {
    check_pipeline("canonicalize{region-simplify=aggressive}", 3000);
}

Test(soundness, cse_keeps_what_programs_compute) {
    check_pipeline("cse", 4000);
}

Test(soundness, hoisting_keeps_what_programs_compute) {
    check_pipeline("loop-invariant-code-motion", 5000);
}

Test(soundness, passes_in_turn_keep_what_programs_compute) {
    check_pipeline("func.func(cse,canonicalize,loop-invariant-code-motion,cse,canonicalize)", 6000);
}

Test(evaluator, reports_stores_calls_and_results) {
    irk_module *module = test_compile(
        "func.func private @out(f32)\n"
        "func.func @sum(%m: memref<?xi32>, %n: index) -> i32 {\n"
        "  %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %z = arith.constant -10 : i32\n"
        "  %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %z) -> i32 {\n"
        "    %v = memref.load %m[%i] : memref<?xi32>\n"
        "    %b = arith.addi %a, %v : i32\n"
        "    scf.yield %b : i32 }\n"
        "  memref.store %s, %m[%c1] : memref<?xi32>\n"
        "  %f = arith.sitofp %s : i32 to f32\n"
        "  call @out(%f) : (f32) -> ()\n"
        "  return %s : i32 }");
    cr_assert_str_eq(test_evaluate(module, "sum", (int64_t[]){3, 3}, 2),
                     "store -4 memref1 1\nout -4\nreturn -4\n");
    cr_assert_null(test_evaluate(module, "sum", (int64_t[]){3, 4}, 2), "the last load is out of bounds");
}
