/* A conversion passes on nothing that the target would refuse or read differently. */
#include "test/support/fixture.h"

static test_result convert(const char *text, uint32_t from, uint32_t to, const char *options) {
    return test_run(irk_string_of(text), "irkit convert - -o - --from-release %u --mlir-release %u %s", from,
                    to, options);
}

/* What the target's own mlir-opt prints of the result. */
static const char *converted(const char *text, uint32_t from, uint32_t to, const char *options) {
    test_result result = convert(text, from, to, options);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    result = test_run(result.out, "mlir-opt-%u --allow-unregistered-dialect", to);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result.out.data;
}

static void assert_refused(const char *text, uint32_t from, uint32_t to, const char *reason) {
    test_result result = convert(text, from, to, "");
    cr_assert_eq(result.status, 1, "%s", text);
    TEST_ASSERT_CONTAINS(result.err.data, reason);
}

static const char *function(const char *arguments, const char *body) {
    return test_format("func.func @f(%s) {\n%s\nreturn\n}", arguments, body);
}

static const char *reduction(const char *kind, const char *accumulator) {
    return function("%v: vector<2xf32>, %x: f32",
                    test_format("vector.reduction <%s>, %%v%s : vector<2xf32> into f32", kind, accumulator));
}

Test(meaning, an_old_maximum_of_a_vector_passes_over_a_nan) {
    TEST_ASSERT_CONTAINS(converted(reduction("maxf", ""), 16, 22, ""), "<maxnumf>");
    TEST_ASSERT_CONTAINS(converted(reduction("minnumf", ""), 22, 16, ""), "<minf>");
    assert_refused(reduction("maximumf", ""), 22, 16, "no kind that treats a NaN as this one does");
    assert_refused(reduction("minf", ", %x"), 16, 22, "no kind that treats a NaN as this one does");
    TEST_ASSERT_CONTAINS(converted(reduction("minf", ", %x"), 16, 22, "--allow-lossy"), "<minnumf>");
}

Test(meaning, the_constraints_of_the_target_are_checked) {
    assert_refused(function("%v: vector<f32>", "vector.extract %v[] : f32 from vector<f32>"), 22, 16,
                   "<stdin>:2:1: error: 'vector.extract' op cannot be converted to release 16: that "
                   "release's verifier would say: operand #0 must be");
}

Test(meaning, so_are_the_rules_that_its_verifier_has_in_code) {
    assert_refused(
        function("%v: vector<2x6xf32>", "vector.shape_cast %v : vector<2x6xf32> to vector<3x2x2xf32>"), 22,
        19, "it can only split dimensions, or only join them");
    converted(function("%v: vector<2x6xf32>", "vector.shape_cast %v : vector<2x6xf32> to vector<2x3x2xf32>"),
              22, 19, "");
    assert_refused(
        function("%v: vector<2xf32>", "vector.shuffle %v, %v [0, -1] : vector<2xf32>, vector<2xf32>"), 22, 19,
        "has no position -1");
    assert_refused(function("%n: index", "%c = arith.constant 0 : index scf.for %i = %n to %n step %c {}"),
                   22, 16, "takes no constant step below 1");
    assert_refused(
        function("%t: tensor<4xf32>", "%c = arith.constant 1 : index tensor.dim %t, %c : tensor<4xf32>"), 22,
        16, "takes no constant position past the rank");
    assert_refused(
        function("%m: memref<4xf32>", "memref.collapse_shape %m [[0]] : memref<4xf32> into memref<4xf32>"),
        22, 16, "it must change the rank");
    assert_refused(function("%m: vector<2xi1>", "vector.mask %m { vector.yield } : vector<2xi1>"), 22, 16,
                   "cannot mask 'vector.yield'");
}

Test(meaning, an_array_of_addresses_needs_release_23) {
    assert_refused("llvm.mlir.constant([@a, @b]) : !llvm.array<2 x ptr>", 23, 22,
                   "an array attribute only for structs");
}

Test(meaning, a_broadcast_dimension_is_in_bounds_in_release_19) {
    const char *read =
        function("%m: memref<4xf32>, %i: index, %x: f32",
                 "vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (0, i)>} "
                 ": memref<4xf32>, vector<2x4xf32>");
    TEST_ASSERT_CONTAINS(converted(read, 22, 19, ""), "in_bounds = [true, false]");
}

static const char *layout(const char *number_type) {
    return test_format("module attributes {dlti.dl_spec = #dlti.dl_spec<"
                       "#dlti.dl_entry<i64, dense<[32, 64]> : vector<2x%s>>>} {}",
                       number_type);
}

Test(meaning, a_data_layout_has_the_width_of_the_target) {

    TEST_ASSERT_CONTAINS(converted(layout("i32"), 16, 22, ""), "dense<[32, 64]> : vector<2xi64>");
    TEST_ASSERT_CONTAINS(converted(layout("i64"), 22, 16, ""), "dense<[32, 64]> : vector<2xi32>");
}

Test(meaning, typed_pointers_become_opaque_and_ops_take_over_their_types) {
    const char *text =
        converted(test_get_file(IRK_SOURCE_DIR "/test/bytecode/release/older/16.mlir").data, 16, 22, "");
    TEST_ASSERT_CONTAINS(text, "llvm.alloca %arg2 x f32 {alignment = 8 : i64} : (i64) -> !llvm.ptr\n");
    TEST_ASSERT_CONTAINS(text, "[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<\"node\", (i32, ptr)>");
    TEST_ASSERT_CONTAINS(text, "vararg(!llvm.func<i32 (i32, ...)>)");
}

Test(meaning, an_entry_goes_only_where_it_is_known) {
    assert_refused("func.func private @f(!ptr.ptr<#ptr.generic_space>)", 22, 19,
                   "irkit has no definition of !ptr.ptr in release 19");
    assert_refused("module attributes {a.b = #gpu<broadcast first_active_lane>} {}", 22, 21,
                   "has no #gpu.broadcast");
    assert_refused("module attributes {a.b = #llvm.di_derived_type<tag = DW_TAG_pointer_type>} {}", 22, 16,
                   "has no #llvm.di_derived_type without 'baseType'");
    assert_refused("module attributes {a.b = #llvm.gone<1>} {}", 17, 22,
                   "is not known to read #llvm.gone<1>");
    TEST_ASSERT_CONTAINS(converted("func.func private @f(!async.token, !own.type)", 22, 16, ""),
                         "!async.token");
}

Test(meaning, a_vector_of_pointers_stays_one_up_to_release_20) {
    const char *text = "llvm.func @f(%v: !llvm.vec<4 x ptr>, %i: i32) {"
                       " llvm.extractelement %v[%i : i32] : !llvm.vec<4 x ptr> llvm.return }";
    TEST_ASSERT_CONTAINS(converted(text, 16, 19, ""), "llvm.extractelement");
    assert_refused(text, 19, 21, "has no !llvm.vec");
}

Test(meaning, debug_types_whose_text_would_take_gigabytes_are_refused) {
    const char *text = "#s0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = \"int\">\n";
    for (int i = 1; i <= 32; i++) {
        text = test_format("%s#s%d = #llvm.di_subroutine_type<types = #s%d, #s%d>\n", text, i, i - 1, i - 1);
    }
    assert_refused(test_format("%smodule attributes {a.b = #s32} {}", text), 22, 21,
                   "would take over 16 MiB");
}

Test(meaning, an_op_of_an_upstream_dialect_that_is_gone_is_not_passed_on) {
    assert_refused("\"mesh.mesh\"() : () -> ()", 19, 22,
                   "no definitions of the dialect 'mesh' in release 22");
}
