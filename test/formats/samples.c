/* Samples of each version of irkit's own formats. They are never regenerated: users have files like them. */
#include "irkit/definition.h"
#include "irkit/hash.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

#define SAMPLES IRK_SOURCE_DIR "/test/formats/"

Test(samples, a_definition_file_of_version_1_gives_syntax_defaults_and_constraints) {
    irk_string file = test_get_file(SAMPLES "definitions-1.irkdef");
    cr_assert_eq(irk_context_load_dialect(test_context(), file.data, file.size, "toy"), IRK_OK, "%s",
                 test_diagnostics());
    irk_module *module =
        test_read(IRK_LITERAL("func.func @f(%x: f32) { %y = toy.scale %x by 0 : f32 return }"));
    irk_attribute rounding = irk_op_attribute(test_find(module, "toy.scale"), "rounding");
    cr_assert(irk_string_is(irk_attribute_string(module, rounding), "#toy.rounding<down>"));
    cr_assert_eq(irk_verify_module(module, 0), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "'factor'");
}

Test(samples, a_definition_file_of_version_2_gives_encodings_amendments_and_facts) {
    test_result result =
        test_run(IRK_LITERAL("func.func @f(%x: !toy.tile<4 x f32, row>) { %y = toy.quotient %x over %x : "
                             "!toy.tile<4xf32> return }"),
                 "irkit opt - --dialect " SAMPLES
                 "definitions-2.irkdef --cse -o out.mlirbc && ! grep -a 4xf32 out.mlirbc && "
                 "irkit print out.mlirbc --dialect " SAMPLES "definitions-2.irkdef");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "func.func @f(%arg0: !toy.tile<4xf32>) {\n    return\n");
}

Test(samples, a_cache_directory_of_version_1_is_whole) {
    test_result result = test_run(IRK_LITERAL(""), "export IRKIT_CACHE=c && cp -r " SAMPLES "cache-1 c && "
                                                   "irkit cache get sample && irkit cache verify");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "an artifact\nentries: 1\n");
}

Test(samples, a_campaign_goes_on_from_a_folder_of_version_1) {
    test_result result =
        test_run(IRK_LITERAL("grep -q shli $1 || exit 0; echo 'LLVM ERROR: cannot shift' >&2; kill -ABRT $$"),
                 "cat >compiler && cp -r " SAMPLES "campaign-1 out && "
                 "irkit fuzz --out out --time-limit 4 --json -- sh compiler && irkit print "
                 "out/findings/*/reduced.mlirbc");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(
        result.out.data,
        "\"signature\": \"hang with unroll\",\n      \"kind\": \"hang\",\n      \"count\": 3,");
    TEST_ASSERT_CONTAINS(result.out.data, "\"passes\": [\"--cse\", \"--unroll=by \\\"4\\\"\"]");
    TEST_ASSERT_CONTAINS(
        result.out.data,
        "func.func @stored(%arg0: i8) {\n    %0 = arith.shli %arg0, %arg0 : i8\n    return\n");
}

Test(samples, the_hashes_of_this_scheme_are_those_in_the_docs) {
    irk_string rows =
        irk_string_of(strstr(test_get_file(IRK_SOURCE_DIR "/docs/hash.md").data, "## Test vectors"));
    uint32_t count = 0;
    for (irk_string_split(&rows, '`'); rows.size; irk_string_split(&rows, '`'), count++) {
        irk_string program = irk_string_split(&rows, '`');
        irk_string_split(&rows, '`');
        irk_hash hash;
        cr_assert_eq(irk_module_hash(test_read(program), 0, &hash), IRK_OK);
        cr_assert(irk_string_is(irk_string_split(&rows, '`'), hash.hex), "%.*s", IRK_SPELL(program));
    }
    cr_assert_eq(count, 4);
}
