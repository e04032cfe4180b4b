/* The ops that make, split and join handles and params. */
#include "passes/transform/ops.h"

static irk_outcome apply_cast(irk_transform *state, irk_op op) {
    (void)op;
    irk_share_as_result(state, 0, irk_operand_handle(state, 0));
    return IRK_SUCCESS;
}

static irk_outcome append_operand(irk_transform *state, uint32_t result, uint32_t operand) {
    const irk_handle *handle = irk_operand_handle(state, operand);
    return irk_append_to_result(state, result, handle, 0, handle->items.count);
}

static irk_outcome apply_merge_handles(irk_transform *state, irk_op op) {
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && !outcome; i++) {
        outcome = append_operand(state, 0, i);
    }
    if (irk_script_flag(op, "deduplicate")) {
        irk_deduplicate_result(state, 0);
    }
    return outcome;
}

static irk_outcome apply_replicate(irk_transform *state, irk_op op) {
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 1; i < irk_op_operand_count(op); i++) {
        for (uint32_t left = irk_transform_operand(state, 0).count; left && !outcome; left--) {
            outcome = append_operand(state, i - 1, i);
        }
    }
    return outcome;
}

static irk_outcome apply_split_handle(irk_transform *state, irk_op op) {
    const irk_handle *handle = irk_operand_handle(state, 0);
    uint32_t count = handle->items.count;
    uint32_t result_count = irk_op_result_count(op);
    int64_t overflow = irk_op_integer(op, "overflow_result", -1);
    bool may_be_short = !irk_op_integer(op, "fail_on_payload_too_small", true) ||
                        (!count && irk_op_integer(op, "pass_through_empty_handle", true));
    if ((count < result_count && !may_be_short) || (count > result_count && overflow < 0)) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, IRK_NO_PAYLOAD,
                                  "the handle is expected to hold %u items, but it holds %u", result_count,
                                  count);
    }
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < count && !outcome; i++) {
        outcome = irk_append_to_result(state, i < result_count ? i : (uint32_t)overflow, handle, i, 1);
    }
    return outcome;
}

static irk_outcome apply_num_associations(irk_transform *state, irk_op op) {
    (void)op;
    irk_type i64 = irk_integer_type(state->module, 64, IRK_SIGNLESS);
    irk_attribute count = irk_integer_attribute(state->module, i64, irk_transform_operand(state, 0).count);
    irk_transform_add_result(state, 0, (irk_payload){.param = count});
    return IRK_SUCCESS;
}

static irk_outcome apply_param_constant(irk_transform *state, irk_op op) {
    irk_attribute value = irk_import_param(state, op, irk_op_attribute(op, "value"));
    if (!value.id) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "the value cannot be carried into the payload");
    }
    irk_transform_add_result(state, 0, (irk_payload){.param = value});
    return IRK_SUCCESS;
}

/* What annotating did to an op, so that ops like it cost neither a lookup nor a lock. */
typedef struct {
    uint32_t kind;
    bool ignores_properties;
    irk_op_attributes before;
    irk_op_attributes after;
} annotation;

enum {
    REMEMBERED_ANNOTATIONS = 64,
};

static bool annotate_like(annotation *memory, irk_op target, irk_string name, irk_attribute value) {
    uint32_t kind = irk_op_row_of(target)->kind;
    irk_op_attributes before = irk_op_attributes_of(target);
    annotation *last = &memory[(kind + (before.discardable.id * 7)) % REMEMBERED_ANNOTATIONS];
    if (last->kind == kind && last->before.discardable.id == before.discardable.id &&
        (last->ignores_properties || last->before.properties == before.properties)) {
        uint32_t properties = last->ignores_properties ? before.properties : last->after.properties;
        return irk_op_set_attributes(target, (irk_op_attributes){properties, last->after.discardable});
    }
    if (!irk_op_set_attribute(target, name, value)) {
        return false;
    }
    const irk_op_kind *row = irk_op_kind_of(target);
    *last = (annotation){kind, row->definition && irk_slot_find(row, name) == IRK_NO_SLOT, before,
                         irk_op_attributes_of(target)};
    return true;
}

static bool annotate_all(irk_payload_list targets, irk_string name, irk_attribute value) {
    annotation memory[REMEMBERED_ANNOTATIONS] = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        if (i + IRK_PREFETCH_DISTANCE < targets.count) {
            irk_prefetch(irk_op_row_of(targets.items[i + IRK_PREFETCH_DISTANCE].op));
        }
        if (!annotate_like(memory, targets.items[i].op, name, value)) {
            return false;
        }
    }
    return true;
}

static irk_outcome apply_annotate(irk_transform *state, irk_op op) {
    irk_payload_list targets = irk_transform_operand(state, 0);
    irk_payload_list params = irk_transform_operand(state, 1);
    irk_string name = irk_script_string(op, "name");
    if (!name.size && targets.count) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "an attribute needs a name");
    }
    if (irk_op_operand_count(op) == 1 || params.count == 1) {
        irk_attribute value = params.count ? params.items[0].param : irk_unit_attribute(state->module);
        return annotate_all(targets, name, value) ? IRK_SUCCESS : IRK_DEFINITE_FAILURE;
    }
    if (params.count != targets.count) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, IRK_NO_PAYLOAD,
                                  "there are %u params for %u payload ops", params.count, targets.count);
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        if (!irk_op_set_attribute(targets.items[i].op, name, params.items[i].param)) {
            return IRK_DEFINITE_FAILURE;
        }
    }
    return IRK_SUCCESS;
}

const irk_transform_op irk_handle_ops[] = {
    {.name = "transform.annotate", .signature = "o p? ->", .apply = apply_annotate},
    {.name = "transform.cast", .signature = "o -> o", .apply = apply_cast},
    {.name = "transform.merge_handles", .signature = "a* -> a", .apply = apply_merge_handles},
    {.name = "transform.num_associations", .signature = "a -> p", .apply = apply_num_associations},
    {.name = "transform.param.constant", .signature = "-> p", .apply = apply_param_constant},
    {.name = "transform.replicate", .signature = "o a* -> a*", .apply = apply_replicate},
    {.name = "transform.split_handle", .signature = "a -> a*", .apply = apply_split_handle},
    {.name = "transform.split_handles", .signature = "o -> o*", .apply = apply_split_handle},
    {0},
};
