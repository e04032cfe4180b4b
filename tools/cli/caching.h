/* --cache, for the commands that turn one module into one output. */
#ifndef IRK_TOOLS_CLI_CACHING_H
#define IRK_TOOLS_CLI_CACHING_H

#include "irkit/cache.h"
#include "tools/cli/command.h"

extern const irk_option irk_cache_options[];

/* Opens the place that --cache or IRKIT_CACHE names; `*cache` is NULL if neither does. Returns an exit
 * status. */
int irk_tool_open_cache(irk_tool *tool, irk_cache **cache);

/* What of the input can reach the output. */
typedef enum {
    IRK_KEY_BYTES,
    IRK_KEY_CONTENT_AND_LOCATIONS,
    IRK_KEY_CONTENT,
} irk_key_kind;

/* The work of a command on the module in its first operand. */
typedef struct {
    irk_key_kind key_kind;
    const char *toolchain; /* Names the builds of other software that the output depends on, or NULL. */
    irk_status (*run)(irk_tool *tool, irk_module *module, void *user, irk_sink *sink, void *sink_user);
    void *user;
} irk_job;

/* Writes the job's output, from the cache if that has it. A hit prints the diagnostics of the miss. The key
 * covers the command, its options, and the content of the files that options of the values FILE and SCRIPT
 * name. Returns an exit status. */
int irk_tool_run_job(irk_tool *tool, const irk_job *job, const char *output);

#endif
