/* The built-in pipelines, and the one that a kernel's hints describe. */
#ifndef IRK_PASSES_AMDGPU_STRATEGY_H
#define IRK_PASSES_AMDGPU_STRATEGY_H

#include "passes/amdgpu/pipeline.h"

typedef struct {
    const char *name;
    /* Adds the groups; or writes why the strategy does not apply, and returns false. */
    bool (*build)(irk_grouping *pipeline, irk_buffer *why);
} irk_strategy;

enum {
    IRK_BUILT_IN_STRATEGIES = 4,
    IRK_STRATEGY_COUNT,
};

/* The built-in ones stand at the numbers that `rocdl.iglp.opt` has for them, and "hints" follows. */
extern const irk_strategy irk_strategies[IRK_STRATEGY_COUNT];

/* NULL if there is none of that name. */
const irk_strategy *irk_strategy_find(const char *name);

bool irk_build_single_wave(irk_grouping *pipeline, irk_buffer *why);
bool irk_build_exp_interleave(irk_grouping *pipeline, irk_buffer *why);
bool irk_build_hints(irk_grouping *pipeline, irk_buffer *why);

uint32_t irk_graph_count(const irk_graph *graph, uint32_t classes);

/* Warns of each group that is not full, or whose members do not stand behind those of the groups before it.
 * A group that no op of the kernel asked for is reported at the loop. */
void irk_report_unmet_groups(const irk_grouping *pipeline, const uint32_t *order);

#endif
