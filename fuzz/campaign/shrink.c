/* Reduces a finding: its passes, then its program, and then its passes again. */
#include "fuzz/campaign/jobs.h"
#include "fuzz/campaign/lines.h"
#include "fuzz/common/trial.h"

#include <unistd.h>

enum {
    /* A reduction may take as long as this many ordinary runs, but no less than a minute. */
    MOST_RUN_TIMES = 1000,
    LEAST_SECONDS = 60,
    /* A candidate seems to hang once it has taken as long as this many ordinary runs. */
    HANG_RUN_TIMES = 20,
    FIRST_TRIES = 3,
    MOST_SIDE_FINDINGS = 3,
};

typedef struct {
    irk_campaign *campaign;
    irk_stored_finding *finding;
    irk_run *runs;
    uint32_t job_count;
    irk_case best;
    double timeout; /* 0 for that of the campaign. */
    double deadline;
    bool is_cut_short;
    irk_silence silence;
} shrinker;

static double usual_seconds(const irk_campaign *campaign) {
    return campaign->passed_count ? campaign->passed_seconds / (double)campaign->passed_count
                                  : campaign->options.timeout;
}

static void set_case(shrinker *state, irk_case *to, irk_string program, uint64_t op_count,
                     const irk_pipeline *pipeline) {
    to->program.context = state->campaign->context;
    to->program.size = 0;
    irk_buffer_append_string(&to->program, program);
    to->op_count = op_count;
    to->pipeline = *pipeline;
    state->campaign->status = to->program.failed ? IRK_NO_MEMORY : state->campaign->status;
}

static bool shows_finding(const shrinker *state, const irk_run *run) {
    return run->is_done && irk_string_is(irk_buffer_string(&run->signature), state->finding->signature);
}

/* Runs the best program with these passes. */
static bool run_best(shrinker *state, const irk_pipeline *pipeline, double timeout, bool is_replay) {
    irk_run *run = state->runs;
    set_case(state, &run->input, irk_buffer_string(&state->best.program), state->best.op_count, pipeline);
    run->timeout = timeout;
    run->is_replay = is_replay;
    state->is_cut_short |= !irk_jobs_run(state->campaign, run, 1);
    return shows_finding(state, run);
}

static bool try_passes(shrinker *state, const irk_pipeline *pipeline) {
    bool is_better = run_best(state, pipeline, state->timeout, false);
    state->best.pipeline = is_better ? *pipeline : state->best.pipeline;
    return is_better;
}

/* Most faults need one pass, so that is tried first. Returns whether any pass went. */
static bool shrink_passes(shrinker *state) {
    const irk_pipeline *best = &state->best.pipeline;
    uint32_t first_count = best->count;
    for (uint32_t i = 0; best->count > 2 && i < best->count; i++) {
        try_passes(state, &(irk_pipeline){{best->passes[i]}, 1});
    }
    for (uint32_t i = best->count; i-- > 0;) {
        irk_pipeline shorter = *best;
        shorter.count--;
        memmove((void *)&shorter.passes[i], (const void *)&shorter.passes[i + 1],
                (shorter.count - i) * sizeof *shorter.passes);
        try_passes(state, &shorter);
    }
    return best->count < first_count;
}

static bool goes_on(void *user) {
    shrinker *state = user;
    state->is_cut_short |= irk_now() > state->deadline || !irk_campaign_goes_on(state->campaign);
    return !state->is_cut_short;
}

static void test(void *user, irk_candidate *candidates, uint32_t count) {
    shrinker *state = user;
    for (uint32_t i = 0; i < count; i++) {
        irk_run *run = &state->runs[i];
        set_case(state, &run->input, candidates[i].bytes, candidates[i].op_count, &state->best.pipeline);
        run->timeout = state->timeout;
        run->is_replay = false;
    }
    state->is_cut_short |= !irk_jobs_run(state->campaign, state->runs, count);
    for (uint32_t i = 0; i < count; i++) {
        irk_interest interest = shows_finding(state, &state->runs[i]) ? IRK_INTERESTING : IRK_BORING;
        candidates[i].interest = state->is_cut_short ? IRK_STOP_REDUCING : interest;
    }
}

static void keep(void *user, const irk_candidate *candidate) {
    shrinker *state = user;
    set_case(state, &state->best, candidate->bytes, candidate->op_count, &state->best.pipeline);
}

/* What the reducer says of a case is of no use to anybody. The diagnostics of the campaign, which goes on
 * inside its tests, are. */
static void test_aloud(void *user, irk_candidate *candidates, uint32_t count) {
    shrinker *state = user;
    irk_silence_end(state->silence);
    test(state, candidates, count);
    state->silence = irk_silence_begin(state->campaign->context);
}

/* False if it could not even start, as when the fault depends on the very bytes. */
static bool shrink_program(shrinker *state) {
    const irk_campaign_options *options = &state->campaign->options;
    irk_context *context = state->campaign->context;
    uint32_t flags = IRK_REDUCE_KEEP_TABLES | (options->is_text ? IRK_REDUCE_TEXT : 0U) |
                     (options->reference ? IRK_REDUCE_KEEP_DEFINED : 0U);
    char *bytes = irk_copy_string(context, irk_buffer_string(&state->best.program));
    irk_module *module = NULL;
    state->silence = irk_silence_begin(context);
    irk_status status = bytes ? irk_open_case(&state->campaign->programs,
                                              (irk_string){bytes, state->best.program.size}, &module)
                              : IRK_NO_MEMORY;
    if (status == IRK_OK) {
        status = irk_reduce_with(
            module, &(irk_reduce_options){flags, state->job_count, test_aloud, keep, goes_on, state});
    }
    irk_silence_end(state->silence);
    irk_module_destroy(module);
    irk_free(context, bytes);
    state->campaign->status = status == IRK_NO_MEMORY ? status : state->campaign->status;
    return status == IRK_OK;
}

/* The trace has more names in a replay, so only the outcome can be compared. */
static bool replay(shrinker *state) {
    if (state->finding->outcome != IRK_CRASHED) {
        return run_best(state, &state->best.pipeline, 0, false);
    }
    run_best(state, &state->best.pipeline, 0, true);
    return state->runs->is_done && state->runs->diagnosis.outcome == IRK_CRASHED;
}

/* A hang is first tried with the short timeout, for a whole one costs as much as hundreds of runs. */
static bool reproduces(shrinker *state) {
    uint32_t try_count = state->finding->outcome == IRK_HUNG ? 1 : FIRST_TRIES;
    bool is_shown = false;
    for (uint32_t i = 0; i < try_count && !is_shown && !state->is_cut_short; i++) {
        is_shown = run_best(state, &state->best.pipeline, state->timeout, false);
        state->finding->is_flaky |= !is_shown && !state->is_cut_short && state->finding->is_new;
    }
    return is_shown;
}

static void store_best(shrinker *state, irk_string output) {
    irk_campaign *campaign = state->campaign;
    if (campaign->status == IRK_OK) {
        campaign->status = irk_findings_improve(&campaign->findings, state->finding, &state->best, output);
    }
}

/* If the campaign ends meanwhile, the best case so far is kept. Returns false, and keeps nothing, if that
 * only seemed to hang. */
static bool shrink(shrinker *state) {
    irk_stored_finding *finding = state->finding;
    if (!reproduces(state)) {
        return true;
    }
    irk_buffer output = {.context = state->campaign->context};
    irk_buffer_append_string(&output, irk_buffer_string(&state->runs->output));
    shrink_passes(state);
    bool has_shrunk = shrink_program(state);
    while (has_shrunk && !state->is_cut_short && state->best.pipeline.count > 1 && shrink_passes(state)) {
        has_shrunk = shrink_program(state);
    }
    bool is_finished = has_shrunk && !state->is_cut_short;
    bool is_replayed = replay(state);
    bool is_kept = is_replayed || state->timeout <= 0;
    if (is_kept) {
        store_best(state, irk_buffer_string(is_replayed ? &state->runs->output : &output));
        finding->is_reduced = is_finished;
        finding->is_flaky |= !is_replayed && state->runs->is_done;
    }
    irk_buffer_free(&output);
    return is_kept;
}

/* A command that is only slow passes for hung under a short timeout until the case is small. It then has to
 * be reduced again with the whole one. */
static void shrink_file(shrinker *state, const char *path) {
    irk_campaign *campaign = state->campaign;
    for (bool is_settled = false; !is_settled && campaign->status == IRK_OK; state->timeout = 0) {
        state->best.op_count = state->finding->op_count;
        state->best.pipeline = state->finding->pipeline;
        campaign->status = irk_read_whole_file(path, &state->best.program);
        is_settled = shrink(state);
    }
}

void irk_shrink_finding(irk_campaign *campaign, irk_stored_finding *finding, uint32_t job_count) {
    irk_context *context = campaign->context;
    double usual = usual_seconds(campaign);
    double seconds = IRK_MAX(MOST_RUN_TIMES * usual, (double)LEAST_SECONDS);
    double timeout = IRK_MIN(IRK_MAX(HANG_RUN_TIMES * usual, 0.25), campaign->options.timeout);
    shrinker state = {campaign,
                      finding,
                      irk_allocate(context, job_count, sizeof(irk_run)),
                      job_count,
                      .best = {.program = {.context = context}},
                      .timeout = finding->outcome == IRK_HUNG ? timeout : 0,
                      .deadline = irk_now() + seconds};
    campaign->side_findings_left = finding->is_side_finding ? 0 : MOST_SIDE_FINDINGS;
    irk_path path = irk_path_of("%s/%s", campaign->findings.folder.text, finding->file);
    if (!state.runs) {
        campaign->status = IRK_NO_MEMORY;
    } else if (irk_ends_with(irk_string_of(finding->file), irk_program_suffix(campaign->options.is_text)) &&
               access(path.text, F_OK) == 0) {
        shrink_file(&state, path.text);
    }
    for (uint32_t i = 0; state.runs && i < job_count; i++) {
        irk_run_free(&state.runs[i]);
    }
    irk_free(context, state.runs);
    irk_buffer_free(&state.best.program);
}
