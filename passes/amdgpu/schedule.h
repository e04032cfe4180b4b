/* Scheduling with a report, for calls and for scripts. */
#ifndef IRK_PASSES_AMDGPU_SCHEDULE_H
#define IRK_PASSES_AMDGPU_SCHEDULE_H

#include "passes/amdgpu/search.h"
#include "passes/amdgpu/strategy.h"

/* One way to order a loop that was tried. */
typedef struct {
    const char *name;
    irk_rating rating;
} irk_attempt;

/* An op of a scheduled loop. */
typedef struct {
    irk_string name; /* Lives as long as the module. */
    irk_unit unit;
    uint32_t classes;
    irk_event event;
} irk_timed_op;

/* One order of a loop, in one iteration of the steady state. */
typedef struct {
    irk_rating rating;
    uint32_t occupancy;
    const irk_timed_op *ops; /* In the order. */
} irk_timeline;

typedef struct {
    irk_op loop;
    const irk_machine *machine;
    const char *strategy;   /* The one that gave the order. */
    const char *left_alone; /* Why the loop stays as it came, or NULL. */
    uint32_t op_count;
    uint32_t mfma_bound;
    int32_t register_budget;
    irk_timeline before;
    irk_timeline after;
    irk_attempt attempts[IRK_STRATEGY_COUNT + 2];
    uint32_t attempt_count;
} irk_loop_report;

/* As irk_schedule_loop with valid options. Emits no error for an op that is no innermost loop (IRK_INVALID)
 * or a loop that does not suit the request (IRK_FAILED), but writes why to `why`. `result` may be NULL. */
irk_status irk_schedule_try_loop(irk_op loop, const irk_schedule_options *options, irk_buffer *why,
                                 irk_schedule_result *result);

/* Finds the order for the options, and fills in the report's strategy, budget, attempts and `left_alone`,
 * given its `before`. Returns false, with `why`, if the strategy does not apply. */
bool irk_choose_order(irk_search *search, const irk_schedule_options *options, uint32_t *order,
                      irk_loop_report *report, irk_buffer *why);

#endif
