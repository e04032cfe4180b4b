/* Portable artifacts of each version. test/jax/ has jaxlib confirm the versions in features.mlir. */
#include "ir/entries/parameters.h"
#include "irkit/hash.h"
#include "test/support/fixture.h"

#include <stdlib.h>

#define FOLDER IRK_SOURCE_DIR "/test/dialects/vhlo/"

typedef struct {
    irk_string text;
    const char *first_version;
    const char *older_version;
    const char *cause; /* What the refusal of an older version says. */
} feature;

static bool next_feature(irk_string *rest, feature *next) {
    if (!rest->size) {
        return false;
    }
    const char *end = strstr(rest->data, "// -----\n");
    next->text = (irk_string){rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = irk_string_drop(*rest, end ? next->text.size + strlen("// -----\n") : rest->size);
    irk_string line = irk_string_drop(next->text, strlen("// from "));
    next->first_version = test_keep(irk_string_split(&line, ' ')).data;
    irk_string_split(&line, ' ');
    next->cause = test_keep(irk_string_split(&line, '\n')).data;
    next->older_version =
        test_format("%c.%ld.0", next->first_version[0], strtol(next->first_version + 2, NULL, 10) - 1);
    return true;
}

static irk_string artifact_of(irk_string program, const char *version) {
    test_result result = test_run(program, "irkit convert - --stablehlo-version %s -o -", version);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_str_eq(test_keep(irk_module_producer(test_read(result.out))).data,
                     test_format("StableHLO_v%s", version));
    return result.out;
}

static const char *hash_of(irk_string program) {
    irk_hash hash;
    cr_assert_eq(irk_module_hash(test_read(program), 0, &hash), IRK_OK);
    return test_format("%s", hash.hex);
}

Test(versions, a_program_is_the_same_in_each_version_that_can_hold_it) {
    irk_string rest = test_get_file(FOLDER "features.mlir");
    for (feature next; next_feature(&rest, &next);) {
        irk_string newest = artifact_of(next.text, "1.20.0");
        irk_string oldest = artifact_of(newest, next.first_version);
        cr_assert_str_eq(hash_of(newest), hash_of(next.text), "%s", next.cause);
        cr_assert_str_eq(hash_of(oldest), hash_of(next.text), "%s", next.cause);
        cr_assert_str_eq(test_run(artifact_of(oldest, "1.20.0"), "irkit print -").out.data,
                         test_run(newest, "irkit print -").out.data);
        TEST_ASSERT_CONTAINS(test_run(newest, "irkit info - --json").out.data,
                             test_format("\"oldest\": \"%s\"", next.first_version));
    }
}

Test(versions, a_refusal_names_the_feature_and_its_first_version) {
    irk_string rest = test_get_file(FOLDER "features.mlir");
    feature next;
    cr_assert(next_feature(&rest, &next));
    while (next_feature(&rest, &next)) {
        irk_string forms[] = {next.text, artifact_of(next.text, "1.20.0")};
        for (size_t i = 0; i < IRK_COUNT_OF(forms); i++) {
            test_result result =
                test_run(forms[i], "irkit convert - --stablehlo-version %s -o -", next.older_version);
            cr_assert(result.status == 1 && !result.out.size, "%s", next.cause);
            TEST_ASSERT_CONTAINS(result.err.data, next.cause);
            TEST_ASSERT_CONTAINS(
                result.err.data,
                test_format("version %.*s", (int)strlen(next.first_version) - 2, next.first_version));
        }
    }
}

Test(versions, each_gets_the_format_and_the_locations_that_it_reads) {
    static const struct {
        const char *version;
        uint32_t format;
        const char *location;
    } rows[] = {{"0.9.0", 0, "loc(\"m.py\":1:2)"},
                {"0.11.0", 1, ":1:2)"},
                {"0.12.0", 3, ":1:2)"},
                {"0.14.0", 4, ":1:2)"},
                {"1.8.7", 6, ":1:2)"},
                {"1.9.0", 6, "loc(\"m.py\":1:2 to :9)"}};
    for (size_t i = 0; i < IRK_COUNT_OF(rows); i++) {
        irk_string artifact =
            artifact_of(IRK_LITERAL("func.func private @f() loc(\"m.py\":1:2 to :9)"), rows[i].version);
        cr_assert_eq(irk_module_format(test_read(artifact)), rows[i].format);
        TEST_ASSERT_CONTAINS(test_run(artifact, "irkit print - --locations").out.data, rows[i].location);
    }
}

Test(versions, what_no_artifact_can_hold_is_refused) {
    static const char *const rows[][2] = {
        {"func.func private @f(tensor<2xi3>)", "no counterpart of i3"},
        {"func.func private @f(memref<2xf32, strided<[2]>>)",
         "no counterpart of memref<2xf32, strided<[2]>>"},
        {"func.func private @f() attributes {marked}", "no counterpart of unit"},
        {"%0 = arith.constant 1 : i32", "'arith.constant' op cannot stand in a portable artifact"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(rows); i++) {
        test_result result =
            test_run(irk_string_of(rows[i][0]), "irkit convert - --stablehlo-version 1.17.0 -o -");
        cr_assert_eq(result.status, 1);
        TEST_ASSERT_CONTAINS(result.err.data, rows[i][1]);
    }
}

Test(versions, a_newer_artifact_survives_an_edit_and_keeps_its_version) {
    test_put_file("in", artifact_of(IRK_LITERAL("func.func private @unused()"), "1.20.0"));
    test_result result =
        test_run(IRK_LITERAL(""), "sed s/v1.20.0/v1.99.0/ in >new && irkit opt new --symbol-dce -o out && "
                                  "grep -qa v1.99.0 out && ! irkit print out | grep unused && ! irkit "
                                  "convert new --stablehlo-version 1.20.0 -o out");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.err.data, "from version 1.99.0");
}

Test(versions, a_version_that_no_reader_would_parse_is_refused) {
    static const char *const versions[] = {"1", "1.2.3.4", "0.8.0", "1.21.0"};
    for (size_t i = 0; i < IRK_COUNT_OF(versions); i++) {
        test_result result =
            test_run(IRK_LITERAL("module {}"), "irkit convert - --stablehlo-version %s -o -", versions[i]);
        TEST_ASSERT_CONTAINS(result.err.data, "irkit knows the versions 0.9 to 1.20");
    }
}

Test(versions, an_mlir_release_is_no_target_for_an_artifact) {
    test_result result = test_run(artifact_of(IRK_LITERAL("func.func private @f()"), "1.9.0"),
                                  "irkit convert - --mlir-release 19 -o -");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "StableHLO_v1.9.0");
}

Test(versions, booleans_of_a_byte_each_are_packed_for_older_readers) {
    irk_module *module = test_read(artifact_of(
        IRK_LITERAL("%0 = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>"), "1.15.0"));
    irk_op constant = test_find(module, "vhlo.constant_v1");
    irk_entry loose =
        IRK_BUILD_ENTRY(module, "#vhlo.tensor_v1", irk_value_type(irk_op_result(constant, 0)).id,
                        irk_blob_value(module, IRK_LITERAL("\1\0\1")));
    irk_op_set_attribute(constant, IRK_LITERAL("value"), (irk_attribute){loose});
    module = test_read(artifact_of(test_write(module), "1.0.0"));
    const irk_node *value =
        irk_attribute_node(module, irk_op_attribute(test_find(module, "vhlo.constant_v1"), "value"));
    cr_assert(irk_string_is(irk_parameter_string(module, value, "data"), "\5"));
}
