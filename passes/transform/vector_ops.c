/* The ops that turn structured ops into ops on vectors. */
#include "irkit/pass.h"
#include "passes/structured/vectorize.h"
#include "passes/transform/ops.h"
#include "passes/transform/structured_targets.h"

static const char *check_target(irk_op target, const irk_vectorization *options, irk_structured *view) {
    if (irk_op_is(target, "tensor.pad")) {
        return irk_check_pad_vectorization(target, options);
    }
    return irk_structured_view(target, view) ? "the payload op is neither a structured op nor a tensor.pad"
                                             : irk_check_vectorization(view, options);
}

/* Returns the refusal, if there is one. */
static const char *vectorize(irk_op target, const irk_vectorization *options) {
    irk_structured view;
    const char *refusal = check_target(target, options, &view);
    if (!refusal && irk_op_is(target, "tensor.pad")) {
        irk_vectorize_pad(target, options);
    } else if (!refusal) {
        irk_vectorize(&view, options);
    }
    return refusal;
}

static irk_outcome visit_targets(irk_transform *state, irk_vectorization *options, bool only_checks) {
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < irk_transform_operand(state, 0).count && !outcome; i++) {
        irk_op target = irk_transform_operand(state, 0).items[i].op;
        if (irk_op_is_erased(target)) {
            continue;
        }
        outcome = irk_read_numbers(state, (irk_list_parts){"static_vector_sizes", .group = "vector_sizes"}, i,
                                   options->sizes, &options->size_count);
        if (!outcome) {
            const char *refusal = only_checks ? check_target(target, options, &(irk_structured){0})
                                              : vectorize(target, options);
            outcome = irk_worse_outcome(irk_outcome_of_refusal(state, target, refusal),
                                        irk_outcome_of(irk_module_status(state->module)));
        }
    }
    return outcome;
}

static irk_outcome apply_vectorize(irk_transform *state, irk_op op) {
    irk_module *script = irk_op_module(op);
    irk_vectorization options = {.assumes_full = irk_script_flag(op, "assume_dynamic_dims_match_vec_sizes"),
                                 .gathers_any_rank = irk_script_flag(op, "vectorize_nd_extract"),
                                 .contracts = irk_script_flag(op, "create_named_contraction")};
    uint32_t count = irk_attribute_count(script, irk_op_attribute(op, "static_vector_sizes"));
    for (uint32_t i = 0; i < IRK_MIN(count, IRK_MAX_LOOPS); i++) {
        options.scalable |=
            irk_array_integer(script, irk_op_attribute(op, "scalable_sizes"), i) ? irk_loop_bit(i) : 0;
    }
    irk_outcome outcome = visit_targets(state, &options, true);
    return outcome ? outcome : visit_targets(state, &options, false);
}

static irk_outcome check_parent(irk_transform *state, irk_op op, irk_op target) {
    static const char *const missing[] = {"disable_transfer_permutation_map_lowering_patterns",
                                          "flatten_1d_depthwise_conv"};
    for (size_t i = 0; i < IRK_COUNT_OF(missing); i++) {
        if (irk_script_flag(op, missing[i])) {
            return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "irkit does not implement %s",
                                      missing[i]);
        }
    }
    return irk_op_has_trait(target, IRK_TRAIT_ISOLATED)
               ? irk_check_outside_script(state, target)
               : irk_outcome_of_refusal(state, target, "the payload op is not isolated from above");
}

/* An op that is refused stays as it is. */
static irk_status vectorize_children(irk_op op, irk_op parent) {
    irk_vectorization options = {
        .gathers_any_rank = irk_script_flag(op, "vectorize_nd_extract"),
        .contracts = !irk_script_flag(op, "disable_multi_reduction_to_contract_patterns"),
        .folds_extensions = irk_script_flag(op, "fold_type_extensions_into_contract")};
    bool takes_pads = irk_script_flag(op, "vectorize_padding");
    for (irk_op child = irk_walk_first_post_order(parent); child.index && !IRK_SAME(child, parent);) {
        irk_op next = irk_walk_next_post_order(child, parent);
        if (irk_op_is_structured(child) || (takes_pads && irk_op_is(child, "tensor.pad"))) {
            vectorize(child, &options);
        }
        child = next;
    }
    irk_status status = irk_module_status(irk_op_module(parent));
    return status == IRK_OK ? irk_apply_patterns(parent, NULL, NULL) : status;
}

static irk_outcome apply_vectorize_children(irk_transform *state, irk_op op) {
    irk_outcome outcome = IRK_SUCCESS;
    IRK_FOR_EACH_ITEM(target, irk_transform_operand(state, 0)) {
        outcome = outcome ? outcome : check_parent(state, op, target->op);
    }
    IRK_FOR_EACH_ITEM(target, irk_transform_operand(state, 0)) {
        if (!outcome && !irk_op_is_erased(target->op)) {
            outcome = irk_outcome_of(vectorize_children(op, target->op));
            irk_add_result_op(state, 0, target->op);
        }
    }
    return outcome;
}

const irk_transform_op irk_vector_ops[] = {
    {.name = "transform.structured.vectorize", .signature = "o a* ->", .apply = apply_vectorize},
    {.name = "transform.structured.vectorize_children_and_apply_patterns",
     .signature = "o -> o",
     .apply = apply_vectorize_children},
    {0},
};
