/* Cuts one loop of a structured op in two, with an op for each part. */
#ifndef IRK_PASSES_STRUCTURED_SPLIT_H
#define IRK_PASSES_STRUCTURED_SPLIT_H

#include "passes/structured/tile.h"

const char *irk_check_cut(const irk_structured *view, int64_t loop, irk_mixed_number point);

/* The op itself keeps the trips before `point`, and the op for the others is returned. If it is known that
 * there are none, nothing changes and that is none. */
irk_op irk_cut_loop(const irk_structured *view, uint32_t loop, irk_mixed_number point);

#endif
