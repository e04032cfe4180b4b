/* The rules that the verifier takes from the structure of a program and from rows. */
#include "irkit/verify.h"
#include "ir/ops/body.h"
#include "test/support/fixture.h"

static const char *in_function(const char *lines) {
    return test_format("func.func @f(%%a: i32, %%b: i64, %%x: f32, %%c: i1, %%v: vector<4xi32>, %%m: "
                       "memref<4xf32>, %%i: index) {\n"
                       "%s\nreturn\n}\n",
                       lines);
}

static const char *const invalid[][2] = {
    {"%0 = \"arith.addi\"(%a) : (i32) -> i32", "2:6: error: 'arith.addi' op requires 2 operands, but has 1"},
    {"%t = tensor.empty() : tensor<4xf32>\n%0 = \"arith.negf\"(%t) : (tensor<4xf32>) -> tensor<?xf32>",
     "requires 'result' to have the same type as 'operand'"},
    {"%t = tensor.empty(%i) : tensor<?xi32>\n"
     "%0 = \"arith.divui\"(%t, %t) : (tensor<?xi32>, tensor<?xi32>) -> tensor<4xi32>",
     "requires 'result' to have the same type as 'lhs'"},
    {"%0 = amdgpu.mfma 5x4x1 %x * %x + %x blgp = none : f32, f32, f32", "attribute 'm' must be"},
    {"%0 = affine.min affine_map<(d0, d1) -> (d0)>(%i)", "needs an operand for each dimension and symbol"},
    {"%0 = affine.max affine_map<(d0) -> ()>(%i)", "needs a map with a result"},
    {"%0 = \"affine.apply\"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index",
     "needs a map with one result"},
    {"\"arith.negf\"(%x) : (f32) -> ()", "requires 1 result, but has 0"},
    {"%0 = \"arith.negf\"(%x) ({}) : (f32) -> f32", "requires 0 regions, but has 1"},
    {"%0 = \"arith.negf\"(%a) : (i32) -> i32", "operand #0 must be FloatLike, but got 'i32'"},
    {"%0 = \"arith.addi\"(%a, %b) : (i32, i64) -> i32",
     "requires the same type for all operands and results, but got 'i64'"},
    {"%0 = \"arith.cmpi\"(%a, %a) : (i32, i32) -> i1", "requires attribute 'predicate'"},
    {"%0 = \"arith.cmpi\"(%a, %a) <{predicate = 10}> : (i32, i32) -> i1", "attribute 'predicate' must be"},
    {"%0 = \"arith.cmpi\"(%v, %v) <{predicate = 1}> : (vector<4xi32>, vector<4xi32>) -> i1",
     "requires 'result' to be i1 in the shape of 'lhs'"},
    {"%0 = \"arith.constant\"() <{value = 1 : i8}> : () -> i32",
     "requires 'result' to have the same type as 'value'"},
    {"%0 = \"arith.sitofp\"(%v) : (vector<4xi32>) -> vector<2xf32>", "requires the same shape"},
    {"%0:2 = \"arith.addui_extended\"(%v, %v) : (vector<4xi32>, vector<4xi32>) -> (vector<4xi32>, i1)",
     "requires results that are vectors or tensors"},
    {"%0 = \"memref.load\"(%m, %i) : (memref<4xf32>, index) -> i32",
     "requires 'result' to be the element type of 'memref'"},
    {"%0 = memref.load %m[%i] {alignment = 3} : memref<4xf32>", "attribute 'alignment' must be"},
    {"%0 = \"vector.from_elements\"(%a) : (i32) -> vector<2xi32>", "which makes 2, but has 1"},
    {"%0 = \"vector.shuffle\"(%v, %v) <{mask = array<i64: 0, 1>}> : (vector<4xi32>, vector<4xi32>) -> "
     "vector<4xi32>",
     "'vector.shuffle' op"},
    {"%0:3 = \"memref.extract_strided_metadata\"(%m) : (memref<4xf32>) -> (memref<f32>, index, index)",
     "'memref.extract_strided_metadata' op"},
    {"%0 = \"memref.alloc\"(%i) <{operandSegmentSizes = array<i32: 0, 0>}> : (index) -> memref<?xf32>",
     "has 1 value where the sizes in 'operandSegmentSizes' add up to 0"},
    {"%0 = \"memref.alloc\"(%i) <{operandSegmentSizes = array<i32: 2, -1>}> : (index) -> memref<?xf32>",
     "cannot have negative elements"},
    {"%0 = arith.addi %1, %a : i32\n%1 = arith.addi %a, %a : i32",
     "2:6: error: operand #0 does not dominate this use"},
    {"%0 = scf.execute_region -> i32 {\nscf.yield %0 : i32\n}", "3:1: error: operand #0 does not dominate"},
    {"cf.cond_br %c, ^l, ^r\n^l:\n%0 = arith.addi %a, %a : i32\ncf.br ^r\n^r:\n%1 = arith.addi %a, %0 : i32",
     "7:6: error: operand #1 does not dominate"},
    {"return", "2:1: error: 'func.return' op must be the last operation in its block"},
    {"%0 = arith.negf %x : f32\n^next:", "2:6: error: 'arith.negf' op ends a block but is no terminator"},
    {"return\n^empty:\n^next:", "1:1: error: 'func.func' op has an empty block"},
    {"\"other.br\"()[^next] : () -> ()\nreturn\n^next:", "has successors, so it must end its block"},
    {"\"other.op\"() ({\n^entry:\n\"other.br\"()[^entry] : () -> ()\n}) : () -> ()",
     "2:1: error: 'other.op' op has a branch to the entry block"},
    {"\"other.op\"() ({\nfunc.return\n}) : () -> ()", "expects its parent to be 'func.func'"},
    {"\"scf.if\"(%c) ({}, {}) : (i1) -> ()",
     "expects region #0 ('thenRegion') to have 1 block, but it has 0"},
    {"\"scf.if\"(%c) ({\n\"other.end\"() : () -> ()\n}, {}) : (i1) -> ()",
     "expects its regions to end with 'scf.yield'"},
    {"\"builtin.module\"() ({\n^b(%n: i1):\n}) : () -> ()", "expects region #0 to have no arguments"},
    {"builtin.module {\n\"func.func\"() <{sym_name = \"g\", function_type = (i8) -> ()}> ({\nfunc.return\n}) "
     ": () -> ()\n}",
     "entry block must have 1 arguments"},
    {"builtin.module {\nfunc.func private @g(i8 {plain})\n}",
     "may have only dialect attributes in 'arg_attrs'"},
};

Test(verify, refuses_what_mlir_opt_refuses) {
    for (size_t i = 0; i < IRK_COUNT_OF(invalid); i++) {
        irk_string text = irk_string_of(in_function(invalid[i][0]));
        test_result result = test_run(text, "irkit verify -");
        cr_assert_eq(result.status, 1, "%s", invalid[i][0]);
        TEST_ASSERT_CONTAINS(result.err.data, invalid[i][1]);
        cr_assert_eq(test_run(text, "mlir-opt-22 --allow-unregistered-dialect").status, 1, "%s",
                     invalid[i][0]);
    }
}

Test(verify, accepts_what_mlir_opt_accepts) {
    irk_module *module = test_compile(
        in_function("\"other.graph\"() ({\n%0 = \"other.op\"(%1) : (i32) -> i32\n%1 = \"other.op\"(%0, %1) : "
                    "(i32, i32) -> i32\n}) : () -> ()\n"
                    "%t = \"other.op\"() : () -> tensor<?xf32>\n"
                    "%s = \"other.op\"() : () -> tensor<4xf32>\n"
                    "%u = \"arith.addf\"(%t, %s) : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>\n"
                    "cf.br ^late\n"
                    "^early:\n%2 = arith.addi %5, %5 : i32\nreturn\n"
                    "^dead:\n%3 = arith.addi %4, %2 : i32\n%4 = arith.addi %3, %3 : i32\nreturn\n"
                    "^late:\n%5 = arith.addi %a, %a : i32\ncf.cond_br %c, ^early, ^end\n^end:"));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
}

Test(verify, an_op_like_one_that_passed_is_still_checked_for_what_differs) {
    irk_module *module =
        test_compile(in_function("%0 = arith.addi %a, %a : i32\n%1 = arith.addi %a, %a : i32"));
    irk_op second = irk_op_next(test_find(module, "arith.addi"));
    irk_op_set_operand(second, 1, irk_block_argument(irk_op_block(second), 1));
    cr_assert_eq(irk_verify_module(module, 0), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), ":3:6: error: 'arith.addi' op requires the same type");
}

Test(verify, a_use_of_an_erased_op_is_refused) {
    irk_module *module = test_compile(in_function("%0 = arith.negf %x : f32\n%1 = arith.addf %x, %0 : f32"));
    irk_op_erase(test_find(module, "arith.negf"));
    cr_assert_eq(irk_verify(test_find(module, "arith.addf"), 0), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "operand #1 is a value that is no longer");
}

Test(verify, only_changed_bodies_are_decoded) {
    irk_module *module =
        test_compile("func.func @f() { return }\n"
                     "module { func.func @g(%x: f32) { %0 = arith.negf %x : f32\nreturn } }\n"
                     "func.func @h() { return }");
    irk_op untouched = irk_block_first_op(irk_op_entry_block(irk_module_root(module), 0));
    irk_op inner = irk_block_first_op(irk_op_entry_block(irk_op_next(untouched), 0));
    irk_op negation = irk_block_first_op(irk_op_entry_block(inner, 0));
    irk_op_set_attribute(negation, IRK_LITERAL("note"), irk_unit_attribute(module));
    cr_assert_eq(irk_verify_module(module, IRK_VERIFY_ONLY_CHANGED), IRK_OK);
    cr_assert_not(irk_op_inner_body(untouched)->is_loaded);
    irk_value_set_type(irk_op_result(negation, 0), irk_index_type(module));
    cr_assert_eq(irk_verify_module(module, IRK_VERIFY_ONLY_CHANGED), IRK_INVALID);
}

Test(verify, a_changed_attribute_of_an_unchanged_module_is_checked) {
    irk_module *module = test_compile("module @named { func.func private @f() }");
    irk_op_set_attribute(irk_module_root(module), IRK_LITERAL("no_prefix"), irk_unit_attribute(module));
    cr_assert_eq(irk_verify_module(module, IRK_VERIFY_ONLY_CHANGED), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "no_prefix");
}

Test(verify, the_first_error_is_reported_whatever_the_thread_count) {
    irk_buffer text = {.context = test_context()};
    for (int function = 0; function < 400; function++) {
        irk_buffer_format(&text, "func.func @f%d(%%x: f32) { ", function);
        for (int op = 0; op < 200; op++) {
            irk_buffer_append_text(&text, "arith.negf %x : f32 ");
        }
        irk_buffer_append_text(&text, function % 100 == 77 ? "return return }\n" : "return }\n");
    }
    test_result one = test_run(irk_buffer_string(&text), "irkit verify -j 1 -");
    test_result four = test_run(irk_buffer_string(&text), "irkit verify -j 4 -");
    irk_buffer_free(&text);
    TEST_ASSERT_CONTAINS(one.err.data, "<stdin>:78:");
    TEST_ASSERT_LACKS(one.err.data, "<stdin>:178:");
    cr_assert_str_eq(one.err.data, four.err.data);
}
