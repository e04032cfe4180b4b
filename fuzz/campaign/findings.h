/* The folder of a campaign. docs/fuzzing.md describes it and findings.json. */
#ifndef IRK_FUZZ_CAMPAIGN_FINDINGS_H
#define IRK_FUZZ_CAMPAIGN_FINDINGS_H

#include "fuzz/campaign/files.h"
#include "fuzz/campaign/programs.h"
#include "fuzz/campaign/signature.h"

enum {
    IRK_FINDINGS_VERSION = 1,
};

/* It and its strings live as long as the findings do. */
typedef struct {
    const char *signature;
    irk_outcome outcome;
    uint64_t count;
    const char *file; /* The best case so far, from the folder. */
    uint64_t op_count;
    irk_pipeline pipeline;
    const char *line;
    bool is_reduced;
    bool is_flaky; /* Its case has failed to show it. */

    bool is_new;          /* These three are not stored. */
    bool is_tried;        /* This campaign has done what it will to reduce it. */
    bool is_side_finding; /* It was met while another was reduced. */
} irk_stored_finding;

/* Starts zeroed but for the first two fields. */
typedef struct {
    irk_context *context;
    const irk_campaign_options *options;
    irk_path folder; /* Absolute. */
    irk_path scratch;
    int lock;
    bool is_locked;

    uint64_t run_count;
    uint64_t refused_count;
    uint64_t unsaved_count;
    IRK_VECTOR(irk_stored_finding *) items;
    irk_string_map positions; /* By signature, counted from 1. */
    uint64_t size;            /* On disk. */
    irk_arena arena;
} irk_findings;

/* Makes the folder, keeps other campaigns out of it, and reads what it holds. Close it whatever the result.
 */
irk_status irk_findings_open(irk_findings *findings);
void irk_findings_close(irk_findings *findings);

/* NULL if there is none. */
irk_stored_finding *irk_findings_find(const irk_findings *findings, irk_string signature);

/* Stores a new finding with its case and with what the command wrote, or only counts it if the folder is
 * full. */
irk_status irk_findings_add(irk_findings *findings, irk_string signature, irk_outcome outcome,
                            const irk_case *found, irk_string output);

/* Stores a better case for a finding. */
irk_status irk_findings_improve(irk_findings *findings, irk_stored_finding *finding, const irk_case *better,
                                irk_string output);

/* Writes findings.json. */
irk_status irk_findings_save(const irk_findings *findings);

/* For the reader of that file: lists a copy of the finding, and keeps a copy of a string. */
bool irk_findings_list(irk_findings *findings, const irk_stored_finding *finding);
const char *irk_findings_keep(irk_findings *findings, irk_string text);

irk_status irk_findings_load(irk_findings *findings, const char *path);

#endif
