/* Puts the report on a loop into words and pictures. */
#ifndef IRK_PASSES_AMDGPU_REPORT_H
#define IRK_PASSES_AMDGPU_REPORT_H

#include "passes/amdgpu/schedule.h"

/* Fills `totals` with the causes that occur after scheduling, the dearest first, and returns their count. */
uint32_t irk_report_stalls(const irk_loop_report *report, irk_loop_stall totals[IRK_STALL_COUNT]);

/* Such as "kernel.mlir:12:5". */
void irk_report_place(const irk_loop_report *report, irk_buffer *out);

void irk_report_text(const irk_loop_report *report, irk_buffer *out);

/* The timelines of several loops, one below the other. Starts as `{.shapes.context = context}`. */
typedef struct {
    irk_buffer shapes;
    int height;
} irk_picture;

void irk_picture_add(irk_picture *picture, const irk_loop_report *report);

/* Writes a whole SVG document. */
void irk_picture_write(const irk_picture *picture, irk_buffer *out);

void irk_schedule_log_add(irk_schedule_log *log, const irk_loop_report *report);

#endif
