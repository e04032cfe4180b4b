#include "bytecode/release/structure.h"

#include "ir/entries/spelling.h"

#include "ir/ops/uses.h"

void irk_draft_look_around(irk_draft *draft) {
    draft->is_particular = true;
    draft->looks_around = true;
}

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

void irk_draft_resize_integers(irk_draft *draft) {
    irk_module *module = draft->module;
    const irk_op_definition *next = irk_definition_find(module->context, draft->name, draft->next_version);
    for (uint32_t i = 0; next && i < next->slot_count; i++) {
        const irk_slot *slot = &next->slots[i];
        irk_draft_attribute *attribute = irk_draft_find(draft, slot->name);
        if (!attribute || !slot->value_type ||
            irk_attribute_kind(module, attribute->value) != IRK_ATTRIBUTE_INTEGER) {
            continue;
        }
        int64_t number = irk_attribute_integer(module, attribute->value);
        irk_type type = irk_type_of_text(module, slot->value_type);
        irk_attribute resized = irk_integer_attribute(module, type, number);
        if (irk_attribute_integer(module, resized) != number) {
            irk_draft_refuse(draft, "its '%s' is out of range", slot->name.data);
            return;
        }
        attribute->value = resized;
    }
}
