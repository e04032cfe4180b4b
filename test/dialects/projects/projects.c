/* The dialects of Triton and torch-mlir, which have no code. */
#include "irkit/verify.h"
#include "test/dialects/syntax/printed.h"

static void assert_prints_as_written(const char *name) {
    irk_string file = test_get_file(test_format(IRK_SOURCE_DIR "/test/dialects/projects/%s", name));
    const char *wanted = test_format("%s\n", file.data);
    irk_module *module = test_read(file);
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
    cr_assert_str_eq(printed(module, 0), wanted);
    cr_assert_str_eq(printed(test_read(test_write(module)), 0), wanted);
    cr_assert_str_eq(printed(test_read(irk_string_of(printed(module, IRK_PRINT_GENERIC))), 0), wanted);
}

static const char *in_function(const char *op) {
    return test_format("func.func @f(%%p: tensor<4x!tt.ptr<f16>>, %%i: i32, %%v: !torch.vtensor<[2],f32>) {\n"
                       "%s\nreturn\n}",
                       op);
}

static const char *generic(const char *op) {
    return test_generic(test_write(test_read(irk_string_of(in_function(op)))));
}

static const char *reprinted_type(const char *type) {
    return printed(test_read(irk_string_of(test_format("func.func private @f(%s)", type))), 0);
}

Test(projects, programs_print_as_written_from_every_form) {
    assert_prints_as_written("row_sum.mlir");
    assert_prints_as_written("stage.mlir");
    assert_prints_as_written("model.mlir");
}

Test(projects, types_that_text_leaves_out_are_supplied) {
    TEST_ASSERT_CONTAINS(generic("%0 = tt.load %p : tensor<4x!tt.ptr<f16>>"), "-> tensor<4xf16>");
    TEST_ASSERT_CONTAINS(generic("%0 = torch.copy.to_tensor %v : !torch.tensor<[2],f32>"),
                         "(!torch.vtensor<[2],f32>) -> !torch.tensor<[2],f32>");
}

Test(projects, a_type_has_one_spelling) {
    TEST_ASSERT_CONTAINS(reprinted_type("!tt.ptr<f32, 1>"), "(!tt.ptr<f32>)");
    TEST_ASSERT_CONTAINS(reprinted_type("!torch.vtensor<[2, ?], f32>"), "(!torch.vtensor<[2,?],f32>)");
    TEST_ASSERT_CONTAINS(reprinted_type("!torch.list<!torch.none>"), "(!torch.list<none>)");
    TEST_ASSERT_CONTAINS(reprinted_type("!ttg.memdesc<2x4xf32, 1, 2, 2x4>"), "2 : i64>)");
}

Test(projects, what_another_commit_has_is_kept) {
    TEST_ASSERT_CONTAINS(reprinted_type("tensor<4xf32, #ttg.blocked<{order = [0], CTAOrder = [0]}>>"),
                         "#ttg.blocked<{order = [0], CTAOrder = [0]}>");
    TEST_ASSERT_CONTAINS(generic("%0 = \"tt.get_program_id\"() <{axis = 0 : i32, later}> : () -> i32"),
                         "{axis = 0 : i32, later}");
    TEST_ASSERT_CONTAINS(generic("\"torch.aten.later\"(%v) : (!torch.vtensor<[2],f32>) -> ()"),
                         "torch.aten.later");
}

Test(projects, bad_text_is_refused) {
    static const char *const cases[][2] = {
        {"tt.store %p, %i : tensor<4x!tt.ptr<f16>>", "expects the type 'tensor<4xf16>'"},
        {"%0 = torch.copy.to_tensor %v : i32", "expected a type with the parameters of !torch.vtensor"},
        {"%0 = ttg.memdesc_subslice %p[4294967296] : i1 -> i1", "does not fit in 32 bits"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_module *module = NULL;
        const char *text = in_function(cases[i][0]);
        cr_assert_eq(irk_module_read(test_context(), text, strlen(text), "in", 0, &module), IRK_MALFORMED);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}
