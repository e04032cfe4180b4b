#include "test/support/fixture.h"

#include <stdlib.h>

#define EXAMPLE IRK_SOURCE_DIR "/examples/gemm.mlir"

static test_result compile_kernel(const char *body, const char *emit) {
    const char *text =
        test_format("gpu.module @m { gpu.func @k(%%m: memref<64xf32, 1>, %%i: i32, %%x: f32) kernel {\n"
                    "%s\ngpu.return } }",
                    body);
    return test_run(irk_string_of(text), "irkit compile - --emit %s --mcpu gfx942 -o -", emit);
}

Test(compile, a_scheduled_kernel_becomes_a_code_object_with_its_lds_and_mfmas) {
    test_result result =
        test_run(IRK_LITERAL(""), "irkit opt " EXAMPLE " --schedule --mcpu gfx942 -o k && "
                                  "irkit compile k --emit hsaco --mcpu gfx942 -o k.hsaco && "
                                  "llvm-objdump-22 -d k.hsaco && llvm-readelf-22 -h --notes k.hsaco");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "DYN (Shared object file)");
    TEST_ASSERT_CONTAINS(result.out.data, "v_mfma_f32_32x32x8_f16");
    TEST_ASSERT_CONTAINS(result.out.data, ".group_segment_fixed_size: 8192");
    TEST_ASSERT_CONTAINS(result.out.data, ".max_flat_workgroup_size: 256");
}

Test(compile, gpu_ops_become_their_instructions) {
    test_result result = compile_kernel(
        "%v = amdgpu.raw_buffer_load %m[%i] : memref<64xf32, 1>, i32 -> f32\n"
        "%s, %ok = gpu.shuffle down %v, %i, %i : f32  %e = math.exp2 %s : f32  gpu.barrier  rocdl.s.setprio "
        "2\n"
        "%f = rocdl.readfirstlane %e : f32  %id = gpu.global_id x\n"
        "%a = vector.broadcast %f : f32 to vector<4xf32>  %h = arith.truncf %a : vector<4xf32> to "
        "vector<4xbf16>\n"
        "%p = amdgpu.mfma 16x16x16 %h * %h + %a blgp = none : vector<4xbf16>, vector<4xbf16>, vector<4xf32>\n"
        "vector.store %p, %m[%id] : memref<64xf32, 1>, vector<4xf32>\n"
        "amdgpu.raw_buffer_atomic_fadd %x -> %m[%i] : f32 -> memref<64xf32, 1>, i32",
        "asm");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    const char *instructions[] = {"buffer_load_dword",  "ds_bpermute_b32",       "v_exp_f32",
                                  "s_barrier",          "s_setprio 2",           "v_readfirstlane_b32",
                                  "global_store_dword", "buffer_atomic_add_f32", "v_mfma_f32_16x16x16_bf16"};
    for (size_t i = 0; i < IRK_COUNT_OF(instructions); i++) {
        TEST_ASSERT_CONTAINS(result.out.data, instructions[i]);
    }
}

Test(compile, an_op_that_needs_a_library_on_the_gpu_is_named_with_its_place) {
    setenv("HIP_DEVICE_LIB_PATH", "nowhere", true);
    test_result result = compile_kernel("%t = math.tanh %x : f32", "obj");
    cr_assert_eq(result.status, 1);
    cr_assert_eq(result.out.size, 0);
    TEST_ASSERT_CONTAINS(result.err.data, "<stdin>:2:6: error: 'math.tanh' op cannot be lowered for AMDGPU");
}

Test(compile, a_kernel_is_refused_for_an_attribute_that_would_be_lost) {
    const char *kernel = "gpu.module @m { gpu.func @k() kernel attributes {%s} { gpu.return } }";
    const char *command = "irkit compile - --emit llvm --mcpu gfx942 -o -";
    cr_assert_eq(
        test_run(irk_string_of(test_format(kernel, "rocdl.kernel, tool.note")), "%s", command).status, 0);
    test_result result =
        test_run(irk_string_of(test_format(kernel, "rocdl.not_invented_yet")), "%s", command);
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "cannot honour the attribute 'rocdl.not_invented_yet'");
}

Test(compile, an_error_deep_in_llvm_is_exit_1) {
    test_result result = compile_kernel(
        "%a = memref.alloc() : memref<99999xf32, 3>  %t = gpu.thread_id x\n" /* Too much LDS. */
        "%v = memref.atomic_rmw addf %x, %a[%t] : (f32, memref<99999xf32, 3>) -> f32",
        "obj");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "error: LLVM");
}

Test(compile, unknown_and_missing_gpus_are_named) {
    test_result unknown =
        test_run(IRK_LITERAL(""), "irkit compile " EXAMPLE " --emit asm --mcpu gfx9999 -o -");
    cr_assert_eq(unknown.status, 1);
    TEST_ASSERT_CONTAINS(unknown.err.data, "cannot compile for 'gfx9999'");
    TEST_ASSERT_CONTAINS(test_run(IRK_LITERAL(""), "irkit compile " EXAMPLE " --emit asm -o -").err.data,
                         "--mcpu gfx942");
}

Test(compile, a_host_object_links_with_c_by_mlirs_convention) {
    test_put_file("main.c",
                  IRK_LITERAL("int at(int *, int *, long offset, long size, long stride, long i);\n"
                              "int main(void) { int v[] = {1, 2, 3, 4}; return at(v, v, 1, 2, 2, 1); }"));
    test_result result = test_run(IRK_LITERAL("!t = memref<?xi32, strided<[?], offset: ?>>\n"
                                              "func.func @at(%m: !t, %i: index) -> i32 {\n"
                                              "%v = memref.load %m[%i] : !t return %v : i32 }"),
                                  "irkit compile - --emit obj -o at.o && cc main.c at.o && ./a.out");
    cr_assert_eq(result.status, 4, "%s", result.err.data);
}

Test(compile, a_moved_source_hits_the_cache) {
    test_result result =
        test_run(IRK_LITERAL(""), "(echo; cat " EXAMPLE ") > moved.mlir && export IRKIT_CACHE=c && "
                                  "irkit compile " EXAMPLE " --emit llvm --mcpu gfx942 -o a && "
                                  "irkit compile moved.mlir --emit llvm --mcpu gfx942 -o b && "
                                  "cmp a b && irkit cache stats");
    TEST_ASSERT_CONTAINS(result.out.data, "entries: 1\n");
}
