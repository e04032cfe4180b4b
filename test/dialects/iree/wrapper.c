/* IREE's wrapper around a kernel. */
#include "ir/ops/properties.h"
#include "irkit/definition.h"
#include "irkit/release.h"
#include "irkit/verify.h"
#include "test/dialects/syntax/printed.h"

#define WRAPPER IRK_SOURCE_DIR "/test/dialects/iree/wrapper.mlir"

static const char *wanted_text(void) {
    return test_format("%s\n", test_get_file(WRAPPER).data);
}

static const char *in_function(const char *op) {
    return test_format(
        "func.func @f(%%arg0: tensor<?xf32>, %%arg1: index, %%arg2: !hal.buffer_view) {\n%s\nreturn\n}", op);
}

static const char *reprinted(const char *op) {
    irk_module *module = test_read(irk_string_of(in_function(op)));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    return printed(test_read(test_write(module)), 0);
}

Test(iree, prints_as_it_was_written_from_every_form) {
    irk_module *module = test_read(test_get_file(WRAPPER));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    cr_assert_str_eq(printed(module, 0), wanted_text());
    cr_assert_str_eq(printed(test_read(test_write(module)), 0), wanted_text());
    cr_assert_str_eq(printed(test_read(irk_string_of(printed(module, IRK_PRINT_GENERIC))), 0), wanted_text());
}

/* mlir-opt lacks these ops, so it could not read a blob. */
Test(iree, slots_are_written_by_name) {
    const char *generic = test_generic(test_write(test_read(test_get_file(WRAPPER))));
    TEST_ASSERT_CONTAINS(generic, "{entry_points = [@scale::@kernel], operandSegmentSizes = array<i32: 1, 3, "
                                  "1, 1>, tied_operands = [1 : index]}");
    TEST_ASSERT_CONTAINS(generic, "tied_operands = [-1 : index, 0 : index]}");
    TEST_ASSERT_CONTAINS(generic,
                         "{operandSegmentSizes = array<i32: 1, 1, 1>, target_encoding = tensor<?x4xf32>}");
    TEST_ASSERT_CONTAINS(generic,
                         "operandSegmentSizes = array<i32: 1, 0, 0, 1>, target_encoding = tensor<4xui8>}");
    TEST_ASSERT_CONTAINS(generic, "{function_ref = @kernel, note, sym_name = \"other\"}");
}

Test(iree, other_ops_properties_and_segment_counts_are_kept) {
    TEST_ASSERT_CONTAINS(reprinted("\"flow.tensor.clone\"(%arg0) <{a = 1}> : (tensor<?xf32>) -> ()"),
                         "\"flow.tensor.clone\"(%arg0) {a = 1 : i64}");
    TEST_ASSERT_CONTAINS(
        reprinted(
            "\"hal.tensor.export\"(%arg0) <{later = 2, source_encoding = f32}> {b} : (tensor<?xf32>) -> i1"),
        "hal.tensor.export %arg0 : f32 as tensor<?xf32> -> i1 {b, later = 2 : i64}");
    TEST_ASSERT_CONTAINS(reprinted("\"hal.tensor.import\"(%arg2) <{operandSegmentSizes = array<i32: 1, 0, 0, "
                                   "0>, target_encoding = f32}> : (!hal.buffer_view) -> f32"),
                         "operandSegmentSizes = array<i32: 1, 0, 0, 0>");
}

Test(iree, a_tie_that_the_text_would_change_prints_generic) {
    TEST_ASSERT_CONTAINS(reprinted("\"flow.dispatch\"(%arg1, %arg1) <{entry_points = [@f], "
                                   "operandSegmentSizes = array<i32: 0, 2, 0, 0>, "
                                   "tied_operands = [1 : index]}> : (index, index) -> index"),
                         "\"flow.dispatch\"(%arg1, %arg1)");
}

Test(iree, bad_sizes_and_ties_are_refused) {
    static const char *const cases[][2] = {
        {"flow.dispatch @f(%arg0) : (tensor<?xf32>) -> ()", "2:41: error: expected 1 sizes in braces"},
        {"flow.dispatch @f(%arg1) : (index) -> %arg0",
         "2:38: error: a result can be tied only to an operand"},
        {"flow.dispatch @f(%arg1) : () -> %arg1", "2:33: error: a result can be tied only to an operand"},
        {"flow.dispatch 3() : () -> ()", "2:15: error: expected a symbol"},
        {"hal.tensor.imprt %arg2", "does not know the custom form of 'hal.tensor.imprt'"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_module *module = NULL;
        const char *text = in_function(cases[i][0]);
        cr_assert_eq(irk_module_read(test_context(), text, strlen(text), "in", 0, &module), IRK_MALFORMED);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}

/* A file with a blob of another layout than the built-in row's: it is written for a dialect of a like name,
 * which then gets the name `hal`. */
static irk_string file_with_blob(void) {
    static const char owner[] = "irkdef 2\ndialect hxl\nop hxl.tensor.export\n slot other required any\n "
                                "operand source\n result target\n";
    cr_assert_eq(irk_context_load_dialect(test_context(), owner, strlen(owner), "owner"), IRK_OK);
    irk_string file = test_write(test_read(
        irk_string_of(in_function("\"hxl.tensor.export\"(%arg0) <{other = 7}> : (tensor<?xf32>) -> i1"))));
    char *name = memmem(file.data, file.size, "hxl", 3);
    cr_assert_not_null(name);
    name[1] = 'a';
    return file;
}

Test(iree, a_blob_is_kept_and_never_read) {
    irk_module *module = test_read(file_with_blob());
    cr_assert(irk_op_has_opaque_properties(test_find(module, "hal.tensor.export")));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK);
    irk_op_set_attribute(test_find(module, "hal.tensor.export"), IRK_LITERAL("mark"),
                         irk_unit_attribute(module));
    cr_assert_eq(irk_module_convert_release(module, 21, 0), IRK_OK, "%s", test_diagnostics());
    irk_string file = test_write(module);
    char *name = memmem(file.data, file.size, "hal\0", 4);
    cr_assert_not_null(name);
    name[1] = 'x';
    TEST_ASSERT_CONTAINS(printed(test_read(file), 0),
                         "\"hxl.tensor.export\"(%arg0) <{other = 7 : i64}> {mark}");
}
