/* The text of older releases. Their own mlir-opt says what it means. */
#include "irkit/release.h"
#include "irkit/verify.h"
#include "test/dialects/syntax/printed.h"

#include <glob.h>

#define CASES IRK_SOURCE_DIR "/test/bytecode/release/cases/"

static irk_status read_as(const char *text, uint32_t release, irk_module **module) {
    irk_status status = irk_module_read(test_context(), text, strlen(text), "in", release, module);
    if (*module) {
        test_own(*module);
    }
    return status;
}

static irk_module *module_of(const char *text, uint32_t release) {
    irk_module *module = NULL;
    cr_assert_eq(read_as(text, release, &module), IRK_OK, "%s\n%s", text, test_diagnostics());
    cr_assert_eq(irk_module_release(module), release);
    return module;
}

static void assert_refused(const char *op, uint32_t release, const char *error) {
    irk_module *module = NULL;
    cr_assert_neq(
        read_as(test_format("func.func @f(%%a: i32, %%i: index) {\n%s\nreturn\n}", op), release, &module),
        IRK_OK, "%s", op);
    TEST_ASSERT_CONTAINS(test_diagnostics(), error);
}

static uint32_t for_each_case(uint32_t release, void (*check)(const char *path, uint32_t release)) {
    glob_t files;
    cr_assert_eq(glob(test_format(CASES "*/%u.mlirbc", release), 0, NULL, &files), 0);
    uint32_t count = (uint32_t)files.gl_pathc;
    for (uint32_t i = 0; i < count; i++) {
        check(files.gl_pathv[i], release);
    }
    globfree(&files);
    return count;
}

static void check_reading_back(const char *path, uint32_t release) {
    irk_module *module = test_read(test_get_file(path));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s: %s", path, test_diagnostics());
    for (uint32_t flags = 0; flags <= IRK_PRINT_GENERIC; flags++) {
        const char *text = printed(module, flags | IRK_PRINT_LOCATIONS);
        cr_assert_str_eq(printed(module_of(text, release), flags), printed(module, flags), "%s", path);
    }
}

Test(older_text, a_module_is_valid_and_reads_back_in_its_own_release) {
    static const uint32_t releases[] = {16, 17, 19, 20, 21};
    for (size_t i = 0; i < IRK_COUNT_OF(releases); i++) {
        cr_assert_gt(for_each_case(releases[i], check_reading_back), 15);
    }
}

static void check_with_mlir_opt(const char *path, uint32_t release) {
    const char *reader =
        test_format("mlir-opt-%u --allow-unregistered-dialect --mlir-print-op-generic", release);
    test_result wanted = test_run(IRK_LITERAL(""), "%s %s", reader, path);
    test_result got =
        test_run(IRK_LITERAL(""), "irkit print --locations --mlir-release %u $(dirname %s)/22.mlirbc | %s",
                 release, path, reader);
    cr_assert_eq(got.status, 0, "%s: %s", path, got.err.data);
    cr_assert_str_eq(got.out.data, wanted.out.data, "%s", path);
}

Test(older_text, mlir_opt_16_reads_what_is_printed_for_it) {
    cr_assert_gt(for_each_case(16, check_with_mlir_opt), 15);
}

Test(older_text, mlir_opt_19_reads_what_is_printed_for_it) {
    cr_assert_gt(for_each_case(19, check_with_mlir_opt), 15);
}

static void check_forms(uint32_t release) {
    irk_string text = test_get_file(test_format(CASES "../older/%u.mlir", release));
    const char *reader =
        test_format("mlir-opt-%u --allow-unregistered-dialect --mlir-print-op-generic", release);
    const char *wanted = test_run(text, "%s", reader).out.data;
    TEST_ASSERT_CONTAINS(wanted, "\"llvm.call\"");
    irk_module *module = module_of(text.data, release);
    cr_assert_eq(test_run(text, "irkit verify - --from-release %u", release).status, 0);
    for (uint32_t flags = 0; flags <= IRK_PRINT_GENERIC; flags++) {
        test_result got = test_run(irk_string_of(printed(module, flags)), "%s", reader);
        cr_assert_str_eq(got.out.data, wanted, "%s", got.err.data);
    }
    TEST_ASSERT_LACKS(printed(module, 0), "\"(");
}

Test(older_text, the_forms_that_only_release_16_has_are_read_and_printed) {
    check_forms(16);
}

Test(older_text, the_forms_that_only_release_19_has_are_read_and_printed) {
    check_forms(19);
}

Test(older_text, an_error_names_the_releases_that_would_parse_the_text) {
    test_result result = test_run(
        IRK_LITERAL("func.func private @f(!llvm.ptr<f32>)\n"
                    "llvm.func @g(%p: !llvm.ptr<f32>) { llvm.load %p : !llvm.ptr<f32> llvm.return }"),
        "irkit verify -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data,
                         "parses as that of release 16 or 17; if it is, give --from-release 17");
    result = test_run(IRK_LITERAL("\"a.b\"() {c = #arith.fastmath<nnnn>} : () -> ()"), "irkit verify -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_LACKS(result.err.data, "--from-release");
    result = test_run(IRK_LITERAL("func.func @f(%v: vector<2xf32>) { \"vector.transpose\"(%v) {transp = [0]} "
                                  ": (vector<2xf32>) -> vector<2xf32> return }"),
                      "irkit verify -");
    TEST_ASSERT_CONTAINS(result.err.data, "if the text is of release 17 or older, give --from-release");
}

Test(older_text, the_spellings_of_a_release_21_kernel_are_raised) {
    const char *text =
        "func.func @f(%x: f16, %c: vector<4xf32>) {\n"
        "  %v = vector.splat %x : vector<4xf16>\n"
        "  %d = amdgpu.mfma %v * %v + %c {blocks = 1 : i32, k = 16 : i32, m = 16 : i32, n = 16 : i32} "
        "blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>\n"
        "  return\n}";
    irk_module *module = module_of(text, 21);
    TEST_ASSERT_CONTAINS(printed(module, 0), "amdgpu.mfma %0 * %0 + %arg1 {blocks = 1 : i32, k = 16 : i32");
    cr_assert_eq(irk_module_raise_release(module), IRK_OK);
    TEST_ASSERT_CONTAINS(printed(module, 0), "vector.broadcast %arg0 : f16 to vector<4xf16>");
    TEST_ASSERT_CONTAINS(printed(module, 0), "amdgpu.mfma 16x16x16 %0 * %0 + %arg1");
    cr_assert_eq(read_as(text, 0, &module), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "if the text is of release 21, give --from-release 21");
}

Test(older_text, an_enum_has_the_numbers_of_the_release) {
    const char *text = "func.func @f(%m: memref<i32>, %a: i32) { memref.atomic_rmw assign %a, %m[] : (i32, "
                       "memref<i32>) -> i32 return }";
    TEST_ASSERT_CONTAINS(printed(module_of(text, 21), IRK_PRINT_GENERIC), "kind = 2 : i64");
    TEST_ASSERT_CONTAINS(printed(module_of(text, 22), IRK_PRINT_GENERIC), "kind = 3 : i64");
}

Test(older_text, what_the_release_lacks_is_refused) {
    assert_refused("scf.for unsigned %j = %i to %i step %i {}", 21,
                   "'scf.for' has no 'unsignedCmp' in release 21");
    assert_refused("arith.addi %a, %a overflow<nsw> : i32", 17, "in:2:19: error: expected ':'");
    assert_refused("\"arith.maximumf\"() : () -> ()", 17,
                   "the dialect 'arith' of MLIR 17 has no op 'arith.maximumf'");
    assert_refused("gpu.yield", 17, "does not know the custom form of 'gpu.yield' in release 17");
    assert_refused("", 18, "cannot read the text of MLIR release 18");
}

Test(older_text, a_discardable_attribute_is_not_taken_for_a_later_slot) {
    irk_module *module =
        module_of("func.func @f(%i: index) { scf.for %j = %i to %i step %i {} {unsignedCmp} return }", 21);
    TEST_ASSERT_CONTAINS(printed(module, 0), "}) {unsignedCmp} : (index, index, index)");
}

Test(older_text, hand_written_rules_apply_where_the_parts_are_the_same) {
    irk_module *module = module_of("func.func @f(%a: i32) { arith.extsi %a : i32 to i16 return }", 16);
    cr_assert_eq(irk_verify_module(module, 0), IRK_INVALID);
}

Test(older_text, an_op_of_a_dialect_without_older_rows_is_not_passed_on) {
    irk_module *module = module_of("\"omp.barrier\"() : () -> ()", 21);
    cr_assert_eq(irk_module_convert_release(module, 22, 0), IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "no definitions of the dialect 'omp' in release 21");
}
