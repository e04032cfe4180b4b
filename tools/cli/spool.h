/* For output that may have to be taken back when some of it has been made. */
#ifndef IRK_TOOLS_CLI_SPOOL_H
#define IRK_TOOLS_CLI_SPOOL_H

#include "tools/cli/command.h"

/* As irk_tool_write, but a pipe or a descriptor gets nothing unless `produce` succeeds. Until then a large
 * output waits in a nameless file in $TMPDIR. If that cannot hold it, the result is IRK_FAILED after a
 * warning. */
irk_status irk_tool_write_or_nothing(irk_tool *tool, const char *path, irk_producer *produce, void *user);

#endif
