#include "passes/structured/operands.h"

#include "ir/analysis/effects.h"
#include "irkit/entry.h"
#include "irkit/type.h"

const char *irk_check_plain(const irk_structured *view) {
    if (!view->body.index) {
        return "its body is no region; generalize it first";
    }
    for (uint32_t i = 0; i < view->operand_count; i++) {
        if (irk_type_encoding(view->module, irk_op_operand_type(view->op, i)).id) {
            return "an operand is a tensor with an encoding";
        }
    }
    IRK_FOR_EACH_OP(op, view->body) {
        if (irk_op_next(op).index && !irk_op_is_effect_free(op)) {
            return "its body may have memory effects";
        }
    }
    return irk_check_body(view);
}

/* A `tensor.extract` with indices counts as undefined somewhere, even if its facts prove them in bounds. */
bool irk_is_defined_everywhere(irk_op op) {
    IRK_WALK_PRE_ORDER(inner, op) {
        if (irk_op_is(inner, "tensor.extract") && irk_op_operand_count(inner) > 1) {
            return false;
        }
    }
    return irk_op_facts_of(op)->loop_index.kind || irk_op_is_speculatable(op);
}

void irk_build_whole_box(const irk_builder *builder, irk_value shaped, irk_box *box) {
    irk_module *module = irk_builder_module(builder);
    box->rank = irk_type_rank(module, irk_value_type(shaped));
    for (uint32_t i = 0; i < box->rank; i++) {
        box->offsets[i] = irk_mixed_constant(0);
        box->strides[i] = irk_mixed_constant(1);
        box->sizes[i] = irk_build_size(builder, shaped, i);
        if (irk_type_dimension(module, irk_value_type(shaped), i) == IRK_DYNAMIC) {
            box->sizes[i].value = irk_build_index_value(builder, box->sizes[i]);
        }
    }
}

irk_split_sizes irk_split_mixed(const irk_mixed_number *sizes, uint32_t rank) {
    irk_split_sizes split = {0};
    for (uint32_t i = 0; i < rank; i++) {
        split.numbers[i] = irk_mixed_static(sizes[i]);
        if (sizes[i].value.index) {
            split.values[split.value_count++] = sizes[i].value;
        }
    }
    return split;
}

irk_value irk_build_empty(const irk_builder *builder, const irk_mixed_number *sizes, uint32_t rank,
                          irk_type element, bool allocates) {
    irk_module *module = irk_builder_module(builder);
    irk_split_sizes split = irk_split_mixed(sizes, rank);
    irk_named_attribute segments =
        IRK_NAMED("operandSegmentSizes",
                  irk_dense_array_attribute(module, 32, (int64_t[]){split.value_count, 0, 0}, 3));
    return irk_build_value(
        builder, allocates ? "bufferization.alloc_tensor" : "tensor.empty",
        (irk_op_parts){IRK_RESULTS(irk_tensor_type(module, split.numbers, rank, element, (irk_attribute){0})),
                       .operands = split.values, .operand_count = split.value_count, .attributes = &segments,
                       .attribute_count = allocates});
}

irk_attribute irk_reassociation(irk_module *module, const uint32_t *lengths, uint32_t count) {
    irk_attribute runs[IRK_MAX_LOOPS];
    for (uint32_t i = 0, next = 0; i < count; i++) {
        irk_attribute run[IRK_MAX_LOOPS];
        for (uint32_t place = 0; place < lengths[i]; place++) {
            run[place] = irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), next++);
        }
        runs[i] = irk_array_attribute(module, run, lengths[i]);
    }
    return irk_array_attribute(module, runs, count);
}

irk_attribute irk_case_attribute(irk_module *module, const char *name, const char *spelling) {
    irk_attribute attribute = {0};
    irk_named_attribute value = IRK_NAMED("value", irk_string_attribute(module, irk_string_of(spelling)));
    irk_attribute_build(module, irk_string_of(name), &value, 1, &attribute);
    return attribute;
}
