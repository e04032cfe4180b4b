#include "passes/amdgpu/split.h"
#include "test/passes/amdgpu/kernel.h"

static irk_module *split(const char *body, const char *yielded) {
    irk_module *module = test_compile(kernel_text(body, yielded));
    irk_block block = irk_op_entry_block(test_find(module, "scf.for"), 0);
    cr_assert_eq(irk_split_block(block, irk_default_machine(), 100), IRK_OK);
    return module;
}

/* What mlir-opt folds a function to, once split. */
static const char *folded(const char *text, bool splits) {
    irk_module *module = test_compile(text);
    irk_block block = irk_op_entry_block(test_find(module, "func.func"), 0);
    cr_assert(!splits || irk_split_block(block, irk_default_machine(), 100) == IRK_OK);
    return test_mlir_opt(test_write(module), "--canonicalize").data;
}

Test(split, ops_get_the_width_of_an_instruction) {
    irk_module *module = split("%f = math.fma %w, %w, %w : !wide\n"
                               "%e = math.exp2 %f : !wide\n"
                               "%p = arith.truncf %e : !wide to vector<16xf16>\n"
                               "%m = arith.maxnumf %acc, %acc : !acc\n"
                               "%sum = vector.reduction <add>, %e, %x : !wide into f32\n",
                               NULL);
    cr_assert_eq(test_count(module, "math.fma"), 8);
    cr_assert_eq(test_count(module, "math.exp2"), 16);
    cr_assert_eq(test_count(module, "arith.truncf"), 8);
    cr_assert_eq(test_count(module, "arith.maxnumf"), 4);
    cr_assert_eq(test_count(module, "arith.addf"), 16);
}

Test(split, pieces_compute_what_the_whole_did) {
    static const char text[] =
        "func.func @f(%pick: i1) -> (vector<5xf16>, vector<2xf16>, f16) {\n"
        "  %a = arith.constant dense<[1.5, -2.0, 3.25, 4.0, 0.125]> : vector<5xf32>\n"
        "  %b = arith.constant dense<[7.0, 11.0, 13.0, 17.0, 19.0]> : vector<5xf32>\n"
        "  %yes = arith.constant true\n"
        "  %c = arith.mulf %a, %b : vector<5xf32>\n"
        "  %d = arith.subf %c, %a : vector<5xf32>\n"
        "  %e = arith.select %yes, %d, %b : vector<5xf32>\n"
        "  %f = arith.truncf %e : vector<5xf32> to vector<5xf16>\n"
        "  %g = vector.extract_strided_slice %f {offsets = [1], sizes = [2], strides = [1]}\n"
        "      : vector<5xf16> to vector<2xf16>\n"
        "  %h = vector.extract %g[1] : f16 from vector<2xf16>\n"
        "  return %f, %g, %h : vector<5xf16>, vector<2xf16>, f16\n"
        "}\n";
    const char *program = folded(text, true);
    TEST_ASSERT_CONTAINS(program,
                         "dense<[9.000000e+00, -2.000000e+01, 3.900000e+01, 6.400000e+01, 2.250000e+00]>");
    TEST_ASSERT_CONTAINS(program, "dense<[-2.000000e+01, 3.900000e+01]>");
    TEST_ASSERT_CONTAINS(program, "arith.constant 3.900000e+01 : f16");
    TEST_ASSERT_CONTAINS(folded(text, false), "dense<[-2.000000e+01, 3.900000e+01]>");
}

Test(split, a_sum_keeps_its_order_of_rounding) {
    /* From the left the 1 is lost in 1e8 and the 2 survives. Any other order gives 0, 1 or 3. */
    const char *program = folded("func.func @f() -> f32 {\n"
                                 "  %v = arith.constant dense<[1.0e8, -1.0e8, 2.0]> : vector<3xf32>\n"
                                 "  %one = arith.constant 1.0 : f32\n"
                                 "  %sum = vector.reduction <add>, %v, %one : vector<3xf32> into f32\n"
                                 "  return %sum : f32\n"
                                 "}\n",
                                 true);
    TEST_ASSERT_CONTAINS(program, "arith.constant 2.000000e+00 : f32");
}

Test(split, a_wide_access_becomes_accesses_of_16_bytes) {
    irk_module *module = split("%l = vector.load %g[%i] {alignment = 32 : i64} : !global, vector<20xf16>\n"
                               "vector.store %l, %s[%c0] : !lds, vector<20xf16>\n",
                               NULL);
    const char *program = test_mlir_opt(test_write(module), "--canonicalize").data;
    TEST_ASSERT_CONTAINS(program, "%0 = vector.load %arg0[%arg10] {alignment = 32 : i64}");
    TEST_ASSERT_CONTAINS(program, "%1 = arith.addi %arg10, %c8");
    TEST_ASSERT_CONTAINS(program, "%2 = vector.load %arg0[%1] {alignment = 16 : i64}");
    TEST_ASSERT_CONTAINS(program, "%3 = arith.addi %arg10, %c16");
    TEST_ASSERT_CONTAINS(program, "%4 = vector.load %arg0[%3] {alignment = 32 : i64}");
    TEST_ASSERT_CONTAINS(program, "vector.store %0, %arg8[%c0]");
    TEST_ASSERT_CONTAINS(program, "vector.store %2, %arg8[%c8]");
    TEST_ASSERT_CONTAINS(program, "vector.store %4, %arg8[%c16]");
}

Test(split, a_body_that_would_grow_too_long_stays_whole) {
    irk_module *module = split("%k = vector.broadcast %x : f32 to vector<101xf32>\n"
                               "%e = math.exp2 %k : vector<101xf32>\n",
                               NULL);
    cr_assert_eq(test_count(module, "math.exp2"), 1);
}

Test(split, vectors_of_two_dimensions_and_scalable_ones_stay_whole) {
    irk_module *module = split("%m = vector.broadcast %x : f32 to vector<2x4xf32>\n"
                               "%e = math.exp2 %m : vector<2x4xf32>\n"
                               "%k = vector.broadcast %x : f32 to vector<[4]xf32>\n"
                               "%f = math.exp2 %k : vector<[4]xf32>\n",
                               NULL);
    cr_assert_eq(test_count(module, "math.exp2"), 2);
}
