#include "tools/cli/batch.h"

#include "irkit/tasks.h"
#include "irkit/verify.h"
#include "tools/cli/activity.h"
#include "tools/cli/json.h"
#include "tools/cli/tool.h"

#include <errno.h>
#include <sys/stat.h>

enum {
    JSON_VERSION = 1,
    IDENTITY_SIZE = 40,
};

typedef struct {
    char *output;
    irk_status status;
} file_job;

typedef struct {
    irk_tool *tool;
    file_job *jobs;
} batch;

irk_status irk_tool_convert_file(irk_tool *tool, const char *input, const char *output) {
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, input, &module);
    if (status == IRK_OK && !irk_module_is_bytecode(module)) {
        status = irk_verify_module(module, 0); /* People write text, and nothing has checked it yet. */
    }
    if (status == IRK_OK) {
        status = irk_tool_write_module(tool, module, output);
    }
    irk_tool_finish_module(tool, module);
    return status;
}

static irk_string without_suffix(irk_string name, const char *suffix) {
    size_t size = name.size - IRK_MIN(name.size, strlen(suffix));
    return irk_string_is(irk_string_drop(name, size), suffix) ? (irk_string){name.data, size} : name;
}

/* The input's name in `folder`, but a name of text becomes one of bytecode. */
static char *output_path(irk_tool *tool, const char *folder, const char *input) {
    const char *slash = strrchr(input, '/');
    irk_string name = irk_string_of(slash ? slash + 1 : input);
    irk_string unpacked = without_suffix(name, ".zst");
    irk_buffer path = {.context = tool->context};
    if (without_suffix(unpacked, ".mlir").size < unpacked.size) {
        bool stays_packed = unpacked.size < name.size && irk_tool_has(tool, "compress");
        irk_buffer_format(&path, "%s/%.*sbc%s", folder, IRK_SPELL(unpacked), stays_packed ? ".zst" : "");
    } else {
        irk_buffer_format(&path, "%s/%s", folder, name.data);
    }
    char *copy = path.failed ? NULL : irk_copy_string(tool->context, irk_buffer_string(&path));
    irk_buffer_free(&path);
    return copy;
}

static int name_outputs(const batch *work, const char *folder) {
    irk_tool *tool = work->tool;
    json_t *taken = json_object();
    int status = IRK_EXIT_DONE;
    for (uint32_t i = 0; i < tool->operands.count && status == IRK_EXIT_DONE; i++) {
        const char *input = tool->operands.items[i];
        char *output = work->jobs[i].output = output_path(tool, folder, input);
        const json_t *rival = output ? json_object_get(taken, output) : NULL;
        if (strcmp(input, "-") == 0) {
            status = irk_tool_usage_error(tool, "standard input has no name to take into --out-dir");
        } else if (rival) {
            status = irk_tool_usage_error(tool, "both '%s' and '%s' would be written to '%s'",
                                          tool->operands.items[json_integer_value(rival)], input, output);
        } else if (!output || json_object_set_new_nocheck(taken, output, json_integer(i)) != 0) {
            status = irk_exit_status(irk_out_of_memory(tool->context));
        }
    }
    json_decref(taken);
    return status;
}

static irk_status create_folder(irk_tool *tool, const char *folder) {
    char *path = irk_copy_string(tool->context, irk_string_of(folder));
    if (!path) {
        return IRK_NO_MEMORY;
    }
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS);
        *slash = '/';
    }
    irk_free(tool->context, path);
    struct stat facts;
    if (mkdir(folder, ACCESSPERMS) == 0 ||
        (errno == EEXIST && stat(folder, &facts) == 0 && S_ISDIR(facts.st_mode))) {
        return IRK_OK;
    }
    return irk_error(tool->context, IRK_IO, (irk_place){.file = irk_string_of(folder)},
                     "cannot create the folder: %s", strerror(errno));
}

/* Spells what all names of one file have in common. False if there is no such file. */
static bool identify(const char *path, char identity[IDENTITY_SIZE]) {
    struct stat facts;
    return stat(path, &facts) == 0 &&
           snprintf(identity, IDENTITY_SIZE, "%jx:%jx", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino) > 0;
}

/* Fails each job whose output is an input, under any name. */
static irk_status protect_inputs(const batch *work) {
    irk_tool *tool = work->tool;
    json_t *inputs = json_object();
    char identity[IDENTITY_SIZE];
    bool has_room = true;
    for (uint32_t i = 0; i < tool->operands.count && has_room; i++) {
        has_room = !identify(tool->operands.items[i], identity) ||
                   json_object_set_new(inputs, identity, json_integer(i)) == 0;
    }
    for (uint32_t i = 0; i < tool->operands.count && has_room; i++) {
        file_job *job = &work->jobs[i];
        const json_t *victim = identify(job->output, identity) ? json_object_get(inputs, identity) : NULL;
        if (victim) {
            job->status =
                irk_error(tool->context, IRK_IO, (irk_place){.file = irk_string_of(tool->operands.items[i])},
                          "the output '%s' would replace the input '%s'; choose another folder", job->output,
                          tool->operands.items[json_integer_value(victim)]);
        }
    }
    json_decref(inputs);
    return has_room ? IRK_OK : irk_out_of_memory(tool->context);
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
    const batch *work = user;
    if (work->jobs[position].status == IRK_OK) {
        convert_one(work, position);
    }
    irk_activity_count_file();
}

static irk_status report_as_json(const batch *work) {
    irk_tool *tool = work->tool;
    json_t *files = json_array();
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        json_array_append_new(files, json_pack("{s:o, s:o, s:b}", "file",
                                               irk_json_text(irk_string_of(tool->operands.items[i])),
                                               "output", irk_json_text(irk_string_of(work->jobs[i].output)),
                                               "converted", work->jobs[i].status == IRK_OK));
    }
    return irk_tool_write_json(tool, "-", json_pack("{s:i, s:o}", "version", JSON_VERSION, "files", files));
}

static int summarize(const batch *work) {
    uint32_t count = work->tool->operands.count;
    uint32_t failed_count = 0;
    irk_activity_stop();
    for (uint32_t i = 0; i < count; i++) {
        if (work->jobs[i].status != IRK_OK) {
            irk_error(work->tool->context, IRK_FAILED,
                      (irk_place){.file = irk_string_of(work->tool->operands.items[i])}, "not converted");
            failed_count++;
        }
    }
    (void)fprintf(stderr, "irkit: converted %u of %u files\n", count - failed_count, count);
    bool is_reported = !irk_tool_has(work->tool, "json") || report_as_json(work) == IRK_OK;
    return failed_count || !is_reported ? IRK_EXIT_FAILED : IRK_EXIT_DONE;
}

static int convert_all(batch *work) {
    irk_context *context = work->tool->context;
    uint32_t count = work->tool->operands.count;
    uint32_t worker_count = IRK_MIN(irk_context_thread_count(context), count);
    irk_context_set_thread_count(context, irk_context_thread_count(context) / worker_count);
    irk_activity_expect_files(count);
    irk_run_tasks(worker_count, count, convert_and_count, work);
    /* The files share one memory budget, so one that ran out may fit alone. */
    for (uint32_t i = 0; i < count && worker_count > 1; i++) {
        if (work->jobs[i].status == IRK_NO_MEMORY) {
            convert_one(work, i);
        }
    }
    return summarize(work);
}

int irk_tool_convert_batch(irk_tool *tool, const char *folder) {
    batch work = {.tool = tool, .jobs = irk_allocate(tool->context, tool->operands.count, sizeof *work.jobs)};
    int status = work.jobs ? name_outputs(&work, folder) : IRK_EXIT_FAILED;
    if (status == IRK_EXIT_DONE) {
        bool is_ready = create_folder(tool, folder) == IRK_OK && protect_inputs(&work) == IRK_OK;
        status = is_ready ? convert_all(&work) : IRK_EXIT_FAILED;
    }
    for (uint32_t i = 0; work.jobs && i < tool->operands.count; i++) {
        irk_free(tool->context, work.jobs[i].output);
    }
    irk_free(tool->context, work.jobs);
    return status;
}
