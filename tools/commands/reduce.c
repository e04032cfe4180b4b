#include "irkit/campaign.h"
#include "tools/cli/command.h"
#include "tools/cli/progress.h"
#include "tools/cli/signals.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    REPORT_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "text", .help = "give COMMAND text, and write text"},
    {.name = "timeout", .value = "SECONDS", .help = "end a test after this long, as boring (default: 60)"},
    {.name = "time-limit", .value = "SECONDS", .help = "stop after this long and keep the best so far"},
    {.name = "defined", .help = "bring no undefined behaviour into a program of generate --defined"},
    {.name = "keep-tables", .help = "go on even if the names and data of what is cut must stay in the file"},
    {.name = "quiet", .letter = 'q', .help = "print no progress and no summary"},
    {.name = "json", .help = "print the summary as one JSON object"},
    {0},
};

typedef struct {
    irk_module *module;
    irk_command_reduction options;
    irk_reduction_report report;
    irk_progress progress;
} job;

static bool watch(void *progress, const irk_reduction_report *report) {
    irk_progress_count counts[] = {{"tests", report->test_count, 0},
                                   {"ops", report->op_count, report->first_op_count},
                                   {"bytes", report->size, report->first_size}};
    if (report->first_size) {
        irk_progress_show(progress, counts, IRK_COUNT_OF(counts));
    }
    return !irk_is_interrupted();
}

static irk_status produce(void *user, irk_sink *sink, void *sink_user) {
    job *work = user;
    irk_status status = irk_reduce_by_command(work->module, &work->options, &work->report, sink, sink_user);
    irk_progress_clear(&work->progress);
    return status;
}

static void summarise(irk_tool *tool, const irk_reduction_report *report) {
    static const char *const endings[] = {[IRK_RAN_TO_END] = "done",
                                          [IRK_REACHED_TIME_LIMIT] = "time-limit",
                                          [IRK_WAS_STOPPED] = "interrupted"};
    if (report->ending != IRK_RAN_TO_END) {
        irk_report(tool->context, IRK_WARNING, (irk_place){0}, "%s; the output is the best result so far",
                   report->ending == IRK_WAS_STOPPED ? "interrupted" : "reached the time limit");
    }
    if (irk_tool_has(tool, "json")) {
        (void)printf("{\"version\": %d, \"ending\": \"%s\", \"tests\": %" PRIu64 ", \"seconds\": %.3f, "
                     "\"before\": {\"ops\": %" PRIu64 ", \"bytes\": %" PRIu64 "}, "
                     "\"after\": {\"ops\": %" PRIu64 ", \"bytes\": %" PRIu64 "}}\n",
                     REPORT_VERSION, endings[report->ending], report->test_count, report->seconds,
                     report->first_op_count, report->first_size, report->op_count, report->size);
    } else if (!irk_tool_has(tool, "quiet")) {
        (void)fprintf(stderr,
                      "from %" PRIu64 " ops and %" PRIu64 " bytes to %" PRIu64 " ops and %" PRIu64
                      " bytes in %" PRIu64 " tests\n",
                      report->first_op_count, report->first_size, report->op_count, report->size,
                      report->test_count);
    }
}

static int read_options(const irk_tool *tool, irk_command_reduction *wanted) {
    uint64_t timeout = 0;
    uint64_t time_limit = 0;
    uint64_t job_count = 1;
    if (!irk_tool_number(tool, "timeout", INT32_MAX, &timeout) ||
        !irk_tool_number(tool, "time-limit", INT32_MAX, &time_limit) ||
        !irk_tool_number(tool, "jobs", UINT32_MAX, &job_count)) {
        return IRK_EXIT_USAGE;
    }
    if (!tool->trailing || !tool->trailing[0]) {
        return irk_tool_usage_error(tool, "`-- COMMAND...` is missing");
    }
    if (irk_tool_has(tool, "timeout") && !timeout) {
        return irk_tool_usage_error(tool, "--timeout must be at least 1");
    }
    if (irk_tool_has(tool, "json") && strcmp(irk_tool_value(tool, "output"), "-") == 0) {
        return irk_tool_usage_error(tool, "--json and the result cannot both go to standard output");
    }
    *wanted =
        (irk_command_reduction){.command = (const char *const *)tool->trailing,
                                .flags = (irk_tool_has(tool, "text") ? IRK_REDUCE_TEXT : 0U) |
                                         (irk_tool_has(tool, "defined") ? IRK_REDUCE_KEEP_DEFINED : 0U) |
                                         (irk_tool_has(tool, "keep-tables") ? IRK_REDUCE_KEEP_TABLES : 0U),
                                .job_count = (uint32_t)job_count,
                                .timeout = (double)timeout,
                                .time_limit = (double)time_limit,
                                .watch = watch};
    return IRK_EXIT_DONE;
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    job work = {0};
    if (!output || read_options(tool, &work.options) != IRK_EXIT_DONE) {
        return IRK_EXIT_USAGE;
    }
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &work.module);
    if (status == IRK_OK) {
        work.progress = irk_tool_has(tool, "quiet") ? (irk_progress){0} : irk_progress_start("reducing");
        work.options.user = &work.progress;
        irk_catch_interrupts();
        status = irk_tool_write(tool, output, produce, &work);
    }
    if (status == IRK_OK) {
        summarise(tool, &work.report);
    }
    irk_module_destroy(work.module);
    return irk_exit_status(status);
}

const irk_command irk_reduce_command = {
    .name = "reduce",
    .usage = "IN -o OUT [OPTION...] -- COMMAND...",
    .summary = "shrink a program while a command finds it interesting",
    .description =
        "Cuts symbols, blocks, ops, operands and attributes of any dialect, and simplifies types and\n"
        "weights. COMMAND gets the path of each candidate as its last argument, and exits with 0 if that is\n"
        "still interesting. Tests run one at a time unless -j is given. On Ctrl-C the best result so far is\n"
        "written.\n"
        "\n"
        "  irkit reduce crash.mlirbc -o small.mlirbc -- sh -c 'my-opt \"$0\" 2>&1 | grep -q Assertion'\n"
        "  irkit reduce crash.mlir -o small.mlir --text -j 8 -- ./still-crashes.sh\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_TRAILING,
    .least_operands = 1,
    .most_operands = 1,
    .keeps_terminal = true,
    .run = run,
};
