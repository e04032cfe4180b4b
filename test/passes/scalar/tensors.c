/* Passes on tensors whose sizes are not known. */
#include "ir/ops/body.h"
#include "irkit/pass.h"
#include "test/support/fixture.h"

/* An op whose sizes may not fit stays in a loop that may not run. */
Test(tensors, only_ops_of_sure_sizes_are_hoisted) {
    irk_module *module = test_read(test_get_file(IRK_SOURCE_DIR "/test/passes/scalar/tensors.mlir"));
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), "loop-invariant-code-motion"), IRK_OK);
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "tensor.empty")), "func.func"));
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "tensor.splat")), "scf.for"));
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "tensor.cast")), "scf.for"));
}

Test(tensors, each_size_along_a_long_chain_is_that_of_its_start) {
    enum {
        LENGTH = 500
    };
    irk_buffer text = {.context = test_context()};
    irk_buffer_append_text(&text, "func.func @f(%t0: tensor<?x?xi8>, %e: i8, %i: index) {\n%d0 = "
                                  "arith.constant 0 : index\n%d1 = arith.constant 1 : index\n");
    for (uint32_t i = 1; i <= LENGTH; i++) {
        irk_buffer_format(&text,
                          "%%t%u = tensor.insert %%e into %%t%u[%%i, %%i] : tensor<?x?xi8>\n%%s%u = "
                          "tensor.dim %%t%u, %%d%u : tensor<?x?xi8>\n\"x.use%u\"(%%s%u) : (index) -> ()\n",
                          i, i - 1, i, i, i % 2, i % 2, i);
    }
    irk_buffer_append_text(&text, "return\n}");
    irk_module *module = test_read(irk_buffer_string(&text));
    irk_buffer_free(&text);
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), "canonicalize,cse"), IRK_OK);
    cr_assert_eq(test_count(module, "tensor.insert"), 0);
    cr_assert_eq(test_count(module, "tensor.dim"), 2);
    cr_assert(!IRK_SAME(irk_op_operand(test_find(module, "x.use0"), 0),
                        irk_op_operand(test_find(module, "x.use1"), 0)));
}

Test(tensors, a_size_in_a_ring_is_left_alone) {
    irk_module *module =
        test_read(IRK_LITERAL("%z = arith.constant 0 : index\n%e = arith.constant 0 : i8\n"
                              "%a = tensor.insert %e into %c[%z] : tensor<?xi8>\n%b = tensor.insert %e into "
                              "%a[%z] : tensor<?xi8>\n%c = tensor.insert %e into %b[%z] : tensor<?xi8>\n"
                              "%s = tensor.dim %a, %z : tensor<?xi8>\n\"x.use\"(%s) : (index) -> ()"));
    irk_value asked = irk_op_operand(test_find(module, "tensor.dim"), 0);
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), "canonicalize"), IRK_OK);
    cr_assert(IRK_SAME(irk_op_operand(test_find(module, "tensor.dim"), 0), asked));
    cr_assert_str_empty(test_diagnostics());
}
