#include "fuzz/campaign/signature.h"

#include "test/support/fixture.h"

#include <signal.h>

static const char *sign(irk_process_end end, int code, irk_string errors) {
    irk_process process = {
        .end = end, .code = code, .errors.text = {.data = (char *)errors.data, .size = errors.size}};
    irk_buffer signature = {.context = test_context()};
    irk_outcome outcome = irk_diagnose(&process, &signature).outcome;
    const char *kept = test_keep(irk_buffer_string(&signature)).data;
    irk_buffer_free(&signature);
    return outcome == IRK_REFUSED ? "refused" : kept;
}

/* Each case is a line "== STATUS SIGNATURE", and then what the command wrote. */
Test(signature, each_form_of_crash_has_its_own) {
    irk_string rest = test_get_file(IRK_SOURCE_DIR "/test/fuzz/crashes.txt");
    uint32_t count = 0;
    for (; rest.size; count++) {
        irk_string heading = irk_string_drop(irk_string_split(&rest, '\n'), strlen("== "));
        int status = (int)strtol(irk_string_split(&heading, ' ').data, NULL, 10);
        const char *next = strstr(rest.data - 1, "\n== ");
        irk_string errors = {rest.data, next ? (size_t)(next + 1 - rest.data) : rest.size};
        rest = irk_string_drop(rest, errors.size);
        cr_expect_str_eq(sign(IRK_EXITED, status, errors), test_keep(heading).data);
        for (errors.size = IRK_MIN(errors.size, 700U); errors.size; errors.size--) {
            cr_assert(!strchr(sign(IRK_SIGNALLED, SIGSEGV, errors), '\n'), "a trace may be cut anywhere");
        }
    }
    cr_assert_geq(count, 15);
}

static const char *sign_mlir_opt(const char *environment, const char *program, const char *flags) {
    test_result result =
        test_run(irk_string_of(program), "ulimit -c 0; %s mlir-opt-22 %s", environment, flags);
    return sign(IRK_EXITED, result.status, result.err);
}

Test(signature, a_crash_of_mlir_opt_has_one_with_and_without_a_symbolizer) {
    const char *plain = sign_mlir_opt("LLVM_DISABLE_SYMBOLIZATION=1", "", "--test-pass-crash");
    TEST_ASSERT_CONTAINS(plain, "SIGABRT in +");
    cr_assert_str_eq(sign_mlir_opt("", "func.func private @f()", "--cse --test-pass-crash"), plain);
    cr_assert_str_eq(sign_mlir_opt("", "func.func", ""), "refused");
}

Test(signature, a_stack_overflow_has_one_wherever_it_stops) {
    enum {
        DEPTH = 400000
    };
    char *brackets = (char *)test_format("%*s", DEPTH, "");
    memset(brackets, '[', DEPTH);
    const char *first = sign_mlir_opt("LLVM_DISABLE_SYMBOLIZATION=1", test_format("#a = %s", brackets), "");
    TEST_ASSERT_CONTAINS(first, "stack overflow in mlir::detail::Parser::parse");
    cr_assert_str_eq(sign_mlir_opt("", test_format("module { module attributes {a = %s", brackets), ""),
                     first);
}
