/* How long an op of the matrix unit takes. */
#ifndef IRK_PASSES_AMDGPU_MFMA_H
#define IRK_PASSES_AMDGPU_MFMA_H

#include "ir/analysis/facts.h"
#include "passes/amdgpu/machine.h"

/* In issue slots. */
uint32_t irk_mfma_passes(irk_op op, const irk_machine *machine);

#endif
