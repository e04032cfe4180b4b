/* Each transformation keeps what a function computes, for bounds that give no trip, one, and remainders. */
#include "ir/ops/body.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"
#include "passes/loop/loop.h"
#include "test/support/evaluate.h"
#include "test/support/fixture.h"

/* The bodies of functions with the bounds `%l`, `%u` and `%s`, which return `%r`. A call shows in the trace,
 * and so fixes the order of iterations. */
static const char carrying_loop[] =
    "%p:2 = scf.for %i = %l to %u step %s iter_args(%a = %l, %b = %s) -> (i32, i32) : i32 {\n"
    "  %x = func.call @see(%i, %a) : (i32, i32) -> i32 %y = arith.addi %x, %b : i32 scf.yield %y, %a : i32, "
    "i32 }\n"
    "%r = arith.subi %p#0, %p#1 : i32";

static const char carrying_nest[] =
    "%r = scf.for %i = %l to %u step %s iter_args(%a = %l) -> i32 : i32 {\n"
    "  %m = scf.for %j = %one to %u step %s iter_args(%b = %a) -> i32 : i32 {\n"
    "    %n = scf.for %k = %l to %two step %one iter_args(%c = %b) -> i32 : i32 {\n"
    "      %x = func.call @see(%i, %j) : (i32, i32) -> i32 %y = func.call @see(%k, %c) : (i32, i32) -> i32\n"
    "      scf.yield %y : i32 }\n"
    "    scf.yield %n : i32 }\n"
    "  scf.yield %m : i32 }";

/* Each outer trip stores once, at the end, so jamming keeps the order of the trace. */
static const char independent_nest[] =
    "%r = arith.addi %l, %u : i32\n"
    "scf.for %i = %l to %u step %s : i32 { %x = arith.muli %i, %i : i32\n"
    "  %m:2 = scf.for %j = %l to %u step %one iter_args(%a = %i, %b = %x) -> (i32, i32) : i32 {\n"
    "    %n = scf.for %k = %one to %u step %two iter_args(%c = %a) -> i32 : i32 {\n"
    "      %y = arith.muli %c, %k : i32 %z = arith.addi %y, %j : i32 scf.yield %z : i32 }\n"
    "    %w = arith.subi %n, %b : i32 scf.yield %w, %i : i32, i32 }\n"
    "  %v = func.call @see(%m#0, %m#1) : (i32, i32) -> i32 }";

static const char staged_loop[] =
    "%p:3 = scf.for %i = %l to %u step %s iter_args(%a = %l, %b = %s, %c = %u) -> (i32, i32, i32) : i32 {\n"
    "  %x = arith.muli %i, %i : i32 %y = arith.addi %x, %c : i32 %z = arith.xori %y, %x : i32\n"
    "  %w = arith.addi %z, %a : i32 %t = arith.subi %w, %b : i32 %v = func.call @see(%t, %i) : (i32, i32) -> "
    "i32\n"
    "  scf.yield %w, %x, %two : i32, i32, i32 }\n"
    "%q = arith.addi %p#0, %p#1 : i32 %r = arith.muli %q, %p#2 : i32";

static const char sibling_loops[] = "%p = scf.for %i = %l to %u step %s iter_args(%a = %l) -> i32 : i32 {\n"
                                    "  %x = arith.addi %a, %i : i32 scf.yield %x : i32 }\n"
                                    "%q = scf.for %i = %l to %u step %s iter_args(%a = %s) -> i32 : i32 {\n"
                                    "  %x = func.call @see(%i, %a) : (i32, i32) -> i32 scf.yield %x : i32 }\n"
                                    "%r = arith.subi %p, %q : i32";

typedef const char *transformation(irk_op loop, int64_t setting);

static irk_module *build(const char *body, const int64_t *bounds, bool is_constant) {
    const char *definitions = is_constant
                                  ? test_format("%%l = arith.constant %d : i32 %%u = arith.constant %d : i32 "
                                                "%%s = arith.constant %d : i32",
                                                (int)bounds[0], (int)bounds[1], (int)bounds[2])
                                  : "";
    return test_read(irk_string_of(test_format(
        "func.func private @see(i32, i32) -> i32 func.func @f(%s) -> i32 {\n"
        "%%one = arith.constant 1 : i32 %%two = arith.constant 2 : i32 %s\n%s\nreturn %%r : i32 }",
        is_constant ? "%p0: i32, %p1: i32, %p2: i32" : "%l: i32, %u: i32, %s: i32", definitions, body)));
}

/* Returns for how many of the 48 sets of bounds, half of them constants, the transformation was done. */
static int check(const char *body, transformation *transform, int64_t setting) {
    static const int64_t uppers[] = {-9, -2, -1, 0, 2, 5, 7, 11};
    int done = 0;
    for (size_t i = 0; i < 6 * IRK_COUNT_OF(uppers); i++) {
        int64_t bounds[] = {-1, uppers[i / 6], (int64_t)(i % 3) + 1};
        irk_module *module = build(body, bounds, i % 6 < 3);
        const char *before = test_evaluate(module, "f", bounds, 3);
        cr_assert_not_null(before);
        done += !transform(test_find(module, "scf.for"), setting);
        cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
        const char *after = test_evaluate(module, "f", bounds, 3);
        cr_assert_str_eq(after ? after : "undefined", before, "case %zu:\n%s\ninstead of\n%s", i, after,
                         before);
    }
    return done;
}

Test(loops, unroll_keeps_results) {
    for (int64_t factor = 1; factor <= 4; factor++) {
        cr_assert_eq(check(carrying_loop, irk_loop_unroll, factor), 48);
    }
}

static const char *peel(irk_op loop, int64_t is_front) {
    irk_op peeled;
    return (is_front ? irk_loop_peel_first : irk_loop_peel_last)(loop, &peeled);
}

Test(loops, peel_keeps_results) {
    cr_assert_eq(check(carrying_loop, peel, true), 24 + 11, "eleven constant loops have two trips or more");
    cr_assert_eq(check(carrying_loop, peel, false), 24 + 7, "seven constant ranges have a remainder");
}

static const char *promote(irk_op loop, int64_t unused) {
    (void)unused;
    return irk_loop_promote(loop) ? NULL : "not promoted";
}

Test(loops, promote_keeps_results) {
    cr_assert_eq(check(carrying_loop, promote, 0), 4);
}

static const char *coalesce(irk_op loop, int64_t unused) {
    (void)unused;
    const char *refusal = irk_loop_coalesce(loop);
    cr_assert_eq(test_count(irk_op_module(loop), "scf.for"), 1);
    return refusal;
}

Test(loops, coalesce_keeps_results) {
    cr_assert_eq(check(carrying_nest, coalesce, 0), 48);
}

static const char *jam(irk_op loop, int64_t factor) {
    return irk_loop_unroll_and_jam(loop, factor, &(irk_proof){0});
}

Test(loops, unroll_and_jam_keeps_results) {
    cr_assert_eq(check(independent_nest, jam, 2), 24 - 3, "three trip counts are 3");
    cr_assert_eq(check(independent_nest, jam, 3), 24 - 3, "three are 4 or 8");
}

static const char *pipeline(irk_op loop, int64_t interval) {
    irk_op kernel;
    return irk_loop_pipeline(loop, (irk_pipeline_timing){interval, 1}, &(irk_proof){0}, &kernel);
}

Test(loops, pipeline_keeps_results) {
    for (int64_t interval = 1; interval <= 3; interval++) {
        cr_assert_geq(check(staged_loop, pipeline, interval), 4);
    }
}

static const char *fuse(irk_op first, int64_t is_upwards) {
    irk_op fused;
    irk_op second = irk_op_next(first);
    return is_upwards ? irk_loop_fuse_siblings(second, first, &(irk_proof){0}, &fused)
                      : irk_loop_fuse_siblings(first, second, &(irk_proof){0}, &fused);
}

Test(loops, fuse_keeps_results) {
    cr_assert_eq(check(sibling_loops, fuse, false), 48);
    cr_assert_eq(check(sibling_loops, fuse, true), 48);
}

static const char *outline(irk_op loop, int64_t unused) {
    (void)unused;
    irk_op function;
    irk_op call;
    irk_symbol_table *symbols = irk_symbol_table_create(irk_module_root(irk_op_module(loop)));
    const char *refusal = irk_outline(loop, IRK_LITERAL("f"), symbols, &(irk_proof){0}, &function, &call);
    irk_symbol_table_destroy(symbols);
    cr_assert(irk_string_is(irk_symbol_name(function), "f_0"));
    return refusal;
}

Test(loops, outline_keeps_results) {
    cr_assert_eq(check(carrying_nest, outline, 0), 48);
}

Test(loops, unrolling_past_the_budget_or_the_type_is_refused) {
    irk_module *module = build(carrying_loop, NULL, false);
    irk_context_set_memory_limit(test_context(), 64U << 20U);
    TEST_ASSERT_CONTAINS(irk_loop_unroll(test_find(module, "scf.for"), 1000000), "exceed the memory limit");
    TEST_ASSERT_CONTAINS(irk_loop_unroll(test_find(module, "scf.for"), 1LL << 31U), "the loop's type");
    cr_assert_eq(test_count(module, "func.call"), 1);
}
