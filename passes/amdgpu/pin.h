/* Writes an order into the IR so that LLVM keeps it. */
#ifndef IRK_PASSES_AMDGPU_PIN_H
#define IRK_PASSES_AMDGPU_PIN_H

#include "passes/amdgpu/model.h"

/* Moves the ops into the order, with each free op just before its first user, puts `rocdl.sched.barrier 0` on
 * both sides of each MFMA, memory op and barrier, and drops the hints. The pins of the open tail let
 * arithmetic pass. `events` are the order's. The graph's ops are stale afterwards. */
irk_status irk_pin_order(irk_graph *graph, const uint32_t *order, const irk_event *events);

#endif
