/* Decides on a register budget, tries the ways to order a loop, and keeps the best. */
#include "passes/amdgpu/schedule.h"

enum {
    /* In modelled nodes. */
    ANNEALING_EFFORT = 6 * 1000 * 1000,
    EFFORT_PER_NODE = 15 * 1000, /* This keeps the time below that of compiling the kernel. */
    LIST_EFFORT = 40 * 1000,
    MOST_LIST_TRIES = 96,
    PIPELINE_LIST_TRIES = 4,
    /* The solver is quadratic, so on a larger body it runs only when asked for. */
    MOST_NODES_FOR_STRATEGIES = 2000,
};

/* Keeps as many waves on a SIMD as the source order allows, or more if that order is wasteful. */
static int32_t choose_budget(irk_search *search, uint32_t *order) {
    enum {
        WORKING_ROOM = 12, /* Without it the most frugal order would be the only one. */
        ESTIMATE_ERROR = 4,
    };
    irk_order_frugally(search, order);
    int32_t least = irk_pressure_measure(&search->pressure, order, 0).peak;
    irk_order_like_source(search, order);
    int32_t needed = IRK_MIN(least + WORKING_ROOM, irk_pressure_measure(&search->pressure, order, 0).peak);
    int32_t share = irk_register_budget(search->graph->machine, irk_occupancy(search->graph, needed));
    int32_t wanted = IRK_MAX(share - ESTIMATE_ERROR, IRK_MIN(least, needed));
    return IRK_MAX(IRK_MIN(wanted, search->ceiling - ESTIMATE_ERROR), 0);
}

static uint32_t list_tries(const irk_graph *graph) {
    return IRK_MIN(2 + LIST_EFFORT / (graph->nodes.count + 1), MOST_LIST_TRIES);
}

static void add_preferences(irk_graph *graph) {
    irk_graph_prefer_reloads(graph);
    irk_graph_prefer_load_order(graph);
}

/* Adds the edges of a strategy, or else of the user's groups. The pipeline goes before our own preferences,
 * unless one of its rules needs to see them. */
static bool impose(irk_grouping *pipeline, const irk_strategy *strategy, const irk_schedule_options *options,
                   irk_buffer *why) {
    if (strategy && !strategy->build(pipeline, why)) {
        return false;
    }
    for (uint32_t i = 0; i < options->group_count; i++) {
        irk_grouping_add_written_group(pipeline, &options->groups[i]);
    }
    if (irk_grouping_has_rule(pipeline, IRK_RULE_SHARES_PRED_WITH_PREV_NTH_GROUP)) {
        irk_graph_prefer_reloads(pipeline->graph);
    }
    irk_grouping_solve(pipeline, options->branch_budget);
    add_preferences(pipeline->graph);
    return true;
}

static irk_rating refine(irk_search *search, uint32_t *order) {
    irk_order_anneal(
        search, IRK_MIN((uint64_t)EFFORT_PER_NODE * search->graph->nodes.count, ANNEALING_EFFORT), order);
    return irk_order_hoist_loads(search, order);
}

static void note_attempt(irk_loop_report *report, const char *name, irk_rating rating) {
    report->attempts[report->attempt_count++] = (irk_attempt){name, rating};
}

static bool follow_pipeline(irk_search *search, const irk_schedule_options *options, uint32_t *order,
                            irk_loop_report *report, irk_buffer *why) {
    const irk_strategy *strategy = irk_strategy_find(options->strategy);
    irk_grouping pipeline = {.graph = search->graph};
    report->strategy = strategy ? strategy->name : "groups";
    irk_buffer_format(why, "the strategy '%s' does not apply to this loop: ", report->strategy);
    bool applies = impose(&pipeline, strategy, options, why);
    if (applies) {
        why->size = 0;
        irk_order_by_list(search, list_tries(search->graph), order);
        note_attempt(report, report->strategy, refine(search, order));
    }
    /* A built-in strategy has groups to spare, and nobody wrote them. */
    if (applies && pipeline.groups.count && (!strategy || pipeline.groups.items[0].hint.index)) {
        irk_report_unmet_groups(&pipeline, order);
    }
    irk_grouping_free(&pipeline);
    return applies;
}

static void try_everything(irk_search *search, const irk_schedule_options *options, uint32_t *order,
                           irk_loop_report *report) {
    irk_graph *graph = search->graph;
    uint32_t *candidate = irk_graph_new_order(graph);
    irk_buffer why = {.context = graph->context};
    add_preferences(graph);
    uint32_t edge_count = graph->edges.count;
    irk_attempt best = {"list", irk_order_by_list(search, list_tries(graph), order)};
    note_attempt(report, best.name, best.rating);
    for (size_t i = 0; i < IRK_STRATEGY_COUNT && candidate && graph->nodes.count <= MOST_NODES_FOR_STRATEGIES;
         i++) {
        irk_grouping pipeline = {.graph = graph};
        if (impose(&pipeline, &irk_strategies[i], options, &why)) {
            irk_rating rating = irk_order_by_list(search, PIPELINE_LIST_TRIES, candidate);
            note_attempt(report, irk_strategies[i].name, rating);
            if (rating.cost < best.rating.cost) {
                best = (irk_attempt){irk_strategies[i].name, rating};
                irk_search_copy(search, order, candidate);
            }
        }
        irk_grouping_free(&pipeline);
        irk_graph_drop_edges(graph, edge_count);
    }
    irk_buffer_free(&why);
    irk_rating annealed = refine(search, order);
    note_attempt(report, "search", annealed);
    report->strategy = annealed.cost < best.rating.cost ? "search" : best.name;
}

/* Why the loop as it came is the better choice; NULL if it is not. */
static const char *objection(irk_search *search, const uint32_t *order, const irk_rating *source) {
    enum {
        /* In percent. The model is about this far from the assembly, and pins keep LLVM from merging
         * accesses. */
        LEAST_GAIN = 4,
    };
    irk_rating found = irk_search_rate(search, order);
    if (found.registers.peak > search->ceiling) {
        return "no order that was found fits the registers";
    }
    int64_t before = source->cycles.under[IRK_EXPECTED_TIMING];
    if (100 * (int64_t)found.cycles.under[IRK_EXPECTED_TIMING] > (100 - LEAST_GAIN) * before ||
        irk_cycles_cost(found.cycles) >= irk_cycles_cost(source->cycles)) {
        return "no order that was found is clearly faster";
    }
    return NULL;
}

bool irk_choose_order(irk_search *search, const irk_schedule_options *options, uint32_t *order,
                      irk_loop_report *report, irk_buffer *why) {
    search->ceiling = irk_register_ceiling(search->graph);
    search->budget = choose_budget(search, order);
    report->register_budget = search->budget;
    if (options->group_count || irk_strategy_find(options->strategy)) {
        return follow_pipeline(search, options, order, report, why);
    }
    try_everything(search, options, order, report);
    report->left_alone = objection(search, order, &report->before.rating);
    report->strategy = report->left_alone ? "source" : report->strategy;
    return true;
}
