/* Writes the reports on scheduled loops where --schedule-report says. */
#ifndef IRK_TOOLS_CLI_SCHEDULE_REPORT_H
#define IRK_TOOLS_CLI_SCHEDULE_REPORT_H

#include "irkit/amdgpu.h"
#include "tools/cli/command.h"

/* `*log` is NULL if the option was not given. The caller destroys it. */
irk_status irk_tool_start_schedule_log(const irk_tool *tool, irk_module *module, irk_schedule_log **log);

/* Once for each use of the option. */
irk_status irk_tool_write_schedule_log(irk_tool *tool, const irk_schedule_log *log);

#endif
