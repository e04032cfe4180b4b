/* StableHLO, CHLO and Shardy. From forms.mlir, jaxlib 0.10.2 made forms.mlirbc and printed forms.custom.mlir
 * and forms.generic.mlir; it refuses each part of invalid.mlir. The jaxlibs in their names made the older
 * files. */
#include "ir/support/characters.h"
#include "test/support/fixture.h"

#define FOLDER IRK_SOURCE_DIR "/test/dialects/hlo"

static irk_string run(const char *file, const char *command) {
    test_result result = test_run(test_get_file(test_format(FOLDER "/%s", file)), "%s", command);
    cr_assert_eq(result.status, 0, "%s < %s: %s%s", command, file, result.out.data, result.err.data);
    return result.out;
}

static void assert_gives(const char *file, const char *command, const char *expected) {
    test_put_file("got", run(file, command));
    test_result result = test_run(IRK_LITERAL(""), "diff -B got " FOLDER "/%s", expected);
    cr_assert_eq(result.status, 0, "%s < %s:\n%s", command, file, result.out.data);
}

Test(hlo, prints_every_form_of_a_program_as_jaxlib_does) {
    static const char *const files[] = {"forms.mlir", "forms.mlirbc", "forms.custom.mlir",
                                        "forms.generic.mlir"};
    for (size_t i = 0; i < IRK_COUNT_OF(files); i++) {
        run(files[i], "irkit verify -");
        assert_gives(files[i], "irkit print -", "forms.custom.mlir");
        assert_gives(files[i], "irkit convert - --canonical -o - | irkit print -", "forms.custom.mlir");
    }
    assert_gives("forms.mlirbc", "irkit print --generic -", "forms.generic.mlir");
}

Test(hlo, writes_what_a_reader_without_the_dialects_takes) {
    const char *text = test_generic(run("forms.mlir", "irkit convert - -o -"));
    TEST_ASSERT_CONTAINS(text, ") {limit_indices = array<i64: 4, 6>");
    TEST_ASSERT_CONTAINS(text, "tensor<2xf8E4M3FN>");
}

Test(hlo, gives_release_22_its_own_floats_and_booleans) {
    const char *wanted = test_generic(run("release-23.mlir", "cat"));
    cr_assert_str_eq(test_generic(run("release-23.mlirbc", "irkit convert - --mlir-release 22 -o -")),
                     wanted);
}

Test(hlo, reads_booleans_as_bits_and_as_bytes) {
    irk_module *module = test_read(
        IRK_LITERAL("module attributes {t.list = dense<[true, false, true]> : tensor<3xi1>, "
                    "t.bits = dense<\"0x05\"> : tensor<3xi1>, t.bytes = dense<\"0x010001\"> : tensor<3xi1>, "
                    "t.true = dense<true> : tensor<9xi1>, t.splat = dense<\"0x01\"> : tensor<9xi1>} {}"));
    irk_op root = irk_module_root(module);
    cr_assert(
        irk_attribute_equal(module, irk_op_attribute(root, "t.bits"), irk_op_attribute(root, "t.list")));
    cr_assert(
        irk_attribute_equal(module, irk_op_attribute(root, "t.bytes"), irk_op_attribute(root, "t.list")));
    cr_assert(
        irk_attribute_equal(module, irk_op_attribute(root, "t.splat"), irk_op_attribute(root, "t.true")));
}

Test(hlo, reads_the_slots_that_an_older_jaxlib_wrote) {
    cr_assert_str_eq(run("older-0.4.38.mlirbc", "irkit print -").data,
                     run("older.mlir", "irkit print -").data);
    run("older-0.4.38.mlirbc", "irkit verify -");
}

Test(hlo, keeps_an_older_encoding_opaque_and_does_not_refuse_it) {
    TEST_ASSERT_CONTAINS(run("older-0.4.23.mlirbc", "irkit print -").data,
                         "dimension_numbers = #irkit.opaque<\"stablehlo\"");
    run("older-0.4.23.mlirbc", "irkit verify -");
}

/* The first line of a part has a piece of the message, and its third line the op. */
Test(hlo, refuses_what_breaks_a_rule) {
    static const char separator[] = "// -----\n";
    for (const char *part = test_get_file(FOLDER "/invalid.mlir").data; part;) {
        const char *end = strstr(part, separator);
        irk_string text = end ? irk_between(part, end) : irk_string_of(part);
        const char *message = test_keep(irk_between(part + strlen("// "), strchr(part, '\n'))).data;
        test_result result = test_run(text, "irkit verify -");
        cr_assert_eq(result.status, 1, "%s", message);
        const char *error = test_keep(irk_between(result.err.data, strchr(result.err.data, '\n'))).data;
        TEST_ASSERT_CONTAINS(error, message);
        TEST_ASSERT_CONTAINS(error, ":3:");
        part = end ? end + strlen(separator) : NULL;
    }
}

Test(hlo, passes_merge_and_drop_only_what_has_no_effects) {
    static const char *const kept[] = {"stablehlo.rng",
                                       "stablehlo.infeed",
                                       "stablehlo.outfeed",
                                       "stablehlo.send",
                                       "stablehlo.recv",
                                       "stablehlo.collective_permute",
                                       "stablehlo.cross-replica-sum",
                                       "stablehlo.composite",
                                       "sdy.sharding_constraint"};
    irk_module *module =
        test_read(run("effects.mlir", "irkit opt - --inline --cse --canonicalize --symbol-dce -o -"));
    for (size_t i = 0; i < IRK_COUNT_OF(kept); i++) {
        cr_assert_eq(test_count(module, kept[i]), 2, "%s", kept[i]);
    }
    cr_assert_eq(test_count(module, "stablehlo.custom_call"), 4);
    cr_assert_eq(test_count(module, "func.call"), 0);
    cr_assert_eq(test_count(module, "stablehlo.reduce"), 1);
    cr_assert_eq(test_count(module, "stablehlo.cosine"), 0);
    cr_assert_eq(test_count(module, "func.func"), 3, "@main, @called_back and @decomposed");
    cr_assert_eq(test_count(module, "sdy.mesh"), 1);
}

Test(hlo, prints_a_reducer_in_full_if_the_short_form_would_lose_something) {
    const char *text =
        run("forms.generic.mlir", "sed '/stablehlo.maximum/s/) : (/) {note} : (/' | irkit print -").data;
    TEST_ASSERT_LACKS(text, "applies");
    TEST_ASSERT_CONTAINS(text, "{note} : tensor<f32>");
}
