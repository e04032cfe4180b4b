/* Runs the ops of a script, one step at a time. */
#include "ir/ops/require.h"
#include "passes/transform/state.h"

static const irk_plan *plan_of(irk_transform *state, irk_op op) {
    uint64_t number = irk_map_get(&state->plan_numbers, irk_script_key(state, op.body, op.index));
    return number ? &state->plans.items[number - 1] : NULL;
}

/* An op that is consumed first may take the ones inside it along. */
static irk_outcome check_inner_ops_come_first(irk_transform *state, irk_payload_list targets) {
    irk_map earlier = {0};
    irk_op inner = IRK_NO_PAYLOAD;
    for (uint32_t i = 0; targets.count > 1 && i < targets.count && !inner.index; i++) {
        irk_op target = targets.items[i].op;
        for (irk_op outer = irk_op_parent(target); outer.index; outer = irk_op_parent(outer)) {
            inner = irk_map_get(&earlier, IRK_HANDLE_KEY(outer)) ? target : inner;
        }
        irk_map_set(state->context, &earlier, IRK_HANDLE_KEY(target), 1);
    }
    irk_map_free(state->context, &earlier);
    if (!inner.index) {
        return IRK_SUCCESS;
    }
    return irk_transform_fail(
        state, IRK_DEFINITE_FAILURE, inner,
        "the consumed handle lists an ancestor of this payload op before the op itself");
}

static irk_outcome apply_to_each(irk_transform *state, const irk_step *step) {
    irk_payload_list targets = irk_transform_operand(state, 0);
    irk_outcome outcome =
        step->plan->consumed_count ? check_inner_ops_come_first(state, targets) : IRK_SUCCESS;
    for (uint32_t i = 0; i < targets.count && outcome != IRK_DEFINITE_FAILURE; i++) {
        irk_payload target = targets.items[i];
        if (irk_follow_item(state, IRK_OP_HANDLE, &target)) {
            outcome = irk_worse_outcome(outcome,
                                        step->plan->implementation->apply_each(state, step->op, target.op));
            outcome = irk_worse_outcome(outcome, irk_outcome_of(irk_module_status(state->module)));
        }
    }
    return outcome;
}

static bool keeps_symbols(const irk_step *step) {
    return (step->plan->facts & IRK_SCRIPT_KEEPS_SYMBOLS) ||
           (irk_op_is(step->op, "transform.annotate") &&
            !irk_string_is(irk_script_string(step->op, "name"), "sym_name"));
}

static irk_outcome apply(irk_transform *state, const irk_step *step) {
    const irk_transform_op *implementation = step->plan->implementation;
    uint32_t facts = step->plan->facts;
    bool is_tracked = (facts & IRK_MODIFIES_PAYLOAD) && !(facts & IRK_SCRIPT_UNTRACKED);
    if (is_tracked) {
        irk_start_tracking(state);
    }
    irk_outcome outcome =
        implementation->apply ? implementation->apply(state, step->op) : apply_to_each(state, step);
    if (is_tracked) {
        outcome = irk_worse_outcome(outcome, irk_stop_tracking(state));
    }
    if ((facts & IRK_MODIFIES_PAYLOAD) && !keeps_symbols(step)) {
        irk_forget_symbols(state);
    }
    state->revision += (facts & IRK_MODIFIES_PAYLOAD) && !(facts & IRK_SCRIPT_ANY_PAYLOAD);
    return irk_worse_outcome(outcome, irk_outcome_of(irk_module_status(state->module)));
}

static irk_outcome push_operands(irk_transform *state, irk_op op) {
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && !outcome; i++) {
        outcome = irk_push_operand(state, op, i);
    }
    return outcome;
}

static irk_outcome begin_step(irk_transform *state, const irk_step *step) {
    irk_outcome outcome = push_operands(state, step->op);
    for (uint32_t i = 0; i < irk_op_result_count(step->op) && !outcome; i++) {
        irk_handle_kind kind = irk_handle_kind_of(irk_op_result(step->op, i));
        outcome = irk_push_items(state, kind, (irk_payload_list){0}) ? IRK_SUCCESS : IRK_DEFINITE_FAILURE;
    }
    if (!outcome && state->options.trace) {
        irk_trace_start(state);
    }
    for (uint32_t i = 0; i < step->plan->consumed_count && !outcome; i++) {
        outcome = irk_consume_operand(state, state->consumed_positions.items[step->plan->first_consumed + i]);
    }
    return outcome;
}

static irk_outcome finish_step(irk_transform *state, const irk_step *step) {
    irk_outcome outcome = apply(state, step);
    irk_pop_handles(state, step->first_result + irk_op_result_count(step->op));
    if (state->options.trace) {
        irk_trace_end(state, outcome);
    }
    for (uint32_t i = 0; i < irk_op_result_count(step->op) && outcome != IRK_DEFINITE_FAILURE; i++) {
        irk_handle *result = state->stack.items[step->first_result + i];
        outcome = irk_worse_outcome(outcome, irk_bind(state, irk_op_result(step->op, i), result));
    }
    return outcome;
}

static irk_outcome run_op(irk_transform *state, irk_op op, const irk_plan *plan) {
    irk_step step = {.op = op,
                     .plan = plan,
                     .first_operand = state->stack.count,
                     .first_result = state->stack.count + irk_op_operand_count(op),
                     .depth = state->step ? state->step->depth + 1 : 0,
                     .outer = state->step};
    if (step.depth > IRK_MAX_REGION_DEPTH) {
        irk_op_error(op, IRK_LIMIT, "runs inside more than %d regions and sequences", IRK_MAX_REGION_DEPTH);
        return IRK_DEFINITE_FAILURE;
    }
    state->step = &step;
    irk_outcome outcome = begin_step(state, &step);
    if (!outcome) {
        outcome = finish_step(state, &step);
    }
    irk_pop_handles(state, step.first_operand);
    state->step = step.outer;
    return outcome;
}

static irk_outcome bind_arguments(irk_transform *state, irk_block block, uint32_t base) {
    uint32_t count = state->stack.count - base;
    if (count != irk_block_argument_count(block)) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "the region takes %u arguments, but gets %u",
                                  irk_block_argument_count(block), count);
    }
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < count && !outcome; i++) {
        outcome = irk_bind(state, irk_block_argument(block, i), state->stack.items[base + i]);
    }
    return outcome;
}

static irk_outcome run_ops(irk_transform *state, irk_block block, irk_block_mode mode) {
    irk_outcome deferred = IRK_SUCCESS;
    IRK_FOR_EACH_OP(op, block) {
        const irk_plan *plan = plan_of(state, op);
        /* Only the terminator and PDL patterns have no plan. */
        if (!plan) {
            deferred = irk_op_is(op, "transform.yield")
                           ? irk_worse_outcome(deferred, push_operands(state, op))
                           : deferred;
            continue;
        }
        if (mode == IRK_MATCH && !(plan->facts & IRK_SCRIPT_MATCHER)) {
            irk_op_error(op, IRK_INVALID, "is not a match op, so it cannot stand in a matcher");
            return IRK_DEFINITE_FAILURE;
        }
        irk_outcome outcome = run_op(state, op, plan);
        if (outcome == IRK_DEFINITE_FAILURE || (outcome && (mode == IRK_PROPAGATE || mode == IRK_MATCH))) {
            return outcome;
        }
        deferred = mode == IRK_CONTINUE ? irk_worse_outcome(deferred, outcome) : deferred;
    }
    return deferred;
}

static void pop_frame(irk_transform *state) {
    irk_frame *frame = &irk_vector_pop(&state->frames);
    irk_map_free(state->context, &frame->ops);
    irk_map_free(state->context, &frame->values);
}

irk_outcome irk_run_block(irk_transform *state, irk_block block, uint32_t base, irk_block_mode mode) {
    bool is_isolated = irk_op_has_trait(irk_block_parent(block), IRK_TRAIT_ISOLATED);
    if (is_isolated && !irk_vector_push(state->context, &state->frames, (irk_frame){0})) {
        return IRK_DEFINITE_FAILURE;
    }
    uint32_t binding_count = state->bindings.count;
    bool silences = mode == IRK_SUPPRESS || mode == IRK_MATCH;
    irk_outcome outcome = bind_arguments(state, block, base);
    irk_pop_handles(state, base);
    if (!outcome) {
        state->silencer_count += silences;
        outcome = run_ops(state, block, mode);
        state->silencer_count -= silences;
    }
    irk_unbind(state, binding_count);
    if (is_isolated) {
        pop_frame(state);
    }
    return outcome;
}

static void destroy_state(irk_transform *state) {
    irk_context *context = state->context;
    while (state->extensions.count) {
        irk_transform_remove_extension(state, irk_vector_last(&state->extensions)->kind);
    }
    irk_unbind(state, 0);
    while (state->frames.count) {
        pop_frame(state);
    }
    while (state->free_handles) {
        irk_handle *handle = state->free_handles;
        state->free_handles = handle->next_free;
        irk_vector_free(context, &handle->items);
        irk_free(context, handle);
    }
    irk_map *maps[] = {&state->body_numbers, &state->plan_numbers, &state->binding_numbers,
                       &state->scopes,       &state->tracked,      &state->forwarding_numbers};
    for (size_t i = 0; i < IRK_COUNT_OF(maps); i++) {
        irk_map_free(context, maps[i]);
    }
    void *vectors[] = {&state->plans,        &state->consumed_positions, &state->callees,
                       &state->stack,        &state->bindings,           &state->frames,
                       &state->consumptions, &state->forwardings,        &state->extensions};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(context, vectors[i]);
    }
}

irk_status irk_transform_run(irk_op root, irk_op entry, const irk_transform_options *options) {
    if (!root.body) {
        return IRK_INVALID;
    }
    irk_transform state = {.context = irk_op_context(root), .module = irk_op_module(root), .root = root};
    if (!root.index || !entry.index) {
        return irk_error(state.context, IRK_INVALID, (irk_place){.file = irk_string_of(state.module->name)},
                         "a script needs %s", root.index ? "an entry point" : "one outermost payload op");
    }
    if (irk_check_root(root, "transform") != IRK_OK || irk_check_root(entry, "start a script at") != IRK_OK) {
        return IRK_INVALID;
    }
    state.options = options ? *options : state.options;
    irk_status status = irk_prepare_script(&state, entry);
    if (status == IRK_OK && irk_vector_push(state.context, &state.frames, (irk_frame){0})) {
        status = run_op(&state, entry, plan_of(&state, entry)) ? IRK_FAILED : IRK_OK;
    }
    destroy_state(&state);
    irk_status payload_status = irk_module_status(state.module);
    return payload_status == IRK_OK ? status : payload_status;
}
