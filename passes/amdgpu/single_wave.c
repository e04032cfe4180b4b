/* The strategy for a GEMM with one wave on each SIMD, where only MFMAs can hide memory: first the LDS reads
 * run under MFMAs, then each LDS write with the permutes that feed it and the reload of its registers. */
#include "passes/amdgpu/strategy.h"

enum {
    MAIN_SYNC_ID,
    PERMUTE_SYNC_ID,
};

enum {
    FIRST_READS = 4,
    VALU_PER_MFMA = 2,
    /* Narrow loads share a group up to the width of one instruction. */
    LOADS_PER_GROUP = 4,
};

static void add(irk_grouping *pipeline, uint32_t mask, uint32_t size) {
    irk_grouping_add_group(pipeline, mask, size, MAIN_SYNC_ID);
}

static uint32_t count_permutes_before(const irk_graph *graph, uint32_t write) {
    uint32_t count = 0;
    IRK_FOR_EACH_EDGE(edge, graph, write, IRK_BEFORE) {
        count +=
            edge->kind == IRK_EDGE_VALUE && irk_graph_instruction(graph, edge->ends[IRK_BEFORE])->is_permute;
    }
    return count;
}

static void add_reads(irk_grouping *pipeline, uint32_t reads, uint32_t spare_mfmas) {
    add(pipeline, IRK_CLASS_DS_READ, FIRST_READS);
    irk_grouping_add_rule(pipeline, IRK_RULE_ENABLES_INITIAL_MFMA, 0, 0);
    add(pipeline, IRK_CLASS_MFMA, 1);
    for (uint32_t i = FIRST_READS; i < reads; i++) {
        add(pipeline, IRK_CLASS_DS_READ, 1);
        add(pipeline, IRK_CLASS_MFMA, 1);
    }
    add(pipeline, IRK_CLASS_MFMA, spare_mfmas);
}

static void add_plain_write(irk_grouping *pipeline) {
    add(pipeline, IRK_CLASS_DS_WRITE, 1);
    add(pipeline, IRK_CLASS_MFMA, 1);
    add(pipeline, IRK_CLASS_VMEM_READ, LOADS_PER_GROUP);
    irk_grouping_add_rule(pipeline, IRK_RULE_VMEM_SIZE, 0, 0);
    add(pipeline, IRK_CLASS_MFMA, 1);
}

static void add_permuted_write(irk_grouping *pipeline, uint32_t permutes) {
    add(pipeline, IRK_CLASS_VALU, permutes);
    irk_grouping_add_rule(pipeline, IRK_RULE_IS_PERM_FOR_DSW, 0, 0);
    add(pipeline, IRK_CLASS_DS_WRITE, 1);
    irk_grouping_add_rule(pipeline, IRK_RULE_IS_SUCC_OF_PREV_GROUP, 0, 0);
    add(pipeline, IRK_CLASS_MFMA, 1);
    add(pipeline, IRK_CLASS_VMEM_READ, LOADS_PER_GROUP);
    irk_grouping_add_rule(pipeline, IRK_RULE_VMEM_SIZE, 0, 0);
    irk_grouping_add_rule(pipeline, IRK_RULE_SHARES_PRED_WITH_PREV_NTH_GROUP, 2, 0);
    add(pipeline, IRK_CLASS_MFMA, 1);
}

bool irk_build_single_wave(irk_grouping *pipeline, irk_buffer *why) {
    (void)why;
    const irk_graph *graph = pipeline->graph;
    uint32_t mfmas = irk_graph_count(graph, IRK_CLASS_MFMA);
    uint32_t reads = irk_graph_count(graph, IRK_CLASS_DS_READ);
    uint32_t paired_mfmas =
        1 + reads - IRK_MIN(reads, FIRST_READS) + 2 * irk_graph_count(graph, IRK_CLASS_DS_WRITE);
    add_reads(pipeline, reads, mfmas - IRK_MIN(mfmas, paired_mfmas));
    bool has_permutes = false;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (!irk_graph_is(graph, node, IRK_CLASS_DS_WRITE)) {
            continue;
        }
        uint32_t permutes = count_permutes_before(graph, node);
        if (permutes) {
            add_permuted_write(pipeline, permutes);
            has_permutes = true;
        } else {
            add_plain_write(pipeline);
        }
    }
    for (uint32_t i = 0; i < mfmas && has_permutes; i++) {
        irk_grouping_add_group(pipeline, IRK_CLASS_MFMA, 1, PERMUTE_SYNC_ID);
        irk_grouping_add_group(pipeline, IRK_CLASS_VALU, VALU_PER_MFMA, PERMUTE_SYNC_ID);
    }
    return true;
}
