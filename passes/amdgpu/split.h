/* Cuts wide vector ops into ops of about one instruction each. The results stay the same bit for bit. */
#ifndef IRK_PASSES_AMDGPU_SPLIT_H
#define IRK_PASSES_AMDGPU_SPLIT_H

#include "passes/amdgpu/machine.h"

#include "irkit/ir.h"

/* Splits elementwise ops, reductions, loads and stores, unless that could give more than `most_ops` ops that
 * are not free. Unused extracts may be left behind. */
irk_status irk_split_block(irk_block block, const irk_machine *machine, uint32_t most_ops);

/* Splits one elementwise op into ops on `width` elements, and erases it. */
void irk_split_elementwise(irk_op op, uint32_t width);

#endif
