/* Values that a loop does not use, and whose registers it cannot have. */
#ifndef IRK_PASSES_AMDGPU_PASSING_H
#define IRK_PASSES_AMDGPU_PASSING_H

#include "passes/amdgpu/graph.h"

/* The registers of what is made before the graph's loop and needed after it, or in the next round of a loop
 * around it. Indices, masks, constants and uniform values count as none. */
int32_t irk_passing_registers(irk_graph *graph);

#endif
