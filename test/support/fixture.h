/* What most tests share: a context that records diagnostics, modules from text, and running programs.
 * Everything that these functions return lives until the test ends. */
#ifndef IRK_TEST_SUPPORT_FIXTURE_H
#define IRK_TEST_SUPPORT_FIXTURE_H

#include "irkit/buffer.h"
#include "irkit/edit.h"

#include <criterion/criterion.h>

/* The test's context. Criterion runs each test in a process of its own. */
irk_context *test_context(void);

/* All diagnostics so far, a line each, as "file:line:column: severity: message". */
const char *test_diagnostics(void);

/* The byte offset of the newest diagnostic. */
uint64_t test_error_offset(void);

/* Copies a string, with a NUL behind it. */
irk_string test_keep(irk_string string);
const char *test_format(const char *format, ...) IRK_PRINTF(1, 2);

/* `count` copies of `pattern`, with the number of the copy for each `$`. */
const char *test_numbered(uint32_t count, const char *pattern);

/* Has the module destroyed when the test ends, and returns it. */
irk_module *test_own(irk_module *module);

/* Opens bytecode or text, and asserts that this works. */
irk_module *test_read(irk_string bytes);

/* Writes the module, in its own format or in another, and asserts that this works. */
irk_string test_write(irk_module *module);
irk_string test_write_as(irk_module *module, uint32_t format, uint32_t flags);

/* The first op of that name in pre-order; asserts that there is one. */
irk_op test_find(irk_module *module, const char *name);
uint32_t test_count(irk_module *module, const char *name);

typedef struct {
    int status;     /* The exit status, or 128 plus the signal. */
    irk_string out; /* Both are NUL-terminated. */
    irk_string err;
} test_result;

/* Runs a shell command in the test's scratch folder, with the built `irkit` first on the path. */
test_result test_run(irk_string input, const char *format, ...) IRK_PRINTF(2, 3);

/* The full path of a file in the scratch folder, which is removed when the test ends. */
const char *test_path(const char *name);
void test_put_file(const char *name, irk_string content);
irk_string test_get_file(const char *path);

/* Runs mlir-opt 22 with --allow-unregistered-dialect and `flags`, and asserts that it succeeds. */
irk_string test_mlir_opt(irk_string input, const char *flags);

/* mlir-opt's bytecode of a program, opened. */
irk_module *test_compile(const char *text);

/* mlir-opt's generic print of bytecode or text. */
const char *test_generic(irk_string input);

#define TEST_ASSERT_CONTAINS(text, part)                                                                     \
    cr_assert(strstr(text, part) != NULL, "`%s` is missing from:\n%s", part, text)
#define TEST_ASSERT_LACKS(text, part) cr_assert(strstr(text, part) == NULL, "`%s` is in:\n%s", part, text)

/* Asserts that mlir-opt reads the module's bytecode as the same program as `text`, locations aside. */
void test_assert_program(irk_module *module, const char *text);

#endif
