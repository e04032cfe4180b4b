/* The ops that run regions and named sequences. */
#include "passes/transform/ops.h"

enum {
    SUPPRESS_FAILURES = 2,
};

static irk_block_mode mode_of(irk_op op) {
    return irk_op_integer(op, "failure_propagation_mode", 1) == SUPPRESS_FAILURES ? IRK_SUPPRESS
                                                                                  : IRK_PROPAGATE;
}

static bool push_operands_from(irk_transform *state, irk_op op, uint32_t first) {
    bool is_pushed = true;
    for (uint32_t i = first; i < irk_op_operand_count(op) && is_pushed; i++) {
        is_pushed = irk_push_handle(state, irk_operand_handle(state, i));
    }
    return is_pushed;
}

static bool push_op(irk_transform *state, irk_op op) {
    return irk_push_items(state, IRK_OP_HANDLE, (irk_payload_list){&(irk_payload){.op = op}, 1});
}

/* An op without operands gets the root, and the arguments that the caller of the script gave. */
static bool push_arguments(irk_transform *state, irk_op op, irk_block block) {
    if (irk_op_operand_count(op)) {
        return push_operands_from(state, op, 0);
    }
    bool is_pushed = push_op(state, state->root);
    for (uint32_t i = 0; i < state->options.argument_count && is_pushed; i++) {
        irk_value argument = irk_block_argument(block, i + 1);
        is_pushed = irk_push_items(state, irk_handle_kind_of(argument), state->options.arguments[i]);
    }
    return is_pushed;
}

/* Runs a block on the handles from `base` on, and makes what it yields the results of the current op. */
static irk_outcome run_for_results(irk_transform *state, irk_block block, uint32_t base,
                                   irk_block_mode mode) {
    irk_outcome outcome = irk_run_block(state, block, base, mode);
    for (uint32_t i = base; i < state->stack.count; i++) {
        irk_share_as_result(state, i - base, state->stack.items[i]);
    }
    return outcome;
}

irk_outcome irk_run_body(irk_transform *state, irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    uint32_t base = state->stack.count;
    return push_arguments(state, op, body) ? run_for_results(state, body, base, mode_of(op))
                                           : IRK_DEFINITE_FAILURE;
}

static irk_outcome apply_include(irk_transform *state, irk_op op) {
    uint32_t base = state->stack.count;
    if (!push_operands_from(state, op, 0)) {
        return IRK_DEFINITE_FAILURE;
    }
    return run_for_results(state, irk_op_entry_block(irk_step_callee(state, 0), 0), base, mode_of(op));
}

/* Moves the handles from `base` on to the ends of the results from `first_result` on. */
static irk_outcome append_yields(irk_transform *state, uint32_t base, uint32_t first_result) {
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = base; i < state->stack.count && !outcome; i++) {
        const irk_handle *yielded = state->stack.items[i];
        outcome = irk_append_to_result(state, first_result + i - base, yielded, 0, yielded->items.count);
    }
    irk_pop_handles(state, base);
    return outcome;
}

static irk_outcome count_iterations(irk_transform *state, irk_op op, uint32_t *count) {
    *count = irk_transform_operand(state, 0).count;
    for (uint32_t i = 1; i < irk_op_operand_count(op); i++) {
        uint32_t own = irk_transform_operand(state, i).count;
        if (own != *count && !irk_script_flag(op, "with_zip_shortest")) {
            return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, IRK_NO_PAYLOAD,
                                      "operand #0 holds %u items, but operand #%u holds %u", *count, i, own);
        }
        *count = IRK_MIN(*count, own);
    }
    return IRK_SUCCESS;
}

static irk_outcome run_iteration(irk_transform *state, irk_op op, uint32_t iteration) {
    uint32_t base = state->stack.count;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        const irk_handle *operand = irk_operand_handle(state, i);
        irk_payload item = operand->items.items[iteration];
        bool is_left = irk_follow_item(state, operand->kind, &item);
        if (!irk_push_items(state, operand->kind, (irk_payload_list){&item, is_left})) {
            return IRK_DEFINITE_FAILURE;
        }
    }
    irk_outcome outcome = irk_run_block(state, irk_op_entry_block(op, 0), base, IRK_PROPAGATE);
    return outcome ? outcome : append_yields(state, base, 0);
}

static irk_outcome apply_foreach(irk_transform *state, irk_op op) {
    uint32_t count = 0;
    irk_outcome outcome = count_iterations(state, op, &count);
    for (uint32_t i = 0; i < count && !outcome; i++) {
        outcome = run_iteration(state, op, i);
    }
    if (outcome) {
        irk_clear_results(state);
    }
    return outcome;
}

static irk_outcome check_scopes(irk_transform *state, const irk_handle *scopes) {
    IRK_FOR_EACH_ITEM(scope, scopes->items) {
        if (irk_check_outside_script(state, scope->op)) {
            return IRK_DEFINITE_FAILURE;
        }
        if (!irk_op_has_trait(scope->op, IRK_TRAIT_ISOLATED)) {
            bool is_old = irk_op_module(state->step->op)->file.provenance.exact == IRK_OLDEST_RELEASE;
            return irk_transform_fail(state, is_old ? IRK_SILENCEABLE_FAILURE : IRK_DEFINITE_FAILURE,
                                      scope->op, "only ops that are isolated from above can be scopes");
        }
    }
    return IRK_SUCCESS;
}

static void count_scopes(irk_transform *state, const irk_handle *scopes, int64_t change) {
    IRK_FOR_EACH_ITEM(scope, scopes->items) {
        uint64_t key = IRK_HANDLE_KEY(scope->op);
        irk_map_set(state->context, &state->scopes, key, irk_map_get(&state->scopes, key) + (uint64_t)change);
    }
}

/* The region edits the scopes in place under a checkpoint, which costs less than copies of them would. */
static irk_outcome try_alternative(irk_transform *state, irk_region region, irk_handle *scopes) {
    uint32_t base = state->stack.count;
    uint32_t forwarding_count = state->forwardings.count;
    if (!irk_push_handle(state, scopes) || !irk_module_checkpoint(state->module)) {
        return IRK_DEFINITE_FAILURE;
    }
    state->silencer_count++;
    irk_outcome outcome = run_for_results(state, irk_region_first_block(region), base, IRK_PROPAGATE);
    state->silencer_count--;
    if (outcome) {
        irk_module_rollback(state->module);
        irk_forget_symbols(state);
        irk_forget_forwardings(state, forwarding_count);
    } else {
        irk_module_commit(state->module);
    }
    return outcome;
}

static irk_outcome apply_alternatives(irk_transform *state, irk_op op) {
    if (!(irk_op_operand_count(op) ? push_operands_from(state, op, 0) : push_op(state, state->root))) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_handle *scopes = *irk_vector_last(&state->stack);
    irk_outcome outcome = check_scopes(state, scopes);
    if (outcome) {
        return outcome;
    }
    count_scopes(state, scopes, 1);
    outcome = IRK_SILENCEABLE_FAILURE;
    for (uint32_t i = 0; i < irk_op_region_count(op) && outcome == IRK_SILENCEABLE_FAILURE; i++) {
        outcome = try_alternative(state, irk_op_region(op, i), scopes);
    }
    count_scopes(state, scopes, -1);
    if (outcome == IRK_SILENCEABLE_FAILURE) {
        return irk_transform_fail(state, outcome, IRK_NO_PAYLOAD, "all alternatives failed");
    }
    return outcome;
}

/* Runs a matcher on an op and on the current op's other operands. */
static irk_outcome run_matcher(irk_transform *state, uint32_t callee, irk_op candidate) {
    uint32_t base = state->stack.count;
    if (!push_op(state, candidate) || !push_operands_from(state, state->step->op, 1)) {
        return IRK_DEFINITE_FAILURE;
    }
    return irk_run_block(state, irk_op_entry_block(irk_step_callee(state, callee), 0), base, IRK_MATCH);
}

static irk_outcome check_single_yields(irk_transform *state, uint32_t base, irk_outcome outcome, irk_op at) {
    for (uint32_t i = base; i < state->stack.count; i++) {
        uint32_t count = state->stack.items[i]->items.count;
        if (count != 1) {
            return irk_transform_fail(state, outcome, at, "yielded handle #%u holds %u items instead of one",
                                      i - base, count);
        }
    }
    return IRK_SUCCESS;
}

static irk_outcome collect_under(irk_transform *state, irk_op root) {
    uint32_t base = state->stack.count;
    IRK_WALK_POST_ORDER(candidate, root) {
        irk_outcome outcome = run_matcher(state, 0, candidate);
        if (outcome == IRK_SILENCEABLE_FAILURE) {
            continue;
        }
        outcome = outcome ? outcome : check_single_yields(state, base, IRK_SILENCEABLE_FAILURE, candidate);
        outcome = outcome ? outcome : append_yields(state, base, 0);
        if (outcome) {
            return outcome;
        }
    }
    return IRK_SUCCESS;
}

static irk_outcome apply_collect_matching(irk_transform *state, irk_op op) {
    (void)op;
    irk_payload_list roots = irk_transform_operand(state, 0);
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < roots.count && !outcome; i++) {
        outcome = collect_under(state, roots.items[i].op);
    }
    if (outcome) {
        irk_clear_results(state);
    }
    return outcome;
}

static irk_outcome run_action(irk_transform *state, uint32_t callee, uint32_t base, irk_op candidate) {
    irk_block action = irk_op_entry_block(irk_step_callee(state, callee), 0);
    irk_outcome outcome = irk_run_block(state, action, base, IRK_CONTINUE);
    if (outcome == IRK_DEFINITE_FAILURE ||
        (!irk_script_flag(state->step->op, "flatten_results") &&
         check_single_yields(state, base, IRK_DEFINITE_FAILURE, candidate)) ||
        append_yields(state, base, 1)) {
        return IRK_DEFINITE_FAILURE;
    }
    return outcome;
}

static irk_outcome act_on_first_match(irk_transform *state, uint32_t pair_count, irk_op candidate) {
    uint32_t base = state->stack.count;
    for (uint32_t i = 0; i < pair_count; i++) {
        irk_outcome outcome = run_matcher(state, 2 * i, candidate);
        if (outcome != IRK_SILENCEABLE_FAILURE) {
            return outcome ? outcome : run_action(state, (2 * i) + 1, base, candidate);
        }
    }
    return IRK_SUCCESS;
}

/* The candidates are listed first, as an action may erase the op that a walk would go on from. */
static irk_outcome match_and_act_under(irk_transform *state, irk_op op, irk_op root) {
    uint32_t pair_count = irk_attribute_count(irk_op_module(op), irk_op_attribute(op, "matchers"));
    bool includes_root = irk_script_flag(op, "restrict_root");
    irk_op_vector candidates = {0};
    irk_outcome worst = IRK_SUCCESS;
    IRK_WALK_POST_ORDER(candidate, root) {
        if ((includes_root || !IRK_SAME(candidate, root)) &&
            !irk_vector_push(state->context, &candidates, candidate)) {
            worst = IRK_DEFINITE_FAILURE;
            break;
        }
    }
    for (uint32_t i = 0; i < candidates.count && worst != IRK_DEFINITE_FAILURE; i++) {
        if (!irk_op_is_erased(candidates.items[i])) {
            worst = irk_worse_outcome(worst, act_on_first_match(state, pair_count, candidates.items[i]));
        }
    }
    irk_vector_free(state->context, &candidates);
    return worst;
}

static irk_outcome apply_foreach_match(irk_transform *state, irk_op op) {
    irk_payload_list roots = irk_transform_operand(state, 0);
    irk_outcome worst = IRK_SUCCESS;
    for (uint32_t i = 0; i < roots.count && worst != IRK_DEFINITE_FAILURE; i++) {
        worst = irk_worse_outcome(worst, match_and_act_under(state, op, roots.items[i].op));
    }
    irk_share_as_result(state, 0, irk_operand_handle(state, 0));
    return worst;
}

const irk_transform_op irk_control_ops[] = {
    {.name = "transform.alternatives", .signature = "o? -> o*", .apply = apply_alternatives},
    {.name = "transform.collect_matching", .signature = "o -> a*", .apply = apply_collect_matching},
    {.name = "transform.foreach", .signature = "a* -> a*", .apply = apply_foreach},
    {.name = "transform.foreach_match", .signature = "o a* -> o a*", .apply = apply_foreach_match},
    {.name = "transform.include", .signature = "a* -> a*", .apply = apply_include},
    {.name = "transform.named_sequence", .signature = "->", .apply = irk_run_body},
    {.name = "transform.sequence", .signature = "a* -> a*", .apply = irk_run_body},
    {0},
};
