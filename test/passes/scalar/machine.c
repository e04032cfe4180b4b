/* Passes respect the machine: the width that a data layout gives `index`, and which lanes run an op. */
#include "ir/ops/builder.h"
#include "irkit/pass.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"
#include "passes/loop/loop.h"
#include "test/support/fixture.h"

#define FOLDER IRK_SOURCE_DIR "/test/passes/scalar/"

static irk_module *after(const char *path, const char *pipeline) {
    irk_module *module = test_read(test_write(test_read(test_get_file(path))));
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), pipeline), IRK_OK, "%s", test_diagnostics());
    return module;
}

static irk_op function_called(irk_module *module, const char *name) {
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        if (irk_op_is(op, "func.func") && irk_string_is(irk_symbol_name(op), name)) {
            return op;
        }
    }
    cr_assert_fail("there is no @%s", name);
    return (irk_op){0};
}

static irk_op return_of(irk_module *module, const char *function) {
    return irk_block_last_op(irk_op_entry_block(function_called(module, function), 0));
}

Test(index_width, constants_wrap_in_it) {
    irk_module *module = after(FOLDER "index_width.mlir", "canonicalize");
    const int64_t wanted[] = {INT32_MIN, false, INT32_MIN, UINT32_MAX, INT32_MAX};
    for (uint32_t i = 0; i < IRK_COUNT_OF(wanted); i++) {
        irk_attribute constant = irk_value_constant(irk_op_operand(return_of(module, "wraps"), i));
        cr_assert(constant.id);
        cr_assert_eq(irk_attribute_integer(module, constant), wanted[i], "result %u", i);
    }
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "dense<[0, -1879048192]>");
}

Test(index_width, a_cast_through_a_narrow_index_and_a_sum_of_wide_ones_stay) {
    irk_module *module = after(FOLDER "index_width.mlir", "canonicalize");
    cr_assert(irk_op_is(irk_op_previous(return_of(module, "round_trip")), "arith.index_cast"));
    cr_assert(irk_op_is(irk_op_previous(return_of(module, "wider")), "arith.addi"));
}

Test(index_width, a_divisor_that_is_zero_in_it_is_not_hoisted) {
    irk_module *module = after(FOLDER "index_width.mlir", "loop-invariant-code-motion");
    irk_op loop = irk_op_previous(return_of(module, "divides_by_zero"));
    cr_assert(irk_op_is(irk_block_first_op(irk_op_entry_block(loop, 0)), "arith.divui"));
}

Test(index_width, a_coalesced_loop_counts_in_64_bits) {
    irk_module *module = after(FOLDER "index_width.mlir", "cse");
    irk_op loop = irk_op_previous(return_of(module, "nest"));
    cr_assert_null(irk_loop_coalesce(loop));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    cr_assert(
        irk_type_equal(module, irk_op_operand_type(loop, 1), irk_integer_type(module, 64, IRK_SIGNLESS)));
}

Test(lanes, blocks_that_exchange_values_between_them_are_not_merged) {
    irk_module *module = after(FOLDER "lanes.mlir", "canonicalize{region-simplify=aggressive}");
    cr_assert_eq(test_count(module, "gpu.shuffle"), 2);
}
