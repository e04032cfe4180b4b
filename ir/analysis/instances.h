/* Which runs of two ops are compared, and what follows from that for their indices. */
#ifndef IRK_IR_ANALYSIS_INSTANCES_H
#define IRK_IR_ANALYSIS_INSTANCES_H

#include "ir/analysis/extent.h"

enum {
    IRK_MOST_LEVELS = 8,
};

/* As `most`, or negated as `least`, for a distance that has no known bound. No loop is taken to run that
 * often, which matters only for whether an index can wrap around. */
#define IRK_ANY_TRIPS ((int64_t)1 << 40)

/* A loop around both ops, or a loop around each that have the same bounds. */
typedef struct {
    irk_value counters[2]; /* That the first and the second op see. */
    int64_t step;          /* 0 if it is no constant. */
    int64_t least;         /* How many trips later than the second op the first runs. */
    int64_t most;
} irk_level;

/* Zeroed, it compares runs in one pass through the nearest block that holds both ops. Levels go from the
 * outermost in. Loops between that block and the ops that are not listed may be at any trip. */
typedef struct {
    irk_level levels[IRK_MOST_LEVELS];
    uint32_t level_count;
    bool spans_threads; /* The runs may be of different threads, which share only constants. */
} irk_instances;

/* Whether the two runs may see different values for it. */
bool irk_value_differs(const irk_instances *instances, irk_value value);

/* Whether the runs are known to be in different trips of a loop that defines the value. */
bool irk_value_is_renewed(const irk_instances *instances, irk_value value);

/* Whether an index of the first run's extent may equal one of the second's. */
bool irk_extents_may_meet(const irk_instances *instances, const irk_extent *first, const irk_extent *second);

#endif
