#include "test/ir/text/check.h"

static irk_string keep_and_free(irk_buffer *buffer) {
    irk_string kept = test_keep(irk_buffer_string(buffer));
    irk_buffer_free(buffer);
    return kept;
}

const char *text_of(irk_module *module, uint32_t flags) {
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_module_print(module, flags, irk_buffer_sink, &text), IRK_OK, "%s", test_diagnostics());
    return keep_and_free(&text).data;
}

irk_module *parse_text(const char *text) {
    irk_module *module = NULL;
    cr_assert_eq(irk_module_read(test_context(), text, strlen(text), "<stdin>", 0, &module), IRK_OK, "%s",
                 test_diagnostics());
    return test_own(module);
}

static void assert_same(const char *ours, const char *theirs, const char *what) {
    ours = test_format("%s\n", ours);
    size_t at = 0;
    while (ours[at] && ours[at] == theirs[at]) {
        at++;
    }
    size_t shown = at > 60 ? at - 60 : 0;
    cr_assert(ours[at] == theirs[at], "%s:\n%.200s\nbut mlir-opt has\n%.200s", what, ours + shown,
              theirs + shown);
}

void assert_as_mlir_opt(const char *text, uint32_t flags) {
    const char *options = test_format("%s %s", flags & IRK_PRINT_GENERIC ? "--mlir-print-op-generic" : "",
                                      flags & IRK_PRINT_LOCATIONS ? "--mlir-print-debuginfo" : "");
    irk_module *parsed = parse_text(text);
    assert_same(text_of(parsed, flags), test_mlir_opt(irk_string_of(text), options).data, "from text");
    irk_string bytecode = test_mlir_opt(irk_string_of(text), "--emit-bytecode");
    const char *wanted = test_mlir_opt(bytecode, options).data;
    assert_same(text_of(test_read(bytecode), flags), wanted, "from bytecode");
    cr_assert_str_eq(test_mlir_opt(test_write(parsed), options).data, wanted);
}

void assert_refused(irk_string text, irk_status status, const char *message) {
    size_t earlier = strlen(test_diagnostics());
    irk_module *module = NULL;
    cr_assert_eq(irk_module_read(test_context(), text.data, text.size, "in", 0, &module), status,
                 "%.200s\n%s", text.data, test_diagnostics() + earlier);
    cr_assert_null(module);
    const char *reported = test_diagnostics() + earlier;
    TEST_ASSERT_CONTAINS(reported, message);
    cr_assert_eq(strchr(reported, '\n')[1], '\0', "one error is enough:\n%s", reported);
}

irk_string nest(const char *head, const char *opener, const char *middle, const char *closer,
                const char *tail, uint32_t count) {
    irk_buffer text = {.context = test_context()};
    irk_buffer_append_text(&text, head);
    for (uint32_t i = 0; i <= 2 * count; i++) {
        irk_buffer_append_text(&text, i < count ? opener : i == count ? middle : closer);
    }
    irk_buffer_append_text(&text, tail);
    return keep_and_free(&text);
}
