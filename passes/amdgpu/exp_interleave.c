/* The strategy for the second product of attention. A round is the four weights that one step of every
 * accumulator chain multiplies by: their fma, exp and convert ops run two rounds ahead of those MFMAs. */
#include "passes/amdgpu/strategy.h"

enum {
    EXPS_PER_ROUND = 4,
    EXPS_PER_PAIR = 2,
    ROUNDS_AHEAD = 2,
    /* An element's exp feeds a convert and the running sum. The one that rescales feeds every accumulator. */
    MANY_USERS = 8,
};

typedef struct {
    uint32_t exps; /* Those of elements. */
    uint32_t rounds;
    uint32_t first_chain; /* Of the second product. */
    uint32_t chains;
} attention;

static bool is_element_exp(const irk_grouping *pipeline, uint32_t node) {
    return irk_graph_is(pipeline->graph, node, IRK_CLASS_TRANS) &&
           pipeline->facts->user_counts[node] < MANY_USERS;
}

/* Counts what lies two value edges away from a node, on the far side of the converts. */
static uint32_t count_across_converts(const irk_grouping *pipeline, uint32_t node, irk_side side) {
    const irk_graph *graph = pipeline->graph;
    uint32_t count = 0;
    IRK_FOR_EACH_EDGE(near, graph, node, side) {
        if (near->kind != IRK_EDGE_VALUE ||
            irk_graph_instruction(graph, near->ends[side])->unit != IRK_UNIT_CONVERT) {
            continue;
        }
        IRK_FOR_EACH_EDGE(far, graph, near->ends[side], side) {
            bool is_wanted = side == IRK_AFTER ? irk_graph_is(graph, far->ends[side], IRK_CLASS_MFMA)
                                               : is_element_exp(pipeline, far->ends[side]);
            count += far->kind == IRK_EDGE_VALUE && is_wanted;
        }
    }
    return count;
}

static bool count_exps(const irk_grouping *pipeline, attention *shape, irk_buffer *why) {
    for (uint32_t node = 0; node < pipeline->graph->nodes.count; node++) {
        uint32_t mfmas =
            is_element_exp(pipeline, node) ? count_across_converts(pipeline, node, IRK_AFTER) : 0;
        if (mfmas && shape->exps && mfmas != shape->chains) {
            irk_buffer_format(why, "one exp feeds %u MFMAs and another %u", shape->chains, mfmas);
            return false;
        }
        shape->exps += mfmas != 0;
        shape->chains = mfmas ? mfmas : shape->chains;
    }
    if (!shape->exps) {
        irk_buffer_append_text(why, "no exp feeds an MFMA through a conversion");
        return false;
    }
    if (!(shape->exps == 32 && shape->chains == 2) && !(shape->exps == 64 && shape->chains == 4)) {
        irk_buffer_format(why, "%u exps feed %u MFMAs each, and it needs 32 that feed 2, or 64 that feed 4",
                          shape->exps, shape->chains);
        return false;
    }
    return true;
}

static bool recognise(const irk_grouping *pipeline, attention *shape, irk_buffer *why) {
    const irk_rule_facts *facts = pipeline->facts;
    if (!count_exps(pipeline, shape, why)) {
        return false;
    }
    shape->rounds = shape->exps / EXPS_PER_ROUND;
    shape->first_chain = facts->chain_count;
    for (uint32_t i = facts->early_mfmas; i < facts->mfma_count; i++) {
        uint32_t exps = count_across_converts(pipeline, facts->mfmas[i], IRK_BEFORE);
        if (exps != EXPS_PER_ROUND) {
            irk_buffer_format(why, "an MFMA needs %u exps, and each must need %d", exps, EXPS_PER_ROUND);
            return false;
        }
        shape->first_chain = IRK_MIN(shape->first_chain, facts->chains[facts->mfmas[i]]);
    }
    return true;
}

static void add(irk_grouping *pipeline, uint32_t mask, uint32_t size, irk_rule_kind rule) {
    irk_grouping_add_group(pipeline, mask, size, 0);
    irk_grouping_add_rule(pipeline, rule, 0, 0);
}

/* Two of a round's weights. */
static void add_pair(irk_grouping *pipeline, const attention *shape, uint32_t round) {
    add(pipeline, IRK_CLASS_VALU, 1, IRK_RULE_IS_FMA);
    irk_grouping_add_rule(pipeline, IRK_RULE_ENABLES_NTH_MFMA_IN_CHAIN, round, shape->first_chain);

    add(pipeline, IRK_CLASS_TRANS, EXPS_PER_PAIR, IRK_RULE_IS_PIPE_EXP);
    irk_grouping_add_rule(pipeline, IRK_RULE_LESS_THAN_N_SUCCS, MANY_USERS, 0);
    irk_grouping_add_rule(pipeline, IRK_RULE_IS_SUCC_OF_PREV_NTH_GROUP, 1, 0);

    add(pipeline, IRK_CLASS_VALU, 1, IRK_RULE_IS_CVT);
    irk_grouping_add_rule(pipeline, IRK_RULE_IS_REACHABLE_FROM_PREV_NTH_GROUP, 1, 0);

    add(pipeline, IRK_CLASS_VALU, EXPS_PER_PAIR, IRK_RULE_IS_PIPE_ADD);
    irk_grouping_add_rule(pipeline, IRK_RULE_OCCURS_AT_OR_AFTER_NODE, pipeline->facts->first_trans, 0);
}

static void add_mfmas(irk_grouping *pipeline, const attention *shape, uint32_t round, uint32_t half) {
    for (uint32_t chain = half * shape->chains / 2; chain < (half + 1) * shape->chains / 2; chain++) {
        add(pipeline, IRK_CLASS_MFMA, 1, IRK_RULE_OCCURS_AFTER_EXP);
        irk_grouping_add_rule(pipeline, IRK_RULE_IS_EXACT_MFMA, round, shape->first_chain + chain);
    }
}

bool irk_build_exp_interleave(irk_grouping *pipeline, irk_buffer *why) {
    attention shape = {0};
    if (!irk_grouping_facts(pipeline) || !recognise(pipeline, &shape, why)) {
        return false;
    }
    irk_grouping_add_group(pipeline, IRK_CLASS_TRANS, 1, 0);
    irk_grouping_add_rule(pipeline, IRK_RULE_AT_LEAST_N_SUCCS, MANY_USERS, 0);
    irk_grouping_add_rule(pipeline, IRK_RULE_ENABLES_NTH_MFMA, 1, 0);
    for (uint32_t round = 0; round < shape.rounds + ROUNDS_AHEAD; round++) {
        for (uint32_t half = 0; half < 2; half++) {
            if (round >= ROUNDS_AHEAD) {
                add_mfmas(pipeline, &shape, round - ROUNDS_AHEAD, half);
            }
            if (round < shape.rounds) {
                add_pair(pipeline, &shape, round);
            }
        }
    }
    return true;
}
