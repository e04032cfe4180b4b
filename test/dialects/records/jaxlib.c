/* VHLO and Shardy, as jaxlib wrote export.mlir. */
#include "test/support/fixture.h"

#define FOLDER IRK_SOURCE_DIR "/test/dialects/records"

static irk_string run(irk_string input, const char *command) {
    test_result result = test_run(input, "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s%s", command, result.out.data, result.err.data);
    return result.out;
}

Test(vhlo, prints_attributes_and_properties_by_name) {
    const char *text = run(test_get_file(FOLDER "/export.mlirbc"), "irkit print -").data;
    TEST_ASSERT_LACKS(text, "irkit.opaque");
    TEST_ASSERT_CONTAINS(text, "sym_name = #vhlo.string_v1<\"main\">");
    TEST_ASSERT_CONTAINS(text, "#vhlo.tensor_v1<dense<[true, false, true]> : tensor<3xi1>>");
    TEST_ASSERT_CONTAINS(text, "#vhlo.float_v1<1.500000e+00 : !vhlo.f32_v1>");
    TEST_ASSERT_CONTAINS(text, "#vhlo.integer_v1<-3 : i8>");
    TEST_ASSERT_CONTAINS(text, "comparison_direction = #vhlo<comparison_direction_v1 GT>");
    TEST_ASSERT_CONTAINS(text, "sdy.mesh @mesh = <[\"x\"=2, \"y\"=4]>");
    TEST_ASSERT_CONTAINS(text, "#sdy.sharding<@mesh, [{\"x\"}p1, {\"y\":(1)2, ?}]>");
    TEST_ASSERT_CONTAINS(text,
                         "#sdy.op_sharding_rule<([i, j])->([i, j]) {i=4, j=8} need_replication={j}, custom>");
}

Test(vhlo, is_the_same_program_when_stripped_or_printed) {
    irk_string artifact = test_get_file(FOLDER "/export.mlirbc");
    irk_string stripped = run(artifact, "irkit convert - --strip-locations -o -");
    cr_assert(irk_string_contains(artifact, IRK_LITERAL("model.py")));
    cr_assert_not(irk_string_contains(stripped, IRK_LITERAL("model.py")));
    run(stripped, "irkit diff - " FOLDER "/export.mlirbc");
    run(artifact, "irkit print - | irkit diff - " FOLDER "/export.mlirbc");
}
