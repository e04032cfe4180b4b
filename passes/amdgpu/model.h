/* An in-order model of one wave that runs a loop's body again and again, under both timings at once.
 *
 * It knows the pipes and their queues, and the `s_waitcnt` and `s_nop` that LLVM will insert. It knows
 * nothing of bank conflicts, cache misses, instruction fetch or other waves. */
#ifndef IRK_PASSES_AMDGPU_MODEL_H
#define IRK_PASSES_AMDGPU_MODEL_H

#include "passes/amdgpu/graph.h"

typedef struct {
    int32_t under[IRK_TIMING_COUNT];
} irk_cycles;

typedef enum {
    IRK_STALL_LDS_RESULT,
    IRK_STALL_VMEM_RESULT,
    IRK_STALL_HAZARD,
    IRK_STALL_MFMA,
    IRK_STALL_VALU,
    IRK_STALL_QUEUE,
    IRK_STALL_COUNT,
} irk_stall;

/* What became of one node under the expected timing. Times count from the iteration's start. */
typedef struct {
    int32_t issued;
    int32_t started;  /* When its pipe took it up. */
    int32_t ended;    /* When its pipe was free again. */
    int32_t stalled;  /* The cycles that it waited to issue. */
    irk_stall cause;  /* Of the longest part of that. */
    bool is_unpacked; /* Two scalar ops were quicker than waiting for the MFMA pipe. */
} irk_event;

typedef struct irk_model irk_model;

/* Lives as long as the graph. NULL if memory ran out. */
irk_model *irk_model_create(irk_graph *graph);

/* Starts from idle pipes and runs `count` iterations. */
void irk_model_warm_up(irk_model *model, const uint32_t *order, uint32_t count);

/* When a node would issue if it came next, summed over the timings. */
int32_t irk_model_earliest(const irk_model *model, uint32_t node);
void irk_model_issue(irk_model *model, uint32_t node);

/* The cycles of the second iteration, which is a quick guess at the steady state. */
irk_cycles irk_model_estimate(irk_model *model, const uint32_t *order);

/* The mean cycles of an iteration in the steady state. `events`, by node, may be NULL. */
irk_cycles irk_model_measure(irk_model *model, const uint32_t *order, irk_event *events);

/* How many MFMAs at the end of the order are left open to the instructions that LLVM adds before the branch,
 * which then cost no time. It is 0 or more than 1. */
uint32_t irk_open_tail(const irk_graph *graph, const uint32_t *order);

/* Under the expected timing: how long the node holds its pipe, and how long its result takes. */
int32_t irk_model_busy(const irk_model *model, uint32_t node);
int32_t irk_model_latency(const irk_model *model, uint32_t node);

#endif
