/* Reads a kernel's own hints as a pipeline, and says which of them an order misses. */
#include "ir/ops/properties.h"
#include "passes/amdgpu/strategy.h"

static bool build_requested_strategy(irk_grouping *pipeline, irk_op request, irk_buffer *why) {
    int64_t variant = irk_op_integer(request, "variant", -1);
    if (pipeline->graph->hints.count > 1) {
        irk_buffer_append_text(why, "'rocdl.iglp.opt' cannot be mixed with other hints");
        return false;
    }
    if (variant < 0 || variant >= IRK_BUILT_IN_STRATEGIES) {
        irk_buffer_format(why, "'rocdl.iglp.opt %lld' names no strategy", (long long)variant);
        return false;
    }
    irk_buffer_format(why, "'rocdl.iglp.opt %d' asks for %s, but ", (int)variant,
                      irk_strategies[variant].name);
    return irk_strategies[variant].build(pipeline, why);
}

bool irk_build_hints(irk_grouping *pipeline, irk_buffer *why) {
    irk_graph *graph = pipeline->graph;
    if (!graph->hints.count) {
        irk_buffer_append_text(why, "the loop has no 'rocdl.sched.group.barrier' or 'rocdl.iglp.opt'");
        return false;
    }
    for (uint32_t i = 0; i < graph->hints.count; i++) {
        irk_hint hint = graph->hints.items[i];
        if (irk_op_is(hint.op, "rocdl.iglp.opt")) {
            return build_requested_strategy(pipeline, hint.op, why);
        }
        irk_grouping_add_group(pipeline, (uint32_t)irk_op_integer(hint.op, "mask", 0),
                               (uint32_t)irk_op_integer(hint.op, "size", 0),
                               (uint32_t)irk_op_integer(hint.op, "groupId", 0));
        if (!graph->failed) {
            irk_vector_last(&pipeline->groups)->hint = hint.op;
            irk_vector_last(&pipeline->groups)->limit = hint.position;
        }
    }
    return true;
}

static void report_group(const irk_grouping *pipeline, uint32_t group, bool is_early) {
    const irk_sched_group *row = &pipeline->groups.items[group];
    irk_buffer cause = {.context = pipeline->graph->context};
    if (is_early) {
        irk_buffer_append_text(&cause, "dependences put one of its ops before one of an earlier group");
    } else {
        irk_buffer_format(&cause, "only %u of its %u ops could join it", row->member_count, row->size);
    }
    irk_op_report(row->hint.index ? row->hint : pipeline->graph->loop, IRK_WARNING,
                  "group %u (mask 0x%x, size %u, sync id %u) is not met: %s", group, row->mask, row->size,
                  row->sync_id, irk_buffer_text(&cause));
    irk_buffer_free(&cause);
}

void irk_report_unmet_groups(const irk_grouping *pipeline, const uint32_t *order) {
    irk_graph *graph = pipeline->graph;
    uint32_t *positions = irk_graph_new_order(graph);
    /* For each sync id, where the last member of the groups so far stands. */
    uint32_t *reached = irk_graph_allocate(graph, pipeline->lane_ends.count, sizeof *reached);
    if (!positions || !reached) {
        return;
    }
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        positions[order[i]] = i;
    }
    for (uint32_t group = 0; group < pipeline->groups.count; group++) {
        const irk_sched_group *row = &pipeline->groups.items[group];
        uint32_t earlier = reached[row->lane];
        bool is_early = false;
        IRK_FOR_EACH_MEMBER(member, pipeline, group) {
            is_early = is_early || positions[member->node] < earlier;
            reached[row->lane] = IRK_MAX(reached[row->lane], positions[member->node]);
        }
        if (is_early || row->member_count < row->size) {
            report_group(pipeline, group, is_early);
        }
    }
}
