/* Maps the `scf.forall` ops under an op to a GPU. What stands in a launch beside those loops then runs on all
 * of the new processors, so each check proves that this does no harm. */
#ifndef IRK_PASSES_STRUCTURED_GPU_MAPPING_H
#define IRK_PASSES_STRUCTURED_GPU_MAPPING_H

#include "passes/loop/loop.h"
#include "passes/structured/processors.h"

typedef struct {
    irk_op target;
    irk_processors processors;
    bool has_sizes;    /* For blocks; without them the grid is as large as the loop. */
    bool makes_launch; /* For blocks: around the loop. Otherwise the target is the launch. */
    bool synchronizes; /* For threads: with a barrier behind each loop. */
    irk_proof proof;
    irk_op culprit; /* What a refusal is about. */
} irk_gpu_mapping;

/* For the one outermost loop under the target. The second returns the launch. */
const char *irk_check_block_mapping(irk_gpu_mapping *mapping);
irk_op irk_map_to_blocks(irk_gpu_mapping *mapping);

/* The same for all loops in a launch. */
const char *irk_check_thread_mapping(irk_gpu_mapping *mapping);
irk_op irk_map_to_threads(irk_gpu_mapping *mapping);

#endif
