/* The ops that run irkit's passes and patterns on parts of the payload. */
#include "ir/text/printer.h"
#include "irkit/verify.h"
#include "passes/driver/regions.h"
#include "passes/scalar/standard.h"
#include "passes/structured/patterns.h"
#include "passes/transform/ops.h"

enum {
    /* Rounds of patterns and CSE. Two or three reach a fixed point in practice. */
    MOST_ROUNDS = 50,
};

static irk_outcome run_inside(irk_transform *state, irk_op target, irk_status (*pass)(irk_op)) {
    irk_outcome outcome = irk_check_outside_script(state, target);
    return outcome ? outcome : irk_outcome_of(pass(target));
}

static irk_outcome apply_cse(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    return run_inside(state, target, irk_eliminate_common_subexpressions);
}

static irk_outcome apply_dce(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    return run_inside(state, target, irk_erase_dead_ops);
}

static irk_outcome apply_licm(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    if (!irk_op_has_trait(target, IRK_TRAIT_LOOP)) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "the payload op is not a loop");
    }
    return run_inside(state, target, irk_hoist_from_loop);
}

static irk_outcome apply_verify(irk_transform *state, irk_op op, irk_op target) {
    (void)op;
    return irk_verify(target, 0) == IRK_OK
               ? IRK_SUCCESS
               : irk_transform_fail(state, IRK_DEFINITE_FAILURE, target, "the payload op is not valid");
}

static void count_erasure(void *count, irk_op op) {
    (void)op;
    ++*(uint64_t *)count;
}

/* Runs CSE and tells whether it erased anything. */
static irk_status merge_equal_ops(irk_op target, bool *has_changed) {
    uint64_t erased_count = 0;
    irk_listener listener = {.user = &erased_count, .erasing = count_erasure};
    irk_body_add_listener(target.body, &listener);
    irk_status status = irk_eliminate_common_subexpressions(target);
    irk_body_remove_listener(target.body, &listener);
    *has_changed = erased_count != 0;
    return status;
}

/* MLIR's -1 stands for no limit, where the rewriter's own defaults still end a pattern that never settles. */
static uint32_t limit_of(irk_op op, const char *name, uint32_t unlimited) {
    int64_t limit = irk_op_integer(op, name, -1);
    return limit < 0 ? unlimited : (uint32_t)IRK_MIN(limit, UINT32_MAX);
}

static irk_status rewrite_to_fixed_point(irk_op op, irk_op target, const irk_pattern_set *patterns) {
    irk_rewrite_options options = {.max_iterations = limit_of(op, "max_iterations", MOST_ROUNDS),
                                   .max_rewrites = limit_of(op, "max_num_rewrites", 0),
                                   .regions = IRK_SIMPLIFY_AND_MERGE,
                                   .is_bottom_up = true,
                                   .must_converge = true};
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        bool has_changed = false;
        irk_status status = irk_apply_patterns(target, patterns, &options);
        if (status == IRK_OK && irk_script_flag(op, "apply_cse")) {
            status = merge_equal_ops(target, &has_changed);
        }
        if (status != IRK_OK || !has_changed) {
            return status;
        }
    }
    return irk_op_error(op, IRK_FAILED, "did not converge in %d rounds of patterns and CSE", MOST_ROUNDS);
}

static irk_outcome apply_patterns(irk_transform *state, irk_op op, irk_op target) {
    irk_pattern_set *patterns =
        irk_check_outside_script(state, target) ? NULL : irk_pattern_set_create(state->context);
    if (!patterns) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_status status = IRK_OK;
    IRK_FOR_EACH_OP(listed, irk_op_entry_block(op, 0)) {
        status = status == IRK_OK ? irk_add_pattern_set(patterns, listed) : status;
    }
    status = status == IRK_OK ? rewrite_to_fixed_point(op, target, patterns) : status;
    irk_pattern_set_destroy(patterns);
    return irk_outcome_of(status);
}

static void spell_scalar(irk_module *module, irk_attribute value, irk_buffer *out) {
    if (irk_attribute_kind(module, value) == IRK_ATTRIBUTE_STRING) {
        irk_buffer_append_string(out, irk_attribute_string(module, value));
    } else {
        irk_spell_without_type(module, value, out);
    }
}

/* Each of the three appends its values with a comma behind each. */
static void spell_param(irk_module *module, irk_attribute value, irk_buffer *out) {
    bool is_list = irk_attribute_kind(module, value) == IRK_ATTRIBUTE_ARRAY;
    for (uint32_t i = 0; i < (is_list ? irk_attribute_count(module, value) : 1); i++) {
        spell_scalar(module, is_list ? irk_array_element(module, value, i) : value, out);
        irk_buffer_append_byte(out, ',');
    }
}

static void spell_element(const irk_transform *state, irk_module *script, irk_attribute value,
                          irk_buffer *out) {
    int64_t index = 0;
    if (!irk_script_param_operand(script, value, &index)) {
        spell_param(script, value, out);
        return;
    }
    irk_payload_list params =
        irk_transform_operand(state, index >= 0 && index < INT32_MAX ? (uint32_t)index + 1 : UINT32_MAX);
    IRK_FOR_EACH_ITEM(item, params) {
        spell_param(state->module, item->param, out);
    }
}

static void spell_value(const irk_transform *state, irk_module *script, irk_attribute value,
                        irk_buffer *out) {
    bool is_list = irk_attribute_kind(script, value) == IRK_ATTRIBUTE_ARRAY;
    for (uint32_t i = 0; i < (is_list ? irk_attribute_count(script, value) : 1); i++) {
        spell_element(state, script, is_list ? irk_array_element(script, value, i) : value, out);
    }
}

/* Spells the options as a command line has them. Before release 21 they are such a string already. */
static void spell_options(const irk_transform *state, irk_op op, irk_buffer *out) {
    irk_module *script = irk_op_module(op);
    irk_attribute options = irk_op_attribute(op, "options");
    irk_buffer_append_string(out, irk_attribute_string(script, options));
    for (uint32_t i = 0; i < irk_attribute_count(script, options); i++) {
        irk_named_attribute option = irk_dictionary_entry(script, options, i);
        irk_buffer_format(out, "%s%.*s=", i ? " " : "", IRK_SPELL(option.name));
        size_t start = out->size;
        spell_value(state, script, option.value, out);
        out->size -= out->size > start;
    }
}

static irk_outcome run_pass(irk_transform *state, irk_op target, const char *name, const char *options) {
    if (!irk_op_has_trait(target, IRK_TRAIT_ISOLATED)) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, target,
                                  "a pass can run only on an op that is isolated from above");
    }
    if (irk_check_outside_script(state, target) || irk_run_pass(target, name, options) != IRK_OK ||
        irk_verify(target, IRK_VERIFY_ONLY_CHANGED) != IRK_OK) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, target, "could not run the pass '%s'", name);
    }
    irk_add_result_op(state, 0, target);
    return IRK_SUCCESS;
}

static irk_outcome apply_registered_pass(irk_transform *state, irk_op op, irk_op target) {
    char *name = irk_copy_string(state->context, irk_script_string(op, "pass_name"));
    irk_buffer options = {.context = state->context};
    spell_options(state, op, &options);
    irk_outcome outcome =
        name ? run_pass(state, target, name, irk_buffer_text(&options)) : IRK_DEFINITE_FAILURE;
    irk_buffer_free(&options);
    irk_free(state->context, name);
    return outcome;
}

const irk_transform_op irk_apply_ops[] = {
    {.name = "transform.apply_cse", .signature = "o ->", .apply_each = apply_cse},
    {.name = "transform.apply_dce", .signature = "o ->", .apply_each = apply_dce},
    {.name = "transform.apply_licm", .signature = "o ->", .apply_each = apply_licm},
    {.name = "transform.apply_patterns", .signature = "o ->", .apply_each = apply_patterns},
    {.name = "transform.apply_registered_pass",
     .signature = "o p* -> o?",
     .apply_each = apply_registered_pass},
    {.name = "transform.verify", .signature = "o ->", .apply_each = apply_verify},
    {0},
};
