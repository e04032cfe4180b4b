/* `convert --mlir-release`, judged by the mlir-opt of releases 16, 19 and 22. */
#include "bytecode/release/convert.h"
#include "test/support/fixture.h"

static irk_string compile(uint32_t release, const char *text) {
    test_result result =
        test_run(irk_string_of(text), "mlir-opt-%u --allow-unregistered-dialect --emit-bytecode", release);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result.out;
}

static const char *print(uint32_t release, irk_string bytes) {
    test_result result = test_run(bytes, "mlir-opt-%u --allow-unregistered-dialect", release);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result.out.data;
}

static test_result try_to_convert(irk_string bytes, uint32_t release, const char *options) {
    return test_run(bytes, "irkit convert - -o - --mlir-release %u %s", release, options);
}

static const char *converted(uint32_t from, uint32_t to, const char *text) {
    test_result result = try_to_convert(compile(from, text), to, "");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return print(to, result.out);
}

static const char *refusal(irk_string bytes, uint32_t release, const char *options) {
    test_result result = try_to_convert(bytes, release, options);
    cr_assert_eq(result.status, 1);
    cr_assert_eq(result.out.size, 0);
    return result.err.data;
}

static void assert_counterparts(uint32_t older, const char *old_text, uint32_t newer, const char *new_text) {
    cr_assert_str_eq(converted(older, newer, old_text), print(newer, compile(newer, new_text)));
    cr_assert_str_eq(converted(newer, older, new_text), print(older, compile(older, old_text)));
}

/* The same bytes under another producer of the same length. */
static irk_string with_producer(irk_string bytes, const char *producer) {
    irk_string copy = test_keep(bytes);
    cr_assert_eq(strlen(copy.data + 5), strlen(producer));
    memcpy((char *)copy.data + 5, producer, strlen(producer) + 1);
    return copy;
}

static const char hinted[] = "func.func @f(%a: i32) -> i32 {\n"
                             "  %b = arith.divsi %a, %a exact : i32\n"
                             "  %c = arith.trunci %b overflow<nsw> : i32 to i8\n"
                             "  return %b : i32\n"
                             "}";

Test(convert, refuses_all_places_at_once) {
    const char *errors = refusal(compile(22, hinted), 19, "");
    TEST_ASSERT_CONTAINS(errors, "<stdin>:2:8: error: 'arith.divsi' op cannot be converted to release 19: "
                                 "release 21 has no place for 'isExact'");
    TEST_ASSERT_CONTAINS(errors, "<stdin>:3:8: error: 'arith.trunci' op");
}

Test(convert, a_trial_stops_at_the_first_refusal) {
    cr_assert_eq(irk_module_try_release(test_compile(hinted), 19), IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "'arith.divsi' op");
    TEST_ASSERT_LACKS(test_diagnostics(), "'arith.trunci' op");
}

static irk_string two_matches(const char *second_type) {
    return compile(
        22, test_format("transform.sequence failures(propagate) {\n"
                        "^bb0(%%root: !pdl.operation):\n"
                        "  %%a = transform.structured.match in %%root : (!pdl.operation) -> !pdl.operation\n"
                        "  %%b = transform.structured.match in %%root : (!pdl.operation) -> %s\n"
                        "}",
                        second_type));
}

Test(convert, refuses_handles_that_release_16_does_not_take) {
    TEST_ASSERT_CONTAINS(
        refusal(two_matches("!transform.any_op"), 16, "--allow-lossy"),
        "<stdin>:4:8: error: 'transform.structured.match' op cannot be converted to release 16: "
        "in release 16 its operands and results must be of type !pdl.operation");
    cr_assert_eq(try_to_convert(two_matches("!transform.any_op"), 17, "").status, 0);
    test_result taken = try_to_convert(two_matches("!pdl.operation"), 16, "");
    TEST_ASSERT_CONTAINS(print(16, taken.out), "transform.structured.match");
}

Test(convert, drops_with_a_warning_each_if_loss_is_allowed) {
    test_result result = try_to_convert(compile(22, hinted), 19, "--allow-lossy");
    cr_assert_eq(result.status, 0);
    TEST_ASSERT_CONTAINS(result.err.data, "2:8: warning: 'arith.divsi'");
    TEST_ASSERT_CONTAINS(result.err.data, "3:8: warning: 'arith.trunci'");
    TEST_ASSERT_CONTAINS(print(19, result.out), "arith.trunci %0 : i32 to i8");
}

Test(convert, never_drops_an_op_whose_result_is_used) {
    irk_string bytes = compile(22, "func.func @f(%a: f32) -> i1 { %b = math.isnan %a : f32 return %b : i1 }");
    TEST_ASSERT_CONTAINS(refusal(bytes, 19, "--allow-lossy"), "release 20 has no such op");
}

Test(convert, refuses_a_release_or_format_that_cannot_be_written) {
    irk_string bytes = compile(22, "");
    TEST_ASSERT_CONTAINS(refusal(bytes, 18, ""), "cannot write MLIR release 18");
    TEST_ASSERT_CONTAINS(refusal(bytes, 16, "--bytecode-version 6"), "reads only format 0");
}

Test(convert, refuses_a_dialect_that_has_no_rows_in_the_release) {
    irk_string bytes = compile(22, "omp.barrier");
    TEST_ASSERT_CONTAINS(refusal(bytes, 19, ""), "no definitions of the dialect 'omp'");
}

Test(convert, keeps_an_unknown_dialect) {
    TEST_ASSERT_CONTAINS(converted(22, 16, "\"a.b\"() {c = #a.d<1>} : () -> ()"), "{c = #a.d<1>}");
}

static const char exchange[] =
    "func.func @f(%m: memref<i32>, %v: i32) {"
    "  %0 = memref.atomic_rmw assign %v, %m[] : (i32, memref<i32>) -> i32 return }";

Test(convert, does_not_guess_what_an_inexact_producer_meant) {
    irk_string bytes = with_producer(compile(22, exchange), "MLIR22.git");
    TEST_ASSERT_CONTAINS(refusal(bytes, 19, ""),
                         "'kind' means one thing in release 21 and another in release 22");
    TEST_ASSERT_CONTAINS(print(19, try_to_convert(bytes, 19, "--from-release 22").out), "atomic_rmw assign");
}

Test(convert, says_what_it_assumes_of_an_inexact_producer) {
    test_result result =
        try_to_convert(with_producer(compile(22, "func.func private @f()"), "MLIR22.git"), 19, "");
    TEST_ASSERT_CONTAINS(result.err.data, "in release 21 or 22");
    TEST_ASSERT_CONTAINS(print(19, result.out), "func.func private @f()");
}

Test(convert, renumbers_the_reductions_of_an_affine_loop) {
    const char *text =
        "func.func @f(%v: i32) -> i32 {"
        "  %r = affine.parallel (%i) = (0) to (4) reduce (\"muli\") -> i32 { affine.yield %v : i32 }"
        "  return %r : i32 }";
    assert_counterparts(19, text, 22, text);
}

Test(convert, turns_constant_operands_into_attributes) {
    assert_counterparts(16,
                        "llvm.func @f(%a: i32) { %0 = llvm.mlir.constant(true) : i1"
                        "  %1 = \"llvm.intr.ctlz\"(%a, %0) : (i32, i1) -> i32 llvm.return }",
                        22,
                        "llvm.func @f(%a: i32) { %1 = \"llvm.intr.ctlz\"(%a) <{is_zero_poison = true}> : "
                        "(i32) -> i32 llvm.return }");
}

Test(convert, swaps_the_operands_of_a_vector_insert) {
    const char *text =
        "llvm.func @f(%a: vector<2xf32>, %b: vector<4xf32>) {"
        "  %0 = llvm.intr.vector.insert %a, %b[0] : vector<2xf32> into vector<4xf32> llvm.return }";
    assert_counterparts(16, text, 22, text);
}

Test(convert, gives_a_variadic_call_its_callee_type) {
    assert_counterparts(
        16,
        "llvm.func @p(i32, ...) llvm.func @f(%a: i32) { llvm.call @p(%a, %a) : (i32, i32) -> () llvm.return "
        "}",
        22,
        "llvm.func @p(i32, ...) llvm.func @f(%a: i32) {"
        "  llvm.call @p(%a, %a) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> () llvm.return }");
}

Test(convert, turns_foreach_thread_into_forall) {
    assert_counterparts(
        16,
        "func.func @f(%n: index) { scf.foreach_thread (%i) in (%n) { \"a.b\"(%i) : (index) -> () } return }",
        22, "func.func @f(%n: index) { scf.forall (%i) in (%n) { \"a.b\"(%i) : (index) -> () } return }");
}

Test(convert, ends_a_warp_region_with_its_own_yield) {
    assert_counterparts(19, "func.func @f(%l: index) { vector.warp_execute_on_lane_0(%l)[32] { } return }",
                        22, "func.func @f(%l: index) { gpu.warp_execute_on_lane_0(%l)[32] { } return }");
}

Test(convert, gives_assume_alignment_a_result_and_takes_it_away) {
    const char *old_text = "func.func @f(%m: memref<f32>) -> memref<f32> { memref.assume_alignment %m, 16 : "
                           "memref<f32> return %m : memref<f32> }";
    const char *new_text = "func.func @f(%m: memref<f32>) -> memref<f32> { %0 = memref.assume_alignment %m, "
                           "16 : memref<f32> return %0 : memref<f32> }";
    cr_assert_str_eq(converted(22, 19, new_text), print(19, compile(19, old_text)));
    TEST_ASSERT_CONTAINS(converted(19, 22, old_text), " = memref.assume_alignment %arg0, 16");
}

Test(convert, computes_the_dynamic_size_of_an_expansion) {
    const char *text =
        converted(16, 22,
                  "func.func @f(%m: memref<?xf32>) {"
                  "  %0 = memref.expand_shape %m [[0, 1]] : memref<?xf32> into memref<?x4xf32> return }");
    TEST_ASSERT_CONTAINS(text, "%0 = arith.divui %dim, %c4");
    TEST_ASSERT_CONTAINS(text, "output_shape [%0, 4]");
}

Test(convert, replaces_retired_vector_ops) {
    const char *text = converted(19, 22,
                                 "func.func @f(%x: f32, %i: index) { %0 = vector.splat %x : vector<4xf32>"
                                 "  %1 = vector.extractelement %0[%i : index] : vector<4xf32> return }");
    TEST_ASSERT_CONTAINS(text, "vector.broadcast %arg0 : f32 to vector<4xf32>");
    TEST_ASSERT_CONTAINS(text, "vector.extract %0[%arg1]");
}

Test(convert, splits_memory_effects_as_llvm_did) {
    TEST_ASSERT_CONTAINS(converted(19, 22,
                                   "llvm.func @f() attributes {memory = #llvm.memory_effects<other = read, "
                                   "argMem = none, inaccessibleMem = write>}"),
                         "errnoMem = read, targetMem0 = write, targetMem1 = write");
}

Test(convert, refuses_spellings_that_the_release_lacks) {
    TEST_ASSERT_CONTAINS(refusal(compile(16, "llvm.func @f(!llvm.struct<(vec<2 x ptr>)>)"), 22, ""),
                         "no !llvm.vec");
    TEST_ASSERT_CONTAINS(refusal(compile(22, "\"a.b\"() {c = #gpu<all_reduce_op maxsi>} : () -> ()"), 16, ""),
                         "'maxsi'");
    TEST_ASSERT_CONTAINS(refusal(compile(22, "\"a.b\"() : () -> !a.c<4xf4E2M1FN>"), 19, ""), "no f4E2M1FN");
}

Test(convert, refuses_to_split_a_shared_distinct) {
    irk_string bytes = compile(22, "#p = #llvm.di_subprogram<id = distinct[0]<>, scope = #llvm.di_file<\"a\" "
                                   "in \"b\">, file = <\"a\" in \"b\">>\n"
                                   "\"a.b\"() {c = #llvm.di_label<scope = #p, line = 1>, d = "
                                   "#llvm.di_label<scope = #p, line = 2>} : () -> ()");
    TEST_ASSERT_CONTAINS(refusal(bytes, 19, ""), "becomes two");
}

Test(convert, sets_aside_an_op_that_cannot_be_raised_and_brings_it_back) {
    irk_string bytes = compile(
        19,
        "func.func @f(%v: vector<4xf32>) -> vector<4xf32> { %c = arith.constant 1 : i32"
        "  %0 = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>"
        "  return %0 : vector<4xf32> }");
    test_result result = test_run(bytes, "irkit opt - --canonicalize -o -");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    const char *text = print(19, result.out);
    TEST_ASSERT_CONTAINS(text, "vector.flat_transpose %arg0 {columns = 2 : i32, rows = 2 : i32}");
    TEST_ASSERT_LACKS(text, "arith.constant");
}

static const char affine_loop[] =
    "func.func @f(%m: memref<?xf32>, %n: index, %x: f32) -> f32 {"
    "  %r = affine.for %i = 1 to %n step 2 iter_args(%a = %x) -> f32 {"
    "    affine.if affine_set<(d0) : (d0 - 3 >= 0)>(%i) { affine.store %a, %m[%i] : memref<?xf32> }"
    "    %v = affine.load %m[%i + 1] : memref<?xf32> affine.yield %v : f32 }"
    "  return %r : f32 }";

Test(convert, moves_affine_maps_into_slots_and_back) {
    assert_counterparts(16, affine_loop, 22, affine_loop);
    irk_string bytes = compile(16, affine_loop);
    cr_assert_str_eq(print(16, test_run(bytes, "irkit opt - --cse -o -").out), print(16, bytes));
}

Test(convert, keeps_a_discardable_attribute_inert_in_a_raised_module) {
    irk_string bytes =
        compile(19, "func.func @f(%m: memref<f32>) -> f32 {"
                    "  %0 = memref.load %m[] {alignment = 8 : i64} : memref<f32> return %0 : f32 }");
    cr_assert_str_eq(print(19, test_run(bytes, "irkit opt - --cse -o -").out), print(19, bytes));
    TEST_ASSERT_CONTAINS(try_to_convert(bytes, 22, "").err.data, "'alignment', which release 22 acts on");
}

Test(convert, refuses_an_unregistered_op_that_the_target_would_misread) {
    irk_string bytes =
        compile(19, "llvm.func @f() { \"llvm.blocktag\"() <{tag = 1}> : () -> () llvm.return }");
    TEST_ASSERT_CONTAINS(refusal(bytes, 22, ""), "written as unregistered");
}

Test(convert, refuses_types_that_older_releases_spell_otherwise) {
    TEST_ASSERT_CONTAINS(
        refusal(compile(22, "llvm.func @f(vector<2x!llvm.ptr>) \"a.b\"() : () -> vector<2x!llvm.ptr>"), 19,
                ""),
        "such as pointers");
}

Test(convert, refuses_a_peel_whose_meaning_changed) {
    irk_string bytes =
        compile(16, "transform.sequence failures(propagate) { ^bb0(%l: !pdl.operation):"
                    "  %f = transform.cast %l : !pdl.operation to !transform.op<\"scf.for\">"
                    "  %p = transform.loop.peel %f : (!transform.op<\"scf.for\">) -> !pdl.operation }");
    TEST_ASSERT_CONTAINS(refusal(bytes, 22, ""), "only the partial loop");
}

/* Searching the attributes so far for each new one would outlast the test's timeout. */
Test(convert, a_very_wide_dictionary_keeps_all_its_entries) {
    test_result result =
        test_run(IRK_LITERAL(""),
                 "{ echo 'module attributes {x.last'; seq -f ', x.k%%.0f' 400000; echo '} {}'; } >in && "
                 "irkit convert in --mlir-release 21 -o out && irkit diff -q in out");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
}
