#include "passes/transform/structured_targets.h"

#include "dialects/affine/builder.h"

static irk_outcome check_target(irk_transform *state, irk_structured_step step, uint32_t position, void *plan,
                                irk_structured *view) {
    irk_op target = irk_transform_operand(state, 0).items[position].op;
    const char *fault =
        irk_op_is_erased(target) ? "lay inside an earlier one" : irk_structured_view(target, view);
    if (fault) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "the payload op %s", fault);
    }
    return step.check(state, view, position, plan);
}

irk_outcome irk_apply_to_structured(irk_transform *state, irk_structured_step step, void *plan) {
    uint32_t count = irk_transform_operand(state, 0).count;
    irk_structured view;
    irk_outcome outcome = IRK_SUCCESS;
    /* The first is checked on its turn, which is still before any change. */
    for (uint32_t i = 1; i < count && !outcome; i++) {
        outcome = check_target(state, step, i, plan, &view);
    }
    for (uint32_t i = 0; i < count && !outcome; i++) {
        outcome = check_target(state, step, i, plan, &view);
        outcome = outcome ? outcome : step.apply(state, &view, plan);
        outcome = irk_worse_outcome(outcome, irk_outcome_of(irk_module_status(state->module)));
    }
    return outcome;
}

static irk_op target_at(const irk_transform *state, uint32_t position) {
    return irk_transform_operand(state, 0).items[position].op;
}

static irk_outcome read_item(irk_transform *state, const irk_handle *handle, uint32_t position, irk_op target,
                             irk_mixed_number *index) {
    irk_payload item = handle->items.items[position];
    if (handle->kind == IRK_PARAM_HANDLE) {
        *index = irk_mixed_constant(irk_attribute_integer(state->module, item.param));
        bool is_integer = irk_attribute_kind(state->module, item.param) == IRK_ATTRIBUTE_INTEGER &&
                          irk_type_width(state->module, irk_attribute_type(state->module, item.param)) <= 64;
        return irk_outcome_of_refusal(state, target,
                                      is_integer ? NULL : "a param is no integer of at most 64 bits");
    }
    irk_value value = handle->kind == IRK_VALUE_HANDLE ? item.value : irk_op_result(item.op, 0);
    *index = irk_mixed_of_value(value);
    bool is_index = (handle->kind == IRK_VALUE_HANDLE || irk_op_result_count(item.op) == 1) &&
                    irk_type_kind(state->module, irk_value_type(value)) == IRK_TYPE_INDEX;
    return irk_outcome_of_refusal(state, handle->kind == IRK_OP_HANDLE ? item.op : target,
                                  is_index ? NULL
                                           : "an op that gives a size needs one result, of the type index");
}

irk_outcome irk_read_operand_index(irk_transform *state, uint32_t operand, uint32_t target,
                                   irk_mixed_number *index) {
    const irk_handle *handle = irk_operand_handle(state, operand);
    uint32_t target_count = irk_transform_operand(state, 0).count;
    if (handle->items.count != 1 && handle->items.count != target_count) {
        return irk_transform_fail(
            state, IRK_SILENCEABLE_FAILURE, target_at(state, target),
            "operand #%u holds %u items, but needs one, or one for each of the %u targets", operand,
            handle->items.count, target_count);
    }
    return read_item(state, handle, handle->items.count == 1 ? 0 : target, target_at(state, target), index);
}

irk_outcome irk_read_indices(irk_transform *state, irk_list_parts parts, uint32_t target,
                             irk_mixed_number *list, uint32_t *count) {
    irk_op op = state->step->op;
    irk_attribute numbers = irk_op_attribute(op, parts.numbers);
    irk_span group = parts.group ? irk_op_span(op, parts.group) : (irk_span){0};
    irk_span packed = parts.packed ? irk_op_span(op, parts.packed) : (irk_span){0};
    const irk_handle *all = packed.count ? irk_operand_handle(state, packed.start) : NULL;
    *count = all ? all->items.count : irk_attribute_count(irk_op_module(op), numbers);
    if (*count > IRK_MAX_LOOPS) {
        return irk_outcome_of_refusal(state, target_at(state, target),
                                      "a list has more entries than the op has loops");
    }
    irk_outcome outcome = IRK_SUCCESS;
    uint32_t taken = 0;
    for (uint32_t i = 0; i < *count && !outcome; i++) {
        list[i] = irk_mixed_constant(irk_array_integer(irk_op_module(op), numbers, i));
        if (all) {
            outcome = read_item(state, all, i, target_at(state, target), &list[i]);
        } else if (list[i].number == IRK_DYNAMIC && taken++ < group.count) {
            outcome = irk_read_operand_index(state, group.start + taken - 1, target, &list[i]);
        }
    }
    if (!outcome && taken != group.count) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "'%s' has %u dynamic entries, but there are %u handles for them",
                                  parts.numbers, taken, group.count);
    }
    return outcome;
}

irk_outcome irk_read_numbers(irk_transform *state, irk_list_parts parts, uint32_t target, int64_t *list,
                             uint32_t *count) {
    irk_mixed_number indices[IRK_MAX_LOOPS];
    irk_outcome outcome = irk_read_indices(state, parts, target, indices, count);
    for (uint32_t i = 0; !outcome && i < *count; i++) {
        list[i] = indices[i].number;
        if (indices[i].value.index) {
            outcome = irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target_at(state, target),
                                         "entry %u of '%s' is not a constant", i, parts.numbers);
        }
    }
    return outcome;
}
