/* Constant bounds on the sizes of operands and on how often the loops of a structured op run. */
#ifndef IRK_PASSES_STRUCTURED_BOUNDS_H
#define IRK_PASSES_STRUCTURED_BOUNDS_H

#include "ir/analysis/structured.h"

/* An end that is not known is INT64_MIN or INT64_MAX. */
typedef struct {
    int64_t least;
    int64_t most;
} irk_interval;

static inline bool irk_interval_is(irk_interval interval, int64_t number) {
    return interval.least == number && interval.most == number;
}

/* Both follow a size through affine ops, minima, maxima and the counters of loops. */
irk_interval irk_size_interval(irk_value shaped, uint32_t dimension);
irk_interval irk_extent_interval(const irk_structured *view, uint32_t loop);

/* Whether a loop is known to run at most `factor` times `vector.vscale`. */
bool irk_extent_fits_scalable(const irk_structured *view, uint32_t loop, int64_t factor);

#endif
