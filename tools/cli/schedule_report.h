/* Collects the reports on scheduled loops, and writes them where --schedule-report says. */
#ifndef IRK_TOOLS_CLI_SCHEDULE_REPORT_H
#define IRK_TOOLS_CLI_SCHEDULE_REPORT_H

#include "passes/amdgpu/report.h"
#include "tools/cli/command.h"

#include <jansson.h>

typedef struct {
    irk_buffer text;
    irk_picture picture;
    json_t *loops; /* NULL once memory ran out. */
} irk_schedule_reports;

irk_schedule_reports irk_schedule_reports_create(irk_context *context);
void irk_schedule_reports_free(irk_schedule_reports *reports);

/* An irk_loop_reporter whose `user` is the collection. */
void irk_schedule_reports_add(void *user, const irk_loop_report *report);

/* Writes them once for each --schedule-report. */
irk_status irk_schedule_reports_write_all(irk_tool *tool, const irk_schedule_reports *reports);

#endif
