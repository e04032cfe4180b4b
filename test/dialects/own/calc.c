/* A dialect that is a definition file alone, through the commands. */
#include "test/support/fixture.h"

#define FOLDER IRK_SOURCE_DIR "/test/dialects/own/"
#define CALC " --dialect " FOLDER "calc.irkdef "
#define MAIN FOLDER "main.mlir"

static const char *output_of(const char *command) {
    test_result result = test_run(IRK_LITERAL(""), "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    return result.out.data;
}

static void assert_edit_refused(const char *edit, const char *error) {
    test_result result = test_run(IRK_LITERAL(""), "sed '%s' " MAIN " | irkit verify" CALC "-", edit);
    cr_assert_eq(result.status, 1, "%s", edit);
    TEST_ASSERT_CONTAINS(result.err.data, error);
}

Test(own_dialect, prints_as_it_was_written_from_every_form) {
    const char *wanted = test_format("%s\n", test_get_file(MAIN).data);
    cr_assert_str_eq(output_of("irkit print" CALC MAIN), wanted);
    cr_assert_str_eq(output_of("irkit convert" CALC MAIN " -o - | irkit print" CALC "-"), wanted);
    cr_assert_str_eq(output_of("irkit print --generic" CALC MAIN " | irkit print" CALC "-"), wanted);
}

Test(own_dialect, its_directives_fill_the_slots) {
    const char *generic =
        output_of("irkit print --generic" CALC MAIN " | mlir-opt-22 --allow-unregistered-dialect");
    TEST_ASSERT_CONTAINS(generic,
                         "<{arg_attrs = [{calc.input}, {}], function_type = (!calc.grid<2x4xf32>, i32) -> "
                         "!calc.grid<2x4xf32>, res_attrs = [{calc.output}], sym_name = \"main\"}>");
    TEST_ASSERT_CONTAINS(generic, "sym_name = \"double\", sym_visibility = \"private\"");
    TEST_ASSERT_CONTAINS(generic,
                         "<{by = #calc.scale<-3, up>, window = array<i64: 2, -9223372036854775808, 8>}>");
}

Test(own_dialect, its_attributes_and_types_are_binary) {
    const char *without_definitions = output_of("irkit convert" CALC MAIN " -o - | irkit print -");
    TEST_ASSERT_CONTAINS(without_definitions, "!irkit.opaque<\"calc\"");
    cr_assert_str_eq(output_of("irkit convert" CALC MAIN " -o - | grep -ac 'calc\\.[sg]' || true"), "0\n");
}

Test(own_dialect, its_functions_calls_and_returns_are_verified) {
    output_of("irkit verify" CALC MAIN " " FOLDER "library.mlir");
    assert_edit_refused("s/run @double/run @triple/",
                        "refers to @triple, which its symbol table does not define");
    assert_edit_refused("s/@double(!calc.grid<2x4xf32>)/@double(i32)/",
                        "has operands and callee inputs that differ");
    assert_edit_refused("s/calc.routine private @double.*/module @double {}/",
                        "calls a 'builtin.module', which is no function");
    assert_edit_refused("s/give .*/give %1 : i64/", "has operands and function results that differ");
    assert_edit_refused("s/private //", "is a declaration and cannot be public");
    assert_edit_refused("s/{calc.input}/{input}/", "may have only dialect attributes in 'arg_attrs'");
}

Test(own_dialect, bad_text_is_refused) {
    assert_edit_refused("s/= stretch/= strecth/", "the op 'strecth' is unknown here");
    assert_edit_refused("s/calc.add/calc.dad/", "has no op 'calc.dad'; the nearest name is 'calc.add'");
    assert_edit_refused("s/(i32, i32) -> i64/(i32) -> i64/", "expected the types of 2 operands");
    assert_edit_refused("s/, i64 while/ while/", "'calc.repeat' names 2 arguments, but has types for 1");
    assert_edit_refused("s/over 2x?x8/over/", "expected sizes such as 4x8");
    assert_edit_refused("s/{entry}/{sym_name = \"other\"}/", "'sym_name' follows from the signature");
    assert_edit_refused("2s/$/ {}/", "a function's body may be left out, but not be empty");
}

Test(own_dialect, what_a_directive_cannot_show_prints_generic) {
    const char *text =
        output_of("irkit print --generic" CALC MAIN
                  " | sed 's/array<i64: 2/array<i64: -2/; s/\"private\"/\"secret\"/' | irkit print" CALC "-");
    TEST_ASSERT_CONTAINS(text, "\"calc.stretch\"(%0)");
    TEST_ASSERT_CONTAINS(text, "\"calc.routine\"() <{function_type");
    TEST_ASSERT_CONTAINS(text, "calc.routine @main(");
}

Test(own_dialect, the_hash_follows_values_and_not_spellings) {
    const char *hash = output_of("irkit hash" CALC "- <" MAIN);
    cr_assert_str_eq(output_of("irkit convert" CALC MAIN " -o - | irkit hash" CALC "-"), hash);
    cr_assert_str_eq(
        output_of("sed 's/2x4xf32/2 x 4 x f32/; s/%stretched/%s/' " MAIN " | irkit hash" CALC "-"), hash);
    cr_assert_str_neq(output_of("sed 's/-3, up/-3/' " MAIN " | irkit hash" CALC "-"), hash);
}

Test(own_dialect, linking_resolves_its_declarations) {
    const char *linked = output_of("irkit link" CALC MAIN " " FOLDER "library.mlir -o linked.mlirbc && "
                                   "irkit verify" CALC "linked.mlirbc && irkit print" CALC "linked.mlirbc");
    TEST_ASSERT_CONTAINS(linked, "calc.routine @double(%arg0: !calc.grid<2x4xf32>)");
    TEST_ASSERT_CONTAINS(linked, "run @double(%arg0)");
    TEST_ASSERT_LACKS(linked, "private");
}

Test(own_dialect, reducing_keeps_what_is_asked_for) {
    const char *small = output_of("irkit reduce" CALC MAIN " -o small.mlirbc -- sh -c 'irkit print" CALC
                                  "\"$0\" | grep -q \"by<-3, up>\"' && "
                                  "irkit verify" CALC "small.mlirbc && irkit print" CALC "small.mlirbc");
    TEST_ASSERT_CONTAINS(small, "by<-3, up>");
    TEST_ASSERT_LACKS(small, "repeat");
    TEST_ASSERT_LACKS(small, "@double");
}
