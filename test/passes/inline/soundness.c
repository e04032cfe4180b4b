/* Seeded random call graphs compute the same before and after inlining. */
#include "irkit/pass.h"
#include "test/support/evaluate.h"
#include "test/support/fixture.h"

enum {
    PROGRAM_COUNT = 12,
    FUNCTION_COUNT = 14,
    STEP_COUNT = 4,
};

static uint32_t roll(uint64_t *state, uint32_t sides) {
    *state = (*state * 6364136223846793005U) + 1442695040888963407U;
    return (uint32_t)(*state >> 33U) % sides;
}

/* Defines %vN+1 from %vN. Calls spend fuel, so that recursion ends. */
static void append_step(irk_buffer *text, uint64_t *dice, uint32_t function, uint32_t step) {
    uint32_t callee = roll(dice, 4) ? (function + 1) % FUNCTION_COUNT : roll(dice, FUNCTION_COUNT);
    const char *call = test_format("func.call @f%u(%%less, %%v%u) : (i32, i32) -> i32", callee, step);
    switch (roll(dice, 5)) {
    case 0:
        irk_buffer_format(
            text,
            "%%v%u = scf.if %%go -> i32 { %%r = %s scf.yield %%r : i32 } else { scf.yield %%v%u : i32 }\n",
            step + 1, call, step);
        break;
    case 1:
        irk_buffer_format(text,
                          "cf.cond_br %%go, ^on%u, ^off%u\n^off%u: return %%v%u : i32\n^on%u: %%v%u = %s\n",
                          step, step, step, step, step, step + 1, call);
        break;
    case 2:
        irk_buffer_format(text, "func.call @out(%%v%u) : (i32) -> ()\n%%v%u = arith.xori %%v%u, %%k : i32\n",
                          step, step + 1, step);
        break;
    default:
        irk_buffer_format(text, "%%v%u = arith.%s %%v%u, %%k : i32\n", step + 1,
                          roll(dice, 2) ? "muli" : "addi", step);
    }
}

static const char *random_calls(uint64_t dice) {
    irk_buffer text = {.context = test_context()};
    irk_buffer_append_text(&text, "func.func private @out(i32)\n");
    for (uint32_t i = 0; i < FUNCTION_COUNT; i++) {
        irk_buffer_format(
            &text,
            "func.func %s @f%u(%%fuel: i32, %%v0: i32) -> i32 {\n"
            "%%one = arith.constant 1 : i32\n%%k = arith.constant %u : i32\n"
            "%%less = arith.subi %%fuel, %%one : i32\n%%go = arith.cmpi sge, %%fuel, %%one : i32\n",
            i % 3 ? "private" : "", i, (2 * i) + 3);
        for (uint32_t step = 0; step < STEP_COUNT; step++) {
            append_step(&text, &dice, i, step);
        }
        irk_buffer_format(&text, "return %%v%u : i32\n}\n", STEP_COUNT);
    }
    const char *kept = test_keep(irk_buffer_string(&text)).data;
    irk_buffer_free(&text);
    return kept;
}

Test(inliner, keeps_what_programs_compute) {
    for (uint64_t seed = 0; seed < PROGRAM_COUNT; seed++) {
        irk_string text = irk_string_of(random_calls(seed));
        irk_module *before = test_read(text);
        irk_module *after = test_read(text);
        cr_assert_eq(irk_run_pipeline(irk_module_root(after), "inline,symbol-dce"), IRK_OK, "%s",
                     test_diagnostics());
        cr_assert_lt(test_count(after, "func.func"), FUNCTION_COUNT + 1, "no function was inlined away");
        test_mlir_opt(test_write(after), "-o /dev/null");
        for (uint32_t function = 0; function < FUNCTION_COUNT; function += 3) {
            const char *name = test_format("f%u", function);
            const int64_t arguments[] = {5, (int64_t)seed + function};
            const char *wanted = test_evaluate(before, name, arguments, 2);
            const char *got = test_evaluate(after, name, arguments, 2);
            cr_assert(wanted && got);
            cr_assert_str_eq(got, wanted, "seed %lu, @%s", (unsigned long)seed, name);
        }
    }
}

Test(inliner, leaves_a_call_that_does_more_than_run_the_body) {
    irk_module *module = test_read(test_get_file(IRK_SOURCE_DIR "/test/passes/inline/real_calls.mlir"));
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), "inline"), IRK_OK, "%s", test_diagnostics());
    cr_assert_eq(test_count(module, "func.call"), 5);
    TEST_ASSERT_LACKS(test_generic(test_write(module)), "callee = @weak_odr");
}
