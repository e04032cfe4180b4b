/* Testing another program with irkit's programs: a fuzzing campaign, and a reduction that a command judges.
 * docs/fuzzing.md describes both.
 *
 * A command is a NULL-terminated list of words, to which the path of a program is added. Each run has a
 * process group of its own, which is killed when the run ends. SIGCHLD must not be ignored. These functions
 * install no signal handler: to stop on Ctrl-C, set a flag in yours, and have `watch` look at it. */
#ifndef IRKIT_CAMPAIGN_H
#define IRKIT_CAMPAIGN_H

#include "irkit/fuzz.h"

typedef enum {
    IRK_RAN_TO_END,
    IRK_REACHED_TIME_LIMIT,
    IRK_WAS_STOPPED, /* By `watch`. */
} irk_ending;

typedef struct {
    uint64_t test_count;
    uint64_t first_op_count; /* Of the whole program; these four are 0 until that has been tested. */
    uint64_t first_size;
    uint64_t op_count; /* Of the best so far. */
    uint64_t size;
    double seconds;
    irk_ending ending;
} irk_reduction_report;

/* Zero is the default of every field but the command. */
typedef struct {
    const char *const *command; /* It exits with 0 if a candidate is interesting. */
    uint32_t flags;             /* Those of irk_reduce_options. */
    uint32_t job_count;         /* Tests at once; 1 by default. */
    double timeout;             /* Seconds after which a test counts as not interesting; 60 by default. */
    double time_limit;          /* Seconds after which the best so far is the result; none by default. */
    /* Optional. Is called several times a second, and after each test. Returning false ends the reduction. */
    bool (*watch)(void *user, const irk_reduction_report *report);
    void *user;
} irk_command_reduction;

/* Reduces the module as irk_reduce_with does, and hands the best candidate to `sink`, also after a stop. If
 * the whole program is not interesting, the error tells how the command ended and what it wrote. Candidates
 * lie in a temporary folder under $TMPDIR. */
IRK_API irk_status irk_reduce_by_command(irk_module *module, const irk_command_reduction *options,
                                         irk_reduction_report *report, irk_sink *sink, void *sink_user);

/* The counts include those of earlier campaigns in the folder. */
typedef struct {
    uint64_t run_count;
    uint64_t refused_count; /* Runs that ended in an ordinary error. */
    uint64_t unsaved_count; /* Runs that showed a new fault when the folder was full. */
    uint32_t finding_count;
    uint32_t reduced_count;
    double seconds; /* Of this campaign. */
    irk_ending ending;
} irk_campaign_report;

/* It lives until the visitor returns. */
typedef struct {
    const char *signature; /* One line of printable ASCII. */
    const char *line;      /* For a shell: it reproduces the finding. */
    uint64_t count;
    uint64_t op_count;
    bool is_reduced;
} irk_finding;

#define IRK_FINDINGS_FILE "findings.json"

/* Zero is the default of every field but the first two. */
typedef struct {
    const char *const *command;
    const char *folder; /* It is made if it is not there. Findings that it has are gone on from. */
    double time_limit;  /* Seconds; none by default. Reductions may go on for half as long again, up to 30. */
    double timeout;     /* Seconds after which a run is a hang; 10 by default. */
    uint64_t run_memory_limit;  /* Resident bytes past which a run is killed; 2 GiB by default. */
    uint64_t folder_size_limit; /* Bytes; 256 MiB by default. */
    uint32_t job_count;         /* Runs at once; 1 by default. */

    uint64_t seed;
    const char *corpus;      /* A folder of programs to mutate, or one file. */
    uint32_t corpus_release; /* As for irk_module_read. */
    const char *dialects;    /* As in irk_generate_options, but all by default. */
    uint32_t release;        /* The MLIR release that the command reads; the newest by default. */
    bool is_text;            /* The command gets text, not bytecode. */

    irk_string passes;       /* A list of the command's passes, of which each run gets a few. */
    const char *passes_name; /* What diagnostics call it. */
    uint32_t most_passes;    /* In one run; 6 by default, and at most 32. */

    /* With this second command, all programs are of IRK_GENERATE_DEFINED, and it is a finding if the two
     * print different results. */
    const char *const *reference;

    /* Optional. Is called several times a second. Returning false ends the campaign. */
    bool (*watch)(void *user, const irk_campaign_report *report);
    /* Optional. Hears of each new finding, once it is reduced or the campaign ends. */
    void (*found)(void *user, const irk_finding *finding);
    void *user;
} irk_campaign_options;

/* Runs the command on generated and mutated programs, and keeps one reduced case of each kind of fault in the
 * folder. Findings are no failure. A command that cannot start, or that fails on every input, is one. */
IRK_API irk_status irk_campaign_run(irk_context *context, const irk_campaign_options *options,
                                    irk_campaign_report *report);

#endif
