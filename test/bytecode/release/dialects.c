/* The dialects outside the core in older releases. Each release's own mlir-opt says what a program is there.
 */
#include "test/support/fixture.h"

#define OLDER IRK_SOURCE_DIR "/test/bytecode/release/older/"

static irk_string output_of(irk_string input, const char *command) {
    test_result result = test_run(input, "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    return result.out;
}

static const char *generic(irk_string program, uint32_t release) {
    return output_of(program, test_format("mlir-opt-%u --mlir-print-op-generic", release)).data;
}

static irk_string converted(irk_string program, uint32_t from, uint32_t to) {
    return output_of(program, test_format("irkit print - --from-release %u --mlir-release %u", from, to));
}

static irk_string function(const char *arguments, const char *body) {
    return irk_string_of(test_format("func.func @f(%s) {\n%s\nreturn\n}", arguments, body));
}

static void assert_refused(irk_string program, uint32_t from, uint32_t to, const char *reason) {
    test_result result = test_run(program, "irkit print - --from-release %u --mlir-release %u", from, to);
    cr_assert_eq(result.status, 1, "%s", program.data);
    TEST_ASSERT_CONTAINS(result.err.data, reason);
}

Test(older_linalg, text_is_read_and_printed_in_its_own_release) {
    irk_string text = test_get_file(OLDER "linalg.mlir");
    for (uint32_t release = 16; release <= 19; release += 3) {
        const char *wanted = generic(text, release);
        irk_string bytecode = output_of(text, test_format("irkit convert - -o - --from-release %u", release));
        cr_assert_str_eq(generic(bytecode, release), wanted);
        irk_string printed = converted(irk_string_of(wanted), release, release);
        TEST_ASSERT_LACKS(printed.data, "\"linalg.");
        cr_assert_str_eq(generic(printed, release), wanted);
    }
}

Test(older_linalg, a_program_goes_to_22_and_back) {
    irk_string text = test_get_file(OLDER "linalg.mlir");
    for (uint32_t release = 16; release <= 19; release += 3) {
        irk_string raised = output_of(converted(text, release, 22), "mlir-opt-22");
        TEST_ASSERT_CONTAINS(raised.data, "linalg.matmul indexing_maps = [");
        TEST_ASSERT_CONTAINS(raised.data, "(d0, d1, d2) -> (d1, d2)");
        cr_assert_str_eq(generic(converted(raised, 22, release), release), generic(text, release));
    }
}

Test(older_linalg, bytecode_keeps_its_bytes_and_survives_a_pass) {
    irk_string bytecode = output_of(test_get_file(OLDER "linalg.mlir"), "mlir-opt-19 --emit-bytecode");
    cr_assert(irk_string_equal(output_of(bytecode, "irkit convert - -o -"), bytecode));
    cr_assert_str_eq(generic(output_of(bytecode, "irkit opt - -o - --symbol-dce"), 19),
                     generic(bytecode, 19));
}

Test(older_linalg, an_op_that_cannot_be_raised_is_still_valid) {
    irk_string fill =
        function("%x: f32, %m: memref<4xf16>", "linalg.fill ins(%x : f32) outs(%m : memref<4xf16>)");
    output_of(output_of(fill, "mlir-opt-19 --emit-bytecode"), "irkit verify -");
    assert_refused(fill, 19, 22, "does not convert its first input");
}

Test(older_linalg, an_elementwise_op_follows_both_its_slots) {
    irk_string text =
        function("%a: memref<4xi8>, %c: memref<4xf32>",
                 "linalg.elemwise_unary {fun = #linalg.unary_fn<log>, cast = #linalg.type_fn<cast_unsigned>}"
                 " ins(%a : memref<4xi8>) outs(%c : memref<4xf32>)");
    cr_assert_str_eq(generic(output_of(text, "irkit convert - -o - --from-release 19"), 19),
                     generic(text, 19));
    assert_refused(text, 19, 21, "release 21 has no such op");
}

Test(older_linalg, a_grouped_convolution_keeps_the_layout_of_its_filter) {
    irk_string text =
        function("%a: memref<?x?x?x?x?xf32>",
                 "linalg.conv_2d_ngchw_fgchw ins(%a, %a : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>)"
                 " outs(%a : memref<?x?x?x?x?xf32>)");
    TEST_ASSERT_CONTAINS(converted(text, 16, 19).data, "linalg.conv_2d_ngchw_gfchw");
    assert_refused(text, 19, 16, "not known to mean the same in release 17");
}

Test(older_linalg, a_map_that_reads_its_output_stays_in_22) {
    assert_refused(function("%m: memref<4xf32>",
                            "linalg.map outs(%m : memref<4xf32>) (%x: f32) { linalg.yield %x : f32 }"),
                   22, 21, "its body cannot read the output");
}

Test(older_linalg, ops_take_their_new_names) {
    irk_string text = function("%m: memref<8xf32>, %d: tensor<2x4xf32>",
                               "%t = bufferization.to_tensor %m : memref<8xf32>\n"
                               "%p = tensor.pack %t inner_dims_pos = [0] inner_tiles = [4] into %d : "
                               "tensor<8xf32> -> tensor<2x4xf32>\n"
                               "%b = bufferization.to_memref %p : memref<2x4xf32>");
    irk_string raised = output_of(converted(text, 19, 22), "mlir-opt-22");
    TEST_ASSERT_CONTAINS(raised.data, "linalg.pack");
    TEST_ASSERT_CONTAINS(raised.data, "bufferization.to_buffer %pack : tensor<2x4xf32> to memref<2x4xf32>");
    cr_assert_str_eq(generic(converted(raised, 22, 16), 16), generic(text, 16));
}

Test(older_dialects, a_program_is_what_each_release_reads_in_the_same_text) {
    irk_string text = test_get_file(OLDER "dialects.mlir");
    cr_assert_str_eq(generic(converted(text, 19, 22), 22), generic(text, 22));
    cr_assert_str_eq(generic(converted(text, 22, 19), 19), generic(text, 19));
    irk_string oldest = output_of(converted(text, 22, 16), "mlir-opt-16");
    TEST_ASSERT_CONTAINS(oldest.data, "axis = 1 : i64");
    TEST_ASSERT_CONTAINS(oldest.data, "emitc.call \"abs\"");
    cr_assert_str_eq(generic(converted(oldest, 16, 22), 22), generic(text, 22));
}

Test(older_dialects, tosa_keeps_its_treatment_of_nans) {
    irk_string text =
        function("%a: tensor<2xf32>",
                 "tosa.maximum %a, %a {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>");
    TEST_ASSERT_CONTAINS(converted(text, 22, 21).data, "nan_mode = \"IGNORE\"");
    assert_refused(text, 22, 19, "no place for 'nan_mode'");
}

Test(older_dialects, a_broadcast_between_ranks_is_valid_in_old_tosa_and_stays_there) {
    irk_string text = function("%a: tensor<2x3xf32>, %b: tensor<3xf32>",
                               "tosa.add %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>");
    output_of(text, "irkit verify - --from-release 19");
    output_of(output_of(text, "mlir-opt-19 --emit-bytecode"), "irkit verify -");
    assert_refused(text, 19, 22, "its operands must have one rank");
}

Test(older_dialects, a_barrier_in_shared_memory_does_not_become_a_generic_one) {
    assert_refused(function("%p: !llvm.ptr<3>", "nvvm.mbarrier.inval %p : !llvm.ptr<3>"), 22, 21,
                   "not known to mean the same in release 21");
}

Test(older_dialects, a_form_that_22_lacks_is_read_and_printed) {
    irk_string text = function(
        "%m: i32, %p: i1, %c: tensor<i1>",
        "nvvm.vote.ballot.sync %m, %p : i32\n"
        "tosa.cond_if %c -> (tensor<i1>) { tosa.yield %c : tensor<i1> } else { tosa.yield %c : tensor<i1> }");
    irk_string printed = converted(text, 19, 19);
    TEST_ASSERT_LACKS(printed.data, "\"");
    cr_assert_str_eq(generic(printed, 19), generic(text, 19));
}

Test(older_linalg, what_only_an_older_verifier_takes_stays_valid_and_stays_there) {
    irk_string pack = function("%a: tensor<8xf32>, %b: tensor<3x4xf32>, %x: f32",
                               "tensor.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = "
                               "[4] into %b : tensor<8xf32> -> tensor<3x4xf32>");
    output_of(output_of(pack, "mlir-opt-19 --emit-bytecode"), "irkit verify -");
    assert_refused(pack, 19, 22, "needs the size 2 in dimension 0");
    irk_string copy = function("%a: tensor<8xf32>, %b: memref<8xf32>",
                               "linalg.copy ins(%a : tensor<8xf32>) outs(%b : memref<8xf32>)");
    output_of(output_of(copy, "mlir-opt-16 --emit-bytecode"), "irkit verify -");
    assert_refused(copy, 16, 19, "cannot have both tensors and memrefs");
}
