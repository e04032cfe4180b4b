#include "test/support/fixture.h"

#include "ir/ops/body.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion runs each test in a process of its own, so this is the state of one test. */
static struct {
    irk_context *context;
    irk_context *own; /* For the fixture's memory, so that a test may starve the other. */
    irk_arena arena;
    irk_buffer diagnostics;
    uint64_t error_offset;
    IRK_VECTOR(irk_module *) modules;
    const char *folder;
} test;

static void record(void *user, const irk_diagnostic *diagnostic) {
    static const char *const severities[] = {"error", "warning", "remark", "note"};
    (void)user;
    test.error_offset = irk_diagnostic_offset(diagnostic);
    for (; diagnostic; diagnostic = irk_diagnostic_next_note(diagnostic)) {
        irk_buffer_format(&test.diagnostics, "%s:%u:%u: %s: %s\n", irk_diagnostic_file(diagnostic),
                          irk_diagnostic_line(diagnostic), irk_diagnostic_column(diagnostic),
                          severities[irk_diagnostic_severity(diagnostic)],
                          irk_diagnostic_message(diagnostic));
    }
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *position) {
    (void)facts;
    (void)kind;
    (void)position;
    return remove(path);
}

static void end_test(void) {
    if (test.folder) {
        nftw(test.folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    for (uint32_t i = 0; i < test.modules.count; i++) {
        irk_module_destroy(test.modules.items[i]);
    }
    irk_context_destroy(test.context);
    irk_vector_free(test.own, &test.modules);
    irk_buffer_free(&test.diagnostics);
    irk_arena_free(test.own, &test.arena);
    irk_context_destroy(test.own);
}

irk_context *test_context(void) {
    if (!test.context) {
        test.context = irk_context_create(NULL, NULL);
        test.own = irk_context_create(NULL, NULL);
        cr_assert(test.context && test.own && atexit(end_test) == 0);
        test.diagnostics.context = test.own;
        irk_context_set_handler(test.context, record, NULL);
    }
    return test.context;
}

static irk_context *own_context(void) {
    test_context();
    return test.own;
}

irk_string test_keep(irk_string string) {
    return (irk_string){irk_arena_copy(own_context(), &test.arena, string.data, string.size), string.size};
}

static irk_string keep_buffer(irk_buffer *buffer) {
    irk_string kept = test_keep(irk_buffer_string(buffer));
    irk_buffer_free(buffer);
    return kept;
}

const char *test_diagnostics(void) {
    return test_keep(irk_buffer_string(&test.diagnostics)).data;
}

uint64_t test_error_offset(void) {
    return test.error_offset;
}

IRK_PRINTF(1, 0) static const char *format_list(const char *format, va_list arguments) {
    irk_buffer text = {.context = own_context()};
    irk_buffer_format_list(&text, format, arguments);
    return keep_buffer(&text).data;
}

const char *test_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

const char *test_numbered(uint32_t count, const char *pattern) {
    irk_buffer text = {.context = own_context()};
    for (uint32_t i = 0; i < count; i++) {
        const char *at = pattern;
        for (const char *mark = NULL; (mark = strchr(at, '$')); at = mark + 1) {
            irk_buffer_format(&text, "%.*s%u", (int)(mark - at), at, i);
        }
        irk_buffer_append_text(&text, at);
    }
    return keep_buffer(&text).data;
}

irk_module *test_own(irk_module *module) {
    cr_assert(irk_vector_push(own_context(), &test.modules, module));
    return module;
}

irk_module *test_read(irk_string bytes) {
    irk_module *module = NULL;
    irk_string kept = test_keep(bytes);
    irk_status status = irk_module_read(test_context(), kept.data, kept.size, "input", 0, &module);
    cr_assert_eq(status, IRK_OK, "%s", test_diagnostics());
    return test_own(module);
}

irk_string test_write_as(irk_module *module, uint32_t format, uint32_t flags) {
    irk_buffer bytes = {.context = own_context()};
    irk_status status = irk_module_write(module, format, flags, irk_buffer_sink, &bytes);
    cr_assert_eq(status, IRK_OK, "%s", test_diagnostics());
    return keep_buffer(&bytes);
}

irk_string test_write(irk_module *module) {
    return test_write_as(module, irk_module_format(module), 0);
}

irk_op test_find(irk_module *module, const char *name) {
    irk_op root = irk_module_root(module);
    irk_op op = root;
    while (op.index && !irk_op_is(op, name)) {
        op = irk_walk_next_pre_order(op, root);
    }
    cr_assert(op.index, "there is no %s", name);
    return op;
}

uint32_t test_count(irk_module *module, const char *name) {
    uint32_t count = 0;
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        count += irk_op_is(op, name);
    }
    return count;
}

const char *test_path(const char *name) {
    if (!test.folder) {
        const char *parent = getenv("TMPDIR");
        test.folder = mkdtemp((char *)test_format("%s/irkit-test-XXXXXX", parent ? parent : "/tmp"));
        cr_assert(test.folder);
    }
    return name[0] == '/' ? name : test_format("%s/%s", test.folder, name);
}

void test_put_file(const char *name, irk_string content) {
    FILE *file = fopen(test_path(name), "wb");
    cr_assert(file, "cannot create %s", name);
    cr_assert(!content.size || fwrite(content.data, content.size, 1, file) == 1);
    cr_assert_eq(fclose(file), 0);
}

irk_string test_get_file(const char *path) {
    FILE *file = fopen(test_path(path), "rb");
    cr_assert(file, "cannot open %s", path);
    irk_buffer content = {.context = own_context()};
    char piece[BUFSIZ];
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        irk_buffer_append(&content, piece, size);
    }
    cr_assert_eq(fclose(file), 0);
    return keep_buffer(&content);
}

test_result test_run(irk_string input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_list(format, arguments);
    va_end(arguments);
    test_put_file(".in", input);
    /* BXFI_MAP would make a program that links Criterion take itself for a test's worker. */
    const char *script =
        test_format("cd '%s' && PATH='%s':$PATH && unset BXFI_MAP && { %s\n} <.in >.out 2>.err", test.folder,
                    IRK_BINARY_DIR, command);
    char *words[] = {"sh", "-c", (char *)script, NULL};
    pid_t child = 0;
    int status = 0;
    cr_assert_eq(posix_spawnp(&child, "sh", NULL, NULL, words, environ), 0);
    cr_assert_eq(waitpid(child, &status, 0), child);
    return (test_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         test_get_file(".out"), test_get_file(".err")};
}

irk_string test_mlir_opt(irk_string input, const char *flags) {
    test_result result = test_run(input, "mlir-opt-22 --allow-unregistered-dialect %s", flags);
    cr_assert_eq(result.status, 0, "mlir-opt refuses: %s", result.err.data);
    return result.out;
}

irk_module *test_compile(const char *text) {
    return test_read(test_mlir_opt(irk_string_of(text), "--emit-bytecode"));
}

const char *test_generic(irk_string input) {
    return test_mlir_opt(input, "--mlir-print-op-generic").data;
}

void test_assert_program(irk_module *module, const char *text) {
    const char *got = test_generic(test_write(module));
    const char *wanted = test_generic(irk_string_of(text));
    cr_assert(strcmp(got, wanted) == 0, "got:\n%s\nwanted:\n%s", got, wanted);
}
