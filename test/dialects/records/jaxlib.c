/* VHLO and Shardy. The tests against the real client run if IRKIT_JAXLIB_PYTHON names a Python that has
 * jaxlib. */
#include "test/support/fixture.h"

#include <stdlib.h>

#define FOLDER IRK_SOURCE_DIR "/test/dialects/records"

#define PRELUDE                                                                                              \
    "import sys\n"                                                                                           \
    "from jaxlib.mlir import ir\n"                                                                           \
    "from jaxlib.mlir.dialects import func, sdy, stablehlo\n"                                                \
    "from jaxlib.mlir._mlir_libs import _jax_mlir_ext\n"                                                     \
    "registry = ir.DialectRegistry()\n"                                                                      \
    "_jax_mlir_ext.register_dialects(registry)\n"                                                            \
    "context = ir.Context()\n"                                                                               \
    "context.append_dialect_registry(registry)\n"                                                            \
    "stablehlo.register_dialect(context)\n"                                                                  \
    "sdy.register_dialect(context)\n"                                                                        \
    "data = sys.stdin.buffer.read()\n"

static const char serialize[] =
    PRELUDE "module = ir.Module.parse(data, context)\n"
            "version = stablehlo.get_current_version()\n"
            "sys.stdout.buffer.write(stablehlo.serialize_portable_artifact(module, version, True))\n";

static const char deserialize[] = PRELUDE "print(stablehlo.deserialize_portable_artifact(context, data))\n";

static irk_string run(irk_string input, const char *command) {
    test_result result = test_run(input, "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s%s", command, result.out.data, result.err.data);
    return result.out;
}

static irk_string run_python(const char *script, irk_string input) {
    test_put_file("script.py", irk_string_of(script));
    return run(input, "\"$IRKIT_JAXLIB_PYTHON\" script.py");
}

Test(jaxlib, loads_what_irkit_writes_and_prints) {
    if (!getenv("IRKIT_JAXLIB_PYTHON")) {
        cr_skip_test("IRKIT_JAXLIB_PYTHON is not set");
    }
    static const char *const commands[] = {"irkit convert - --canonical -o -",
                                           "irkit convert - --strip-locations -o -",
                                           "irkit print - --generic"};
    irk_string artifact = run_python(serialize, test_get_file(FOLDER "/export.mlir"));
    const char *wanted = run_python(deserialize, artifact).data;
    TEST_ASSERT_CONTAINS(wanted, "stablehlo.exponential");
    for (size_t i = 0; i < IRK_COUNT_OF(commands); i++) {
        cr_assert_str_eq(run_python(deserialize, run(artifact, commands[i])).data, wanted, "%s", commands[i]);
    }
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
