/* The solver against brute force, which keeps a matrix of paths and tries every assignment. */
#include "test/passes/amdgpu/kernel.h"

enum {
    NODES = 6,
    GROUPS = 4,
    PROBLEMS = 150,
};

typedef struct {
    uint32_t classes[NODES];
    bool paths[NODES][NODES];
    irk_schedule_group groups[GROUPS];
} problem;

static uint32_t draw(uint64_t *seed, uint32_t bound) {
    *seed = irk_hash_mix(*seed, 1);
    return (uint32_t)(*seed >> 33U) % bound;
}

static void add_path(problem *state, uint32_t from, uint32_t to) {
    for (uint32_t above = 0; above < NODES; above++) {
        for (uint32_t below = 0; below < NODES; below++) {
            state->paths[above][below] |=
                (above == from || state->paths[above][from]) && (below == to || state->paths[to][below]);
        }
    }
}

/* Adds the edge, or returns 1 if it would close a cycle. */
static uint64_t try_path(problem *state, uint32_t from, uint32_t to) {
    if (state->paths[to][from]) {
        return 1;
    }
    add_path(state, from, to);
    return 0;
}

static bool is_wanted(const problem *state, uint32_t node) {
    uint32_t masks = 0;
    for (uint32_t group = 0; group < GROUPS; group++) {
        masks |= state->groups[group].mask;
    }
    return (masks & state->classes[node]) != 0;
}

/* `chosen` holds GROUPS for an op that is left out. */
static uint64_t cost_of(problem state, const uint32_t *chosen, uint64_t penalty) {
    uint64_t cost = 0;
    for (uint32_t node = 0; node < NODES; node++) {
        if (chosen[node] == GROUPS) {
            cost += is_wanted(&state, node) ? penalty : 0;
            continue;
        }
        irk_schedule_group *group = &state.groups[chosen[node]];
        if (!(group->mask & state.classes[node]) || !group->size--) {
            return UINT64_MAX;
        }
        for (uint32_t other = 0; other < node; other++) {
            cost += chosen[other] < chosen[node] ? try_path(&state, other, node) : 0;
        }
        for (uint32_t other = 0; other < node; other++) {
            cost +=
                chosen[other] > chosen[node] && chosen[other] < GROUPS ? try_path(&state, node, other) : 0;
        }
    }
    return cost;
}

static uint64_t brute_force(const problem *state) {
    uint32_t wanted = 0;
    for (uint32_t node = 0; node < NODES; node++) {
        wanted += is_wanted(state, node);
    }
    uint64_t least = UINT64_MAX;
    uint32_t chosen[NODES + 1] = {0};
    while (!chosen[NODES]) {
        uint64_t cost = cost_of(*state, chosen, wanted / 2 + 1);
        least = IRK_MIN(least, cost);
        for (uint32_t digit = 0; ++chosen[digit] > GROUPS; digit++) {
            chosen[digit] = 0;
        }
    }
    return least;
}

static irk_graph *independent_nodes(void) {
    const char *body = "";
    for (uint32_t node = 0; node < NODES; node++) {
        body = test_format("%s%%n%u = arith.mulf %%x, %%x : f32\n", body, node);
    }
    return kernel_graph(body, NULL);
}

static problem draw_problem(uint64_t *seed, irk_graph *graph) {
    static const uint32_t classes[] = {IRK_CLASS_MFMA, IRK_CLASS_DS, IRK_CLASS_MFMA | IRK_CLASS_DS};
    problem drawn = {0};
    irk_graph_drop_edges(graph, 1);
    for (uint32_t node = 0; node < NODES; node++) {
        drawn.classes[node] = classes[draw(seed, 2)];
        graph->nodes.items[node].instruction.classes = drawn.classes[node];
        for (uint32_t above = 0; above < node; above++) {
            if (draw(seed, 3) == 0) {
                add_path(&drawn, above, node);
                irk_graph_add_edge(graph, above, node, IRK_EDGE_VALUE);
            }
        }
    }
    for (uint32_t group = 0; group < GROUPS; group++) {
        drawn.groups[group].mask = classes[draw(seed, 3)];
        drawn.groups[group].size = 1 + draw(seed, 2);
    }
    return drawn;
}

static irk_solution solve(irk_graph *graph, const problem *posed, uint32_t budget) {
    uint32_t edge_count = graph->edges.count;
    irk_grouping pipeline = {.graph = graph};
    for (uint32_t group = 0; group < GROUPS; group++) {
        irk_grouping_add_written_group(&pipeline, &posed->groups[group]);
    }
    irk_solution solution = irk_grouping_solve(&pipeline, budget);
    uint32_t chosen[NODES];
    uint32_t wanted = 0;
    for (uint32_t node = 0; node < NODES; node++) {
        chosen[node] = GROUPS;
        wanted += is_wanted(posed, node);
    }
    for (uint32_t i = 0; i < pipeline.members.count; i++) {
        chosen[pipeline.members.items[i].node] = pipeline.members.items[i].group;
    }
    cr_assert_eq(solution.cost, cost_of(*posed, chosen, wanted / 2 + 1), "the groups hold what was costed");
    irk_grouping_free(&pipeline);
    irk_graph_drop_edges(graph, edge_count);
    return solution;
}

Test(solver, the_exact_search_finds_what_brute_force_finds) {
    irk_graph *graph = independent_nodes();
    uint64_t seed = 1;
    uint32_t improved = 0;
    for (uint32_t i = 0; i < PROBLEMS; i++) {
        problem posed = draw_problem(&seed, graph);
        irk_solution exact = solve(graph, &posed, UINT32_MAX);
        cr_assert(exact.is_optimal);
        cr_assert_eq(exact.cost, brute_force(&posed), "problem %u", i);
        improved += exact.cost < solve(graph, &posed, 0).cost;
    }
    cr_assert_gt(improved, PROBLEMS / 10, "the problems must be hard enough for the greedy solver to miss");
}

Test(solver, a_budget_stops_the_search_and_keeps_the_best_so_far) {
    irk_graph *graph = independent_nodes();
    uint64_t seed = 2;
    uint32_t stopped = 0;
    for (uint32_t i = 0; i < PROBLEMS; i++) {
        problem posed = draw_problem(&seed, graph);
        irk_solution bounded = solve(graph, &posed, 12);
        cr_assert_leq(bounded.branches, 12);
        cr_assert_leq(bounded.cost, solve(graph, &posed, 0).cost);
        stopped += !bounded.is_optimal;
    }
    cr_assert_gt(stopped, 0);
}

Test(solver, an_op_joins_one_group_of_each_sync_id) {
    irk_grouping pipeline = {.graph = independent_nodes()};
    irk_grouping_add_group(&pipeline, IRK_CLASS_VALU, NODES, 7);
    irk_grouping_add_group(&pipeline, IRK_CLASS_ALU, NODES, 9);
    irk_grouping_add_group(&pipeline, IRK_CLASS_VALU, NODES, 7);
    cr_assert_eq(irk_grouping_solve(&pipeline, 0).cost, 0);
    cr_assert_eq(pipeline.groups.items[0].member_count, NODES);
    cr_assert_eq(pipeline.groups.items[1].member_count, NODES);
    cr_assert_eq(pipeline.groups.items[2].member_count, 0);
    irk_grouping_free(&pipeline);
}
