/* The ops of a module between the newest version of VHLO and StableHLO, in place. */
#ifndef IRK_DIALECTS_VHLO_OPS_H
#define IRK_DIALECTS_VHLO_OPS_H

#include "dialects/vhlo/slots.h"
#include "ir/ops/body.h"

enum {
    /* Going to VHLO, what has no counterpart stays, as it stood in the artifact that the module came from. */
    IRK_VHLO_KEEPS_OTHERS = 1U << 0U,
    /* The same for Shardy alone. */
    IRK_VHLO_KEEPS_SHARDY = 1U << 1U,
};

/* Stops at the first op that it refuses, and fails the module. */
irk_status irk_vhlo_translate_ops(irk_module *module, irk_vhlo_direction direction, uint32_t flags);

/* The newest row of the VHLO op that stands for an op of StableHLO or func; or NULL. */
const irk_op_definition *irk_vhlo_row_for(irk_context *context, const irk_op_kind *plain);

#endif
