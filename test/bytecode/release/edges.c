/* Releases 18 and 23, which have no mlir-opt here. Their files are jaxlib's; see cases/README.md. */
#include "test/support/fixture.h"

#include <glob.h>

#define UPCOMING IRK_SOURCE_DIR "/test/bytecode/release/upcoming/"
#define INTERIM IRK_SOURCE_DIR "/test/bytecode/release/interim/"

static irk_string output_of(irk_string input, const char *command) {
    test_result result = test_run(input, "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    return result.out;
}

static const char *refusal_of(irk_string input, const char *command) {
    test_result result = test_run(input, "%s", command);
    cr_assert_eq(result.status, 1, "%s", command);
    cr_assert_eq(result.out.size, 0);
    return result.err.data;
}

static irk_string converted(irk_string input, const char *options) {
    return output_of(input, test_format("irkit convert - -o - %s", options));
}

/* `producer` must be as long as the one that the file has. */
static irk_string relabelled(irk_string bytes, const char *producer) {
    irk_string copy = test_keep(bytes);
    cr_assert_eq(strlen(copy.data + 5), strlen(producer));
    memcpy((char *)copy.data + 5, producer, strlen(producer) + 1);
    return copy;
}

Test(release_23, its_files_convert_to_22_and_back) {
    glob_t files;
    cr_assert_eq(glob(UPCOMING "*.mlirbc", 0, NULL, &files), 0);
    cr_assert_eq(files.gl_pathc, 6);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        irk_string text = test_get_file(test_format("%.*s", (int)strlen(path) - 2, path));
        irk_string theirs = test_get_file(path);
        cr_assert_str_eq(test_generic(converted(theirs, "--mlir-release 22")), test_generic(text), "%s",
                         path);
        const char *show = "irkit print - --generic --mlir-release 23";
        cr_assert_str_eq(output_of(converted(text, "--mlir-release 23"), show).data,
                         output_of(theirs, show).data, "%s", path);
    }
    globfree(&files);
}

Test(release_23, its_slots_and_debug_types_are_stored_as_jaxlib_stores_them) {
    const char *options = "--canonical --strip-locations --mlir-release 23";
    irk_string ours =
        converted(test_get_file(UPCOMING "news.txt"), test_format("--from-release 23 %s", options));
    irk_string theirs = converted(test_get_file(UPCOMING "news.bin"), options);
    cr_assert(irk_string_equal(ours, theirs));
    const char *text = output_of(ours, "irkit print - --mlir-release 23").data;
    TEST_ASSERT_CONTAINS(text, "arith.addf %arg0, %arg0 downward fastmath<nnan> : f32");
    TEST_ASSERT_CONTAINS(text, "gpu.barrier memfence [#gpu.address_space<workgroup>] scope <subgroup>");
    TEST_ASSERT_CONTAINS(text, ") cooperative {");
    TEST_ASSERT_CONTAINS(text, "isDebugInfoForProfiling = true");
    TEST_ASSERT_CONTAINS(text, "identifier = \"s\"");
}

Test(release_23, what_22_lacks_is_refused) {
    const char *errors =
        refusal_of(test_get_file(UPCOMING "news.bin"), "irkit convert - -o - --mlir-release 22");
    TEST_ASSERT_CONTAINS(errors, "release 22 has no #llvm.di_composite_type with 'identifier'");
    TEST_ASSERT_CONTAINS(errors, "release 22 has no place for 'roundingmode'");
    TEST_ASSERT_CONTAINS(errors, "release 22 has no place for 'nonNeg'");
    TEST_ASSERT_CONTAINS(errors,
                         "'arith.convertf' op cannot be converted to release 22: release 22 has no such op");
    TEST_ASSERT_CONTAINS(errors, "release 22 has no place for 'cooperative'");
}

Test(release_23, an_edit_keeps_the_file_in_its_own_layouts) {
    irk_string news = test_get_file(UPCOMING "news.bin");
    irk_string edited = converted(news, "--canonical");
    cr_assert_str_eq(edited.data + 5, "MLIR23.0.0git");
    const char *show = "irkit print - --from-release 23 --mlir-release 23";
    cr_assert_str_eq(output_of(edited, show).data, output_of(news, show).data);
}

Test(release_23, an_entry_that_no_release_has_is_not_passed_on) {
    irk_string file = test_get_file(UPCOMING "unknown-code.bin");
    cr_assert(irk_string_equal(converted(file, ""), file));
    TEST_ASSERT_CONTAINS(refusal_of(file, "irkit convert - -o - --mlir-release 22"),
                         "release 22 is not known to read a binary");
    TEST_ASSERT_CONTAINS(refusal_of(IRK_LITERAL("\"a.b\"() {c = #llvm.later<1>} : () -> ()"),
                                    "irkit print - --from-release 23 --mlir-release 22"),
                         "release 22 is not known to read #llvm.later<1>");
}

Test(release_23, a_dialect_that_was_not_checked_is_read_but_not_converted) {
    irk_string text = IRK_LITERAL("%0 = index.constant 4");
    TEST_ASSERT_CONTAINS(refusal_of(text, "irkit convert - -o - --mlir-release 23"),
                         "irkit has no definitions of the dialect 'index' in release 23");
    irk_string later =
        relabelled(converted(converted(text, "--mlir-release 21"), "--mlir-release 22"), "MLIR23.0.0git000");
    TEST_ASSERT_CONTAINS(output_of(later, "irkit print -").data, "index.constant 4");
    TEST_ASSERT_CONTAINS(refusal_of(later, "irkit convert - -o - --mlir-release 22"), "can only assume");
    cr_assert_str_eq(test_generic(converted(later, "--mlir-release 22 --allow-lossy")), test_generic(text));
    cr_assert_str_eq(test_generic(converted(later, "--mlir-release 22 --from-release 22")),
                     test_generic(text));
}

Test(release_23, a_damaged_affine_map_is_refused) {
    /* The code, two dimensions as a permutation, and their positions. */
    static const char swap[] = "\x2F\x13\x03\x01";
    irk_string file = test_keep(test_get_file(UPCOMING "maps.mlirbc"));
    char *map = memmem(file.data, file.size, swap, strlen(swap));
    cr_assert_not_null(map);
    map[2] = 0x05;
    TEST_ASSERT_CONTAINS(refusal_of(file, "irkit print - -o out.mlir"), "dimension");
}

Test(release_18, each_op_is_read_as_the_neighbour_that_it_fits) {
    irk_string file = test_get_file(INTERIM "mixed.mlirbc");
    const char *wanted = test_generic(test_get_file(INTERIM "mixed.mlir"));
    cr_assert_str_eq(test_generic(converted(file, "--mlir-release 22")), wanted);
    cr_assert_str_eq(test_generic(converted(file, "--mlir-release 22 --from-release 18")), wanted);
}

Test(release_18, its_own_kinds_of_reduction_come_back_after_a_pass) {
    irk_string edited =
        output_of(test_get_file(INTERIM "mixed.mlirbc"), "irkit opt - --symbol-dce --canonical -o -");
    cr_assert_not_null(memmem(edited.data, edited.size, "#vector.kind<minf>", strlen("#vector.kind<minf>")));
    cr_assert_null(memmem(edited.data, edited.size, "numf>", strlen("numf>")));
}

Test(release_18, an_op_that_a_pass_makes_has_no_layout_or_default_of_release_19) {
    irk_string file = test_get_file(INTERIM "products.mlirbc");
    irk_string edited = output_of(file, "irkit opt - --canonicalize --canonical -o -");
    TEST_ASSERT_CONTAINS(output_of(edited, "irkit print - --from-release 17").data,
                         "arith.muli %arg0, %c6_i32");
    cr_assert_null(memmem(edited.data, edited.size, "overflow", strlen("overflow")));
}

Test(release_18, the_index_of_an_overflow_attribute_is_not_taken_for_flags) {
    irk_string file = converted(test_get_file(INTERIM "overflow.mlirbc"), "--mlir-release 19");
    TEST_ASSERT_CONTAINS(output_of(file, "mlir-opt-19").data, "llvm.add %arg0, %arg1 : i32");
}

Test(from_release, leaves_a_script_of_an_exact_release_alone) {
    irk_string script = IRK_LITERAL("module attributes {transform.with_named_sequence} {"
                                    " transform.named_sequence @__transform_main(%root: !transform.any_op) {"
                                    " transform.yield } }");
    test_put_file("script.mlirbc", test_mlir_opt(script, "--emit-bytecode"));
    irk_string result = output_of(IRK_LITERAL("func.func private @f()"),
                                  "irkit opt - --from-release 21 --transform script.mlirbc -o -");
    cr_assert_str_eq(result.data + 5, "MLIR21.0.0 irkit");
}

Test(from_release, names_only_a_release_that_the_producer_leaves_open) {
    irk_string exact = test_mlir_opt(IRK_LITERAL("func.func private @f()"), "--emit-bytecode");
    converted(exact, "--from-release 22");
    TEST_ASSERT_CONTAINS(refusal_of(exact, "irkit print - --from-release 21"), "stands for release 22");
    TEST_ASSERT_CONTAINS(refusal_of(test_get_file(INTERIM "mixed.mlirbc"), "irkit print - --from-release 20"),
                         "cannot read the file as of release 20: its producer, 'MLIR18.0.0git', stands for "
                         "release 17, 18 or 19");
    refusal_of(test_get_file(UPCOMING "news.bin"),
               "irkit convert - -o - --from-release 22 --mlir-release 22");
}
