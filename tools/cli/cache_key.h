/* The keys of a job's output. Each covers all that can change it. */
#ifndef IRK_TOOLS_CLI_CACHE_KEY_H
#define IRK_TOOLS_CLI_CACHE_KEY_H

#include "tools/cli/caching.h"

typedef struct {
    /* Leaves out the names and locations that only diagnostics show, so it is for runs that have none. */
    irk_buffer quiet;
    irk_buffer exact;
} irk_job_keys;

/* `module` is needed only for a key that follows content. */
irk_status irk_job_keys_make(irk_tool *tool, const irk_job *job, irk_module *module, irk_job_keys *keys);

#endif
