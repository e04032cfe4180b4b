/* The check of the layout can fail. */
#include "test/support/fixture.h"

static test_result check_tree(const char *path, const char *content) {
    return test_run(irk_string_of(content),
                    "rm -rf tree && mkdir tree && (cd tree && mkdir -p ir/ops ir/text bytecode/read "
                    "dialects/llvm passes fuzz tools/cli) && "
                    "echo '#include \"ir/ops/body.h\"' >tree/ir/text/a.c && cat >tree/%s && " IRK_SOURCE_DIR
                    "/test/layout/check.sh tree",
                    path);
}

Test(layout, an_include_of_a_later_folder_and_a_name_of_a_dialect_are_found) {
    cr_assert_eq(check_tree("ir/ops/b.c", "#include \"ir/support/map.h\"\n\"builtin.module\"\n").status, 0);
    test_result result = check_tree("ir/ops/b.c", "#include \"ir/text/parser.h\"\n");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.out.data, "ir/ops/b.c:1: it includes ir/text/parser.h");
    result = check_tree("bytecode/read/b.c", "irk_op_is(op, \"llvm.func\")\n");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.out.data, "llvm.func");
}

Test(layout, a_private_header_in_the_command_is_found) {
    cr_assert_eq(check_tree("tools/cli/b.c", "#include \"irkit/ir.h\"\n#include \"tools/cli/b.h\"\n").status,
                 0);
    test_result result = check_tree("tools/cli/b.c", "#include \"ir/ops/body.h\"\n");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.out.data, "tools include public headers only");
}
