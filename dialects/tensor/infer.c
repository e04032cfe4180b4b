/* What the rows of tensor cannot say. */
#include "dialects/common/speculation.h"

static const irk_op_hooks ops[] = {
    {"dim", .is_speculatable = irk_dimension_query_is_safe},
};

const irk_hook_table irk_tensor_infer = {IRK_OP_HOOKS(ops)};
