/* Finds good orders of a graph. All of it is deterministic: effort is counted in steps, never in time. */
#ifndef IRK_PASSES_AMDGPU_SEARCH_H
#define IRK_PASSES_AMDGPU_SEARCH_H

#include "passes/amdgpu/model.h"
#include "passes/amdgpu/pressure.h"

typedef struct {
    irk_cycles cycles;
    irk_register_use registers;
    int64_t cost; /* What is minimised: the cycles under both timings, and any excess of registers. */
} irk_rating;

typedef struct {
    irk_graph *graph;
    irk_model *model;
    irk_pressure pressure;
    int32_t budget; /* Of registers: what the search aims at, and what an order must not pass. */
    int32_t ceiling;
    uint64_t random;

    /* Scratch space, an entry for each node. */
    uint32_t *trial;
    uint32_t *current;
    uint32_t *ready;
    uint32_t *counts;
    int32_t *deadlines;
} irk_search;

/* Lives as long as the graph. False if memory ran out. */
bool irk_search_create(irk_search *search, irk_graph *graph);

/* A number below `bound`, which is not 0. */
static inline uint32_t irk_search_random(irk_search *search, uint32_t bound) {
    search->random = search->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((search->random >> 32U) * bound >> 32U);
}

int64_t irk_cycles_cost(irk_cycles cycles);
int64_t irk_registers_cost(const irk_search *search, irk_register_use use);
irk_rating irk_search_rate(irk_search *search, const uint32_t *order);

static inline void irk_search_copy(const irk_search *search, uint32_t *copy, const uint32_t *order) {
    memcpy(copy, order, search->graph->nodes.count * sizeof *order);
}

/* The order that meets all edges and is otherwise closest to the source's. */
void irk_order_like_source(irk_search *search, uint32_t *order);

/* An order that needs few registers, whatever its speed. */
void irk_order_frugally(irk_search *search, uint32_t *order);

/* The best of `tries` list schedules with different priorities. */
irk_rating irk_order_by_list(irk_search *search, uint32_t tries, uint32_t *order);

/* Improves an order that meets all edges, modelling about `effort` nodes in all. Never makes it worse. */
irk_rating irk_order_anneal(irk_search *search, uint64_t effort, uint32_t *order);

/* Starts global loads as early as costs no cycles and keeps to the budget, in case memory is slower than the
 * table says. */
irk_rating irk_order_hoist_loads(irk_search *search, uint32_t *order);

#endif
