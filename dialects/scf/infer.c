/* What the rows of scf cannot say. */
#include "ir/analysis/infer.h"
#include "ir/ops/builder.h"

/* With any other step the counter might wrap around, and the loop never end. */
static bool has_unit_step(irk_op loop) {
    int64_t step = 0;
    return irk_value_integer(irk_op_named_value(loop, "step", 0), &step) && step == 1;
}

static const irk_op_hooks ops[] = {
    {"for", .is_speculatable = has_unit_step},
};

const irk_hook_table irk_scf_infer = {IRK_OP_HOOKS(ops)};
