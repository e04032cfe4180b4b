/* The course of a campaign: it tries the command, fuzzes, and shares its time with the reduction of findings.
 */
#include "irkit/campaign.h"

#include "fuzz/campaign/command_line.h"
#include "fuzz/campaign/jobs.h"
#include "ir/support/size_limits.h"

enum {
    DEFAULT_TIMEOUT = 10,
    DEFAULT_RUN_MEBIBYTES = 2048,
    DEFAULT_FOLDER_MEBIBYTES = 256,
    DEFAULT_MOST_PASSES = 6,
    MOST_PROBES = 24,
    LONGEST_OVERTIME = 30,
};

typedef struct {
    double seconds;
    uint32_t count;
} reduction_effort;

static irk_campaign_options with_defaults(irk_campaign_options options) {
    options.timeout = options.timeout > 0 ? options.timeout : DEFAULT_TIMEOUT;
    options.run_memory_limit =
        options.run_memory_limit ? options.run_memory_limit : (uint64_t)DEFAULT_RUN_MEBIBYTES << 20U;
    options.folder_size_limit =
        options.folder_size_limit ? options.folder_size_limit : (uint64_t)DEFAULT_FOLDER_MEBIBYTES << 20U;
    options.job_count = IRK_MIN(IRK_MAX(options.job_count, 1U), (uint32_t)IRK_MAX_THREADS);
    options.most_passes = options.most_passes ? options.most_passes : DEFAULT_MOST_PASSES;
    options.passes_name = options.passes_name ? options.passes_name : "passes";
    return options;
}

static irk_status check_options(const irk_campaign *campaign) {
    const irk_campaign_options *options = &campaign->options;
    if (!options->command || !options->command[0] || !options->folder || !options->folder[0] ||
        (options->reference && !options->reference[0])) {
        return irk_error(campaign->context, IRK_INVALID, (irk_place){0},
                         "a campaign needs a command and a folder");
    }
    if (options->most_passes > IRK_MOST_PASSES) {
        return irk_error(campaign->context, IRK_LIMIT, (irk_place){0}, "a run can have at most %d passes",
                         IRK_MOST_PASSES);
    }
    for (const char *const *word = options->command; *word && !options->passes.data; word++) {
        if (strstr(*word, IRK_PASSES_MARK)) {
            return irk_error(campaign->context, IRK_INVALID, (irk_place){0},
                             "the command has " IRK_PASSES_MARK ", but there is no list of passes");
        }
    }
    return irk_programs_check(&campaign->programs);
}

static irk_status prepare(irk_campaign *campaign) {
    const irk_campaign_options *options = &campaign->options;
    irk_status status = check_options(campaign);
    if (status == IRK_OK && options->passes.data) {
        status = irk_pass_list_read(&campaign->passes, options->passes, options->passes_name);
    }
    status = status == IRK_OK && options->corpus ? irk_read_corpus(&campaign->programs) : status;
    status = status == IRK_OK ? irk_findings_open(&campaign->findings) : status;
    return status == IRK_OK ? irk_jobs_create(campaign) : status;
}

/* Nothing is a finding until the command has taken one input. A hang stands for many probes. */
static bool takes_some_input(irk_campaign *campaign) {
    irk_run run = {0};
    uint32_t failure_count = 0;
    bool has_passed = false;
    for (uint64_t i = 0; !has_passed && failure_count < MOST_PROBES; i++) {
        campaign->status = irk_make_probe(&campaign->programs, i, &run.input);
        if (!irk_jobs_run(campaign, &run, 1)) {
            break;
        }
        has_passed = run.diagnosis.outcome == IRK_PASSED;
        failure_count += run.diagnosis.outcome == IRK_HUNG ? MOST_PROBES / 2 : 1;
    }
    if (has_passed) {
        campaign->findings.run_count++;
    } else if (campaign->status == IRK_OK && campaign->report->ending != IRK_WAS_STOPPED && failure_count) {
        irk_give_up(campaign, "the command fails on every input", &run);
    } else if (campaign->status == IRK_OK) {
        campaign->status = irk_error(
            campaign->context, IRK_FAILED, (irk_place){0}, "%s before the command had taken any input",
            campaign->report->ending == IRK_WAS_STOPPED ? "interrupted" : "reached the time limit");
    }
    irk_run_free(&run);
    return has_passed;
}

static void announce(const irk_campaign *campaign, const irk_stored_finding *finding) {
    if (finding->is_new && campaign->options.found) {
        irk_finding shown = {finding->signature, finding->line, finding->count, finding->op_count,
                             finding->is_reduced};
        campaign->options.found(campaign->options.user, &shown);
    }
}

/* The oldest crash that waits, or else any finding that does: the others take far longer. */
static irk_stored_finding *next_to_reduce(const irk_findings *findings, uint32_t *waiting_count) {
    irk_stored_finding *next = NULL;
    for (uint32_t i = 0; i < findings->items.count; i++) {
        irk_stored_finding *finding = findings->items.items[i];
        if (!finding->is_reduced && !finding->is_tried) {
            ++*waiting_count;
            next =
                !next || (next->outcome != IRK_CRASHED && finding->outcome == IRK_CRASHED) ? finding : next;
        }
    }
    return next;
}

/* How many jobs the next reduction gets. It is one while others fuzz, or half the time of the only one; but
 * all once the findings that wait need the time that is left. */
static uint32_t jobs_for_reducing(const irk_campaign *campaign, reduction_effort effort,
                                  uint32_t waiting_count) {
    const irk_campaign_options *options = &campaign->options;
    double seconds = campaign->report->seconds;
    double needed = effort.count ? waiting_count * effort.seconds / effort.count : 0;
    if (!campaign->is_fuzzing || (options->time_limit > 0 && seconds + needed >= options->time_limit)) {
        return options->job_count;
    }
    return options->job_count > 1 ? options->job_count / 2 : effort.seconds <= seconds / 2;
}

static void fuzz(irk_campaign *campaign) {
    reduction_effort effort = {0};
    campaign->is_fuzzing = true;
    campaign->next_case = campaign->findings.run_count;
    while (irk_campaign_goes_on(campaign)) {
        uint32_t waiting_count = 0;
        irk_stored_finding *finding = next_to_reduce(&campaign->findings, &waiting_count);
        uint32_t job_count = finding ? jobs_for_reducing(campaign, effort, waiting_count) : 0;
        if (job_count) {
            double start = irk_now();
            irk_shrink_finding(campaign, finding, job_count);
            effort = (reduction_effort){effort.seconds + irk_now() - start, effort.count + 1};
            finding->is_tried = true;
            announce(campaign, finding);
        } else if (campaign->is_fuzzing) {
            irk_jobs_step(campaign);
        } else {
            return;
        }
    }
}

static void conclude(irk_campaign *campaign) {
    irk_status status = irk_findings_save(&campaign->findings);
    campaign->status = campaign->status == IRK_OK ? status : campaign->status;
    irk_campaign_goes_on(campaign);
    for (uint32_t i = 0; i < campaign->findings.items.count; i++) {
        if (!campaign->findings.items.items[i]->is_tried) {
            announce(campaign, campaign->findings.items.items[i]);
        }
    }
}

irk_status irk_campaign_run(irk_context *context, const irk_campaign_options *options,
                            irk_campaign_report *report) {
    *report = (irk_campaign_report){0};
    irk_campaign campaign = {context, with_defaults(*options), report, .passes = {.context = context}};
    campaign.programs = (irk_programs){context, &campaign.options, .passes = &campaign.passes};
    campaign.findings = (irk_findings){context, .options = &campaign.options};
    campaign.status = prepare(&campaign);
    campaign.start = irk_now();
    campaign.deadline = options->time_limit;
    if (campaign.status == IRK_OK && takes_some_input(&campaign)) {
        campaign.deadline += IRK_MIN(options->time_limit / 2, (double)LONGEST_OVERTIME);
        fuzz(&campaign);
        conclude(&campaign);
    }
    irk_jobs_destroy(&campaign);
    irk_findings_close(&campaign.findings);
    irk_programs_free(&campaign.programs);
    irk_pass_list_free(&campaign.passes);
    return campaign.status;
}
