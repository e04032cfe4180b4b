#include "tools/cli/batch.h"

#include "ir/entries/module.h"
#include "ir/support/map.h"
#include "ir/support/tasks.h"
#include "irkit/verify.h"
#include "tools/cli/tool.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

typedef struct {
    char *output;
    irk_status status;
} file_job;

typedef struct {
    irk_tool *tool;
    file_job *jobs;
    bool shows_progress;
    uint32_t done_count; /* Guarded by the lock of standard error. */
} batch;

irk_status irk_tool_convert_file(irk_tool *tool, const char *input, const char *output) {
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, input, &module);
    if (status == IRK_OK && !module->file.data) {
        status = irk_verify_module(module, 0); /* People write text, and nothing has checked it yet. */
    }
    if (status == IRK_OK) {
        status = irk_tool_write_module(tool, module, output);
    }
    irk_module_destroy(module);
    return status;
}

/* The input's name in `folder`, ending in .mlirbc where it ended in .mlir. */
static char *output_path(irk_context *context, const char *folder, const char *input) {
    const char *slash = strrchr(input, '/');
    const char *extension = strrchr(input, '.');
    irk_buffer path = {.context = context};
    irk_buffer_format(&path, "%s/%s%s", folder, slash ? slash + 1 : input,
                      extension && strcmp(extension, ".mlir") == 0 ? "bc" : "");
    char *copy = path.failed ? NULL : irk_copy_string(context, irk_buffer_string(&path));
    irk_buffer_free(&path);
    return copy;
}

static int name_outputs(const batch *work, const char *folder) {
    irk_tool *tool = work->tool;
    irk_string_map taken = {0};
    int status = IRK_EXIT_DONE;
    for (uint32_t i = 0; i < tool->operands.count && status == IRK_EXIT_DONE; i++) {
        const char *input = tool->operands.items[i];
        char *output = work->jobs[i].output = output_path(tool->context, folder, input);
        uint64_t rival = output ? irk_string_map_get(&taken, irk_string_of(output)) : 0;
        if (strcmp(input, "-") == 0) {
            status = irk_tool_usage_error(tool, "standard input has no name to take into --out-dir");
        } else if (rival) {
            status = irk_tool_usage_error(tool, "both '%s' and '%s' would be written to '%s'",
                                          tool->operands.items[rival - 1], input, output);
        } else if (!output || !irk_string_map_set(tool->context, &taken, irk_string_of(output), i + 1)) {
            status = IRK_EXIT_FAILED;
        }
    }
    irk_string_map_free(tool->context, &taken);
    return status;
}

static void print_above_progress(void *user, const irk_diagnostic *diagnostic) {
    const batch *work = user;
    flockfile(stderr);
    (void)fputs(work->shows_progress ? ERASE_LINE : "", stderr);
    irk_tool_print_diagnostic(work->tool, diagnostic);
    funlockfile(stderr);
}

/* A tool of its own lets each file be closed as soon as it is done. */
static void convert_one(const batch *work, uint32_t position) {
    irk_tool own = *work->tool;
    memset(&own.inputs, 0, sizeof own.inputs);
    work->jobs[position].status =
        irk_tool_convert_file(&own, own.operands.items[position], work->jobs[position].output);
    irk_tool_close_inputs(&own);
}

static void convert_and_count(void *user, uint32_t position, uint32_t worker) {
    (void)worker;
    batch *work = user;
    convert_one(work, position);
    flockfile(stderr);
    work->done_count++;
    if (work->shows_progress) {
        (void)fprintf(stderr, ERASE_LINE "converting: %u of %u files", work->done_count,
                      work->tool->operands.count);
    }
    funlockfile(stderr);
}

static int summarize(const batch *work) {
    uint32_t count = work->tool->operands.count;
    uint32_t failed_count = 0;
    (void)fputs(work->shows_progress ? ERASE_LINE : "", stderr);
    for (uint32_t i = 0; i < count; i++) {
        if (work->jobs[i].status != IRK_OK) {
            (void)fprintf(stderr, "%s: error: not converted\n", work->tool->operands.items[i]);
            failed_count++;
        }
    }
    (void)fprintf(stderr, "irkit: converted %u of %u files\n", count - failed_count, count);
    return failed_count ? IRK_EXIT_FAILED : IRK_EXIT_DONE;
}

static int convert_all(batch *work) {
    irk_context *context = work->tool->context;
    uint32_t count = work->tool->operands.count;
    uint32_t worker_count = IRK_MIN(context->thread_count, count);
    irk_context_set_thread_count(context, context->thread_count / worker_count);
    irk_context_set_handler(context, print_above_progress, work);
    irk_run_tasks(worker_count, count, convert_and_count, work);
    /* The files share one memory budget, so one that ran out may fit alone. */
    for (uint32_t i = 0; i < count && worker_count > 1; i++) {
        if (work->jobs[i].status == IRK_NO_MEMORY) {
            convert_one(work, i);
        }
    }
    irk_context_set_handler(context, irk_tool_print_diagnostic, work->tool);
    return summarize(work);
}

int irk_tool_convert_batch(irk_tool *tool, const char *folder) {
    batch work = {.tool = tool,
                  .jobs = irk_allocate(tool->context, tool->operands.count, sizeof *work.jobs),
                  .shows_progress = isatty(STDERR_FILENO)};
    int status = work.jobs ? name_outputs(&work, folder) : IRK_EXIT_FAILED;
    if (status == IRK_EXIT_DONE && mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
        status = irk_exit_status(irk_tool_file_error(tool, folder, "create"));
    }
    if (status == IRK_EXIT_DONE) {
        status = convert_all(&work);
    }
    for (uint32_t i = 0; work.jobs && i < tool->operands.count; i++) {
        irk_free(tool->context, work.jobs[i].output);
    }
    irk_free(tool->context, work.jobs);
    return status;
}
