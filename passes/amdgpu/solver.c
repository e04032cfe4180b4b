/* Fills a pipeline's groups. Each op that a mask of a sync id matches is one decision: which group of that id
 * it joins, if any. Joining adds edges from the members of earlier groups and to those of later ones, and
 * costs 1 for each edge that would close a cycle. */
#include "passes/amdgpu/pipeline.h"

#include <stdlib.h>

typedef struct {
    uint32_t node;
    uint32_t lane;
    uint32_t best;   /* Its group in the best solution so far. */
    uint32_t chosen; /* Its group now. */
    uint32_t tried;  /* How many of its options the exact search has been through. */
    /* Before it was taken. */
    uint32_t edge_count;
    uint64_t cost;
} decision;

typedef struct {
    uint32_t group;
    uint64_t least_cost; /* Edges to earlier groups may bring up further conflicts with later ones. */
} option;

typedef struct {
    irk_grouping *pipeline;
    irk_graph *graph;
    IRK_VECTOR(decision) decisions;
    option *options;
    uint64_t penalty; /* For an op that joins no group. */
    uint64_t cost;
} solver;

static bool matches(const solver *state, uint32_t group, uint32_t node) {
    const irk_sched_group *row = &state->pipeline->groups.items[group];
    return node < row->limit && irk_graph_is(state->graph, node, row->mask);
}

static uint32_t last_group(const solver *state, uint32_t lane) {
    return state->pipeline->lane_ends.items[lane];
}

static uint32_t group_before(const solver *state, uint32_t group) {
    return state->pipeline->groups.items[group].previous;
}

static void list_decisions(solver *state) {
    for (uint32_t lane = 0; lane < state->pipeline->lane_ends.count; lane++) {
        for (uint32_t node = 0; node < state->graph->nodes.count; node++) {
            uint32_t group = last_group(state, lane);
            while (group != IRK_NO_GROUP && !matches(state, group, node)) {
                group = group_before(state, group);
            }
            if (group != IRK_NO_GROUP) {
                irk_graph_push(state->graph, &state->decisions, (decision){.node = node, .lane = lane});
            }
        }
    }
    state->penalty = state->decisions.count / 2 + 1;
}

static uint32_t count_marked(const solver *state, uint32_t group, irk_side side) {
    uint32_t count = 0;
    IRK_FOR_EACH_MEMBER(member, state->pipeline, group) {
        count += irk_graph_is_marked(state->graph, member->node, side);
    }
    return count;
}

static void mark_both_sides(const solver *state, uint32_t node) {
    irk_graph_mark(state->graph, node, IRK_BEFORE);
    irk_graph_mark(state->graph, node, IRK_AFTER);
}

/* Lists the groups that the op may join, last first, then the option of joining none. Leaves the op's
 * ancestors and descendants marked. */
static uint32_t list_options(solver *state, const decision *next) {
    mark_both_sides(state, next->node);
    uint64_t conflicts = 0;
    for (uint32_t group = last_group(state, next->lane); group != IRK_NO_GROUP;
         group = group_before(state, group)) {
        conflicts += count_marked(state, group, IRK_AFTER);
    }
    uint32_t count = 0;
    for (uint32_t group = last_group(state, next->lane); group != IRK_NO_GROUP;
         group = group_before(state, group)) {
        const irk_sched_group *row = &state->pipeline->groups.items[group];
        conflicts -= count_marked(state, group, IRK_AFTER);
        if (row->member_count < row->size && matches(state, group, next->node)) {
            state->options[count++] = (option){group, conflicts};
        }
        conflicts += count_marked(state, group, IRK_BEFORE);
    }
    state->options[count] = (option){IRK_NO_GROUP, state->penalty};
    return count + 1;
}

static bool is_allowed(const solver *state, const decision *next, uint32_t group) {
    return group == IRK_NO_GROUP || irk_rules_accept(state->pipeline, group, next->node);
}

/* Puts the members of a group on one side of the node, and returns how many cannot be there. An edge that
 * others imply is left out, which keeps the graph sparse. */
static uint32_t link_group(solver *state, uint32_t node, uint32_t group, irk_side side) {
    irk_graph *graph = state->graph;
    irk_side other_side = side == IRK_BEFORE ? IRK_AFTER : IRK_BEFORE;
    uint32_t conflicts = 0;
    IRK_FOR_EACH_MEMBER(member, state->pipeline, group) {
        if (irk_graph_is_marked(graph, member->node, other_side)) {
            conflicts++;
        } else if (!irk_graph_is_marked(graph, member->node, side)) {
            uint32_t ends[2] = {node, node};
            ends[side] = member->node;
            irk_graph_add_edge(graph, ends[IRK_BEFORE], ends[IRK_AFTER], IRK_EDGE_WISH);
            irk_graph_mark_more(graph, member->node, side);
        }
    }
    return conflicts;
}

/* The op's ancestors and descendants must be marked. */
static void take(solver *state, decision *next, uint32_t group) {
    const irk_grouping *pipeline = state->pipeline;
    next->chosen = group;
    next->edge_count = state->graph->edges.count;
    next->cost = state->cost;
    if (group == IRK_NO_GROUP) {
        state->cost += state->penalty;
        return;
    }
    for (uint32_t earlier = group_before(state, group); earlier != IRK_NO_GROUP;
         earlier = group_before(state, earlier)) {
        state->cost += link_group(state, next->node, earlier, IRK_BEFORE);
    }
    for (uint32_t later = group + 1; later <= last_group(state, next->lane); later++) {
        if (pipeline->groups.items[later].lane == next->lane) {
            state->cost += link_group(state, next->node, later, IRK_AFTER);
        }
    }
    irk_grouping_join(state->pipeline, group, next->node);
}

static void take_back(solver *state, const decision *taken) {
    if (taken->chosen != IRK_NO_GROUP) {
        irk_grouping_leave(state->pipeline);
    }
    irk_graph_drop_edges(state->graph, taken->edge_count);
    state->cost = taken->cost;
}

/* Of equally cheap groups the earliest wins. Rules are dear, so they are asked only about a cheaper one. */
static void solve_greedily(solver *state) {
    for (uint32_t i = 0; i < state->decisions.count && !state->graph->failed; i++) {
        decision *next = &state->decisions.items[i];
        uint32_t count = list_options(state, next);
        option best = {IRK_NO_GROUP, state->penalty + 1};
        for (uint32_t j = count - 1; j-- > 0;) {
            if (state->options[j].least_cost < best.least_cost &&
                is_allowed(state, next, state->options[j].group)) {
                best = state->options[j];
            }
        }
        take(state, next, best.group);
        next->best = best.group;
    }
}

static int compare_options(const void *left, const void *right) {
    const option *first = left;
    const option *second = right;
    if (first->least_cost != second->least_cost) {
        return first->least_cost < second->least_cost ? -1 : 1;
    }
    return (first->group > second->group) - (first->group < second->group);
}

/* Takes the decision's next option that may still beat `bound`. False if there is none. */
static bool take_next_option(solver *state, decision *next, uint64_t bound) {
    uint32_t count = list_options(state, next);
    qsort(state->options, count, sizeof *state->options, compare_options);
    while (next->tried < count && state->cost + state->options[next->tried].least_cost < bound) {
        uint32_t group = state->options[next->tried++].group;
        if (is_allowed(state, next, group)) {
            take(state, next, group);
            return true;
        }
    }
    next->tried = 0;
    return false;
}

static void take_all_back(solver *state, uint32_t depth) {
    while (depth > 0 && !state->graph->failed) {
        take_back(state, &state->decisions.items[--depth]);
    }
}

/* Starts and ends with the best solution taken. */
static void solve_exactly(solver *state, uint32_t budget, irk_solution *solution) {
    decision *decisions = state->decisions.items;
    uint32_t count = state->decisions.count;
    take_all_back(state, count);
    uint32_t depth = 0;
    while (!solution->is_optimal && solution->branches < budget && !state->graph->failed) {
        if (depth < count && take_next_option(state, &decisions[depth], solution->cost)) {
            solution->branches++;
            depth++;
        } else if (depth > 0) {
            take_back(state, &decisions[--depth]);
        } else {
            solution->is_optimal = true;
        }
        if (depth == count && state->cost < solution->cost) {
            solution->cost = state->cost;
            solution->is_optimal = state->cost == 0;
            for (uint32_t i = 0; i < count; i++) {
                decisions[i].best = decisions[i].chosen;
            }
        }
    }
    take_all_back(state, depth);
    for (uint32_t i = 0; i < count && !state->graph->failed; i++) {
        mark_both_sides(state, decisions[i].node);
        take(state, &decisions[i], decisions[i].best);
    }
}

irk_solution irk_grouping_solve(irk_grouping *pipeline, uint32_t branch_budget) {
    solver state = {.pipeline = pipeline, .graph = pipeline->graph};
    state.options = irk_graph_allocate(state.graph, pipeline->groups.count + 1, sizeof *state.options);
    if (!state.options || !irk_grouping_facts(pipeline)) {
        return (irk_solution){0};
    }
    list_decisions(&state);
    solve_greedily(&state);
    irk_solution solution = {.cost = state.cost, .is_optimal = state.cost == 0};
    if (branch_budget && !solution.is_optimal) {
        solve_exactly(&state, branch_budget, &solution);
    }
    irk_vector_free(state.graph->context, &state.decisions);
    return solution;
}
