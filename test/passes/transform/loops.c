/* Loop ops whose exact output is compared with mlir-opt's. */
#include "test/passes/transform/script.h"

#define FOR "!transform.op<\"scf.for\">"
#define FIND_LOOPS "%l = transform.structured.match ops{[\"scf.for\"]} in %root : (!O) -> " FOR "\n"
#define HOIST_UNVOUCHED FIND_LOOPS "transform.loop.hoist_loop_invariant_subsets %l : " FOR
#define HOIST FIND_LOOPS "transform.loop.hoist_loop_invariant_subsets %l {irkit.assume_independent} : " FOR

Test(loop_ops, a_forall_that_runs_once_is_promoted) {
    assert_like_mlir_opt(
        "func.func @f(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {\n"
        "%r = scf.forall (%i) = (2) to (3) step (4) shared_outs(%o = %t) -> tensor<8xf32> {\n"
        "  %s = tensor.extract_slice %o[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>\n"
        "  scf.forall.in_parallel {\n"
        "    tensor.parallel_insert_slice %s into %o[%n] [2] [1] : tensor<2xf32> into tensor<8xf32> } }\n"
        "scf.forall (%i, %j) in (1, 2) {}\n return %r : tensor<8xf32> }",
        "", "%l =" FIND("scf.forall") PROMOTE("%l"));
}

Test(loop_ops, peeling_decides_minima_and_maxima) {
    assert_like_mlir_opt(
        test_generic(irk_string_of(
            "func.func private @see(index, index, index) func.func @f(%n: index) {\n"
            "%l = arith.constant 0 : index %u = arith.constant 17 : index %s = arith.constant 4 : index\n"
            "scf.for %i = %l to %u step %s {\n"
            "  %a = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%u]\n"
            "  %b = affine.max affine_map<(d0) -> (-4, d0 - 17)>(%i)\n"
            "  %c = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]\n"
            "  func.call @see(%a, %b, %c) : (index, index, index) -> () }\n return }")),
        "", FIND_LOOPS "%a, %b = transform.loop.peel %l : (" FOR ") -> (!O, !O)\n");
}

/* A loop that updates the first part, and reads the second. */
static const char *slices(const char *first, const char *second) {
    return test_generic(irk_string_of(
        test_format("!T = tensor<?xf32> !S = tensor<4xf32> func.func @f(%%t: !T, %%n: index) -> !T {\n"
                    "%%far = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%%n]\n"
                    "%%r = scf.for %%i = %%n to %%far step %%n iter_args(%%a = %%t) -> !T {\n"
                    "  %%x = tensor.extract_slice %%a[%s] [4] [1] : !T to !S\n"
                    "  %%y = tensor.extract_slice %%a[%s] [4] [1] : !T to !S %%z = arith.addf %%x, %%y : !S\n"
                    "  %%b = tensor.insert_slice %%z into %%a[%s] [4] [1] : !S into !T scf.yield %%b : !T }\n"
                    "return %%r : !T }",
                    first, second, first)));
}

Test(loop_ops, slices_are_hoisted_if_nothing_overlaps_them) {
    static const char *const offsets[][2] = {
        {"0", "4"}, {"0", "3"}, {"%n", "%far"}, {"%n", "8"}, {"%i", "0"}};
    for (size_t i = 0; i < IRK_COUNT_OF(offsets); i++) {
        assert_like_mlir_opt(slices(offsets[i][0], offsets[i][1]), "", HOIST);
    }
}

static const char *transfers(const char *attributes) {
    return test_format(
        "!T = tensor<?xf32> !S = vector<4xf32> func.func @f(%%t: !T, %%n: index, %%p: f32) -> !T {\n"
        "%%r = scf.for %%i = %%n to %%n step %%n iter_args(%%a = %%t) -> !T {\n"
        "%%q = scf.for %%j = %%n to %%n step %%n iter_args(%%b = %%a) -> !T {\n"
        "  %%x = vector.transfer_read %%b[%%n], %%p %s : !T, !S %%z = arith.addf %%x, %%x : !S\n"
        "  %%c = vector.transfer_write %%z, %%b[%%n] %s : !S, !T scf.yield %%c : !T }\n"
        "scf.yield %%q : !T } return %%r : !T }",
        attributes, attributes);
}

Test(loop_ops, transfers_are_hoisted_unless_they_may_read_padding) {
    assert_like_mlir_opt(transfers("{in_bounds = [true]}"), "", HOIST);
    irk_module *payload = read_text(transfers(""));
    cr_assert_eq(run_text(payload, script_text("", HOIST), NULL), IRK_OK);
    test_assert_program(payload, transfers(""));
}

static const char *program(const char *name) {
    return test_get_file(test_format(IRK_SOURCE_DIR "/test/passes/programs/%s.mlir", name)).data;
}

Test(loop_ops, a_part_is_hoisted_only_if_it_is_in_bounds_or_accessed_anyway) {
    assert_like_mlir_opt(test_generic(irk_string_of(program("safe_subsets"))), "", HOIST_UNVOUCHED);
    irk_module *payload = read_text(slices("0", "4"));
    cr_assert_eq(run_text(payload, script_text("", HOIST_UNVOUCHED), NULL), IRK_OK);
    test_assert_program(payload, slices("0", "4"));
}

Test(loop_ops, a_refusal_names_both_accesses_and_the_author_may_vouch) {
    irk_module *payload = read_text(program("two_arguments"));
    const char *plain = FIND_LOOPS "%p = transform.loop.pipeline %l : (" FOR ") -> !O";
    cr_assert_eq(run_text(payload, script_text("", plain), NULL), IRK_FAILED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "'memref.load' at input:6:10 and 'memref.store' at input:8:5");
    test_assert_program(payload, program("two_arguments"));
    assert_like_mlir_opt(program("two_arguments"), "",
                         FIND_LOOPS "%p = transform.loop.pipeline %l {irkit.assume_independent} : (" FOR
                                    ") -> !O");
}

Test(loop_ops, parallel_loops_fuse_only_if_each_point_meets_itself_alone) {
    const char *fuse = "%%a = transform.structured.match attributes {%s} in %%root : (!O) -> !O\n"
                       "%%b = transform.structured.match attributes {fills} in %%root : (!O) -> !O\n"
                       "%%c = transform.loop.fuse_sibling %%a into %%b : (!O, !O) -> !O";
    irk_module *payload = read_text(program("parallel_siblings"));
    cr_assert_eq(run_text(payload, script_text("", test_format(fuse, "transposes")), NULL), IRK_FAILED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "cannot prove");
    cr_assert_eq(run_text(payload, script_text("", test_format(fuse, "copies")), NULL), IRK_OK);
    cr_assert(irk_op_is(irk_op_next(test_find(payload, "memref.store")), "memref.load"),
              "the filling stays first");
}

Test(loop_ops, a_stack_buffer_is_not_outlined_past_its_use) {
    const char *outline = "%%r = transform.structured.match attributes {%s} in %%root : (!O) -> !O\n"
                          "%%f, %%c = transform.loop.outline %%r {func_name = \"part\"} : (!O) -> (!O, !O)";
    irk_module *payload = read_text(program("stack_buffers"));
    cr_assert_eq(run_text(payload, script_text("", test_format(outline, "kept")), NULL), IRK_OK);
    cr_assert_eq(run_text(payload, script_text("", test_format(outline, "escapes")), NULL), IRK_FAILED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "would not outlive the new function: 'memref.alloca' at");
}

Test(loop_ops, a_loop_with_dynamic_bounds_is_not_pipelined) {
    const char *script = script_text("", FIND_LOOPS "%p = transform.loop.pipeline %l : (" FOR ") -> !O");
    cr_assert_eq(run_text(read_text(slices("0", "4")), script, NULL), IRK_FAILED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "constant bounds");
}

Test(loop_ops, outlining_one_by_one_names_functions_as_mlir_opt_does) {
    assert_like_mlir_opt(
        "func.func private @x_1() func.func @f(%n: index) { scf.for %i = %n to %n step %n {}\n"
        "scf.for %i = %n to %n step %n {} scf.for %i = %n to %n step %n {} return }",
        "",
        "%l =" FIND("scf.for") "transform.foreach %l : !O { ^bb0(%e: !O):\n"
                               "%f, %c = transform.loop.outline %e {func_name = \"x\"} : (!O) -> (!O, !O)\n"
                               "%i =" FIND_IN("scf.for", "%f") "%g, %d = transform.loop.outline %i "
                                                               "{func_name = \"y\"} : (!O) -> (!O, !O) }");
}
