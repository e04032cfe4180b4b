#include "irkit/release.h"
#include "irkit/stablehlo.h"
#include "irkit/text.h"
#include "tools/cli/command.h"

typedef struct {
    irk_tool *tool;
    uint32_t flags;
    uint64_t release;
    irk_elision elision;
    irk_sink *sink;
    void *sink_user;
    bool has_printed;
} print_job;

static bool print_line(const print_job *job, const char *line) {
    return job->sink(job->sink_user, line, strlen(line));
}

/* mlir-opt ends each module with an empty line. */
static irk_status print_module(void *user, irk_module *module) {
    print_job *job = user;
    /* A whole file became StableHLO when it was read. */
    bool is_pending = irk_tool_has(job->tool, "as-stablehlo") && irk_tool_has(job->tool, "split-input-file");
    irk_status status = is_pending ? irk_module_to_stablehlo(module) : IRK_OK;
    if (status == IRK_OK) {
        status = irk_tool_has(job->tool, "mlir-release")
                     ? irk_module_convert_release(module, (uint32_t)job->release, 0)
                     : irk_module_raise_release(module);
    }
    if (status == IRK_OK && job->has_printed && !print_line(job, IRK_PART_MARKER "\n")) {
        status = IRK_IO;
    }
    job->has_printed = true;
    status = status == IRK_OK
                 ? irk_module_print_elided(module, job->flags, job->elision, job->sink, job->sink_user)
                 : status;
    return status != IRK_OK || print_line(job, "\n") ? status : IRK_IO;
}

static irk_status produce_text(void *user, irk_sink *sink, void *sink_user) {
    print_job *job = user;
    job->sink = sink;
    job->sink_user = sink_user;
    return irk_tool_visit_modules(job->tool, job->tool->operands.items[0], print_module, job);
}

/* The parts are held back, for a later one may be bad. */
static irk_status produce_parts(void *user, irk_sink *sink, void *sink_user) {
    const print_job *job = user;
    irk_buffer text = {.context = job->tool->context};
    irk_status status = produce_text(user, irk_buffer_sink, &text);
    if (status == IRK_OK && !sink(sink_user, text.data, text.size)) {
        status = IRK_IO;
    }
    irk_buffer_free(&text);
    return status;
}

static int run_print(irk_tool *tool) {
    print_job job = {.tool = tool, .flags = IRK_PRINT_UNLOADING, .elision = {UINT64_MAX, UINT64_MAX}};
    if (!irk_tool_number(tool, "mlir-release", UINT32_MAX, &job.release) ||
        !irk_tool_number(tool, "mlir-elide-elementsattrs-if-larger", INT64_MAX, &job.elision.most_elements) ||
        !irk_tool_number(tool, "mlir-elide-resource-strings-if-larger", INT64_MAX,
                         &job.elision.longest_resource)) {
        return IRK_EXIT_USAGE;
    }
    if (irk_tool_has(tool, "generic") || irk_tool_has(tool, "mlir-print-op-generic")) {
        job.flags |= IRK_PRINT_GENERIC;
    }
    if (irk_tool_has(tool, "locations") || irk_tool_has(tool, "mlir-print-debuginfo")) {
        job.flags |= IRK_PRINT_LOCATIONS;
    }
    irk_producer *produce = irk_tool_has(tool, "split-input-file") ? produce_parts : produce_text;
    return irk_exit_status(irk_tool_write(tool, irk_tool_value(tool, "output"), produce, &job));
}

static const irk_option options[] = {
    {.name = "generic", .help = "print every op in the generic form"},
    {.name = "locations", .help = "print locations"},
    {.name = "mlir-release", .value = "R", .help = "convert to this MLIR release, and print its spelling"},
    {.name = "mlir-elide-elementsattrs-if-larger",
     .value = "N",
     .help = "leave out the data of constants with more than N elements"},
    {.name = "mlir-elide-resource-strings-if-larger",
     .value = "N",
     .help = "leave out resources that take more than N characters"},
    {.name = "as-stablehlo", .help = "print a portable artifact as the StableHLO that it stands for"},
    {.name = "mlir-print-op-generic"},
    {.name = "mlir-print-debuginfo"},
    {0},
};

const irk_command irk_print_command = {
    .name = "print",
    .usage = "IN [--generic] [--locations] [--mlir-release R] [-o OUT]",
    .summary = "print a program as MLIR text",
    .description =
        "Prints what mlir-opt would, to standard output unless -o is given. An op whose custom form\n"
        "irkit does not know is printed in the generic form, and a value that it cannot decode as\n"
        "#irkit.opaque<...>. The program is not verified.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_PARTS,
    .least_operands = 1,
    .most_operands = 1,
    .run = run_print,
};
