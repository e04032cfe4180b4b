/* What the rows of affine cannot say. */
#include "ir/analysis/infer.h"

/* With any other step the counter might wrap around, and the loop never end. */
static bool has_unit_step(irk_op loop) {
    return irk_op_integer(loop, "step", 0) == 1;
}

static const irk_op_hooks ops[] = {
    {"for", .is_speculatable = has_unit_step},
};

const irk_hook_table irk_affine_infer = {IRK_OP_HOOKS(ops)};
