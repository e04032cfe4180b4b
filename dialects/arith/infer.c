/* When arith's divisions are safe. Its result types all follow from its rows. */
#include "dialects/common/speculation.h"

static const irk_op_hooks ops[] = {
    {"ceildivsi", .is_speculatable = irk_signed_division_is_safe},
    {"ceildivui", .is_speculatable = irk_unsigned_division_is_safe},
    {"divsi", .is_speculatable = irk_signed_division_is_safe},
    {"divui", .is_speculatable = irk_unsigned_division_is_safe},
};

const irk_hook_table irk_arith_infer = {IRK_OP_HOOKS(ops)};
