#include "passes/amdgpu/strategy.h"

uint32_t irk_graph_count(const irk_graph *graph, uint32_t classes) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        count += irk_graph_is(graph, node, classes);
    }
    return count;
}

/* Rounds of `size` ops of a class and one MFMA, enough for all of both. */
static void alternate_with_mfmas(irk_grouping *pipeline, uint32_t mask, uint32_t size) {
    uint32_t rounds = irk_graph_count(pipeline->graph, mask | IRK_CLASS_MFMA);
    for (uint32_t i = 0; i < rounds; i++) {
        irk_grouping_add_group(pipeline, mask, size, 0);
        irk_grouping_add_group(pipeline, IRK_CLASS_MFMA, 1, 0);
    }
}

static bool build_small_gemm(irk_grouping *pipeline, irk_buffer *why) {
    (void)why;
    alternate_with_mfmas(pipeline, IRK_CLASS_DS, 2);
    return true;
}

static bool build_exp_simple(irk_grouping *pipeline, irk_buffer *why) {
    (void)why;
    alternate_with_mfmas(pipeline, IRK_CLASS_TRANS, 1);
    return true;
}

const irk_strategy irk_strategies[IRK_STRATEGY_COUNT] = {
    {"small-gemm", build_small_gemm},
    {"single-wave", irk_build_single_wave},
    {"exp-interleave", irk_build_exp_interleave},
    {"exp-simple", build_exp_simple},
    {"hints", irk_build_hints},
};

const irk_strategy *irk_strategy_find(const char *name) {
    for (size_t i = 0; i < IRK_STRATEGY_COUNT && name; i++) {
        if (strcmp(name, irk_strategies[i].name) == 0) {
            return &irk_strategies[i];
        }
    }
    return NULL;
}
