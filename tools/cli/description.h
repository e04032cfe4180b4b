/* The facts that `info` shows, gathered as JSON so that its two outputs cannot disagree. */
#ifndef IRK_TOOLS_CLI_DESCRIPTION_H
#define IRK_TOOLS_CLI_DESCRIPTION_H

#include "tools/cli/json.h"

/* Describes the file at `path`; docs/releases.md lists the keys. The caller frees `*description`. */
irk_status irk_tool_describe(irk_tool *tool, const char *path, json_t **description);

#endif
