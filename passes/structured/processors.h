/* Hands the trips of an `scf.forall` to the blocks or the threads of a `gpu.launch`, as its `mapping` says.
 */
#ifndef IRK_PASSES_STRUCTURED_PROCESSORS_H
#define IRK_PASSES_STRUCTURED_PROCESSORS_H

#include "passes/structured/nest.h"

enum {
    IRK_GPU_AXES = 3,
    IRK_MOST_MAPPED_LOOPS = 10,
};

typedef enum {
    IRK_BLOCKS,
    IRK_WARPGROUPS,
    IRK_WARPS,
    IRK_THREADS,
    IRK_LANES,
} irk_processor_kind;

/* What a loop's `mapping` and bounds say. */
typedef struct {
    irk_op forall;
    irk_processor_kind kind;
    bool is_linear; /* Its axes are digits of one number for each processor, the lowest first. */
    uint32_t axis_of[IRK_MOST_MAPPED_LOOPS]; /* For each counter. */
    int64_t trips[IRK_MOST_MAPPED_LOOPS];    /* For each axis; 1 if no counter runs along it. */
    int64_t total;
} irk_mapped_loop;

const char *irk_read_mapping(irk_op forall, irk_mapped_loop *loop);

/* The blocks of a grid, or the threads of a block. */
typedef struct {
    int64_t sizes[IRK_GPU_AXES];
    int64_t warp_size;
} irk_processors;

/* Refuses what no GPU has. */
const char *irk_check_processors(const irk_processors *available, bool are_blocks);

/* Refuses a loop with more trips than there are processors. Says whether it has fewer. */
const char *irk_check_capacity(const irk_mapped_loop *loop, const irk_processors *available, bool *has_spare);

/* Replaces the loop by its body, which the processors that have no trip pass by. The lanes of all warps but
 * the first are among those, unless the loop stands inside one over warps. */
void irk_distribute(const irk_mapped_loop *loop, const irk_processors *available, bool is_in_warp);

#endif
