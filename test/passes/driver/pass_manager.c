/* Patterns, passes and pipelines, through the public interface and the command. */
#include "ir/ops/builder.h"
#include "irkit/pass.h"
#include "test/support/fixture.h"
#include "test/support/random_program.h"

#include <stdlib.h>

static const char doubling[] = "func.func @f(%a: i32) -> i32 { %0 = \"x.double\"(%a) : (i32) -> i32\n"
                               "  %1 = \"x.double\"(%0) : (i32) -> i32  return %1 : i32 }";

/* Replaces an op by the binary op that `name` names, on its operand twice. */
static bool repeat_operand(void *name, irk_op op) {
    irk_builder builder = irk_builder_before(op);
    irk_value value = irk_build_binary(&builder, name, irk_op_operand(op, 0), irk_op_operand(op, 0));
    return irk_op_replace(op, &value, 1);
}

static void count_call(void *count, irk_op op) {
    (void)op;
    ++*(uint32_t *)count;
}

Test(rewriter, applies_the_pattern_of_highest_benefit_and_tells_listeners) {
    irk_module *module = test_compile(doubling);
    irk_pattern_set *set = irk_pattern_set_create(test_context());
    irk_pattern_set_add(set, "x.double", 1, repeat_operand, "arith.muli");
    irk_pattern_set_add(set, "x.double", 2, repeat_operand, "arith.addi");
    uint32_t erased = 0;
    irk_listener listener = {.user = &erased, .erasing = count_call};
    irk_body_add_listener(irk_module_top_block(module).body, &listener);
    cr_assert_eq(irk_apply_patterns(irk_module_root(module), set, NULL), IRK_OK);
    irk_body_remove_listener(irk_module_top_block(module).body, &listener);
    irk_pattern_set_destroy(set);
    cr_assert_eq(erased, 2);
    test_assert_program(module, "func.func @f(%a: i32) -> i32 { %0 = arith.addi %a, %a : i32\n"
                                "  %1 = arith.addi %0, %0 : i32  return %1 : i32 }");
}

Test(rewriter, stops_a_pattern_that_never_settles) {
    irk_module *module = test_compile(doubling);
    irk_pattern_set *set = irk_pattern_set_create(test_context());
    irk_pattern_set_add(set, "x.double", 1, repeat_operand, "x.double");
    irk_rewrite_options options = {.max_iterations = 3, .must_converge = true};
    cr_assert_eq(irk_apply_patterns(irk_module_root(module), set, &options), IRK_FAILED);
    irk_pattern_set_destroy(set);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "'func.func' op was still changing after 3 sweeps");
}

Test(rewriter, stays_inside_a_root_that_is_not_isolated) {
    irk_module *module =
        test_compile("func.func @f(%c: i1) { %k = arith.constant 2 : i32  %dead = arith.addi %k, %k : i32\n"
                     "  scf.if %c { %0 = arith.muli %k, %k : i32  \"x.use\"(%0) : (i32) -> () }  return }");
    cr_assert_eq(irk_apply_patterns(test_find(module, "scf.if"), NULL, NULL), IRK_OK);
    test_assert_program(
        module, "func.func @f(%c: i1) { %k = arith.constant 2 : i32  %dead = arith.addi %k, %k : i32\n"
                "  scf.if %c { %0 = arith.constant 4 : i32  \"x.use\"(%0) : (i32) -> () }  return }");
}

static irk_status log_call(void *log, irk_op op, const irk_pass_arguments *arguments) {
    const char *label = irk_pass_text(arguments, "label");
    irk_buffer_format(log, "%s %s %d %d;",
                      irk_attribute_string(irk_op_module(op), irk_op_attribute(op, "sym_name")).size ? "named"
                                                                                                     : "root",
                      label ? label : "-", (int)irk_pass_number(arguments, "size", -1),
                      (int)irk_pass_number(arguments, "loud", 0));
    return IRK_OK;
}

Test(pipeline, runs_a_registered_pass_with_its_options_on_each_anchor) {
    static const irk_pass_option options[] = {{"label", IRK_OPTION_TEXT, NULL},
                                              {"size", IRK_OPTION_NUMBER, NULL},
                                              {"loud", IRK_OPTION_FLAG, NULL},
                                              {0}};
    irk_buffer log = {.context = test_context()};
    irk_pass pass = {"log", options, log_call, &log};
    cr_assert_eq(irk_context_add_pass(test_context(), &pass), IRK_OK);
    cr_assert_eq(irk_context_add_pass(test_context(), &pass), IRK_INVALID);
    irk_module *module = test_compile("func.func private @f()  module @m { func.func private @g() }");
    cr_assert_eq(
        irk_run_pipeline(
            irk_module_root(module),
            "log{label='a, b' size=7}, func.func( log{loud} ), any(any(log{label={x{y}} loud=false}))"),
        IRK_OK);
    cr_assert_str_eq(irk_buffer_text(&log), "root a, b 7 0;named - -1 1;named x{y} -1 0;");
    irk_buffer_free(&log);
}

Test(pipeline, names_what_is_misspelled_and_runs_nothing) {
    static const char *const cases[][2] = {
        {"cse,cannonicalize", "there is no pass called 'cannonicalize'"},
        {"cse,canonicalize{depth=1}", "pass 'canonicalize' has no option 'depth'"},
        {"cse,canonicalize{max-iterations=few}", "takes a whole number, not 'few'"},
        {"cse,canonicalize{region-simplify=wild}", "takes disabled|normal|aggressive, not 'wild'"},
        {"cse,func.func(cse", "expected ',' or ')' at the end"},
        {"cse,canonicalize{top-down", "expected '}' at the end"},
        {"cse,,cse", "expected the name of a pass or an op before ',cse'"},
    };
    irk_module *module = test_compile("%dead = arith.constant 1 : i32");
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert_eq(irk_run_pipeline(irk_module_root(module), cases[i][0]), IRK_INVALID);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
    cr_assert_eq(test_count(module, "arith.constant"), 1);
}

Test(opt, takes_passes_and_pipelines_as_mlir_opt_spells_them) {
    irk_string text = IRK_LITERAL("func.func @f(%a: i32) -> i32 { %k = arith.constant 1 : i32  cf.br ^x\n"
                                  "^x: %0 = arith.muli %a, %k : i32  return %0 : i32 }");
    static const char *const flags[] = {
        "--canonicalize='top-down=false max-iterations=3' --cse",
        "--pass-pipeline='builtin.module(func.func(canonicalize{region-simplify=disabled}),cse)'"};
    for (size_t i = 0; i < IRK_COUNT_OF(flags); i++) {
        test_result result = test_run(text, "irkit opt - -o - %s", flags[i]);
        cr_assert_eq(result.status, 0, "%s", result.err.data);
        cr_assert_str_eq(test_generic(result.out), test_generic(test_mlir_opt(text, flags[i])));
    }
    cr_assert_eq(test_run(text, "irkit opt - -o - --pass-pipeline=cse").status, 2);
    TEST_ASSERT_CONTAINS(test_run(text, "irkit opt - -o - --pass-pipeline='func.func(cse)'").err.data,
                         "the pass pipeline is for 'func.func'");
}

Test(opt, refuses_invalid_ir_before_any_pass) {
    test_result result =
        test_run(IRK_LITERAL("%k = arith.constant 1 : i32  %dead = \"arith.addi\"(%k) : (i32) -> i32"),
                 "irkit opt - -o - --canonicalize");
    cr_assert(result.status == 1 && !result.out.size);
    TEST_ASSERT_CONTAINS(result.err.data, "'arith.addi' op");
}

Test(opt, writes_the_same_bytes_on_any_number_of_threads) {
    irk_string bytes = test_mlir_opt(irk_string_of(test_random_program(1, 200)), "--emit-bytecode");
    const char *flags = "--canonicalize --cse --loop-invariant-code-motion";
    irk_string alone = test_run(bytes, "irkit opt - -o - %s -j 1", flags).out;
    cr_assert(alone.size && !irk_string_equal(alone, bytes));
    cr_assert(irk_string_equal(test_run(bytes, "irkit opt - -o - %s -j 8", flags).out, alone));
}

static void *fail_once(void *countdown, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return --*(int64_t *)countdown ? realloc(block, new_size) : NULL;
}

Test(passes, report_any_allocation_that_fails) {
    irk_string bytes = test_mlir_opt(test_get_file(IRK_SOURCE_DIR "/test/passes/programs/canonicalize.mlir"),
                                     "--emit-bytecode");
    int64_t countdown = 0;
    irk_context *context = irk_context_create(fail_once, &countdown);
    for (int64_t failing = 1; countdown <= 0; failing++) {
        irk_module *module = NULL;
        countdown = 0;
        cr_assert_eq(irk_module_read(context, bytes.data, bytes.size, "input", 0, &module), IRK_OK);
        countdown = failing;
        irk_status status =
            irk_run_pipeline(irk_module_root(module),
                             "cse,any(canonicalize{region-simplify=aggressive}),loop-invariant-code-motion");
        cr_assert_eq(status, countdown > 0 ? IRK_OK : IRK_NO_MEMORY, "allocation %d", (int)failing);
        irk_module_destroy(module);
    }
    irk_context_destroy(context);
}
