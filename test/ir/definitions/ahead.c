/* The checks that run ahead of the verifier's walk never change what it reports. */
#include "irkit/verify.h"
#include "test/support/fixture.h"

static const char *report_of(uint32_t thread_count, const char *text) {
    irk_context_set_thread_count(test_context(), thread_count);
    size_t earlier = strlen(test_diagnostics());
    irk_status status = irk_verify_module(test_read(irk_string_of(text)), 0);
    cr_assert_eq(status == IRK_OK, !test_diagnostics()[earlier]);
    return test_format("%s", test_diagnostics() + earlier);
}

Test(verifier_ahead, reports_what_one_thread_does) {
    static const char *const middles[][2] = {
        {"", ""},
        {"%bad = \"arith.addi\"(%a, %a) : (i32, i32) -> i8", "input:9003:8: error: 'arith.addi' op"},
        {"func.call @missing(%a) : (i32) -> ()", "input:9003:1: error: 'func.call' op"},
        {"func.call @g() : () -> ()", "input:9003:1: error: 'func.call' op"},
    };
    const char *calls = test_numbered(9000, "func.call @g(%a) : (i32) -> ()\n");
    for (size_t i = 0; i < IRK_COUNT_OF(middles); i++) {
        const char *text =
            test_format("func.func private @g(i32)\nfunc.func @f(%%a: i32) {\n%s%s\n%sreturn\n}", calls,
                        middles[i][0], calls);
        const char *wanted = report_of(1, text);
        cr_assert_eq(!wanted[0], !middles[i][1][0], "%s", wanted);
        TEST_ASSERT_CONTAINS(wanted, middles[i][1]);
        cr_assert_str_eq(report_of(3, text), wanted);
    }
}
