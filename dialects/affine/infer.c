/* What the rows of affine cannot say. */
#include "ir/analysis/infer.h"

/* With any other step the counter might wrap around, and the loop never end. */
static bool has_unit_step(irk_op loop) {
    return irk_op_integer(loop, "step", 0) == 1;
}

static const irk_op_inference ops[] = {
    {"for", .is_speculatable = has_unit_step},
};

const struct irk_dialect_infer irk_affine_infer = {ops, IRK_COUNT_OF(ops)};
