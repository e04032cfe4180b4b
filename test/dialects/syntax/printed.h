#ifndef IRK_TEST_DIALECTS_SYNTAX_PRINTED_H
#define IRK_TEST_DIALECTS_SYNTAX_PRINTED_H

#include "irkit/text.h"
#include "test/support/fixture.h"

/* The module's text, with the blank line that mlir-opt ends with. */
static inline const char *printed(irk_module *module, uint32_t flags) {
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_module_print(module, flags, irk_buffer_sink, &text), IRK_OK, "%s", test_diagnostics());
    const char *kept = test_format("%s\n", irk_buffer_text(&text));
    irk_buffer_free(&text);
    return kept;
}

#endif
