/* The runs of a campaign. One thread keeps all jobs busy: with the tests that a reduction waits for, and
 * otherwise with new programs, whose faults it files as they come. */
#ifndef IRK_FUZZ_CAMPAIGN_JOBS_H
#define IRK_FUZZ_CAMPAIGN_JOBS_H

#include "fuzz/campaign/findings.h"

/* A case, and what came of running it. Starts zeroed, and can be used again. */
typedef struct {
    irk_case input;
    double timeout; /* 0 for the campaign's. */
    bool is_replay; /* It runs as its line would for a person, with names in its trace. */

    bool is_done;
    irk_diagnosis diagnosis;
    irk_buffer signature;
    irk_buffer output; /* How the command ended, on a line, and what it wrote. */
    double seconds;
} irk_run;

typedef struct irk_job irk_job;

typedef struct {
    irk_context *context;
    irk_campaign_options options; /* With its defaults filled in. */
    irk_campaign_report *report;
    irk_status status;
    irk_pass_list passes;
    irk_programs programs;
    irk_findings findings;

    irk_job *jobs;
    irk_process *processes; /* One for each job. */
    irk_words environment;
    bool is_fuzzing;
    uint32_t side_findings_left; /* That the reduction under way may add. */
    bool is_full;
    double start;
    double deadline; /* Of all runs, in seconds from the start; 0 for none. */
    double last_saved;
    uint64_t next_case;
    uint64_t passed_count; /* This and the next two count this campaign's new programs. */
    uint64_t refused_count;
    double passed_seconds;
} irk_campaign;

irk_status irk_jobs_create(irk_campaign *campaign);

/* Kills what still runs. */
void irk_jobs_destroy(irk_campaign *campaign);

/* Brings the report up to date, and says whether anything more may run. */
bool irk_campaign_goes_on(irk_campaign *campaign);

/* Starts new programs on idle jobs, waits a moment, and deals with those that have ended. */
void irk_jobs_step(irk_campaign *campaign);

/* Steps until these runs are done. False if the campaign ended first. */
bool irk_jobs_run(irk_campaign *campaign, irk_run *runs, uint32_t count);

void irk_run_free(irk_run *run);

/* Fails the campaign, and tells what came of this run. */
void irk_give_up(irk_campaign *campaign, const char *cause, const irk_run *example);

/* Reduces the passes and the program of a finding, and stores the result. */
void irk_shrink_finding(irk_campaign *campaign, irk_stored_finding *finding, uint32_t job_count);

#endif
