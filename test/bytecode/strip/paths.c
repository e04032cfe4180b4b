#include "test/support/fixture.h"

#include "ir/entries/spelling.h"
#include "irkit/release.h"

#define STRIP "irkit convert - --strip-locations -o out.mlirbc"

Test(strip_locations, removes_paths_and_leaves_what_only_looks_like_one) {
    test_result result = test_run(test_get_file(IRK_SOURCE_DIR "/test/bytecode/strip/paths.mlir"),
                                  STRIP " && irkit print out.mlirbc");
    cr_assert_eq(result.status, 0);
    cr_assert_str_empty(result.err.data);
    irk_string bytes = test_get_file(test_path("out.mlirbc"));
    cr_assert_not(irk_string_contains(bytes, IRK_LITERAL("secret")), "%s", result.out.data);
    TEST_ASSERT_CONTAINS(result.out.data,
                         "builtin.module(cse,transform-preload-library{},canonicalize{top-down=true})");
    const char *text = test_generic(bytes);
    TEST_ASSERT_CONTAINS(
        text, "[#x.tile<loc(3, 4)>, #x.lookup<\"key\" in \"table\">, \"jit(f)/jit(main)/add\", \"a/b\"]");
    TEST_ASSERT_CONTAINS(text, "producer = \"some cc\"");
    TEST_ASSERT_CONTAINS(text, "name = \"geometry\"");
}

Test(strip_locations, says_where_a_string_of_the_program_keeps_a_path) {
    static const char *const cases[][2] = {
        {"see /home/me/data", "/home/me/data"},
        {"at model.py:3", "model.py"},
        {"src/model.py failed", "src/model.py"},
        {"C:\\\\Users\\\\me", "Users"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        test_result result = test_run(
            irk_string_of(test_format("\n\"x.op\"() {a = [\"%s\"]} : () -> ()", cases[i][0])), STRIP);
        cr_assert_eq(result.status, 0);
        TEST_ASSERT_CONTAINS(result.err.data, "<stdin>:2:1: warning: the path '");
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][1]);
    }
}

Test(strip_locations, refuses_debug_information_that_it_cannot_read) {
    irk_module *module = test_read(IRK_LITERAL("module {}"));
    irk_attribute newer =
        irk_attribute_of_text(module, "#llvm.di_module<file = <\"a.c\" in \"/secret\">, novelty = 1>");
    cr_assert(irk_op_set_attribute(irk_module_root(module), IRK_LITERAL("t.a"), newer));
    cr_assert_eq(irk_module_strip_locations(module), IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         "#llvm.di_module that irkit cannot read, so it cannot strip the paths in it");
}
