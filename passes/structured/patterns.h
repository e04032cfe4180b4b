/* The sets of patterns that scripts apply between the steps of tiling. */
#ifndef IRK_PASSES_STRUCTURED_PATTERNS_H
#define IRK_PASSES_STRUCTURED_PATTERNS_H

#include "irkit/pass.h"

/* Whether there is a set for this op of a script, such as `transform.apply_patterns.canonicalization`. */
bool irk_is_pattern_set(irk_string name);

/* Adds the set that such an op stands for. */
irk_status irk_add_pattern_set(irk_pattern_set *set, irk_op op);

#endif
