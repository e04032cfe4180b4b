/* One line on standard error that tells how far a long job is. It is shown only on a terminal. */
#ifndef IRK_TOOLS_CLI_PROGRESS_H
#define IRK_TOOLS_CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Shown as "12 files", or with a total as "12/40 files". */
typedef struct {
    const char *unit;
    uint64_t count;
    uint64_t total;
} irk_progress_count;

/* Belongs to one thread at a time. One that is all zeros shows nothing. */
typedef struct {
    const char *label; /* NULL if nothing is shown. */
    double start;
    double next_drawing;
    bool is_drawn;
} irk_progress;

/* The label is borrowed, and shown as it is. A job that ends within a moment shows nothing. */
irk_progress irk_progress_start(const char *label);

/* Redraws the line with the time so far, but no more than a few times a second. */
void irk_progress_show(irk_progress *progress, const irk_progress_count *counts, size_t count);

/* Takes the line away: before anything else is printed, and at the end. */
void irk_progress_clear(irk_progress *progress);

#endif
