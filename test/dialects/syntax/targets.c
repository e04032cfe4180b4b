/* The dialects of targets, such as spirv, where their forms are refused or differ from mlir-opt's. */
#include "ir/entries/spelling.h"
#include "test/dialects/syntax/printed.h"

static irk_string program(const char *name) {
    return test_get_file(test_format(IRK_SOURCE_DIR "/test/dialects/syntax/programs/%s.mlir", name));
}

/* mlir-opt cannot read its own bytecode of a graph. */
Test(targets, graphs_parse_and_print_as_in_mlir_opt) {
    irk_string text = program("spirv_graph");
    cr_assert_str_eq(printed(test_read(text), IRK_PRINT_GENERIC),
                     test_mlir_opt(text, "--mlir-print-op-generic").data);
    cr_assert_str_eq(printed(test_read(text), 0), test_mlir_opt(text, "").data);
}

Test(targets, what_mlir_opt_misprints_is_printed_so_that_it_reads_back) {
    irk_string text = program("misprinted");
    const char *wanted = test_mlir_opt(text, "--mlir-print-op-generic").data;
    irk_string custom = irk_string_of(printed(test_read(text), 0));
    irk_string generic = irk_string_of(printed(test_read(text), IRK_PRINT_GENERIC));
    cr_assert_str_eq(test_mlir_opt(custom, "--mlir-print-op-generic").data, wanted);
    cr_assert_str_eq(test_mlir_opt(generic, "--mlir-print-op-generic").data, wanted);
    cr_assert_str_eq(printed(test_read(custom), IRK_PRINT_GENERIC), generic.data);
    TEST_ASSERT_CONTAINS(custom.data,
                         "spirv.INTEL.SubgroupBlockWrite \"Workgroup\" %arg0, %arg2 : vector<2xi32>");
    TEST_ASSERT_CONTAINS(custom.data, "} else {");
}

Test(targets, errors_name_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"spirv.Undef : !spirv.array<0 x f32>", "1:27: error: a length or a stride must be above 0"},
        {"spirv.Undef : !spirv.array<2x2xf32>", "1:28: error: expected one size"},
        {"spirv.Undef : !spirv.rtarray<f32, stride=4294967296>", "must be above 0 and fit in 32 bits"},
        {"spirv.Undef : !spirv.ptr<index, Input>", "1:25: error: expected a type of spirv, a float,"},
        {"spirv.Undef : !spirv.ptr<f32, Heap>", "1:31: error: expected one of [UniformConstant, Input,"},
        {"spirv.Undef : !spirv.matrix<2 x vector<2xi32>>", "a matrix has 2 to 4 columns"},
        {"spirv.Undef : !spirv.coopmatrix<?x2xf32, Subgroup, MatrixA>",
         "a number of rows and one of columns"},
        {"spirv.Undef : !spirv.arm.tensor<?x2xf32>", "must all be above 0, or all be '?'"},
        {"spirv.Undef : !spirv.arm.tensor<f32>", "1:33: error: expected a size or '*'"},
        {"spirv.Undef : !spirv.sampled_image<f32>", "expected a !spirv.image"},
        {"spirv.Undef : !spirv.struct<(f32, f32 [4])>",
         "either all members of a struct have an offset, or none"},
        {"spirv.Constant dense<[1, 2]> : !spirv.arm.tensor<3xi8>",
         "the shape of these elements does not match"},
        {"spirv.Constant [1 : i32] spirv.Return", "1:26: error: expected ':'"},
        {"spirv.func @f() None", "1:17: error: expected a function_control in quotes, such as \"None\""},
        {"spirv.Load \"Input\" %p [\"Aligned\"] : f32", "1:33: error: expected ','"},
        {"spirv.Load \"Input\" %p : index", "1:20: error: for what this points to, expected a type of spirv"},
        {"spirv.module Logical GLSL450", "1:29: error: expected '{' to begin a region"},
        {"spirv.Load \"Input\" %p [\"Aligned\", i1] : f32", "1:35: error: expected an integer"},
        {"spirv.Variable : f32", "1:18: error: expected a !spirv.ptr"},
        {"spirv.GlobalVariable @g : f32", "1:27: error: expected a !spirv.ptr"},
        {"spirv.CompositeExtract %v[2 : i32] : vector<2xf32>",
         "1:38: error: expected a composite type that has"},
        {"spirv.IAddCarry %a, %a : i32", "1:26: error: expected a !spirv.struct with two members"},
        {"spirv.SpecConstantOperation wraps spirv.IAdd", "1:35: error: expected an op in the generic form"},
        {"spirv.SpecConstantOperation wraps \"spirv.Return\"() : () -> ()",
         "1:35: error: expected an op with one result"},
        {"nvvm.mma.sync A[%a] B[%a] C[%a] : (i32, i32) -> i32",
         "1:35: error: expected one type for each of A, B and C"},
        {"nvvm.mma.sync A[%a] B[%a] C[%a] : (i32, i32, i32) -> i32",
         "expected the attribute 'multiplicandAPtxType'"},
        {"smt.bv.constant #smt.bv<256> : !smt.bv<8>", "1:32: error: the value does not fit in 8 bits"},
        {"smt.bv.constant #smt.bv<-129> : !smt.bv<8>", "1:33: error: the value does not fit in 8 bits"},
        {"smt.bv.constant #smt.bv<1> : i8", "1:30: error: expected a !smt.bv"},
        {"smt.bv.repeat 0 times %a : !smt.bv<8>", "1:15: error: expected a count above 0"},
        {"smt.int.constant true", "1:18: error: expected an integer"},
        {"wasmssa.func @f(i32)", "1:16: error: expected a type such as !wasmssa<local ref to i32>"},
        {"arith.constant #complex.number<:i32 1.0, 1.0>", "1:33: error: expected a float type"},
        {"ub.poison : !xegpu.tensor_desc<4xf32, 1>", "1:39: error: expected #xegpu.layout,"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_module *module = NULL;
        cr_expect_neq(irk_module_read(test_context(), cases[i][0], strlen(cases[i][0]), "in", 0, &module),
                      IRK_OK, "%s", cases[i][0]);
        cr_expect(strstr(test_diagnostics(), cases[i][1]), "%s: %s", cases[i][1], test_diagnostics());
    }
}

Test(targets, two_spellings_of_a_value_are_one_entry) {
    static const char *const cases[][2] = {
        {"!spirv.array<4xf32,stride = 4>", "!spirv.array<4 x f32, stride=4>"},
        {"!spirv.struct<(f32 [Flat, ColMajor])>", "!spirv.struct<(f32 [ColMajor, Flat])>"},
        {"#smt.bv<255> : !smt.bv<8>", "#smt.bv<-1> : !smt.bv<8>"},
        {"!xegpu.tensor_desc<4xf32, #xegpu.block_tdesc_attr<array_length = 1>>", "!xegpu.tensor_desc<4xf32>"},
    };
    irk_module *module = test_read(IRK_LITERAL("module {}"));
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_expect(irk_attribute_equal(module, irk_attribute_of_text(module, cases[i][0]),
                                      irk_attribute_of_text(module, cases[i][1])),
                  "%s", cases[i][0]);
    }
}
