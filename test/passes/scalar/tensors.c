/* Ops on tensors whose sizes may not fit stay in a loop that may not run. */
#include "irkit/pass.h"
#include "test/support/fixture.h"

Test(tensors, only_ops_of_sure_sizes_are_hoisted) {
    irk_module *module = test_read(test_get_file(IRK_SOURCE_DIR "/test/passes/scalar/tensors.mlir"));
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), "loop-invariant-code-motion"), IRK_OK);
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "tensor.empty")), "func.func"));
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "tensor.splat")), "scf.for"));
    cr_assert(irk_op_is(irk_op_parent(test_find(module, "tensor.cast")), "scf.for"));
}
