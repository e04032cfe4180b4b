/* The effects of a custom call. */
#include "ir/analysis/infer.h"
#include "ir/analysis/facts.h"

/* As in StableHLO's own passes, a call is free of effects only if it says so outright. What it calls in turn,
 * and what it does to a buffer, is not known. */
static bool call_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    (void)visitor;
    (void)user;
    irk_module *module = irk_op_module(op);
    irk_attribute has_effect = irk_op_attribute(op, "has_side_effect");
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (irk_value_is_memref(irk_op_operand(op, i))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (irk_value_is_memref(irk_op_result(op, i))) {
            return false;
        }
    }
    return irk_attribute_equal(module, has_effect, irk_bool_attribute(module, false)) &&
           !irk_attribute_count(module, irk_op_attribute(op, "called_computations"));
}

static const irk_op_hooks ops[] = {
    {"custom_call", .effects = call_effects},
};

const irk_hook_table irk_stablehlo_infer = {IRK_OP_HOOKS(ops)};
