#include "passes/amdgpu/pipeline.h"

void irk_grouping_free(irk_grouping *pipeline) {
    irk_context *context = pipeline->graph->context;
    irk_vector_free(context, &pipeline->groups);
    irk_vector_free(context, &pipeline->rules);
    irk_vector_free(context, &pipeline->members);
    irk_vector_free(context, &pipeline->lane_ends);
    irk_map_free(context, &pipeline->lanes);
}

void irk_grouping_add_group(irk_grouping *pipeline, uint32_t mask, uint32_t size, uint32_t sync_id) {
    irk_graph *graph = pipeline->graph;
    if (!irk_map_get(&pipeline->lanes, sync_id)) {
        irk_graph_push(graph, &pipeline->lane_ends, IRK_NO_GROUP);
        graph->failed |= !irk_map_set(graph->context, &pipeline->lanes, sync_id, pipeline->lane_ends.count);
    }
    if (graph->failed) {
        return;
    }
    uint32_t lane = (uint32_t)irk_map_get(&pipeline->lanes, sync_id) - 1;
    irk_sched_group group = {
        .mask = mask,
        .size = size,
        .sync_id = sync_id,
        .limit = graph->nodes.count,
        .first_rule = pipeline->rules.count,
        .lane = lane,
        .previous = pipeline->lane_ends.items[lane],
    };
    pipeline->lane_ends.items[lane] = pipeline->groups.count;
    irk_graph_push(graph, &pipeline->groups, group);
}

void irk_grouping_add_rule(irk_grouping *pipeline, irk_rule_kind kind, uint32_t n, uint32_t second) {
    irk_graph_push(pipeline->graph, &pipeline->rules, (irk_rule){kind, n, second});
    if (!pipeline->graph->failed) {
        irk_vector_last(&pipeline->groups)->rule_count++;
    }
}

bool irk_grouping_has_rule(const irk_grouping *pipeline, irk_rule_kind kind) {
    for (uint32_t i = 0; i < pipeline->rules.count; i++) {
        if (pipeline->rules.items[i].kind == kind) {
            return true;
        }
    }
    return false;
}

void irk_grouping_join(irk_grouping *pipeline, uint32_t group, uint32_t node) {
    irk_sched_group *row = &pipeline->groups.items[group];
    irk_graph_push(pipeline->graph, &pipeline->members, (irk_member){node, group, row->newest});
    if (!pipeline->graph->failed) {
        row->newest = pipeline->members.count;
        row->member_count++;
    }
}

void irk_grouping_leave(irk_grouping *pipeline) {
    irk_member member = irk_vector_pop(&pipeline->members);
    pipeline->groups.items[member.group].newest = member.older;
    pipeline->groups.items[member.group].member_count--;
}

/* The MFMA whose result is this one's accumulator, or IRK_NO_NODE. */
static uint32_t previous_in_chain(const irk_graph *graph, uint32_t mfma) {
    enum {
        ACCUMULATOR_OPERAND = 2,
    };
    irk_op source =
        irk_value_defining_op(irk_op_operand(irk_graph_instruction(graph, mfma)->op, ACCUMULATOR_OPERAND));
    IRK_FOR_EACH_EDGE(edge, graph, mfma, IRK_BEFORE) {
        uint32_t node = edge->ends[IRK_BEFORE];
        if (irk_graph_is(graph, node, IRK_CLASS_MFMA) &&
            IRK_SAME(irk_graph_instruction(graph, node)->op, source)) {
            return node;
        }
    }
    return IRK_NO_NODE;
}

static void note_mfma(const irk_graph *graph, irk_rule_facts *facts, uint32_t node) {
    uint32_t previous = previous_in_chain(graph, node);
    facts->mfmas[facts->mfma_count++] = node;
    facts->chains[node] = previous == IRK_NO_NODE ? facts->chain_count++ : facts->chains[previous];
    facts->chain_steps[node] = previous == IRK_NO_NODE ? 0 : facts->chain_steps[previous] + 1;
}

irk_rule_facts *irk_grouping_facts(irk_grouping *pipeline) {
    irk_graph *graph = pipeline->graph;
    if (pipeline->facts) {
        return pipeline->facts;
    }
    irk_rule_facts *facts = irk_graph_allocate(graph, 1, sizeof *facts);
    if (!facts) {
        return NULL;
    }
    *facts = (irk_rule_facts){.first_trans = IRK_NO_NODE, .subject = IRK_NO_NODE};
    facts->mfmas = irk_graph_new_order(graph);
    facts->chains = irk_graph_new_order(graph);
    facts->chain_steps = irk_graph_new_order(graph);
    facts->user_counts = irk_graph_new_order(graph);
    facts->related[IRK_BEFORE] = irk_graph_new_order(graph);
    facts->related[IRK_AFTER] = irk_graph_new_order(graph);
    for (uint32_t node = 0; node < graph->nodes.count && !graph->failed; node++) {
        if (irk_graph_is(graph, node, IRK_CLASS_MFMA)) {
            note_mfma(graph, facts, node);
        } else if (facts->first_trans == IRK_NO_NODE && irk_graph_is(graph, node, IRK_CLASS_TRANS)) {
            facts->first_trans = node;
            facts->early_mfmas = facts->mfma_count;
        }
        IRK_FOR_EACH_EDGE(edge, graph, node, IRK_AFTER) {
            facts->user_counts[node] += edge->kind == IRK_EDGE_VALUE;
        }
    }
    pipeline->facts = graph->failed ? NULL : facts;
    return pipeline->facts;
}

static void mark_related(irk_graph *graph, irk_rule_facts *facts, irk_side side) {
    uint32_t count = 1;
    graph->pending[0] = facts->subject;
    while (count) {
        uint32_t reached = graph->pending[--count];
        IRK_FOR_EACH_EDGE(edge, graph, reached, side) {
            uint32_t neighbour = edge->ends[side];
            if (edge->kind != IRK_EDGE_WISH && facts->related[side][neighbour] != facts->stamp) {
                facts->related[side][neighbour] = facts->stamp;
                graph->pending[count++] = neighbour;
            }
        }
    }
}

bool irk_facts_relate(irk_grouping *pipeline, uint32_t node, irk_side side, uint32_t other) {
    irk_rule_facts *facts = pipeline->facts;
    if (facts->subject != node) {
        facts->subject = node;
        facts->stamp++;
        mark_related(pipeline->graph, facts, IRK_BEFORE);
        mark_related(pipeline->graph, facts, IRK_AFTER);
    }
    return other != IRK_NO_NODE && facts->related[side][other] == facts->stamp;
}
