#include "ir/text/print.h"
#include "irkit/release.h"
#include "tools/cli/command.h"

typedef struct {
    irk_module *module;
    uint32_t flags;
} print_job;

/* mlir-opt ends with an empty line. */
static irk_status produce_text(void *user, irk_sink *sink, void *sink_user) {
    const print_job *job = user;
    irk_status status = irk_module_print(job->module, job->flags, sink, sink_user);
    return status != IRK_OK || sink(sink_user, "\n", 1) ? status : IRK_IO;
}

static int run_print(irk_tool *tool) {
    print_job job = {.flags = IRK_PRINT_UNLOADING};
    if (irk_tool_has(tool, "generic") || irk_tool_has(tool, "mlir-print-op-generic")) {
        job.flags |= IRK_PRINT_GENERIC;
    }
    if (irk_tool_has(tool, "locations") || irk_tool_has(tool, "mlir-print-debuginfo")) {
        job.flags |= IRK_PRINT_LOCATIONS;
    }
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &job.module);
    if (status == IRK_OK) {
        status = irk_module_raise_release(job.module);
    }
    if (status == IRK_OK) {
        status = irk_tool_write(tool, irk_tool_value(tool, "output"), produce_text, &job);
    }
    irk_module_destroy(job.module);
    return irk_exit_status(status);
}

static const irk_option options[] = {
    {.name = "generic", .help = "print every op in the generic form"},
    {.name = "locations", .help = "print locations"},
    {.name = "mlir-print-op-generic"},
    {.name = "mlir-print-debuginfo"},
    {0},
};

const irk_command irk_print_command = {
    .name = "print",
    .usage = "IN [--generic] [--locations] [-o OUT]",
    .summary = "print a program as MLIR text",
    .description =
        "Prints what mlir-opt would, to standard output unless -o is given. An op whose custom form\n"
        "irkit does not know is printed in the generic form, and a value that it cannot decode as\n"
        "#irkit.opaque<...>. The program is not verified.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT,
    .least_operands = 1,
    .most_operands = 1,
    .run = run_print,
};
