/* A dialect whose attributes and types, with their binary encodings, come from a definition file alone. */
#include "test/support/fixture.h"

#include "irkit/definition.h"
#include "irkit/hooks.h"
#include "irkit/text.h"

#define FOLDER IRK_SOURCE_DIR "/test/ir/entries/structured/"
#define WITH_TOY " --dialect " FOLDER "toy.irkdef "
#define NOTHING IRK_LITERAL("")

static void load_toy(void) {
    irk_string text = test_get_file(FOLDER "toy.irkdef");
    cr_assert_eq(irk_context_load_dialect(test_context(), text.data, text.size, "toy.irkdef"), IRK_OK, "%s",
                 test_diagnostics());
}

static const char *output_of(const char *command) {
    test_result result = test_run(NOTHING, "%s", command);
    cr_assert_eq(result.status, 0, "%s\n%s", command, result.err.data);
    return result.out.data;
}

static void assert_canonical(const char *text) {
    TEST_ASSERT_CONTAINS(text, "#toy.origin<file = \"/home/a.py\", line = 16, access = read|write, callers = "
                               "@f, @g::@h, weight = 2.500000e+00>");
    TEST_ASSERT_CONTAINS(text, "#toy.origin<file = \"b\", line = 18446744073709551615>");
    TEST_ASSERT_CONTAINS(text, "#toy.number<-3> : i8");
    TEST_ASSERT_CONTAINS(text, "(!toy.tile<4x?xf32>, !toy.tile<2xtile<bit, column>>)");
}

Test(toy, text_and_binary_print_alike_and_have_one_hash) {
    assert_canonical(output_of("irkit print" WITH_TOY FOLDER "toy.mlir | tee printed.mlir"));
    output_of("irkit convert" WITH_TOY FOLDER "toy.mlir -o toy.mlirbc");
    assert_canonical(output_of("irkit print" WITH_TOY "toy.mlirbc"));
    const char *hash = output_of("irkit hash" WITH_TOY "- <" FOLDER "toy.mlir");
    cr_assert_str_eq(output_of("irkit hash" WITH_TOY "- <toy.mlirbc"), hash);
    cr_assert_str_eq(output_of("irkit hash" WITH_TOY "- <printed.mlir"), hash);
    cr_assert_str_neq(output_of("sed s/column/row/ printed.mlir | irkit hash" WITH_TOY "-"), hash);
    output_of("irkit diff" WITH_TOY "toy.mlirbc printed.mlir");
}

/* Without the definitions, the bytes show. A varint is 2n + 1, and a signed one is zigzag coded first. */
Test(toy, the_first_encoding_that_holds_a_value_is_written) {
    test_put_file("in.mlir",
                  IRK_LITERAL("func.func private @f(f32, !toy.tile<4xf32>, !toy.tile<4xf32, column>)"));
    const char *text = output_of("irkit convert" WITH_TOY "in.mlir --canonical -o - | irkit print -");
    TEST_ASSERT_CONTAINS(
        text, "(f32, !irkit.opaque<\"toy\", \"0x01031103\">, !irkit.opaque<\"toy\", \"0x0303110303\">)");
}

Test(toy, an_entry_without_its_definition_is_kept_but_not_carried_to_another_module) {
    output_of("irkit convert" WITH_TOY FOLDER "toy.mlir -o toy.mlirbc");
    assert_canonical(output_of("irkit opt toy.mlirbc --cse -o - | irkit print" WITH_TOY "-"));
    irk_module *source = test_read(test_get_file(test_path("toy.mlirbc")));
    irk_attribute imported = {0};
    cr_assert_eq(irk_attribute_import(test_read(NOTHING), source,
                                      irk_op_attribute(irk_module_root(source), "t.origin"), &imported),
                 IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "of the dialect 'toy'");
}

Test(toy, a_path_parameter_is_stripped) {
    const char *text = output_of("irkit convert" WITH_TOY FOLDER
                                 "toy.mlir --strip-locations -o - | irkit print" WITH_TOY "-");
    TEST_ASSERT_CONTAINS(text, "#toy.origin<file = \"\", line = 16,");
}

Test(toy, conversion_refuses_a_parameter_or_a_case_that_the_target_lacks) {
    output_of("irkit convert" WITH_TOY FOLDER "toy.mlir --mlir-release 21 -o old.mlirbc");
    test_result result =
        test_run(NOTHING, "irkit convert" WITH_TOY FOLDER "toy.mlir --mlir-release 20 -o old.mlirbc");
    TEST_ASSERT_CONTAINS(result.err.data, "release 20 has no #toy.origin with 'weight'");
    result = test_run(IRK_LITERAL("func.func private @f(!toy.tile<f32, diagonal>)"),
                      "irkit convert" WITH_TOY "- --mlir-release 19 -o old.mlirbc");
    TEST_ASSERT_CONTAINS(result.err.data, "release 19 has no !toy.tile with 'diagonal'");
}

Test(toy, text_that_does_not_fit_the_format_is_refused_at_its_place) {
    static const char *const cases[][2] = {
        {"#toy.origin<file = \"a\">", "1:12: error: #toy.origin lacks its parameter 'line'"},
        {"#toy.origin<file = \"a\", lime = 1>", "1:25: error: #toy.origin has no parameter 'lime'"},
        {"#toy.origin<line = 1, line = 1>", "1:23: error: #toy.origin has its parameter 'line' twice"},
        {"#toy.origin<line = -1>", "1:20: error: this number is out of the range of 'line'"},
        {"!toy.tile<f32, up>", "1:14: error: expected '>'"},
        {"!toy.bit<1>", "1:9: error: !toy.bit cannot go on like this"},
    };
    load_toy();
    irk_module *module = test_read(NOTHING);
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_attribute attribute = {0};
        cr_assert_eq(irk_attribute_parse(module, irk_string_of(cases[i][0]), &attribute), IRK_MALFORMED, "%s",
                     cases[i][0]);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}

static const char *check_tile(irk_module *module, irk_type tile) {
    return irk_attribute_count(module, irk_type_parameter(module, tile, IRK_LITERAL("shape"))) > 2
               ? "a tile has at most two dimensions"
               : NULL;
}

Test(toy, a_library_user_reads_parameters_and_registers_a_check) {
    static const irk_entry_hooks hooks[] = {{"!toy.tile", .check_type = check_tile}};
    cr_assert_eq(irk_context_register_entry_hooks(test_context(), hooks, 1), IRK_OK);
    load_toy();
    irk_module *module = test_read(test_get_file(FOLDER "toy.mlir"));
    irk_attribute origin = irk_op_attribute(irk_module_root(module), "t.origin");
    cr_assert_eq(irk_attribute_kind(module, origin), IRK_ATTRIBUTE_RECORD);
    cr_assert_eq(
        irk_attribute_integer(module, irk_attribute_parameter(module, origin, IRK_LITERAL("access"))), 3);
    cr_assert_eq(irk_attribute_count(module, irk_attribute_parameter(module, origin, IRK_LITERAL("callers"))),
                 2);
    irk_attribute number = irk_op_attribute(irk_module_root(module), "t.number");
    cr_assert_eq(irk_attribute_kind(module, number), IRK_ATTRIBUTE_TEXT);
    cr_assert_str_eq(test_keep(irk_attribute_string(module, number)).data, "#toy.number<-3> : i8");
    irk_type type = {0};
    cr_assert_eq(irk_type_parse(module, IRK_LITERAL("!toy.tile<1x2x3xf32>"), &type), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "a tile has at most two dimensions");
}

Test(toy, an_error_in_an_entry_names_its_line_and_the_cause) {
    static const char *const cases[][2] = {
        {" format `<` $b `>`", "5:14: error: #x.a has no parameter 'b'"},
        {" format (`<` $a", "5:9: error: this is no well-formed format"},
        {" encoding 1 a", "5:11: error: an encoding needs a format"},
        {" format $a\n encoding 1 a=string", "6:15: error: the parameter 'a' cannot be stored so"},
        {" format $a\n encoding 1 a\nentry #x.b\n format\n encoding 1",
         "7:7: error: the code 1 is another entry's already"},
        {" with a path", "3:7: error: the parameter 'a' cannot be a number"},
        {" with c list", "5:7: error: #x.a has no parameter 'c'"},
        {"amend #x.b\n traits alias", "5:7: error: the file has no '#x.b' to amend"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *text =
            test_format("irkdef 2\ndialect x\nentry #x.a\n parameter a integer\n%s\n", cases[i][0]);
        cr_assert_eq(irk_context_load_dialect(test_context(), text, strlen(text), "x"), IRK_MALFORMED, "%s",
                     text);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}
