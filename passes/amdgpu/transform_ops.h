/* The transform ops that schedule a loop. */
#ifndef IRK_PASSES_AMDGPU_TRANSFORM_OPS_H
#define IRK_PASSES_AMDGPU_TRANSFORM_OPS_H

#include "irkit/transform.h"

/* Ends with an op that has no name. */
extern const irk_transform_op irk_amdgpu_ops[];

#endif
