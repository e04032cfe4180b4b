/* The counters of loops whose rows have a `range`. */
#ifndef IRK_IR_ANALYSIS_COUNTER_H
#define IRK_IR_ANALYSIS_COUNTER_H

#include "ir/analysis/linear.h"

/* The bounds as signed numbers, and the step, or 0 if that is no positive constant. */
typedef struct {
    irk_linear lower;
    irk_linear upper;
    int64_t step;
} irk_counter;

/* Whether the value is the counter of such a loop, and rises as a signed number modulo 2^64. */
bool irk_value_is_counter(irk_value value);

/* The bounds are unknown if the op is no such loop. */
irk_counter irk_counter_of(irk_op loop, uint32_t depth);

typedef struct {
    int64_t lower;
    int64_t upper;
    int64_t step; /* Above zero. */
    int64_t trips;
} irk_trip_range;

/* Whether the bounds and the step are constants, with a distance that fits 64 bits. */
bool irk_loop_constant_range(irk_op loop, irk_trip_range *range);

bool irk_loop_is_unsigned(irk_op loop);

/* Whether its bounds are constants that give it a trip. */
bool irk_loop_surely_runs(irk_op loop);

#endif
