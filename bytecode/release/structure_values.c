/* Changes to operands and results, and attributes that follow from types. */
#include "bytecode/release/structure.h"
#include "dialects/arith/builder.h"
#include "ir/entries/type.h"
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

void irk_swap_operands(irk_draft *draft) {
    if (irk_draft_reinterpret(draft, "the order of its operands")) {
        irk_value swapped[] = {irk_op_operand(draft->op, 1), irk_op_operand(draft->op, 0)};
        irk_draft_splice_operands(draft, 0, 2, swapped, 2);
    }
}

/* What a group of result dimensions, which one dimension of the source expands to, holds. */
typedef struct {
    uint32_t dynamic_count;
    int64_t static_size;
} dimension_group;

static dimension_group group_at(const irk_draft *draft, uint32_t position) {
    irk_module *module = draft->module;
    irk_attribute members = irk_array_element(module, irk_draft_get(draft, "reassociation"), position);
    dimension_group group = {.static_size = 1};
    for (uint32_t i = 0; i < irk_attribute_count(module, members); i++) {
        uint32_t member = (uint32_t)irk_array_integer(module, members, i);
        int64_t size = irk_type_dimension(module, irk_op_result_type(draft->op, 0), member);
        group.dynamic_count += size == IRK_DYNAMIC;
        group.static_size =
            size == IRK_DYNAMIC ? group.static_size : (int64_t)((uint64_t)group.static_size * (uint64_t)size);
    }
    return group;
}

static uint32_t group_count(const irk_draft *draft) {
    return irk_attribute_count(draft->module, irk_draft_get(draft, "reassociation"));
}

/* The dynamic size of a group is that of the source's dimension, divided by the group's static sizes. */
void irk_expand_shape_up(irk_draft *draft) {
    irk_module *module = draft->module;
    if (irk_draft_get(draft, "static_output_shape").id) {
        return;
    }
    irk_builder builder = irk_builder_before(draft->op);
    irk_type index = irk_index_type(module);
    const char *dim = irk_string_starts_with(draft->name, "memref.") ? "memref.dim" : "tensor.dim";
    for (uint32_t i = 0; i < group_count(draft); i++) {
        dimension_group group = group_at(draft, i);
        if (group.dynamic_count) {
            irk_value position = irk_build_integer(&builder, index, i);
            irk_value whole = irk_build_value(
                &builder, dim,
                (irk_op_parts){IRK_OPERANDS(irk_op_operand(draft->op, 0), position), IRK_RESULTS(index)});
            irk_value size =
                irk_build_binary(&builder, "arith.divui", whole,
                                 irk_build_integer(&builder, index, IRK_MAX(group.static_size, 1)));
            irk_draft_splice_operands(draft, irk_op_operand_count(draft->op), 0, &size, 1);
        }
    }
    const irk_node *result = irk_type_node(module, irk_op_result_type(draft->op, 0));
    irk_draft_set(draft, "static_output_shape",
                  irk_dense_array_attribute(module, 64, result->numbers, result->number_count));
}

void irk_expand_shape_down(irk_draft *draft) {
    for (uint32_t i = 0; i < group_count(draft); i++) {
        if (group_at(draft, i).dynamic_count > 1) {
            irk_draft_refuse(draft, "release %u cannot expand a dimension to several dynamic ones",
                             draft->next_release);
            return;
        }
    }
    if (irk_op_operand_count(draft->op) > 1) {
        irk_draft_splice_operands(draft, 1, irk_op_operand_count(draft->op) - 1, NULL, 0);
    }
    irk_draft_set(draft, "static_output_shape", (irk_attribute){0});
}

/* What a missing `in_bounds` meant: true for a broadcast dimension, whose map result is 0, and else false. */
static irk_attribute implied_in_bounds(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_string rest = irk_attribute_string(module, irk_draft_get(draft, "permutation_map"));
    irk_string_split(&rest, '>');
    irk_string_split(&rest, '(');
    rest = irk_string_split(&rest, ')');
    irk_attribute_vector flags = {0};
    bool is_whole = true;
    while (rest.size && is_whole) {
        irk_string result = irk_string_split(&rest, ',');
        bool is_broadcast = irk_string_is(result, "0") || irk_string_is(result, " 0");
        is_whole = irk_vector_push(module->context, &flags, irk_bool_attribute(module, is_broadcast));
    }
    irk_attribute array = irk_array_attribute(module, flags.items, flags.count);
    irk_vector_free(module->context, &flags);
    return array;
}

void irk_in_bounds_up(irk_draft *draft) {
    if (!irk_draft_get(draft, "in_bounds").id) {
        irk_draft_set(draft, "in_bounds", implied_in_bounds(draft));
    }
}

void irk_in_bounds_down(irk_draft *draft) {
    irk_attribute flags = irk_draft_get(draft, "in_bounds");
    for (uint32_t i = 0; i < irk_attribute_count(draft->module, flags); i++) {
        if (irk_array_integer(draft->module, flags, i)) {
            return;
        }
    }
    irk_draft_set(draft, "in_bounds", (irk_attribute){0});
}

void irk_assume_alignment_up(irk_draft *draft) {
    irk_draft_resize_results(draft, 1, irk_op_operand_type(draft->op, 0));
}

void irk_assume_alignment_down(irk_draft *draft) {
    if (irk_op_has_shape(draft->op, draft->row)) {
        irk_value_replace_uses(irk_op_result(draft->op, 0), irk_op_operand(draft->op, 0));
        irk_draft_resize_results(draft, 0, (irk_type){0});
    }
}

void irk_element_access_up(irk_draft *draft) {
    irk_module *module = draft->module;
    bool is_insert = irk_string_is(draft->name, "vector.insertelement");
    uint32_t at = is_insert ? 2 : 1;
    irk_value position = irk_op_operand(draft->op, at);
    if (position.index && irk_type_kind(module, irk_value_type(position)) != IRK_TYPE_INDEX) {
        irk_builder builder = irk_builder_before(draft->op);
        position =
            irk_build_value(&builder, "arith.index_castui",
                            (irk_op_parts){IRK_OPERANDS(position), IRK_RESULTS(irk_index_type(module))});
        irk_op_set_operand(draft->op, at, position);
    }
    int64_t dynamic = IRK_DYNAMIC;
    irk_draft_set(draft, "static_position",
                  irk_dense_array_attribute(module, 64, &dynamic, position.index != 0));
    draft->name = is_insert ? IRK_LITERAL("vector.insert") : IRK_LITERAL("vector.extract");
    draft->is_reshaped = true;
}

void irk_result_number_up(irk_draft *draft) {
    int64_t number = irk_attribute_integer(draft->module, irk_draft_get(draft, "result_number"));
    irk_draft_set(draft, "result_number", (irk_attribute){0});
    irk_draft_set(draft, "raw_position_list", irk_dense_array_attribute(draft->module, 64, &number, 1));
}

void irk_result_number_down(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_attribute positions = irk_draft_get(draft, "raw_position_list");
    int64_t number = irk_array_integer(module, positions, 0);
    if (irk_attribute_count(module, positions) != 1 || number < 0) {
        irk_draft_refuse(draft, "in release %u it takes one result, counted from the first",
                         draft->next_release);
        return;
    }
    irk_draft_set(draft, "raw_position_list", (irk_attribute){0});
    irk_draft_set(draft, "result_number",
                  irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), number));
}

/* The count of valid bytes, the second operand if there is one, grew from 32 bits to 64. */
static bool has_valid_bytes(const irk_draft *draft, uint32_t width) {
    return irk_array_integer(draft->module, irk_draft_get(draft, "operandSegmentSizes"), 1) == 1 &&
           irk_type_is_integer(draft->module, irk_op_operand_type(draft->op, 1), width);
}

void irk_valid_bytes_up(irk_draft *draft) {
    if (has_valid_bytes(draft, 32)) {
        irk_builder builder = irk_builder_before(draft->op);
        irk_op_parts parts = {IRK_OPERANDS(irk_op_operand(draft->op, 1)),
                              IRK_RESULTS(irk_integer_type(draft->module, 64, IRK_SIGNLESS))};
        irk_op_set_operand(draft->op, 1, irk_build_value(&builder, "arith.extui", parts));
    }
}

void irk_valid_bytes_down(irk_draft *draft) {
    if (!has_valid_bytes(draft, 64)) {
        return;
    }
    irk_op widening = irk_value_defining_op(irk_op_operand(draft->op, 1));
    if (!irk_op_is(widening, "arith.extui") ||
        !irk_type_is_integer(draft->module, irk_op_operand_type(widening, 0), 32)) {
        irk_draft_refuse(draft, "release %u takes 32 bits as 'validBytes'", draft->next_release);
        return;
    }
    irk_op_set_operand(draft->op, 1, irk_op_operand(widening, 0));
    if (!irk_op_is_used(widening)) {
        irk_op_erase(widening);
    }
}

void irk_wmma_up(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_type source = irk_op_operand_type(draft->op, 0);
    if (!irk_draft_get(draft, "k").id && irk_type_width(module, irk_type_element(module, source)) == 4 &&
        irk_type_element_count(module, source) == 16) {
        irk_draft_refuse(draft,
                         "release %u requires 'k', which for sixteen 4-bit elements depends on the chip",
                         draft->next_release);
    }
}
