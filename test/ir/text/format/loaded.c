/* Declarative formats of a dialect that is loaded at run time, and so has no code. */
#include "irkit/definition.h"
#include "test/dialects/syntax/printed.h"

static const char definitions[] = "irkdef 1\n"
                                  "dialect toy\n"
                                  "enum Sides width=32 bits=\"|\"\n"
                                  " 0=none 1=left 2=right\n"
                                  "enum Mode width=32\n"
                                  " 0=plain 1=two-way\n"
                                  "entry #toy.sides\n"
                                  " parameter value integer enum=Sides\n"
                                  " format `<` $value `>`\n"
                                  "entry !toy.box\n"
                                  " parameter content type\n"
                                  " parameter size integer optional default=1\n"
                                  " parameter label string optional\n"
                                  " format `<` $content (`,` struct($size, $label)^)? `>`\n"
                                  "op toy.pack\n"
                                  " slot mode optional integer type=i32 default=\"0 : i32\" | enum=Mode\n"
                                  " slot sides optional dialect | is=#toy.sides\n"
                                  " slot tight optional unit\n"
                                  " operand item\n"
                                  " result box | is=!toy.box\n"
                                  " format $item oilist(`mode` $mode | `open` `` $sides | `tight` $tight) "
                                  "attr-dict `:` type($item) `to` type($box)\n"
                                  "op toy.rows\n"
                                  " slot sizes required dense-array type=i32\n"
                                  " operand rows variadic sizes=sizes\n"
                                  " format $rows `:` type($rows) attr-dict\n"
                                  "op toy.maybe\n"
                                  " slot depth optional integer type=i64\n"
                                  " operand input optional | type=index\n"
                                  " format (`of` $input^) : (`alone`)? prop-dict attr-dict\n"
                                  "op toy.coded\n"
                                  " operand input | type=index\n"
                                  " format custom<Unheard>($input) attr-dict\n"
                                  "op toy.broken\n"
                                  " operand input | type=index\n"
                                  " format ($input `,` attr-dict\n";

static void load(void) {
    irk_status status =
        irk_context_load_dialect(test_context(), definitions, sizeof definitions - 1, "toy.irkdef");
    cr_assert_eq(status, IRK_OK, "%s", test_diagnostics());
}

TestSuite(loaded, .init = load);

static irk_string in_function(const char *op) {
    return irk_string_of(test_format("func.func @f(%%arg0: index) {\n%s\nreturn\n}", op));
}

static const char *reprinted(const char *op, uint32_t flags) {
    return printed(test_read(in_function(op)), flags);
}

Test(loaded, clauses_stand_in_any_order_and_print_in_the_format_s) {
    const char *op = "toy.pack %arg0 tight open<right | left> mode \"two-way\" : index to !toy.box<f32>";
    TEST_ASSERT_CONTAINS(reprinted(op, 0),
                         "toy.pack %arg0 mode \"two-way\" open<left|right> tight : index to <f32>\n");
    TEST_ASSERT_CONTAINS(reprinted(op, IRK_PRINT_GENERIC),
                         "<{mode = 1 : i32, sides = #toy.sides<left|right>, tight}>");
}

Test(loaded, a_default_is_filled_in_and_not_printed) {
    const char *op = "toy.pack %arg0 : index to <f32>";
    TEST_ASSERT_CONTAINS(reprinted(op, 0), op);
    TEST_ASSERT_CONTAINS(reprinted(op, IRK_PRINT_GENERIC), "<{mode = 0 : i32}> : (index) -> !toy.box<f32>");
}

Test(loaded, equal_types_have_one_spelling) {
    TEST_ASSERT_CONTAINS(reprinted("toy.pack %arg0 : index to < f32 , size=1 >", 0), "to <f32>\n");
    TEST_ASSERT_CONTAINS(reprinted("toy.pack %arg0 : index to <f32, label = \"a\", size = 2>", 0),
                         "to <f32, size = 2, label = \"a\">\n");
}

Test(loaded, a_list_of_lists_keeps_its_sizes) {
    const char *op = "toy.rows (%arg0, %arg0), (), (%arg0) : (index, index), (), (index)";
    TEST_ASSERT_CONTAINS(reprinted(op, 0), op);
    TEST_ASSERT_CONTAINS(reprinted(op, IRK_PRINT_GENERIC), "<{sizes = array<i32: 2, 0, 1>}>");
}

Test(loaded, a_group_has_an_alternative_and_properties_a_dictionary) {
    TEST_ASSERT_CONTAINS(reprinted("toy.maybe of %arg0", 0), "toy.maybe of %arg0 \n");
    TEST_ASSERT_CONTAINS(reprinted("toy.maybe alone <{depth = 2}> {note}", 0),
                         "toy.maybe alone <{depth = 2 : i64}> {note}\n");
}

Test(loaded, a_format_that_irkit_cannot_follow_leaves_the_generic_form) {
    TEST_ASSERT_CONTAINS(reprinted("\"toy.coded\"(%arg0) : (index) -> ()", 0), "\"toy.coded\"(%arg0)");
    TEST_ASSERT_CONTAINS(reprinted("\"toy.broken\"(%arg0) : (index) -> ()", 0), "\"toy.broken\"(%arg0)");
    irk_string text = in_function("toy.coded %arg0");
    irk_module *module = NULL;
    cr_assert_neq(irk_module_read(test_context(), text.data, text.size, "in", 0, &module), IRK_OK);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         "in:2:1: error: irkit does not know the custom form of 'toy.coded'");
    TEST_ASSERT_CONTAINS(test_diagnostics(), "generic form");
}
