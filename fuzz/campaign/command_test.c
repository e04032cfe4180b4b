/* A reduction whose test is a command. */
#include "fuzz/campaign/files.h"
#include "fuzz/campaign/process.h"
#include "ir/entries/module.h"
#include "ir/support/size_limits.h"
#include "irkit/campaign.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    DEFAULT_TIMEOUT = 60,
};

typedef struct {
    irk_context *context;
    irk_command_reduction options;
    irk_reduction_report *report;
    irk_path folder;
    irk_words words; /* The command, a place for the candidate's path, and NULL. */
    irk_process *processes;
    double start;
    bool has_result;
    irk_buffer best;
    irk_status status;
} tester;

static bool goes_on(void *user) {
    tester *state = user;
    irk_reduction_report *report = state->report;
    report->seconds = irk_now() - state->start;
    if (!report->ending && state->options.watch && !state->options.watch(state->options.user, report)) {
        report->ending = IRK_WAS_STOPPED;
    }
    if (!report->ending && state->options.time_limit > 0 && report->seconds >= state->options.time_limit) {
        report->ending = IRK_REACHED_TIME_LIMIT;
    }
    return !report->ending && state->status == IRK_OK;
}

/* Each job has a folder, so that a test may write beside its candidate. */
static irk_status start_test(tester *state, uint32_t job, irk_string bytes) {
    irk_path folder = irk_path_of("%s/%u", state->folder.text, job);
    irk_path path = irk_path_of("%s/candidate.%s", folder.text,
                                irk_program_suffix(state->options.flags & IRK_REDUCE_TEXT));
    state->words.items[state->words.count - 2] = path.text;
    irk_status status = irk_make_folders(state->context, folder.text);
    status = status == IRK_OK ? irk_write_whole_file(state->context, path.text, bytes) : status;
    irk_process_limits limits = {.seconds = state->options.timeout, .keeps_output = !state->has_result};
    return status == IRK_OK ? irk_process_start(state->context, &state->processes[job], state->words.items,
                                                (const char *const *)environ, limits)
                            : status;
}

static void test(void *user, irk_candidate *candidates, uint32_t count) {
    tester *state = user;
    for (uint32_t i = 0; i < count; i++) {
        candidates[i].interest = IRK_STOP_REDUCING;
        state->status = goes_on(state) ? start_test(state, i, candidates[i].bytes) : state->status;
    }
    for (uint32_t left = count; left && goes_on(state);) {
        irk_processes_wait(state->processes, count);
        for (uint32_t i = 0; i < count; i++) {
            irk_process *process = &state->processes[i];
            if (!process->has_ended) {
                continue;
            }
            process->has_ended = false;
            left--;
            state->report->test_count++;
            candidates[i].interest =
                process->end == IRK_EXITED && !process->code ? IRK_INTERESTING : IRK_BORING;
        }
    }
}

static void keep(void *user, const irk_candidate *candidate) {
    tester *state = user;
    irk_reduction_report *report = state->report;
    report->op_count = candidate->op_count;
    report->size = candidate->bytes.size;
    if (!state->has_result) {
        report->first_op_count = report->op_count;
        report->first_size = report->size;
    }
    state->has_result = true;
    state->best.size = 0;
    irk_buffer_append_string(&state->best, candidate->bytes);
}

static irk_status prepare(tester *state) {
    bool has_words = true;
    for (const char *const *word = state->options.command; *word; word++) {
        has_words = has_words && irk_vector_push(state->context, &state->words, *word);
    }
    state->processes = irk_allocate(state->context, state->options.job_count, sizeof *state->processes);
    if (!has_words || !state->processes ||
        !irk_vector_resize(state->context, &state->words, state->words.count + 2)) {
        return IRK_NO_MEMORY;
    }
    const char *parent = getenv("TMPDIR"); /* NOLINT(concurrency-mt-unsafe): nothing sets the environment. */
    irk_path folder = irk_path_of("%s/irkit-reduce-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder.text)) {
        return irk_file_failure(state->context, "create", folder.text);
    }
    state->folder = folder;
    return IRK_OK;
}

static void explain_first_test(const tester *state) {
    const irk_process *first = &state->processes[0];
    irk_buffer end = {.context = state->context};
    irk_describe_end(first, &end);
    irk_diagnostic *note = irk_diagnostic_create(state->context, IRK_NOTE, (irk_place){0},
                                                 "'%s' %s, and only 0 means interesting",
                                                 state->options.command[0], irk_buffer_text(&end));
    irk_quote_output(note,
                     irk_buffer_string(first->errors.text.size ? &first->errors.text : &first->output.text));
    irk_diagnostic_emit(note);
    irk_buffer_free(&end);
}

static irk_status reduce(tester *state, irk_module *module) {
    irk_reduce_options options = {state->options.flags, state->options.job_count, test, keep, goes_on, state};
    irk_status status = irk_reduce_with(module, &options);
    if (status == IRK_FAILED && !state->has_result && state->report->test_count) {
        explain_first_test(state);
    }
    status = status == IRK_OK ? state->status : status;
    if (status == IRK_OK && !state->has_result) {
        return irk_error(state->context, IRK_FAILED, (irk_place){0}, "%s before the first test had ended",
                         state->report->ending == IRK_WAS_STOPPED ? "interrupted" : "reached the time limit");
    }
    return state->best.failed ? IRK_NO_MEMORY : status;
}

irk_status irk_reduce_by_command(irk_module *module, const irk_command_reduction *options,
                                 irk_reduction_report *report, irk_sink *sink, void *sink_user) {
    irk_context *context = module->context;
    *report = (irk_reduction_report){0};
    if (!options->command || !options->command[0]) {
        return irk_error(context, IRK_INVALID, (irk_place){0}, "a reduction needs a command");
    }
    tester state = {context, *options, report, .start = irk_now(), .best = {.context = context}};
    state.options.job_count = IRK_MIN(IRK_MAX(options->job_count, 1U), (uint32_t)IRK_MAX_THREADS);
    state.options.timeout = options->timeout > 0 ? options->timeout : DEFAULT_TIMEOUT;
    irk_status status = prepare(&state);
    status = status == IRK_OK ? reduce(&state, module) : status;
    for (uint32_t i = 0; state.processes && i < state.options.job_count; i++) {
        irk_process_free(&state.processes[i]);
    }
    irk_remove_folder(state.folder.text);
    if (status == IRK_OK && !sink(sink_user, state.best.data, state.best.size)) {
        status = irk_error(context, IRK_IO, (irk_place){0}, "cannot write the result");
    }
    irk_free(context, state.processes);
    irk_vector_free(context, &state.words);
    irk_buffer_free(&state.best);
    return status;
}
