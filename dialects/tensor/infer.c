/* What the rows of tensor cannot say. */
#include "dialects/common/speculation.h"

static const irk_op_inference ops[] = {
    {"dim", .is_speculatable = irk_dimension_query_is_safe},
};

const struct irk_dialect_infer irk_tensor_infer = {ops, IRK_COUNT_OF(ops)};
