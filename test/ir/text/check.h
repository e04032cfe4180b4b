/* What the tests of text share. */
#ifndef IRK_TEST_IR_TEXT_CHECK_H
#define IRK_TEST_IR_TEXT_CHECK_H

#include "irkit/text.h"
#include "test/support/fixture.h"

/* The module's text. It lives until the test ends. */
const char *text_of(irk_module *module, uint32_t flags);

/* Parses a program that is called as mlir-opt calls its standard input. */
irk_module *parse_text(const char *text);

/* Asserts that irkit prints what mlir-opt does, to the letter: from the text, and from mlir-opt's bytecode of
 * it. Also asserts that mlir-opt reads irkit's bytecode of the text as the same program. */
void assert_as_mlir_opt(const char *text, uint32_t flags);

/* Asserts that the text is refused with this status and a diagnostic that holds `message`. */
void assert_refused(irk_string text, irk_status status, const char *message);

/* `head`, `opener` and `closer` each `count` times with `middle` between them, and `tail`. */
irk_string nest(const char *head, const char *opener, const char *middle, const char *closer,
                const char *tail, uint32_t count);

#endif
