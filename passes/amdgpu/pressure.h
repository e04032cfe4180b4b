/* Counts the vector registers that an order needs, and decides how many it may have. */
#ifndef IRK_PASSES_AMDGPU_PRESSURE_H
#define IRK_PASSES_AMDGPU_PRESSURE_H

#include "passes/amdgpu/graph.h"

/* All counts take in the registers that LLVM needs for addresses and loses to alignment, as estimated. */
typedef struct {
    const irk_graph *graph;
    uint32_t *readers; /* For each range; the yield is one. */
    uint32_t *readers_left;
    int32_t on_entry;
    int32_t live;
} irk_pressure;

typedef struct {
    int32_t peak;
    int32_t excess; /* Over the budget, summed over all nodes. */
} irk_register_use;

/* False if memory ran out. */
bool irk_pressure_create(irk_pressure *pressure, irk_graph *graph);

/* Goes back to the top of the body. */
void irk_pressure_reset(irk_pressure *pressure);

/* How `live` would change if the node came next. */
int32_t irk_pressure_growth(const irk_pressure *pressure, uint32_t node);
void irk_pressure_issue(irk_pressure *pressure, uint32_t node);

irk_register_use irk_pressure_measure(irk_pressure *pressure, const uint32_t *order, int32_t budget);

/* The waves that fit on a SIMD by the kernel's LDS, and by their registers too if that is not 0. */
uint32_t irk_occupancy(const irk_graph *graph, int32_t registers);

/* The highest estimate that is safe from spills: a whole workgroup must fit on one compute unit, and
 * the kernel may ask for more waves still. */
int32_t irk_register_ceiling(const irk_graph *graph);

/* The most registers with which that many waves fit. */
int32_t irk_register_budget(const irk_machine *machine, uint32_t waves);

#endif
