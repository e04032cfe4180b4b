/* Each sequence of a file of refusals fails on the function in its `on`, for the reason in its `error`. */
#include "irkit/symbols.h"
#include "test/passes/structured/kernels.h"

static void check_refusal(case_file cases, irk_op sequence) {
    const char *name = text_attribute(sequence, "sym_name");
    irk_module *payload = read_payload(cases.payload);
    irk_op function = irk_symbol_lookup_from(
        NULL, irk_module_root(payload),
        irk_symbol_ref_attribute(payload, irk_string_of(text_attribute(sequence, "on"))));
    irk_string before = test_write(payload);
    size_t known = strlen(test_diagnostics());
    cr_assert_eq(run_sequence(function, irk_op_module(sequence), name), IRK_FAILED, "@%s: %s", name,
                 test_diagnostics() + known);
    TEST_ASSERT_CONTAINS(test_diagnostics() + known, text_attribute(sequence, "error"));
    TEST_ASSERT_CONTAINS(test_diagnostics() + known, "note: at this payload op");
    cr_assert(irk_string_equal(test_write(payload), before), "@%s changed the payload", name);

    const char *quiet =
        test_format("transform.named_sequence @quiet(%%f: !op {transform.readonly}) {\n"
                    "transform.include @%s failures(suppress) (%%f) : (!op) -> ()\ntransform.yield }\n%s",
                    name, cases.sequences);
    cr_assert_eq(run_sequence(function, read_script(quiet), "quiet"), IRK_OK, "@%s is not silenceable", name);
}

static void check_refusals(const char *name) {
    case_file cases = read_cases(name);
    irk_module *script = read_script(cases.sequences);
    FOR_EACH_KERNEL(sequence, script) {
        check_refusal(cases, sequence);
    }
}

Test(structured, a_refusal_is_silenceable_and_changes_nothing) {
    check_refusals("refusals.mlir");
}

Test(structured, a_rewrite_that_is_not_proved_right_is_refused) {
    check_refusals("rewrite_refusals.mlir");
}
