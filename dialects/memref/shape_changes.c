#include "dialects/memref/shape_changes.h"

#include "dialects/arith/builder.h"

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
            irk_draft_refuse(draft, "%s cannot expand a dimension to several dynamic ones",
                             IRK_NEXT_VERSION(draft));
            return;
        }
    }
    if (irk_op_operand_count(draft->op) > 1) {
        irk_draft_splice_operands(draft, 1, irk_op_operand_count(draft->op) - 1, NULL, 0);
    }
    irk_draft_set(draft, "static_output_shape", (irk_attribute){0});
}

void irk_reshape_down(irk_draft *draft) {
    irk_module *module = draft->module;
    if (irk_type_rank(module, irk_op_operand_type(draft->op, 0)) ==
        irk_type_rank(module, irk_op_result_type(draft->op, 0))) {
        irk_draft_refuse(draft, "in %s it must change the rank", IRK_NEXT_VERSION(draft));
    }
}

void irk_dim_down(irk_draft *draft) {
    const irk_node *source = irk_type_node(draft->module, irk_op_operand_type(draft->op, 0));
    bool is_ranked = source->kind == IRK_TYPE_TENSOR || source->kind == IRK_TYPE_MEMREF;
    int64_t position = 0;
    if (is_ranked && irk_value_integer(irk_op_operand(draft->op, 1), &position) &&
        position >= source->number_count) {
        irk_draft_refuse(draft, "%s takes no constant position past the rank", IRK_NEXT_VERSION(draft));
    }
}
