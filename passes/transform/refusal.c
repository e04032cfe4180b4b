#include "passes/transform/refusal.h"

irk_proof irk_proof_for(irk_op op) {
    irk_module *script = irk_op_module(op);
    irk_attribute promise = irk_op_attribute(op, "irkit.assume_independent");
    return (irk_proof){.is_assumed = irk_attribute_kind(script, promise) == IRK_ATTRIBUTE_UNIT ||
                                     irk_attribute_integer(script, promise) != 0};
}

irk_outcome irk_outcome_of_refusal(irk_transform *state, irk_op target, const char *refusal) {
    return refusal ? irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "%s", refusal) : IRK_SUCCESS;
}

static void describe_obstacle(irk_buffer *out, const char *before, irk_op op) {
    irk_place place = irk_place_of_op(op);
    irk_buffer_format(out, "%s'%.*s' at %.*s", before, IRK_SPELL(irk_op_name(op)), IRK_SPELL(place.file));
    if (place.line) {
        irk_buffer_format(out, ":%u:%u", place.line, place.column);
    }
}

irk_outcome irk_outcome_of_proof(irk_transform *state, irk_op target, const char *refusal,
                                 const irk_proof *proof) {
    if (!refusal || !proof->obstacles[0].index) {
        return irk_outcome_of_refusal(state, target, refusal);
    }
    irk_buffer obstacles = {.context = state->context};
    describe_obstacle(&obstacles, "", proof->obstacles[0]);
    if (proof->obstacles[1].index) {
        describe_obstacle(&obstacles, " and ", proof->obstacles[1]);
    }
    irk_outcome outcome =
        irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target,
                           "%s: %s; to vouch for it, give this op {irkit.assume_independent}", refusal,
                           irk_buffer_text(&obstacles));
    irk_buffer_free(&obstacles);
    return outcome;
}
