/* How control moves through the regions of a script's ops. */
#include "dialects/transform/script.h"

static bool runs_its_body_once(irk_op op) {
    return irk_op_is(op, "transform.sequence") || irk_op_is(op, "transform.with_pdl_patterns");
}

bool irk_transform_is_successor(irk_op op, uint32_t from, uint32_t to) {
    uint32_t count = irk_op_region_count(op);
    if ((from != IRK_PARENT_OP && from >= count) || (to != IRK_PARENT_OP && to >= count) ||
        (from == IRK_PARENT_OP && to == IRK_PARENT_OP)) {
        return false;
    }
    if (runs_its_body_once(op) || irk_op_is(op, "transform.alternatives")) {
        return from == IRK_PARENT_OP || to > from;
    }
    return irk_op_is(op, "transform.foreach");
}

irk_value irk_transform_entry_operand(irk_op op, uint32_t argument) {
    bool binds = irk_script_facts(op) & (IRK_SCRIPT_BINDS_OPERANDS | IRK_SCRIPT_TOP_LEVEL);
    return binds ? irk_op_operand(op, argument) : (irk_value){op.body, 0};
}

irk_invocation_bounds irk_transform_invocation_bounds(irk_op op, uint32_t region) {
    if (region >= irk_op_region_count(op)) {
        return (irk_invocation_bounds){0, 0};
    }
    if (runs_its_body_once(op) || irk_op_is(op, "transform.alternatives")) {
        return (irk_invocation_bounds){region == 0, 1};
    }
    return (irk_invocation_bounds){0, IRK_UNBOUNDED};
}
