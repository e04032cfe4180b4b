/* Each part of rules.mlir is a valid program with «valid|invalid» edits. mlir-opt must agree on both. */
#include "irkit/verify.h"
#include "test/support/fixture.h"

#define SEPARATOR "// -----\n"

static const char *edited(const char *text, bool is_valid) {
    const char *start = strstr(text, "«");
    if (!start) {
        return text;
    }
    const char *middle = strchr(start, '|');
    const char *end = strstr(middle, "»");
    const char *choice = is_valid ? start + strlen("«") : middle + 1;
    return test_format("%.*s%.*s%s", (int)(start - text), text, (int)((is_valid ? middle : end) - choice),
                       choice, edited(end + strlen("»"), is_valid));
}

static void check_part(const char *part) {
    const char *valid = edited(part, true);
    const char *invalid = edited(part, false);
    cr_assert_eq(irk_verify_module(test_read(irk_string_of(valid)), 0), IRK_OK, "%s%s", valid,
                 test_diagnostics());
    size_t known = strlen(test_diagnostics());
    cr_assert_eq(irk_verify_module(test_read(irk_string_of(invalid)), 0), IRK_INVALID, "accepted:\n%s",
                 invalid);
    const char *message = part + strlen("// error: ");
    TEST_ASSERT_CONTAINS(test_diagnostics() + known,
                         test_format("%.*s", (int)strcspn(message, "\n"), message));
    test_mlir_opt(irk_string_of(valid), "");
    cr_assert_eq(test_run(irk_string_of(invalid), "mlir-opt-22").status, 1, "mlir-opt takes:\n%s", invalid);
}

Test(linalg_rules, agree_with_mlir_opt) {
    const char *rest = test_get_file(IRK_SOURCE_DIR "/test/dialects/linalg/rules.mlir").data;
    for (const char *end = strstr(rest, SEPARATOR); end; end = strstr(rest, SEPARATOR)) {
        check_part(test_format("%.*s", (int)(end - rest), rest));
        rest = end + strlen(SEPARATOR);
    }
    check_part(rest);
}
