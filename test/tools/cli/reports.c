/* --json, and progress on a terminal. */
#include "test/support/fixture.h"

/* The output without white space. */
static const char *json_of(int status, const char *command) {
    test_put_file("good.mlir", IRK_LITERAL("func.func private @f()"));
    test_put_file("bad.mlir", IRK_LITERAL("\nfunc.func @\xFF"));
    test_put_file("other.mlir", IRK_LITERAL("func.func private @g()"));
    test_result result =
        test_run(IRK_LITERAL(""), "%s >report; status=$?; tr -d ' \\n' <report; exit $status", command);
    cr_assert_eq(result.status, status, "%s: %s", command, result.err.data);
    return result.out.data;
}

Test(json, verify_gives_a_verdict_and_the_diagnostics_of_each_file) {
    const char *report = json_of(1, "irkit verify good.mlir bad.mlir --json");
    TEST_ASSERT_CONTAINS(
        report, "{\"version\":1,\"files\":[{\"file\":\"good.mlir\",\"valid\":true,\"diagnostics\":[]},");
    TEST_ASSERT_CONTAINS(report, "\"valid\":false,\"diagnostics\":[{\"severity\":\"error\"");
    TEST_ASSERT_CONTAINS(report, "\"file\":\"bad.mlir\",\"line\":2,");
}

Test(json, hash_gives_the_digits_of_the_plain_output) {
    const char *digits = json_of(0, "irkit hash good.mlir | cut -c1-32");
    TEST_ASSERT_CONTAINS(
        json_of(1, "irkit hash good.mlir bad.mlir --json"),
        test_format("\"hashes\":[{\"file\":\"good.mlir\",\"hash\":\"%s\",\"follows_content\":true}]}",
                    digits));
    TEST_ASSERT_CONTAINS(json_of(0, "irkit hash good.mlir --per-symbol --json"), "\"symbol\":\"f\"");
}

Test(json, a_name_that_is_not_utf8_is_escaped) {
    TEST_ASSERT_CONTAINS(json_of(0, "cp good.mlir 'a\xFF' && irkit verify a? --json"),
                         "\"file\":\"a\\\\FF\"");
}

Test(json, diff_gives_the_verdict_and_the_text) {
    cr_assert_str_eq(json_of(0, "irkit diff good.mlir good.mlir --json"),
                     "{\"version\":1,\"equal\":true,\"diff\":\"\"}");
    const char *report = json_of(1, "irkit diff good.mlir other.mlir --json");
    TEST_ASSERT_CONTAINS(report, "\"equal\":false");
    TEST_ASSERT_CONTAINS(report, "@g()");
}

Test(json, a_batch_lists_what_became_of_each_file) {
    cr_assert_str_eq(json_of(1, "irkit convert good.mlir bad.mlir --out-dir out --json"),
                     "{\"version\":1,\"files\":[{\"file\":\"good.mlir\",\"output\":\"out/"
                     "good.mlirbc\",\"converted\":true},"
                     "{\"file\":\"bad.mlir\",\"output\":\"out/bad.mlirbc\",\"converted\":false}]}");
}

Test(json, the_cache_counts_its_entries) {
    const char *report =
        json_of(0, "irkit cache put key good.mlir --cache store && irkit cache gc --cache store --json");
    TEST_ASSERT_CONTAINS(report, "\"entries\":1,");
    TEST_ASSERT_CONTAINS(report, "\"damaged\":0,\"removed\":0}");
}

/* The second input does not come until the line has been seen. */
Test(progress, a_terminal_sees_a_long_job_and_a_message_takes_the_lines_place) {
    test_result result = test_run(
        IRK_LITERAL(""), "touch first log && mkfifo late; "
                         "{ until grep -q '1/2 files' log; do sleep 0.1; done; echo nonsense >late; } & "
                         "TERM=xterm script -qfec 'irkit verify first late' log");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.out.data, "irkit verify 0:");
    TEST_ASSERT_CONTAINS(result.out.data, "\r\033[Klate:1:1: error");
}

Test(progress, a_pipe_sees_none) {
    test_result result =
        test_run(IRK_LITERAL(""), "mkfifo late; { sleep 0.6; echo >late; } & TERM=xterm irkit verify late");
    cr_assert_eq(result.status, 0);
    cr_assert_str_eq(result.err.data, "");
}
