#include "irkit/compare.h"
#include "irkit/escape.h"
#include "irkit/release.h"
#include "tools/cli/json.h"

enum {
    JSON_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "locations", .help = "compare the locations of ops and arguments too"},
    {.name = "quiet", .letter = 'q', .help = "print nothing; only the exit status tells"},
    {.name = "json", .help = "print the verdict and the diff as one JSON object"},
    {0},
};

typedef struct {
    irk_module *modules[2];
    uint32_t flags;
    bool is_quiet;
    bool is_equal;
    irk_sink *sink;
    void *sink_user;
} diff_job;

/* A dialect's attribute is printed as it was written, with any bytes in it. */
static bool take_report(void *user, const void *data, size_t size) {
    const diff_job *job = user;
    return irk_write_escaped((irk_string){data, size}, IRK_MANY_LINES, job->sink, job->sink_user);
}

static irk_status produce_diff(void *user, irk_sink *sink, void *sink_user) {
    diff_job *job = user;
    job->sink = sink;
    job->sink_user = sink_user;
    return irk_module_compare(job->modules[0], job->modules[1], job->flags,
                              job->is_quiet ? NULL : take_report, job, &job->is_equal);
}

static irk_status write_json(irk_tool *tool, diff_job *job) {
    irk_buffer text = {.context = tool->context};
    irk_status status = produce_diff(job, irk_buffer_sink, &text);
    if (status == IRK_OK) {
        status =
            irk_tool_write_json(tool, NULL,
                                json_pack("{s:i, s:b, s:o}", "version", JSON_VERSION, "equal", job->is_equal,
                                          "diff", irk_json_text(irk_buffer_string(&text))));
    }
    irk_buffer_free(&text);
    return status;
}

static int run(irk_tool *tool) {
    diff_job job = {.flags = irk_tool_has(tool, "locations") ? IRK_COMPARE_LOCATIONS : 0U,
                    .is_quiet = irk_tool_has(tool, "quiet")};
    irk_status status = IRK_OK;
    for (size_t side = 0; side < 2 && status == IRK_OK; side++) {
        status = irk_tool_read_module(tool, tool->operands.items[side], &job.modules[side]);
        status = status == IRK_OK ? irk_module_raise_release(job.modules[side]) : status;
    }
    if (status == IRK_OK) {
        status = irk_tool_has(tool, "json") ? write_json(tool, &job)
                                            : irk_tool_write(tool, NULL, produce_diff, &job);
    }
    irk_module_destroy(job.modules[0]);
    irk_module_destroy(job.modules[1]);
    return status == IRK_OK && job.is_equal ? IRK_EXIT_DONE : IRK_EXIT_FAILED;
}

const irk_command irk_diff_command = {
    .name = "diff",
    .usage = "A B [--locations]",
    .summary = "compare two programs by structure",
    .description =
        "Prints a unified diff of the symbols in which A and B differ, and exits with 1 if there are any.\n"
        "Value names, bytecode format, MLIR release and compression make no difference.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT,
    .least_operands = 2,
    .most_operands = 2,
    .run = run,
};
