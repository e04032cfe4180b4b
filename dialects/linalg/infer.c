/* The effects of linalg's ops, which act on the memrefs among their operands. */
#include "ir/analysis/infer.h"
#include "ir/analysis/structured.h"

/* Says that each is read, since which outputs are follows other rules for each family of ops. The one op that
 * is not structured has one input. */
static bool buffer_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    const irk_structured_fact *fact = irk_op_facts_of(op)->structured;
    uint32_t input_count = fact ? irk_op_operand_count(op) - irk_op_part_span(op, fact->outputs).count : 1;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_value operand = irk_op_operand(op, i);
        if (irk_value_is_memref(operand)) {
            visitor(user, &(irk_effect){IRK_EFFECT_READ, "Default", operand});
        }
        if (irk_value_is_memref(operand) && i >= input_count) {
            visitor(user, &(irk_effect){IRK_EFFECT_WRITE, "Default", operand});
        }
    }
    return true;
}

static const irk_op_hooks ops[] = {
    {"*", .effects = buffer_effects},
};

const irk_hook_table irk_linalg_infer = {IRK_OP_HOOKS(ops)};
