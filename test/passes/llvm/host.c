/* Host code is what MLIR's lowering gives, or is refused by name. */
#include "test/support/fixture.h"

#include <glob.h>

#define FOLDER IRK_SOURCE_DIR "/test/passes/llvm/"
#define LOWERING                                                                                             \
    "mlir-opt-22 --allow-unregistered-dialect --convert-vector-to-scf --expand-strided-metadata "            \
    "--lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm "                         \
    "--reconcile-unrealized-casts"

static const char *output_of(const char *command) {
    test_result result = test_run(IRK_LITERAL(""), "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    cr_assert_gt(result.out.size, 0, "%s", command);
    return result.out.data;
}

static void assert_same(const char *command, const char *wanted) {
    const char *got = output_of(command);
    cr_assert_str_eq(got, wanted, "%s gives:\n%s\nwanted:\n%s", command, got, wanted);
}

Test(host, programs_print_what_mlir_runner_does) {
    glob_t programs;
    cr_assert_eq(glob(FOLDER "programs/*.mlir", 0, NULL, &programs), 0);
    for (size_t i = 0; i < programs.gl_pathc; i++) {
        const char *path = programs.gl_pathv[i];
        const char *wanted = output_of(
            test_format(LOWERING " %s | mlir-runner-22 --entry-point-result=void "
                                 "--shared-libs=$(llvm-config-22 --libdir)/libmlir_c_runner_utils.so",
                        path));
        assert_same(test_format("irkit run %s", path), wanted);
        assert_same(test_format("irkit convert %s -o - | irkit run -", path), wanted);
    }
    globfree(&programs);
}

Test(host, objects_work_with_c_as_mlirs_do) {
    const char *names[] = {"interface", "convention"};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        const char *path = test_format(FOLDER "linked/%s", names[i]);
        const char *link = test_format("cc -O1 it.o -x c %s.c.in && ./a.out", path);
        const char *wanted =
            output_of(test_format(LOWERING " %s.mlir | mlir-translate-22 --mlir-to-llvmir | "
                                           "llc-22 --relocation-model=pic --filetype=obj -o it.o && %s",
                                  path, link));
        assert_same(test_format("irkit compile %s.mlir --emit obj -o it.o && %s", path, link), wanted);
    }
}

Test(host, what_is_not_honoured_is_refused_by_name) {
    const char *marker = "// refused: ";
    const char *next = strstr(test_get_file(FOLDER "cases/refused.mlir").data, marker);
    cr_assert_not_null(next);
    while (next) {
        const char *part = next + strlen(marker);
        const char *program = strchr(part, '\n');
        const char *cause = test_keep((irk_string){part, (size_t)(program - part)}).data;
        next = strstr(part, marker);
        test_result result =
            test_run((irk_string){program, next ? (size_t)(next - program) : strlen(program)},
                     "irkit compile - --emit llvm -o -");
        cr_assert_eq(result.status, 1, "%s", cause);
        TEST_ASSERT_CONTAINS(result.err.data, "cannot be lowered for the host");
        TEST_ASSERT_CONTAINS(result.err.data, cause);
    }
}

Test(host, the_layout_that_mlir_imports_from_clang_is_the_hosts) {
    assert_same("echo 'int x;' | clang-22 -x c -S -emit-llvm -o - - | grep '^target' | "
                "mlir-translate-22 --import-llvm | tee in.mlir | irkit compile - --emit llvm -o out.ll && "
                "grep -c dl_spec in.mlir",
                "1\n");
    test_result result =
        test_run(IRK_LITERAL("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64 : i32>} {}"),
                 "irkit compile - --emit llvm -o -");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
}

/* MLIR refuses these, so the values follow the ops' definitions. */
Test(host, gathers_and_scatters_follow_the_stride) {
    assert_same("irkit run " FOLDER "cases/strided.mlir 2", "( 6, 0 )\n( 50, 1, 2, 3, 4, 5, 60, 7 )\n");
}

Test(host, a_fused_product_rounds_once_on_any_processor) {
    assert_same("irkit run " FOLDER "cases/fused.mlir --entry sums 4097", "24579\n");
    test_put_file("main.c", IRK_LITERAL("#include <stdio.h>\nfloat sums(float);\n"
                                        "int main(void) { printf(\"%g\", sums(4097)); }"));
    assert_same("irkit compile " FOLDER
                "cases/fused.mlir --emit obj -o it.o && cc main.c it.o -lm && ./a.out",
                "24579");
}

Test(host, an_object_rounds_to_the_nearest_bf16_by_itself) {
    assert_same("irkit compile " FOLDER "cases/narrowing.mlir --emit obj -o it.o && "
                "cc it.o -x c " FOLDER "cases/narrowing.c.in -lm && ./a.out",
                "0 wrong\n");
}

Test(host, a_masked_access_claims_no_more_alignment_than_it_states) {
    test_result result = test_run(
        IRK_LITERAL(
            "func.func @f(%m: memref<4xi32>, %i: index, %k: vector<4xi1>, %v: vector<4xi32>) {\n"
            "vector.maskedstore %m[%i], %k, %v {alignment = 1} : memref<4xi32>, vector<4xi1>, vector<4xi32>\n"
            "return }"),
        "irkit compile - --emit llvm -o -");
    TEST_ASSERT_CONTAINS(result.out.data, "ptr align 1 ");
}

Test(host, what_was_printed_before_a_failure_reaches_a_pipe) {
    const char *failures[] = {
        "%no = arith.constant false  cf.assert %no, \"no\"",
        "call @abort() : () -> ()",
        "call @overflow(%n) : (index) -> ()",
    };
    for (size_t i = 0; i < IRK_COUNT_OF(failures); i++) {
        test_put_file("failing.mlir",
                      irk_string_of(test_format(
                          "%s func.func @main(%%n: index) { vector.print str \"line\\nrest\"  %s return }",
                          test_get_file(FOLDER "cases/failures.mlir").data, failures[i])));
        assert_same("{ irkit run failing.mlir 9999; echo \" $?\"; } | cat", "line\nrest 1\n");
    }
}

/* MLIR declares such a function, and cannot call it. */
Test(host, a_call_of_a_variadic_function_says_so) {
    test_result result = test_run(IRK_LITERAL("func.func private @log(f64) attributes {func.varargs = true}\n"
                                              "func.func @f(%x: f64) { call @log(%x) : (f64) -> () return }"),
                                  "irkit compile - --emit llvm -o -");
    TEST_ASSERT_CONTAINS(result.out.data, "call void (double, ...) @log(");
}
