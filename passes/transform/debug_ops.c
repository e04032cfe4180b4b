/* The ops that show what a script holds. */
#include "passes/transform/ops.h"

static void remark_at_value(irk_transform *state, irk_value value, irk_string message) {
    irk_place place = irk_place_of_location(state->module, irk_value_location(value));
    irk_diagnostic *remark =
        irk_diagnostic_create(state->context, IRK_REMARK, place, "%.*s", IRK_SPELL(message));
    irk_diagnostic_add_note(remark, place, "value handle points to %s #%u",
                            irk_value_defining_op(value).index ? "an op result" : "a block argument",
                            irk_value_position(value));
    irk_diagnostic_emit(remark);
}

static irk_outcome apply_remark_at(irk_transform *state, irk_op op) {
    irk_string message = irk_script_string(op, "message");
    const irk_handle *anchors = irk_operand_handle(state, 0);
    if (anchors->kind == IRK_PARAM_HANDLE) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "a param has no location");
    }
    IRK_FOR_EACH_ITEM(anchor, anchors->items) {
        if (anchors->kind == IRK_OP_HANDLE) {
            irk_op_report(anchor->op, IRK_REMARK, "%.*s", IRK_SPELL(message));
        } else {
            remark_at_value(state, anchor->value, message);
        }
    }
    return IRK_SUCCESS;
}

const irk_transform_op irk_debug_ops[] = {
    {.name = "transform.debug.emit_remark_at", .signature = "a ->", .apply = apply_remark_at},
    {0},
};
