#include "fuzz/campaign/jobs.h"

#include "fuzz/campaign/command_line.h"
#include "fuzz/campaign/lines.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    SAVE_SECONDS = 5,
    HOPELESS_RUN_COUNT = 300,
    LONGEST_RESULT = 100,
    PIPELINES_FOR_A_PROGRAM = 3,
};

#define NO_SYMBOLIZER "LLVM_DISABLE_SYMBOLIZATION"

struct irk_job {
    irk_run *run;            /* NULL while the job is idle. */
    irk_run own;             /* That of a new program. */
    uint32_t pipeline_count; /* That this program has had. */
    bool asks_reference;
    irk_buffer expected;

    /* A vague fault is blamed on a pass: the program runs again with more and more of its pipeline. */
    bool is_blaming;
    irk_run suspect; /* What came of the whole pipeline. It has the pipeline, and no program. */
    double seconds;  /* Of all those runs. */
};

/* A symbolizer takes several times as long as a crash does, and tells bugs apart no better. */
static bool make_environment(irk_campaign *campaign) {
    bool is_made = irk_vector_push(campaign->context, &campaign->environment, NO_SYMBOLIZER "=1");
    for (char **entry = environ; *entry && is_made; entry++) {
        is_made = irk_vector_push(campaign->context, &campaign->environment, *entry);
    }
    return is_made && irk_vector_push(campaign->context, &campaign->environment, NULL);
}

irk_status irk_jobs_create(irk_campaign *campaign) {
    campaign->jobs = irk_allocate(campaign->context, campaign->options.job_count, sizeof *campaign->jobs);
    campaign->processes =
        irk_allocate(campaign->context, campaign->options.job_count, sizeof *campaign->processes);
    return campaign->jobs && campaign->processes && make_environment(campaign) ? IRK_OK : IRK_NO_MEMORY;
}

static void free_buffer(irk_buffer *buffer) {
    if (buffer->context) {
        irk_buffer_free(buffer);
    }
}

void irk_run_free(irk_run *run) {
    free_buffer(&run->input.program);
    free_buffer(&run->signature);
    free_buffer(&run->output);
}

void irk_jobs_destroy(irk_campaign *campaign) {
    for (uint32_t i = 0; campaign->jobs && campaign->processes && i < campaign->options.job_count; i++) {
        irk_process_free(&campaign->processes[i]);
        irk_run_free(&campaign->jobs[i].own);
        irk_run_free(&campaign->jobs[i].suspect);
        free_buffer(&campaign->jobs[i].expected);
    }
    irk_free(campaign->context, campaign->jobs);
    irk_free(campaign->context, campaign->processes);
    irk_vector_free(campaign->context, &campaign->environment);
}

static void note_status(irk_campaign *campaign, irk_status status) {
    campaign->status = campaign->status == IRK_OK ? status : campaign->status;
}

static irk_buffer *emptied(irk_campaign *campaign, irk_buffer *buffer) {
    buffer->context = campaign->context;
    buffer->size = 0;
    return buffer;
}

static irk_process *process_of(const irk_campaign *campaign, const irk_job *job) {
    return &campaign->processes[job - campaign->jobs];
}

/* The folder is made anew each time, so that what a command leaves beside its input does not pile up. */
static void launch(irk_campaign *campaign, irk_job *job) {
    const irk_campaign_options *options = &campaign->options;
    const irk_run *run = job->run;
    irk_path folder = irk_path_of("%s/%td", campaign->findings.scratch.text, job - campaign->jobs);
    irk_path path = irk_path_of("%s/input.%s", folder.text, irk_program_suffix(options->is_text));
    irk_remove_folder(folder.text);
    irk_status status = irk_make_folders(campaign->context, folder.text);
    status = status == IRK_OK
                 ? irk_write_whole_file(campaign->context, path.text, irk_buffer_string(&run->input.program))
                 : status;
    irk_command_line line = {.context = campaign->context};
    if (status == IRK_OK &&
        !irk_command_line_make(&line, job->asks_reference ? options->reference : options->command,
                               job->asks_reference ? &(irk_pipeline){0} : &run->input.pipeline, path.text)) {
        status = IRK_NO_MEMORY;
    }
    if (status == IRK_OK) {
        irk_process_limits limits = {run->timeout > 0 && !job->asks_reference ? run->timeout
                                                                              : options->timeout,
                                     options->run_memory_limit, options->reference != NULL};
        status = irk_process_start(campaign->context, process_of(campaign, job), line.words.items,
                                   campaign->environment.items + run->is_replay, limits);
    }
    irk_command_line_free(&line);
    note_status(campaign, status);
}

static void begin(irk_campaign *campaign, irk_job *job, irk_run *run) {
    job->run = run;
    job->asks_reference = campaign->options.reference != NULL;
    job->is_blaming = false;
    job->seconds = 0;
    launch(campaign, job);
}

static irk_string shortened(irk_string result) {
    return (irk_string){result.data, IRK_MIN(result.size, (size_t)LONGEST_RESULT)};
}

/* A program that the reference fails on cannot be judged, and counts as refused. */
static void diagnose(irk_campaign *campaign, irk_job *job) {
    const irk_process *process = process_of(campaign, job);
    irk_run *run = job->run;
    irk_buffer *signature = emptied(campaign, &run->signature);
    irk_buffer *output = emptied(campaign, &run->output);
    run->diagnosis =
        job->asks_reference ? (irk_diagnosis){IRK_REFUSED, false} : irk_diagnose(process, signature);
    run->seconds = process->seconds;
    irk_string result = irk_trimmed(irk_buffer_string(&process->output.text));
    irk_string expected = irk_buffer_string(&job->expected);
    irk_buffer_append_text(output, job->asks_reference ? "the reference " : "the command ");
    if (run->diagnosis.outcome == IRK_PASSED && campaign->options.reference &&
        !irk_string_equal(result, expected)) {
        run->diagnosis = (irk_diagnosis){IRK_GAVE_WRONG_RESULT, true};
        irk_buffer_append_text(signature, "wrong result");
        irk_buffer_format(output, "printed '%.*s', and the reference '%.*s'", IRK_SPELL(shortened(result)),
                          IRK_SPELL(shortened(expected)));
    } else {
        irk_describe_end(process, output);
    }
    irk_buffer_append_byte(output, '\n');
    irk_buffer_append_string(output, irk_buffer_string(&process->errors.text));
    note_status(campaign, signature->failed || output->failed ? IRK_NO_MEMORY : IRK_OK);
}

static void name_last_pass(irk_run *run) {
    const irk_pipeline *pipeline = &run->input.pipeline;
    if (run->diagnosis.is_vague && pipeline->count) {
        irk_buffer_format(&run->signature, " with %.*s",
                          IRK_SPELL(irk_pass_name(pipeline->passes[pipeline->count - 1])));
    }
}

/* Swaps all but the programs. */
static void swap_results(irk_run *left, irk_run *right) {
    irk_run old_left = *left;
    *left = *right;
    *right = old_left;
    right->input.program = left->input.program;
    left->input.program = old_left.input.program;
    left->input.op_count = old_left.input.op_count;
}

/* Returns whether the job has to run again to find the shortest start of its pipeline that shows the fault.
 */
static bool blames_on(irk_job *job) {
    irk_run *run = &job->own;
    if (!job->is_blaming) {
        job->is_blaming = run->diagnosis.is_vague && run->input.pipeline.count;
        if (job->is_blaming) {
            swap_results(run, &job->suspect);
            run->input.pipeline = job->suspect.input.pipeline;
            run->input.pipeline.count = 0;
        }
        return job->is_blaming;
    }
    if (irk_string_equal(irk_buffer_string(&run->signature), irk_buffer_string(&job->suspect.signature))) {
        return false;
    }
    if (++run->input.pipeline.count < job->suspect.input.pipeline.count) {
        return true;
    }
    swap_results(run, &job->suspect);
    return false;
}

void irk_give_up(irk_campaign *campaign, const char *cause, const irk_run *example) {
    irk_string output = irk_buffer_string(&example->output);
    irk_string end = irk_string_split(&output, '\n');
    irk_diagnostic *error = irk_diagnostic_create(campaign->context, IRK_ERROR, (irk_place){0},
                                                  "%s; on one, %.*s", cause, IRK_SPELL(end));
    irk_quote_output(error, output);
    irk_diagnostic_emit(error);
    note_status(campaign, IRK_FAILED);
}

static void file_fault(irk_campaign *campaign, const irk_run *run, double seconds) {
    irk_findings *findings = &campaign->findings;
    irk_stored_finding *known = irk_findings_find(findings, irk_buffer_string(&run->signature));
    if (known) {
        known->count++;
        /* The last pass is the guilty one, once the pipeline has been cut. */
        const irk_pipeline *cut = run->diagnosis.is_vague ? &run->input.pipeline : &known->pipeline;
        if (cut->count && (run->diagnosis.is_vague || known->is_reduced || cut->count == 1)) {
            irk_note_repeat(&campaign->passes, &run->input.pipeline, cut->passes[cut->count - 1], seconds);
        }
        return;
    }
    uint64_t unsaved_count = findings->unsaved_count;
    note_status(campaign,
                irk_findings_add(findings, irk_buffer_string(&run->signature), run->diagnosis.outcome,
                                 &run->input, irk_buffer_string(&run->output)));
    if (findings->unsaved_count > unsaved_count && !campaign->is_full) {
        campaign->is_full = true;
        irk_report(campaign->context, IRK_WARNING, (irk_place){0},
                   "the folder has reached its size limit; a new fault that does not fit is only counted");
    }
}

static void count_own_run(irk_campaign *campaign, const irk_job *job) {
    const irk_run *run = &job->own;
    irk_outcome outcome = run->diagnosis.outcome;
    campaign->findings.run_count++;
    irk_note_pipeline(&campaign->passes, &run->input.pipeline, outcome == IRK_PASSED);
    if (outcome == IRK_PASSED) {
        campaign->passed_count++;
        campaign->passed_seconds += run->seconds;
    } else if (outcome != IRK_REFUSED) {
        file_fault(campaign, run, job->seconds);
    } else {
        campaign->findings.refused_count++;
        if (++campaign->refused_count == HOPELESS_RUN_COUNT && !campaign->passed_count) {
            irk_give_up(campaign, "the command fails on every input that is drawn", run);
        }
    }
}

/* On the way to one crash a reduction often meets another. But a bug that corrupts memory shows ever new
 * signatures, so each reduction may add only a few. */
static void count_asked_run(irk_campaign *campaign, const irk_run *run) {
    if (campaign->is_fuzzing && campaign->side_findings_left && run->diagnosis.outcome == IRK_CRASHED &&
        !run->diagnosis.is_vague && !run->is_replay &&
        !irk_findings_find(&campaign->findings, irk_buffer_string(&run->signature))) {
        campaign->findings.run_count++;
        campaign->side_findings_left--;
        file_fault(campaign, run, 0);
        irk_stored_finding *added =
            irk_findings_find(&campaign->findings, irk_buffer_string(&run->signature));
        if (added) {
            added->is_side_finding = true;
        }
    }
}

static void collect(irk_campaign *campaign, irk_job *job) {
    irk_process *process = process_of(campaign, job);
    process->has_ended = false;
    job->seconds += process->seconds;
    if (job->asks_reference && process->end == IRK_EXITED && !process->code) {
        irk_buffer_append_string(emptied(campaign, &job->expected),
                                 irk_trimmed(irk_buffer_string(&process->output.text)));
        job->asks_reference = false;
        launch(campaign, job);
        return;
    }
    diagnose(campaign, job);
    irk_run *run = job->run;
    if (run == &job->own && blames_on(job)) {
        launch(campaign, job);
        return;
    }
    name_last_pass(run);
    run->is_done = true;
    job->run = NULL;
    if (run == &job->own) {
        count_own_run(campaign, job);
    } else {
        count_asked_run(campaign, run);
    }
}

bool irk_campaign_goes_on(irk_campaign *campaign) {
    const irk_findings *findings = &campaign->findings;
    const irk_campaign_options *options = &campaign->options;
    irk_campaign_report *report = campaign->report;
    *report = (irk_campaign_report){findings->run_count,
                                    findings->refused_count,
                                    findings->unsaved_count,
                                    findings->items.count,
                                    .seconds = irk_now() - campaign->start,
                                    .ending = report->ending};
    for (uint32_t i = 0; i < findings->items.count; i++) {
        report->reduced_count += findings->items.items[i]->is_reduced;
    }
    if (options->time_limit > 0 && report->seconds >= options->time_limit) {
        campaign->is_fuzzing = false;
        report->ending = report->ending ? report->ending : IRK_REACHED_TIME_LIMIT;
    }
    if (report->ending != IRK_WAS_STOPPED && options->watch && !options->watch(options->user, report)) {
        report->ending = IRK_WAS_STOPPED;
    }
    return campaign->status == IRK_OK && report->ending != IRK_WAS_STOPPED &&
           (campaign->deadline <= 0 || report->seconds < campaign->deadline);
}

/* A program that the command has taken is worth more than a new one, which it may refuse before any pass. */
static void begin_own_run(irk_campaign *campaign, irk_job *job) {
    irk_run *run = &job->own;
    bool keeps_program = campaign->passes.passes.count && run->is_done &&
                         run->diagnosis.outcome == IRK_PASSED &&
                         job->pipeline_count < PIPELINES_FOR_A_PROGRAM;
    job->pipeline_count = keeps_program ? job->pipeline_count + 1 : 1;
    note_status(campaign, (keeps_program ? irk_vary_case : irk_make_case)(
                              &campaign->programs, campaign->next_case++, &run->input));
    if (campaign->status == IRK_OK) {
        begin(campaign, job, run);
    }
}

void irk_jobs_step(irk_campaign *campaign) {
    uint32_t count = campaign->options.job_count;
    for (uint32_t i = 0; i < count && campaign->is_fuzzing && campaign->status == IRK_OK; i++) {
        if (!campaign->jobs[i].run) {
            begin_own_run(campaign, &campaign->jobs[i]);
        }
    }
    irk_processes_wait(campaign->processes, count);
    for (uint32_t i = 0; i < count && campaign->status == IRK_OK; i++) {
        if (campaign->processes[i].has_ended) {
            collect(campaign, &campaign->jobs[i]);
        }
    }
    if (campaign->is_fuzzing && campaign->status == IRK_OK &&
        irk_now() - campaign->last_saved > SAVE_SECONDS) {
        campaign->last_saved = irk_now();
        note_status(campaign, irk_findings_save(&campaign->findings));
    }
}

bool irk_jobs_run(irk_campaign *campaign, irk_run *runs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        runs[i].is_done = false;
    }
    uint32_t begun_count = 0;
    uint32_t done_count = 0;
    while (done_count < count && irk_campaign_goes_on(campaign)) {
        for (uint32_t i = 0; i < campaign->options.job_count && begun_count < count; i++) {
            if (!campaign->jobs[i].run) {
                begin(campaign, &campaign->jobs[i], &runs[begun_count++]);
            }
        }
        irk_jobs_step(campaign);
        while (done_count < count && runs[done_count].is_done) {
            done_count++;
        }
    }
    return done_count == count && campaign->status == IRK_OK;
}
