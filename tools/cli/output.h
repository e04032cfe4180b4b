/* Two outputs that belong together. */
#ifndef IRK_TOOLS_CLI_OUTPUT_H
#define IRK_TOOLS_CLI_OUTPUT_H

#include "tools/cli/command.h"

/* Hands all of each output to its sink. */
typedef irk_status irk_pair_producer(void *user, irk_sink *const sinks[2], void *const sink_users[2]);

/* As irk_tool_write. Neither file is replaced until both are written, and then the first before the second.
 * Refuses two names of one file. */
irk_status irk_tool_write_pair(irk_tool *tool, const char *const paths[2], irk_pair_producer *produce,
                               void *user);

#endif
