/* Text that a custom form refuses, and ops that it cannot show. */
#include "irkit/memory.h"
#include "test/dialects/syntax/printed.h"

/* The op stands at the start of the second line. */
static irk_string in_function(const char *op) {
    return irk_string_of(
        test_format("func.func @f(%%i: i32, %%x: f32, %%n: index, %%c: i1, %%v: vector<4xf32>, "
                    "%%m: memref<4xf32>) {\n%s\nreturn\n}",
                    op));
}

static const char *reprinted(irk_string text, uint32_t flags) {
    return printed(test_read(text), flags);
}

Test(refusals, errors_name_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"arith.addi %i, %i overflow<wrap> : i32", "2:28: error: expected one of [none, nsw, nuw]"},
        {"arith.cmpi less, %i, %i : i32", "2:12: error: expected one of [eq, ne, slt,"},
        {"arith.constant \"text\"", "2:1: error: the type of 'result' of 'arith.constant' does not follow"},
        {"func.call @f(%i, %i) : (i32) -> ()",
         "2:14: error: 'func.call' has 2 operands here, but types for 1"},
        {"func.call 4() : () -> ()", "2:11: error: this is the wrong kind of attribute for 'callee'"},
        {"func.call @f() : i32", "2:18: error: expected a function type"},
        {"amdgpu.memory_counter_wait ds(1) ds(2)", "2:34: error: the clause 'ds' may stand only once"},
        {"amdgpu.mfma 4x4 %x", "2:13: error: expected 3 sizes"},
        {"scf.for %k = %n to %n step %n iter_args(%a = %i) -> () {}",
         "carries 1 values, but has types for 0"},
        {"scf.parallel (%k) = (%n, %n)", "2:21: error: expected 1 operands, one for each induction variable"},
        {"cf.switch %c : i1, [default: ^a, 2: ^a]", "2:34: error: this case does not fit in the 1 bits"},
        {"vector.transfer_read %m[%n], %x : memref<4xf32>, vector<4x4xf32>", "need an affine map"},
        {"gpu.wait async", "2:10: error: an op that is 'async' must name its token"},
        {"memref.global @g : memref<?xf32>", "2:20: error: the type of a global must be a memref of static"},
        {"func.func @g() {}", "2:16: error: a function's body may be left out, but not be empty"},
        {"affine.apply affine_map<(d0)[s0] -> (d0)>(%n, %n)",
         "2:42: error: the map takes 1 dimensions and 1 symbols"},
        {"affine.min 4(%n)", "2:12: error: expected an affine map"},
        {"llvm.func @g() comdat(4)", "expected a symbol"},
        {"llvm.func @g() vscale_range(1, 4294967296)", "2:32: error: a bound of 'vscale_range' must fit"},
        {"vendor.loop {}", "'vendor.loop'"},
        {"affine.for %k = 0 to affine_map<() -> (1, 2)>() {}", "2:22: error: expected 'min' before a bound"},
        {"affine.parallel (%k) = (0) to (4) step (%n) {}", "2:35: error: the steps must be constant"},
        {"linalg.exp ins(%i : i32) outs(%i : i32)", "2:1: error: 'linalg.exp' cannot compute its output's"},
        {"linalg.matmul ins(%i : i32) outs(%i : i32)",
         "2:1: error: 'linalg.matmul' takes 2 in 'ins' and 1 in"},
        {"linalg.contract ins(%i, %i : i32, i32) outs(%i : i32)", "'linalg.contract' needs 'indexing_maps'"},
        {"linalg.generic {} outs(%i : i32) {}", "2:16: error: expected a dictionary whose 'iterator_types'"},
        {"llvm.extractvalue %i[0] : i32", "2:1: error: the position is not that of a member"},
        {"tosa.variable @v : i32", "2:18: error: a variable needs a type with a rank"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_string text = in_function(cases[i][0]);
        irk_module *module = NULL;
        cr_assert_neq(irk_module_read(test_context(), text.data, text.size, "in", 0, &module), IRK_OK, "%s",
                      cases[i][0]);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}

Test(refusals, an_op_that_its_form_cannot_show_prints_generic) {
    static const char *const ops[] = {
        "\"arith.addi\"(%i, %x) : (i32, f32) -> i32",
        "\"arith.addi\"(%i) : (i32) -> i32",
        "\"arith.addi\"(%i, %i) ({}) : (i32, i32) -> i32",
        "\"arith.cmpi\"(%i, %i) <{predicate = 99}> : (i32, i32) -> i1",
        "\"arith.cmpi\"(%i, %i) <{predicate = 0}> : (i32, i32) -> i32",
        "\"arith.cmpi\"(%i, %i) : (i32, i32) -> i1",
        "\"arith.constant\"() <{value = 1 : i32}> : () -> i64",
        "\"memref.load\"(%m, %i) : (memref<4xf32>, i32) -> f32",
        "\"memref.alloc\"() <{operandSegmentSizes = array<i32: 3, -3>}> : () -> memref<4xf32>",
        "\"func.call_indirect\"(%i, %i) : (i32, i32) -> ()",
        "\"vector.extract\"(%v, %n) <{static_position = array<i64: 1>}> : (vector<4xf32>, index) -> f32",
        "\"vector.shuffle\"(%v, %v) <{mask = array<i64: 1>}> : (vector<4xf32>, vector<4xf32>) -> f32",
        "\"affine.min\"(%n) <{map = affine_map<(d0, d1) -> (d0)>}> : (index) -> index",
        "\"affine.max\"(%i) <{map = affine_map<(d0) -> (d0)>}> : (i32) -> index",
        "\"affine.apply\"(%n) <{map = affine_map<(d0) -> (d0)>}> : (index) -> i32",
        "\"llvm.func\"() <{function_type = () -> (), sym_name = \"g\"}> ({}) : () -> ()",
        "\"llvm.func\"() <{function_type = !llvm.func<void ()>, sym_name = \"g\"}> ({^b:}) : () -> ()",
        ("\"linalg.fill\"(%i, %i) <{operandSegmentSizes = array<i32: 1, 1>}> "
         "({^b(%p: i32, %q: i32): linalg.yield %q : i32}) : (i32, i32) -> ()"),
        "\"llvm.extractvalue\"(%i) <{position = array<i64: 0>}> : (i32) -> i32",
        ("\"affine.vector_load\"(%i, %n, %n) <{map = affine_map<(a, b) -> (a, b)>}> "
         ": (i32, index, index) -> i32"),
        "\"vector.mask\"(%c) ({}) : (i1) -> ()",
        "\"pdl.rewrite\"(%i) <{operandSegmentSizes = array<i32: 0, 1>}> ({}) : (i32) -> ()",
        "\"scf.if\"(%c) ({}, {}) : (i1) -> ()",
        "\"scf.for\"(%n, %n, %n) ({^b(%k: i32): scf.yield}) : (index, index, index) -> ()",
        "\"scf.index_switch\"(%n) <{cases = array<i64: 1>}> ({scf.yield}) : (index) -> ()",
        "\"memref.dma_start\"(%m, %n) : (memref<4xf32>, index) -> ()",
        "\"rocdl.raw.buffer.load\"(%i, %i, %i, %i) : (i32, i32, i32, i32) -> f32",
    };
    for (size_t i = 0; i < IRK_COUNT_OF(ops); i++) {
        const char *text = reprinted(in_function(ops[i]), 0);
        TEST_ASSERT_CONTAINS(text, test_format("%.*s(", (int)strcspn(ops[i], "("), ops[i]));
        cr_assert_str_eq(reprinted(irk_string_of(text), IRK_PRINT_GENERIC),
                         reprinted(in_function(ops[i]), IRK_PRINT_GENERIC));
    }
}

Test(refusals, attributes_that_mlir_opt_would_drop_are_printed) {
    TEST_ASSERT_CONTAINS(reprinted(in_function("scf.if %c { scf.yield {kept} }"), 0), "scf.yield {kept}");
    const char *product = "vector.outerproduct %v, %x {kind = #vector.kind<mul>} : vector<4xf32>, f32";
    TEST_ASSERT_CONTAINS(reprinted(in_function(product), 0), "{kind = #vector.kind<mul>}");
}

static irk_status read_text(const char *text) {
    irk_module *module = NULL;
    irk_status status = irk_module_read(test_context(), text, strlen(text), "in", 0, &module);
    irk_module_destroy(module);
    return status;
}

Test(refusals, an_op_that_a_fully_known_dialect_lacks_gets_the_nearest_name) {
    cr_assert_eq(read_text("\"arith.mluf\"() : () -> ()"), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "in:1:1: error: the dialect 'arith' of MLIR 22 has no op "
                                             "'arith.mluf'; the nearest name is 'arith.mulf'");
    cr_assert_eq(read_text("linalg.matmull"), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "the nearest name is 'linalg.matmul'");
    static const char *const open[] = {"vendor", "transform", "llvm", "stream", "vhlo", "sdy"};
    for (size_t i = 0; i < IRK_COUNT_OF(open); i++) {
        cr_assert_eq(read_text(test_format("\"%s.mluf\"() : () -> ()", open[i])), IRK_OK, "%s", open[i]);
    }
}

Test(refusals, resources_are_no_part_of_the_op_before_them) {
    static const char *const ops[] = {"func.func private @f()", "func.func private @f() -> i32",
                                      "llvm.func @f()",         "memref.global \"private\" @g : memref<f32>",
                                      "%t = gpu.thread_id x",   "scf.execute_region { scf.yield }"};
    for (size_t i = 0; i < IRK_COUNT_OF(ops); i++) {
        const char *text =
            test_format("%s\n{-# external_resources: { tool: { note: \"kept\" } } #-}", ops[i]);
        TEST_ASSERT_CONTAINS(printed(test_read(irk_string_of(text)), 0), "note: \"kept\"");
    }
}
