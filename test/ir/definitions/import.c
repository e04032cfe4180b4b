/* A dialect of our own, from TableGen through `import-dialect` to `--dialect`. */
#include "irkit/accessor.h"
#include "irkit/definition.h"
#include "irkit/effects.h"
#include "test/support/fixture.h"

#define NO_INPUT IRK_LITERAL("")

static void dump_records(const char *edit, const char *json) {
    test_result result = test_run(NO_INPUT,
                                  "sed -e '%s' %s/test/ir/definitions/toy.td | llvm-tblgen-22 --dump-json "
                                  "-I \"$(llvm-config-22 --includedir)\" -o %s",
                                  edit, IRK_SOURCE_DIR, json);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
}

static test_result import_toy(void) {
    dump_records("", "toy.json");
    test_result result = test_run(NO_INPUT, "irkit import-dialect toy.json -o toy.irkdef");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result;
}

static const char program[] =
    "func.func @f(%x: f32, %m: memref<4xf32>) -> f32 {\n"
    "  %y = toy.scale %x by 3 rounding<up> : f32\n"
    "  %z = toy.scale %y by 2 : f32\n"
    "  %t = \"toy.copy\"(%m, %m, %m) <{label = \"first\", operandSegmentSizes = array<i32: 2, 1, 0>, "
    "priority = -7 : i64}> : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> !toy.token\n"
    "  toy.scope {\n"
    "  }\n"
    "  return %z : f32\n"
    "}\n";

Test(import, syntax_and_properties_survive_bytecode) {
    import_toy();
    test_result result =
        test_run(irk_string_of(program), "irkit convert --dialect toy.irkdef - -o toy.mlirbc && "
                                         "irkit print --dialect toy.irkdef toy.mlirbc && "
                                         "irkit print --dialect toy.irkdef --generic toy.mlirbc");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "%0 = toy.scale %arg0 by 3 rounding<up> : f32");
    TEST_ASSERT_CONTAINS(result.out.data, "%1 = toy.scale %0 by 2 : f32");
    TEST_ASSERT_CONTAINS(result.out.data,
                         "<{factor = 2 : i32, rounding = #toy.rounding<down>}> : (f32) -> f32");
    TEST_ASSERT_CONTAINS(
        result.out.data,
        "<{label = \"first\", operandSegmentSizes = array<i32: 2, 1, 0>, priority = -7 : i64}>");
    TEST_ASSERT_CONTAINS(result.out.data, "\"toy.end\"() : () -> ()");
}

Test(import, ops_are_verified) {
    static const char *const cases[][2] = {
        {"%y = toy.scale %x by 0 : f32", "'toy.scale' op attribute 'factor' must be"},
        {"%y = toy.scale %i by 1 : i32", "'toy.scale' op operand #0 must be"},
        {"%y = \"toy.scale\"(%x) <{factor = 1 : i32}> : (f32) -> f64",
         "requires 'output' to have the same type as 'input'"},
        {"%y = \"toy.scale\"(%x) : (f32) -> f32", "requires attribute 'factor'"},
        {"\"other.op\"() ({ toy.end }) : () -> ()", "expects its parent to be 'toy.scope'"},
    };
    import_toy();
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *text = test_format("func.func @f(%%x: f32, %%i: i32) {\n%s\nreturn\n}", cases[i][0]);
        test_result result = test_run(irk_string_of(text), "irkit verify --dialect toy.irkdef -");
        cr_assert_eq(result.status, 1, "%s", cases[i][0]);
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][1]);
    }
}

Test(import, predicate_in_cpp_accepts_even_when_negated) {
    import_toy();
    test_result result =
        test_run(IRK_LITERAL("%0 = arith.constant 1 : i8\n\"toy.guess\"(%0, %0) : (i8, i8) -> ()"),
                 "irkit verify --dialect toy.irkdef -");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
}

Test(import, op_with_an_unknown_codec_stays_opaque_with_a_warning) {
    TEST_ASSERT_CONTAINS(import_toy().err.data, "warning: 'toy.list' is left out");
    const char *definitions = test_get_file(test_path("toy.irkdef")).data;
    TEST_ASSERT_LACKS(definitions, "toy.list");
    TEST_ASSERT_LACKS(definitions, "A sentence");
}

Test(import, effects_reach_the_library) {
    import_toy();
    irk_string definitions = test_get_file(test_path("toy.irkdef"));
    cr_assert_eq(irk_context_load_dialect(test_context(), definitions.data, definitions.size, "toy.irkdef"),
                 IRK_OK);
    irk_module *module = test_read(irk_string_of(program));
    cr_assert_eq(irk_op_effect_kinds(test_find(module, "toy.scale")), 0);
    cr_assert_eq(irk_op_effect_kinds(test_find(module, "toy.copy")), IRK_EFFECT_READ | IRK_EFFECT_WRITE);
}

Test(import, releases_share_the_rows_that_did_not_change) {
    dump_records("", "new.json");
    dump_records("s/$factor/$amount/", "old.json");
    test_result result =
        test_run(NO_INPUT, "irkit import-dialect old.json --release 21 -o up.irkdef && "
                           "irkit import-dialect new.json --release 22 --merge up.irkdef -o up.irkdef && "
                           "irkit import-dialect new.json --release 22 -o down.irkdef && "
                           "irkit import-dialect old.json --release 21 --merge down.irkdef -o down.irkdef && "
                           "cmp up.irkdef down.irkdef && cat up.irkdef");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "dialect toy 21-22\n");
    TEST_ASSERT_CONTAINS(result.out.data, "op toy.copy 21-22\n");
    TEST_ASSERT_CONTAINS(result.out.data, "op toy.scale 22\n");
    TEST_ASSERT_CONTAINS(
        result.out.data,
        "op toy.scale 21\n traits speculatable no-effects\n slot amount required integer type=i32 | rule=");
    TEST_ASSERT_CONTAINS(result.out.data, " format $input `by` $amount ");
}

Test(import, checked_in_rows_are_those_that_the_importer_makes) {
    test_result result = test_run(
        NO_INPUT,
        "mkdir arith scf && cp %s/dialects/regenerate.sh %s/dialects/sources.txt . && "
        "for d in arith scf; do cp %s/dialects/$d/definitions.irkdef $d; done && "
        "IRKIT=irkit ./regenerate.sh 22 \"$(llvm-config-22 --includedir)\" llvm-tblgen-22 arith scf && "
        "for d in arith scf; do diff %s/dialects/$d/definitions.irkdef $d || exit 1; done",
        IRK_SOURCE_DIR, IRK_SOURCE_DIR, IRK_SOURCE_DIR, IRK_SOURCE_DIR);
    cr_assert_eq(result.status, 0, "%s%s", result.out.data, result.err.data);
}

Test(import, bad_input_is_named_and_leaves_the_output) {
    static const char *const cases[][2] = {
        {"def Toy : Dialect;", "<stdin>:1:3: error: expected the JSON of `llvm-tblgen --dump-json`"},
        {"[1, 2]", "this JSON is not the output of"},
        {"{\"!instanceof\": {\"Op\": [7, \"missing\"]}}", "no op is defined here"},
    };
    test_put_file("out.irkdef", IRK_LITERAL("old"));
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        test_result result = test_run(irk_string_of(cases[i][0]), "irkit import-dialect - -o out.irkdef");
        cr_assert_eq(result.status, 1);
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][1]);
    }
    cr_assert_str_eq(test_get_file(test_path("out.irkdef")).data, "old");
}
