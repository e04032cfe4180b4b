/* Converts many files in one call. */
#ifndef IRK_TOOLS_CLI_BATCH_H
#define IRK_TOOLS_CLI_BATCH_H

#include "tools/cli/command.h"

/* Reads one file and writes it with the tool's conversion options. */
irk_status irk_tool_convert_file(irk_tool *tool, const char *input, const char *output);

/* Converts each operand into `folder`, several at once, and returns an exit status. */
int irk_tool_convert_batch(irk_tool *tool, const char *folder);

#endif
