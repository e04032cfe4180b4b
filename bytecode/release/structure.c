#include "bytecode/release/structure.h"

#include "ir/ops/uses.h"

void irk_draft_splice_operands(irk_draft *draft, uint32_t position, uint32_t removed_count,
                               const irk_value *added, uint32_t added_count) {
    irk_context *context = draft->module->context;
    uint32_t old_count = irk_op_operand_count(draft->op);
    irk_value_vector operands = {0};
    if (position + removed_count > old_count) {
        irk_draft_refuse(draft, "it has too few operands");
    } else if (irk_vector_resize(context, &operands, old_count - removed_count + added_count)) {
        for (uint32_t i = 0; i < operands.count; i++) {
            uint32_t old = i < position ? i : i - added_count + removed_count;
            bool is_added = i >= position && i - position < added_count;
            operands.items[i] = is_added ? added[i - position] : irk_op_operand(draft->op, old);
        }
        irk_op_set_operands(draft->op, operands.items, operands.count);
    }
    irk_vector_free(context, &operands);
    draft->is_reshaped = true;
    draft->is_particular = true;
}

void irk_draft_resize_results(irk_draft *draft, uint32_t count, irk_type type) {
    irk_context *context = draft->module->context;
    irk_op op = draft->op;
    uint32_t kept_count = IRK_MIN(count, irk_op_result_count(op));
    irk_type_vector types = {0};
    irk_value_vector stand_ins = {0};
    if (irk_vector_resize(context, &types, count) && irk_vector_resize(context, &stand_ins, kept_count)) {
        for (uint32_t i = 0; i < count; i++) {
            types.items[i] = i < kept_count ? irk_op_result_type(op, i) : type;
        }
        for (uint32_t i = 0; i < kept_count; i++) {
            stand_ins.items[i] = irk_placeholder_create(op.body, types.items[i]);
            irk_value_replace_uses(irk_op_result(op, i), stand_ins.items[i]);
        }
        irk_op_set_result_types(op, types.items, count);
        for (uint32_t i = 0; i < kept_count; i++) {
            irk_value_replace_uses(stand_ins.items[i], irk_op_result(op, i));
        }
    }
    irk_vector_free(context, &types);
    irk_vector_free(context, &stand_ins);
    draft->is_reshaped = true;
    draft->is_particular = true;
}
