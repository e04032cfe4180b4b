/* When arith's divisions are safe. Its result types all follow from its rows. */
#include "dialects/common/speculation.h"

static const irk_op_inference ops[] = {
    {"ceildivsi", .is_speculatable = irk_signed_division_is_safe},
    {"ceildivui", .is_speculatable = irk_unsigned_division_is_safe},
    {"divsi", .is_speculatable = irk_signed_division_is_safe},
    {"divui", .is_speculatable = irk_unsigned_division_is_safe},
};

const struct irk_dialect_infer irk_arith_infer = {ops, IRK_COUNT_OF(ops)};
