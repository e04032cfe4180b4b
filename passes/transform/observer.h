/* Running a script with a report on each loop that it schedules. */
#ifndef IRK_PASSES_TRANSFORM_OBSERVER_H
#define IRK_PASSES_TRANSFORM_OBSERVER_H

#include "irkit/transform.h"

struct irk_loop_report;

typedef struct {
    void (*report)(void *user, const struct irk_loop_report *report); /* May be NULL. */
    void *user;
} irk_schedule_observer;

/* As irk_transform_run. */
irk_status irk_transform_run_observed(irk_op root, irk_op entry, const irk_transform_options *options,
                                      irk_schedule_observer observer);

#endif
