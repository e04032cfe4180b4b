/* canonicalize, cse, dead code and loop-invariant code motion. */
#include "passes/scalar/standard.h"

#include "ir/ops/body.h"
#include "irkit/definition.h"
#include "passes/driver/regions.h"
#include "test/support/evaluate.h"
#include "test/support/fixture.h"

static irk_module *after(const char *pipeline, const char *text) {
    irk_module *module = test_compile(text);
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), pipeline), IRK_OK, "%s", test_diagnostics());
    return module;
}

static void assert_like_mlir_opt(const char *pass, const char *text) {
    irk_string wanted =
        test_mlir_opt(irk_string_of(text), test_format("'--pass-pipeline=builtin.module(%s)'", pass));
    cr_assert_str_neq(test_generic(wanted), test_generic(irk_string_of(text)),
                      "the pass should have work to do");
    test_assert_program(after(pass, text), wanted.data);
}

static uint32_t count_ops(irk_module *module) {
    uint32_t count = 0;
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        count++;
    }
    return count;
}

/* The order of constants is free, and the names that they print under tell their values. Where mlir-opt joins
 * two conditions with `andi`, irkit selects. */
static const char *without_constants(irk_string bytes) {
    const char *filter = "sed -E '/ = arith.constant/d; s/select (%arg0, %arg1), %false : i1/andi \\1 : i1/'";
    return test_run(test_mlir_opt(bytes, ""), "%s", filter).out.data;
}

Test(canonicalize, gives_the_programs_of_mlir_opt) {
    irk_string text = test_get_file(IRK_SOURCE_DIR "/test/passes/programs/canonicalize.mlir");
    irk_module *ours = after("canonicalize{test-convergence}", text.data);
    irk_string theirs = test_mlir_opt(text, "--canonicalize --emit-bytecode");
    const char *wanted = without_constants(theirs);
    TEST_ASSERT_CONTAINS(wanted, "@ifs_in_a_row");
    cr_assert_str_eq(without_constants(test_write(ours)), wanted);
    cr_assert_eq(count_ops(ours), count_ops(test_read(theirs)) + 1, "the `false` of that select");
}

Test(canonicalize, keeps_round_trips_that_lose_bits) {
    const char *text = "func.func @f(%x: index, %l: i64) -> (index, f32) {\n"
                       "  %0 = arith.index_cast %x : index to i8  %1 = arith.index_cast %0 : i8 to index\n"
                       "  %2 = arith.sitofp %l : i64 to f64  %3 = arith.truncf %2 : f64 to f32\n"
                       "  return %1, %3 : index, f32 }";
    test_assert_program(after("canonicalize", text), text);
}

Test(canonicalize, drops_a_flag_that_the_merged_constant_would_break) {
    irk_module *module =
        after("canonicalize", "func.func @f(%x: i8) -> i8 { %k = arith.constant 100 : i8\n"
                              "  %0 = arith.addi %x, %k overflow<nsw, nuw> : i8\n"
                              "  %1 = arith.addi %0, %k overflow<nsw, nuw> : i8  return %1 : i8 }");
    test_assert_program(module, "func.func @f(%x: i8) -> i8 { %k = arith.constant 200 : i8\n"
                                "  %1 = arith.addi %x, %k overflow<nuw> : i8  return %1 : i8 }");
}

Test(canonicalize, reads_the_step_of_an_unsigned_loop_as_unsigned) {
    irk_module *module =
        after("canonicalize",
              "func.func @f() -> i32 { %k = arith.constant 7 : i32\n"
              "  %zero = arith.constant 0 : i2  %two = arith.constant 2 : i2\n"
              "  %r = scf.for unsigned %i = %zero to %two step %two iter_args(%a = %k) -> i32 : i2 {\n"
              "    %b = arith.addi %a, %a : i32  scf.yield %b : i32 }\n"
              "  return %r : i32 }");
    test_assert_program(module, "func.func @f() -> i32 { %r = arith.constant 14 : i32  return %r : i32 }");
}

Test(canonicalize, leaves_unknown_ops_and_keeps_constants_inside_them) {
    const char *text =
        "func.func @f() { %unused = \"x.make\"() : () -> i32\n"
        "  \"x.region\"() ({ %k = arith.constant 1 : i32  \"x.jump\"(%k)[^next] : (i32) -> ()\n"
        "  ^next(%dead: i32): \"x.end\"() : () -> () }) : () -> ()  return }";
    test_assert_program(after("canonicalize,cse", text), text);
}

Test(canonicalize, ends_on_values_that_use_themselves) {
    irk_module *module = after(
        "canonicalize{test-convergence}",
        "%zero = arith.constant 0 : i32  %one = arith.constant 1 : i32\n"
        "%0 = arith.addi %0, %zero : i32  %1 = arith.addi %1, %one : i32  %2 = arith.muli %2, %2 : i32\n"
        "\"x.use\"(%0, %1) : (i32, i32) -> ()");
    cr_assert_eq(test_count(module, "arith.addi"), 2);
    cr_assert_eq(test_count(module, "arith.muli"), 0);
}

Test(canonicalize, merges_blocks_when_asked_to) {
    assert_like_mlir_opt("canonicalize{region-simplify=aggressive}",
                         "func.func @f(%c: i1, %a: i32, %b: i32) -> i32 { cf.cond_br %c, ^x, ^y\n"
                         "^x: %0 = arith.muli %a, %a : i32  return %0 : i32\n"
                         "^y: %1 = arith.muli %a, %b : i32  return %1 : i32 }");
}

Test(cse, follows_dominance_effects_and_regions) {
    assert_like_mlir_opt(
        "cse",
        "func.func @f(%a: i32, %b: i32, %c: i1, %m: memref<i32>) {\n"
        "  %0 = arith.addi %a, %b : i32  %1 = arith.addi %b, %a : i32  %2 = arith.addi %a, %b overflow<nsw> "
        ": i32\n"
        "  %3 = memref.load %m[] : memref<i32>  %4 = memref.load %m[] : memref<i32>\n"
        "  memref.store %a, %m[] : memref<i32>  %5 = memref.load %m[] : memref<i32>\n"
        "  %6 = scf.if %c -> i32 { %x = arith.muli %a, %0 : i32  scf.yield %x : i32 } else { scf.yield %a : "
        "i32 }\n"
        "  %7 = scf.if %c -> i32 { %x = arith.muli %a, %1 : i32  scf.yield %x : i32 } else { scf.yield %a : "
        "i32 }\n"
        "  \"x.use\"(%0, %1, %2, %3, %4, %5, %6, %7) : (i32, i32, i32, i32, i32, i32, i32, i32) -> ()\n"
        "  \"x.region\"() ({ %x = arith.addi %a, %b : i32  \"x.use\"(%x) : (i32) -> () }) : () -> ()\n"
        "  cf.cond_br %c, ^left, ^right\n"
        "^left: %8 = arith.subi %a, %b : i32  %9 = arith.addi %a, %b : i32  \"x.use\"(%8, %9) : (i32, i32) "
        "-> ()  cf.br ^right\n"
        "^right: %10 = arith.subi %a, %b : i32  \"x.use\"(%10) : (i32) -> ()  return }");
}

Test(licm, hoists_only_what_is_harmless_if_the_loop_never_runs) {
    assert_like_mlir_opt(
        "loop-invariant-code-motion",
        "func.func @f(%n: index, %a: i32, %m: memref<i32>) { scf.for %i = %n to %n step %n { scf.for %j = %n "
        "to %n step %n {\n"
        "  %k = arith.constant 3 : i32  %0 = arith.divsi %a, %k : i32  %1 = arith.divsi %k, %a : i32\n"
        "  %2 = memref.load %m[] : memref<i32>  %3 = arith.addi %i, %n : index  %4 = arith.addi %3, %j : "
        "index\n"
        "  \"x.use\"(%0, %1, %2, %4) : (i32, i32, i32, index) -> () } }  return }");
}

Test(licm, hoists_what_is_reached_anyway_but_not_past_a_call) {
    irk_module *module =
        after("loop-invariant-code-motion",
              test_get_file(IRK_SOURCE_DIR "/test/passes/programs/surely_reached.mlir").data);
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "arith.remui")), "func.func"));
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "arith.remsi")), "scf.for"));
}

Test(passes, let_nothing_run_ahead_of_its_guard) {
    static const char *const functions[] = {"nested_conditions", "divisions", "branch_on_poison"};
    irk_module *module = after("canonicalize,loop-invariant-code-motion,cse",
                               test_get_file(IRK_SOURCE_DIR "/test/passes/programs/guarded.mlir").data);
    cr_assert_eq(test_count(module, "scf.if"), 2, "the nested ones are merged");
    for (size_t i = 0; i < IRK_COUNT_OF(functions); i++) {
        cr_assert_not_null(test_evaluate(module, functions[i], (int64_t[]){0, 40}, 2), "%s", functions[i]);
    }
}

Test(dead_code, erases_chains_and_folds_nothing) {
    irk_module *module = test_compile("func.func @f(%m: memref<i32>) -> i32 { %k = arith.constant 1 : i32\n"
                                      "  %0 = memref.load %m[] : memref<i32>  %1 = arith.muli %0, %0 : i32\n"
                                      "  %2 = arith.addi %k, %k : i32  return %2 : i32 }");
    cr_assert_eq(irk_erase_dead_ops(irk_module_root(module)), IRK_OK);
    test_assert_program(module, "func.func @f(%m: memref<i32>) -> i32 { %k = arith.constant 1 : i32\n"
                                "  %2 = arith.addi %k, %k : i32  return %2 : i32 }");
}

Test(standard_passes, go_by_the_traits_of_a_loaded_dialect) {
    static const char rows[] =
        "irkdef 1\ndialect toy\n"
        "op toy.flip\n  traits no-effects speculatable involution\n  operand in\n  result out\n"
        "op toy.loop\n  traits loop no-terminator recursive-effects\n  region body\n";
    cr_assert_eq(irk_context_load_dialect(test_context(), rows, strlen(rows), "toy.irkdef"), IRK_OK, "%s",
                 test_diagnostics());
    irk_module *module =
        test_read(IRK_LITERAL("func.func @f(%a: i32) { \"toy.loop\"() ({ %0 = \"toy.flip\"(%a) : (i32) -> "
                              "i32  %1 = \"toy.flip\"(%a) : (i32) -> i32\n"
                              "  %2 = \"toy.flip\"(%1) : (i32) -> i32  \"x.use\"(%0, %1, %2) : (i32, i32, "
                              "i32) -> () }) : () -> ()  return }"));
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), "canonicalize,cse,loop-invariant-code-motion"),
                 IRK_OK);
    test_assert_program(
        module, "func.func @f(%a: i32) { %0 = \"toy.flip\"(%a) : (i32) -> i32\n"
                "  \"toy.loop\"() ({ \"x.use\"(%0, %0, %a) : (i32, i32, i32) -> () }) : () -> ()  return }");
}
