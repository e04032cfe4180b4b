/* Whether two accesses may touch the same memory. */
#ifndef IRK_IR_ANALYSIS_OVERLAP_H
#define IRK_IR_ANALYSIS_OVERLAP_H

#include "ir/analysis/access.h"
#include "ir/analysis/instances.h"

/* What was found out about a program that does not change meanwhile. Starts zeroed. */
typedef struct {
    irk_map escapes; /* For each root that was asked about, 1 if it does not and 2 if it does. */
} irk_overlap_cache;

void irk_overlap_cache_free(irk_context *context, irk_overlap_cache *cache);

/* False only if it is proved that they do not, given that each access stays inside its operand. */
bool irk_may_overlap(irk_overlap_cache *cache, const irk_access *first, const irk_access *second,
                     const irk_instances *instances);

#endif
