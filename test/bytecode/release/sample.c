/* `info` tries a sample of the ops, which must not miss one that only seems to be like an earlier one. */
#include "irkit/summary.h"
#include "test/support/fixture.h"

/* Empty if the release takes the program. */
static const char *reason_against(uint32_t release, const char *arguments, const char *body) {
    const char *text = test_format("func.func @f(%s) {\n%s\nreturn\n}", arguments, body);
    irk_summary summary;
    cr_assert_eq(irk_summarize(test_compile(text), &summary), IRK_OK);
    const char *reason = NULL;
    for (uint32_t i = 0; i < summary.releases.count; i++) {
        irk_release_verdict verdict = summary.releases.items[i];
        if (verdict.release == release) {
            reason = test_format("%s", verdict.fit == IRK_DOES_NOT_FIT ? verdict.reason : "");
        }
    }
    irk_summary_free(&summary);
    cr_assert_not_null(reason);
    return reason;
}

static void assert_second_is_tried(uint32_t release, const char *arguments, const char *fitting,
                                   const char *second, const char *reason) {
    cr_assert_str_empty(reason_against(release, arguments, fitting));
    TEST_ASSERT_CONTAINS(reason_against(release, arguments, test_format("%s\n%s", fitting, second)), reason);
}

Test(sample, tells_ops_apart_by_their_constant_operands) {
    assert_second_is_tried(17, "%n: index",
                           "%one = arith.constant 1 : index\n"
                           "%zero = arith.constant 0 : index\n"
                           "scf.for %i = %zero to %n step %one {}",
                           "scf.for %i = %zero to %n step %zero {}", "no constant step below 1");
    assert_second_is_tried(16, "%t: tensor<?xf32>",
                           "%one = arith.constant 1 : index\n"
                           "%zero = arith.constant 0 : index\n"
                           "%a = tensor.dim %t, %zero : tensor<?xf32>",
                           "%b = tensor.dim %t, %one : tensor<?xf32>", "past the rank");
}

Test(sample, has_every_op_whose_region_decides) {
    assert_second_is_tried(21, "%m: memref<4xf32>, %c: f32",
                           "linalg.map outs(%m : memref<4xf32>) (%x: f32) { linalg.yield %c : f32 }",
                           "linalg.map outs(%m : memref<4xf32>) (%x: f32) { linalg.yield %x : f32 }",
                           "cannot read the output");
    assert_second_is_tried(16, "%m: vector<2xi1>, %v: vector<2xf32>, %c: f32",
                           "%a = vector.mask %m { vector.reduction <add>, %v : vector<2xf32> into f32 }"
                           " : vector<2xi1> -> f32",
                           "%b = vector.mask %m { vector.yield %c : f32 } : vector<2xi1> -> f32",
                           "cannot mask 'vector.yield'");
}

static const char *buffer_cast(const char *result, const char *valid_bytes) {
    return test_format("%s = amdgpu.fat_raw_buffer_cast %%m validBytes(%s) : memref<4xf32>"
                       " to memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>",
                       result, valid_bytes);
}

Test(sample, has_every_op_whose_producer_decides) {
    assert_second_is_tried(
        21, "%m: memref<4xf32>, %short: i32, %long: i64",
        test_format("%%wide = arith.extui %%short : i32 to i64\n%s", buffer_cast("%a", "%wide")),
        buffer_cast("%b", "%long"), "takes 32 bits");
}

static const char *padding(const char *result) {
    return test_format("%s:3 = transform.structured.pad %%op : (!transform.any_op)"
                       " -> (!transform.any_op, !transform.any_op, !transform.any_op)",
                       result);
}

Test(sample, has_every_op_whose_uses_decide) {
    assert_second_is_tried(17, "%op: !transform.any_op", padding("%a"),
                           test_format("%s\ntransform.print %%b#2 : !transform.any_op", padding("%b")),
                           "its last result is used");
}

/* Format 0 has no place for the flags that release 21 gives the op, but `convert` leaves that format. */
Test(sample, is_tried_in_the_format_that_a_conversion_writes) {
    irk_string text =
        IRK_LITERAL("llvm.func @f(%p: !llvm.ptr, %i: i64) {\n"
                    "  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32\n"
                    "  llvm.return\n"
                    "}");
    test_result old = test_run(text, "mlir-opt-16 --emit-bytecode");
    cr_assert_eq(old.status, 0, "%s", old.err.data);
    TEST_ASSERT_CONTAINS(test_run(old.out, "irkit info -").out.data, "21  converted");
}
