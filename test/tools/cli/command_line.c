#include "test/support/fixture.h"

static irk_string sample(void) {
    return test_mlir_opt(IRK_LITERAL("func.func private @f()"), "--emit-bytecode");
}

Test(command_line, wrong_usage_is_exit_2_with_the_cause) {
    const char *cases[][2] = {
        {"irkit frobnicate", "no command 'frobnicate'"},
        {"irkit convert -", "name the output with -o"},
        {"irkit convert -o out", "an argument is missing"},
        {"irkit opt a b -o out", "'b' is one argument too many"},
        {"irkit convert - -o out --compres", "'--compres' is not an option"},
        {"irkit convert - -o", "'-o' needs a value"},
        {"irkit convert - -o out -j many", "--jobs takes a whole number"},
        {"irkit convert - -o out --bytecode-version -1", "--bytecode-version takes a whole number"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        test_result result = test_run(IRK_LITERAL(""), "%s", cases[i][0]);
        cr_assert_eq(result.status, 2, "%s", cases[i][0]);
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][1]);
    }
}

Test(command_line, a_misspelt_name_gets_the_one_that_was_meant) {
    const char *cases[][2] = {
        {"irkit covnert", "did you mean 'convert'?"},
        {"irkit opt - -o out --canonicalise", "did you mean '--canonicalize'?"},
        {"irkit convert - -o out --release=19", "did you mean '--mlir-release'?"},
        {"irkit convert - -o out --compress=9", "'--compress' takes no value"},
        {"irkit opt - -o out -p 'builtin.module(inlien)'", "did you mean 'inline'?"},
        {"irkit opt - -o out --canonicalize=max-iteration=1", "did you mean 'max-iterations'?"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        test_result result = test_run(IRK_LITERAL(""), "%s", cases[i][0]);
        cr_assert_eq(result.status, 2, "%s", cases[i][0]);
        TEST_ASSERT_CONTAINS(result.err.data, cases[i][1]);
    }
    TEST_ASSERT_LACKS(test_run(IRK_LITERAL(""), "irkit frobnicate").err.data, "did you mean");
}

Test(command_line, help_lists_commands_and_their_options) {
    TEST_ASSERT_CONTAINS(test_run(IRK_LITERAL(""), "irkit --help").out.data, "\n  convert ");
    test_result help = test_run(IRK_LITERAL(""), "irkit opt --help");
    cr_assert_eq(help.status, 0);
    TEST_ASSERT_CONTAINS(help.out.data, "-o, --output OUT");
    TEST_ASSERT_CONTAINS(help.out.data, "--bytecode-version N");
}

Test(command_line, mlir_opts_spellings_work) {
    test_result result = test_run(
        sample(), "irkit opt - -o - -allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=2");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_eq(result.out.data[4], 2 << 1 | 1);
}

Test(output, a_failure_leaves_the_old_file_whole_and_no_other) {
    irk_string cut = sample();
    cut.size -= 3;
    test_put_file("out", IRK_LITERAL("old"));
    test_result result = test_run(cut, "irkit convert - -o out");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "<stdin>: error: at byte ");
    cr_assert_eq(test_run(sample(), "irkit convert - -o out --bytecode-version 9").status, 1);
    cr_assert_str_eq(test_get_file("out").data, "old");
    cr_assert_str_eq(test_run(IRK_LITERAL(""), "ls -A | grep -c irkit").out.data, "0\n");
}

Test(output, the_input_may_be_the_output_through_a_link_and_keeps_its_mode) {
    test_put_file("file", sample());
    test_result result = test_run(IRK_LITERAL(""), "chmod 640 file && ln -s file link && "
                                                   "irkit convert link -o link --bytecode-version 1 && "
                                                   "test -L link && stat -c %%a file");
    cr_assert_str_eq(result.out.data, "640\n", "%s", result.err.data);
    cr_assert_eq(test_get_file("file").data[4], 1 << 1 | 1);
}

Test(output, devices_are_written_directly_and_their_errors_reported) {
    cr_assert_eq(test_run(sample(), "irkit convert - -o /dev/null && test -c /dev/null").status, 0);
    test_result full = test_run(sample(), "irkit convert - -o /dev/full");
    cr_assert_eq(full.status, 1);
    TEST_ASSERT_CONTAINS(full.err.data, "/dev/full: error: cannot write the file: No space left");
}

Test(input, a_missing_file_and_one_that_is_not_mlir_are_exit_1) {
    test_result missing = test_run(IRK_LITERAL(""), "irkit convert absent -o out");
    cr_assert_eq(missing.status, 1);
    TEST_ASSERT_CONTAINS(missing.err.data, "absent: error: cannot open the file: No such file");
    test_result foreign = test_run(IRK_LITERAL("\177ELF\2\1\1\0\0\0\0\0"), "irkit convert - -o out");
    cr_assert_eq(foreign.status, 1);
    TEST_ASSERT_CONTAINS(foreign.err.data, "at byte 0: this is not MLIR");
}

Test(input, the_memory_limit_is_an_error_and_no_crash) {
    test_result result = test_run(sample(), "irkit convert - -o out --memory-limit 1K");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "out of memory");
}
