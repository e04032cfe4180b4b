#include "passes/amdgpu/search.h"

enum {
    EXPECTED_WEIGHT = 4,
    LLVM_WEIGHT = 4,
    /* Of two equally quick orders, the one with fewer registers leaves more room for errors of the estimate.
     */
    COST_OF_REGISTER = 1,
    /* A spill, or a wave that no longer fits, outweighs any cycles that one register could save. */
    COST_OF_PEAK_REGISTER = 128,
    COST_OF_EXCESS_REGISTER = 2,
};

bool irk_search_create(irk_search *search, irk_graph *graph) {
    *search = (irk_search){.graph = graph, .budget = (int32_t)graph->machine->register_limit};
    search->model = irk_model_create(graph);
    search->trial = irk_graph_new_order(graph);
    search->current = irk_graph_new_order(graph);
    search->ready = irk_graph_new_order(graph);
    search->counts = irk_graph_new_order(graph);
    search->deadlines = irk_graph_allocate(graph, graph->nodes.count, sizeof *search->deadlines);
    return irk_pressure_create(&search->pressure, graph);
}

int64_t irk_cycles_cost(irk_cycles cycles) {
    return (int64_t)EXPECTED_WEIGHT * cycles.under[IRK_EXPECTED_TIMING] +
           (int64_t)LLVM_WEIGHT * cycles.under[IRK_LLVM_TIMING];
}

/* The sum over all nodes shows the search a way down where the peak alone would not change. */
int64_t irk_registers_cost(const irk_search *search, irk_register_use use) {
    return (int64_t)COST_OF_REGISTER * use.peak +
           (int64_t)COST_OF_PEAK_REGISTER * IRK_MAX(use.peak - search->budget, 0) +
           (int64_t)COST_OF_EXCESS_REGISTER * use.excess;
}

irk_rating irk_search_rate(irk_search *search, const uint32_t *order) {
    irk_rating rating = {
        .cycles = irk_model_measure(search->model, order, NULL),
        .registers = irk_pressure_measure(&search->pressure, order, search->budget),
    };
    rating.cost = irk_cycles_cost(rating.cycles) + irk_registers_cost(search, rating.registers);
    return rating;
}
