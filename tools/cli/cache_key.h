/* The keys of a job's output. Each covers all that can change it. */
#ifndef IRK_TOOLS_CLI_CACHE_KEY_H
#define IRK_TOOLS_CLI_CACHE_KEY_H

#include "tools/cli/caching.h"

typedef struct {
    /* Leaves out the names and locations that only diagnostics show, so it is for runs that have none. */
    irk_buffer quiet;
    irk_buffer exact;
    irk_buffer input_digests; /* For each of the tool's inputs, in their order. */
} irk_job_keys;

/* Reads the job's files. Free the keys whatever the result. */
irk_status irk_job_keys_start(irk_tool *tool, const irk_job *job, irk_job_keys *keys);

/* `module` is needed only for a key that follows content. */
irk_status irk_job_keys_finish(const irk_job *job, irk_module *module, irk_job_keys *keys);

/* Whether the job has read no other file, and these have been as the keys say all along. */
bool irk_job_keys_still_hold(irk_tool *tool, const irk_job_keys *keys);

void irk_job_keys_free(irk_job_keys *keys);

#endif
