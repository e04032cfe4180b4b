#include "passes/llvm/compile.h"
#include "tools/cli/child.h"

#include <signal.h>
#include <stdio.h>

enum {
    SPARE_STACK_SIZE = 1 << 16,
};

static const irk_option options[] = {
    {.name = "entry", .value = "NAME", .help = "the function to call (default: main)"},
    {0},
};

/* Flushing is not safe in a handler, but the process ends here whatever comes of it. */
static void flush_and_end(int number) {
    (void)fflush_unlocked(stdout); /* NOLINT(bugprone-signal-handler,cert-sig30-c) */
    (void)raise(number);
}

/* What the program prints reaches a pipe as it would a terminal, even if it then hangs or crashes. */
static void keep_printed_text(void) {
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    static char spare_stack[SPARE_STACK_SIZE]; /* For when the program has used up its own. */
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (size_t i = 0; i < IRK_COUNT_OF(faults); i++) {
        sigaction(faults[i],
                  &(struct sigaction){.sa_handler = flush_and_end, .sa_flags = SA_ONSTACK | SA_RESETHAND},
                  NULL);
    }
}

static irk_status execute(irk_tool *tool, void *module, irk_buffer *out) {
    keep_printed_text();
    const char *entry = irk_tool_has(tool, "entry") ? irk_tool_value(tool, "entry") : "main";
    return irk_execute(module, entry + (entry[0] == '@'), tool->operands.items + 1, tool->operands.count - 1,
                       out);
}

static int run(irk_tool *tool) {
    irk_module *module = NULL;
    irk_buffer results = {.context = tool->context};
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &module);
    if (status == IRK_OK) {
        status = irk_module_prepare(module);
    }
    if (status == IRK_OK) {
        status = irk_run_in_child(tool, "the program", execute, module, &results);
    }
    if (status == IRK_OK) {
        status = irk_tool_write_bytes(tool, "-", irk_buffer_string(&results));
    }
    irk_buffer_free(&results);
    irk_module_destroy(module);
    return irk_exit_status(status);
}

const irk_command irk_run_command = {
    .name = "run",
    .usage = "IN --entry NAME [ARGUMENT...] [OPTION...]",
    .summary = "call a function on the host with LLVM's JIT",
    .description =
        "Compiles IN, calls one function and prints each result on a line, floats so that they read back\n"
        "exactly. Arguments and results are integers and floats of up to 64 bits. The program runs with\n"
        "your rights and may call the C library, so run only what you trust.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_NEGATIVE_OPERANDS,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .keeps_terminal = true,
    .run = run,
};
