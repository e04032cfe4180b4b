#include "passes/llvm/spills.h"
#include "test/support/fixture.h"

#define CASES IRK_SOURCE_DIR "/test/passes/llvm/cases/"

/* A case starts with its flags, and then says what the output has, or why there is none. */
static void check_case(irk_string text) {
    irk_string rest = irk_string_drop(text, strlen("// flags: "));
    const char *flags = test_keep(irk_string_split(&rest, '\n')).data;
    test_result result = test_run(text, "HIP_DEVICE_LIB_PATH=nowhere irkit compile - %s -o -", flags);
    cr_assert(irk_string_starts_with(rest, "// has: ") || irk_string_starts_with(rest, "// refused: "));
    while (irk_string_starts_with(rest, "// ")) {
        bool is_refused = irk_string_starts_with(irk_string_split(&rest, ':'), "// refused");
        const char *wanted = test_keep(irk_string_drop(irk_string_split(&rest, '\n'), 1)).data;
        cr_assert_eq(result.status, is_refused, "%s: %s", wanted, result.err.data);
        TEST_ASSERT_CONTAINS(is_refused ? result.err.data : result.out.data, wanted);
    }
}

Test(kernels, each_case_gives_its_code_or_its_refusal) {
    const char *marker = "// flags: ";
    const char *next = test_get_file(CASES "kernels.mlir").data;
    while (next) {
        const char *start = next;
        next = strstr(start + 1, marker);
        check_case((irk_string){start, next ? (size_t)(next - start) : strlen(start)});
    }
}

#define MAKE_LIBRARY                                                                                         \
    "mkdir -p rocm/amdgcn/bitcode && (cd rocm/amdgcn/bitcode && touch oclc_isa_version_942.bc && "           \
    "llvm-as-22 " CASES                                                                                      \
    "stand_in_library.ll -o ocml.bc) && unset HIP_DEVICE_LIB_PATH && export ROCM_PATH=rocm && "

Test(kernels, accurate_math_is_linked_from_the_device_library) {
    test_result result =
        test_run(IRK_LITERAL(""), MAKE_LIBRARY "irkit compile " CASES "library_calls.mlir --emit hsaco "
                                               "--mcpu gfx942 -o k && llvm-objdump-22 -d -t k");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "0x24ba"); /* 9402 */
    TEST_ASSERT_CONTAINS(result.out.data, "v_mul_f64");
    TEST_ASSERT_LACKS(result.out.data, "__ocml");
}

Test(kernels, a_broken_device_library_is_an_error) {
    test_result result = test_run(IRK_LITERAL(""), MAKE_LIBRARY
                                  "echo junk > rocm/amdgcn/bitcode/ocml.bc && irkit compile " CASES
                                  "library_calls.mlir --emit asm --mcpu gfx942 -o -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "ocml.bc");
}

Test(kernels, spills_are_read_from_assembly_and_from_objects) {
    cr_assert_eq(
        irk_count_spills(IRK_LITERAL(".sgpr_spill_count: 2\n.vgpr_count: 9\n.vgpr_spill_count: 300\n")), 302);
    cr_assert_eq(irk_count_spills(IRK_LITERAL("\177ELF.sgpr_spill_count\2.vgpr_spill_count\315\1\54")), 302);
    cr_assert_eq(
        irk_count_spills(IRK_LITERAL("\177ELF.private_segment_fixed_size\314\200.vgpr_spill_count\1")), 32);
}

Test(kernels, affine_maps_round_toward_the_infinities) {
    const char *command = "irkit run " CASES "affine.mlir --entry main -- %s | tr '\\n' ' '";
    cr_assert_str_eq(test_run(IRK_LITERAL(""), command, "-7 3").out.data, "-2 -1 1 -3 -2 2 -11 ");
    cr_assert_str_eq(test_run(IRK_LITERAL(""), command, "9 3").out.data, "2 3 1 3 3 9 0 ");
}

Test(kernels, an_index_is_split_by_its_basis) {
    const char *command = "irkit run " CASES "delinearize.mlir --entry main -- %s | tr '\\n' ' '";
    cr_assert_str_eq(test_run(IRK_LITERAL(""), command, "71 3").out.data, "5 2 3 23 2 ");
    cr_assert_str_eq(test_run(IRK_LITERAL(""), command, "-7 3").out.data, "-1 1 1 -3 2 ");
}

Test(kernels, calls_of_intrinsics_read_and_print_as_in_mlir) {
    irk_string text = test_get_file(CASES "intrinsic_calls.mlir");
    cr_assert_str_eq(test_run(text, "irkit print -").out.data, test_mlir_opt(text, "").data);
    test_assert_program(test_read(text), text.data);
}
