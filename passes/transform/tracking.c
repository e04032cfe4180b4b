/* Notes what replaces the payload that handles hold, so that they can follow it. */
#include "ir/ops/uses.h"
#include "passes/transform/state.h"

static bool is_tracked(const irk_transform *state, irk_handle_kind kind, irk_payload item) {
    return irk_map_get(&state->tracked, irk_payload_key(state, kind, item)) != 0;
}

static void track(irk_transform *state, irk_handle_kind kind, irk_payload item) {
    irk_map_set(state->context, &state->tracked, irk_payload_key(state, kind, item), 1);
}

static void track_handle(irk_transform *state, irk_handle *handle) {
    while (handle->kind != IRK_PARAM_HANDLE && handle->tracked_count < handle->items.count) {
        track(state, handle->kind, handle->items.items[handle->tracked_count++]);
    }
}

static void forward(irk_transform *state, irk_handle_kind kind, irk_payload item, irk_payload replacement) {
    irk_forwarding forwarding = {irk_payload_key(state, kind, item), replacement, state->consumptions.count};
    if (replacement.op.index && !IRK_SAME(item.op, replacement.op) && is_tracked(state, kind, item) &&
        irk_vector_push(state->context, &state->forwardings, forwarding)) {
        irk_map_set(state->context, &state->forwarding_numbers, forwarding.key, state->forwardings.count);
        track(state, kind, replacement);
    }
}

const irk_forwarding *irk_forwarding_of(const irk_transform *state, irk_handle_kind kind, irk_payload item) {
    uint64_t number = irk_map_get(&state->forwarding_numbers, irk_payload_key(state, kind, item));
    return number ? &state->forwardings.items[number - 1] : NULL;
}

void irk_forget_forwardings(irk_transform *state, uint32_t count) {
    while (state->forwardings.count > count) {
        irk_map_set(state->context, &state->forwarding_numbers, irk_vector_pop(&state->forwardings).key, 0);
    }
}

static bool is_cast(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_CAST) && irk_op_operand_count(op) == 1;
}

/* The op that defines all new values, seen through casts, if it has the old one's name or is a constant. */
static irk_op find_replacement(irk_op op, const irk_value *values, uint32_t count) {
    irk_op none = {op.body, 0};
    irk_op found = count ? irk_value_defining_op(values[0]) : none;
    for (uint32_t i = 1; i < count; i++) {
        if (!IRK_SAME(irk_value_defining_op(values[i]), found)) {
            return none;
        }
    }
    /* Casts may form a cycle in a graph region. */
    for (uint32_t left = op.body->rows.ops.count; found.index && left; left--) {
        if (irk_string_equal(irk_op_name(found), irk_op_name(op)) ||
            irk_op_has_trait(found, IRK_TRAIT_CONSTANT)) {
            return found;
        }
        found = is_cast(found) ? irk_value_defining_op(irk_op_operand(found, 0)) : none;
    }
    return none;
}

static void on_replacing(void *user, irk_op op, const irk_value *values, uint32_t count) {
    irk_transform *state = user;
    for (uint32_t i = 0; i < count; i++) {
        forward(state, IRK_VALUE_HANDLE, (irk_payload){.value = irk_op_result(op, i)},
                (irk_payload){.value = values[i]});
    }
    if (!is_tracked(state, IRK_OP_HANDLE, (irk_payload){.op = op})) {
        return;
    }
    irk_op replacement = find_replacement(op, values, count);
    if (replacement.index) {
        forward(state, IRK_OP_HANDLE, (irk_payload){.op = op}, (irk_payload){.op = replacement});
    } else {
        irk_map_set(state->context, &state->lost, IRK_HANDLE_KEY(op), 1);
    }
}

static void on_moved(void *user, irk_op from, irk_op to) {
    forward(user, IRK_OP_HANDLE, (irk_payload){.op = from}, (irk_payload){.op = to});
    for (uint32_t i = 0; i < irk_op_result_count(from); i++) {
        forward(user, IRK_VALUE_HANDLE, (irk_payload){.value = irk_op_result(from, i)},
                (irk_payload){.value = irk_op_result(to, i)});
    }
}

void irk_start_tracking(irk_transform *state) {
    for (uint32_t i = 0; i < state->bindings.count; i++) {
        track_handle(state, state->bindings.items[i].handle);
    }
    for (uint32_t i = 0; i < state->stack.count; i++) {
        track_handle(state, state->stack.items[i]);
    }
    state->listener = (irk_listener){.user = state, .replacing = on_replacing, .moved = on_moved};
    irk_body_add_listener(state->module->top, &state->listener);
}

/* Whether the value has a use behind the op of its own block that is running. */
static bool is_needed(const irk_transform *state, irk_value value) {
    irk_block block = irk_value_block(value);
    const irk_step *step = state->step;
    while (step && !IRK_SAME(irk_op_block(step->op), block)) {
        step = step->outer;
    }
    IRK_FOR_EACH_USE(use, value) {
        irk_op user = irk_use_op(use);
        while (user.index && !IRK_SAME(irk_op_block(user), block)) {
            user = irk_op_parent(user);
        }
        bool is_nested_in_running_op = step && IRK_SAME(user, step->op) && !IRK_SAME(user, irk_use_op(use));
        if (!step || is_nested_in_running_op || irk_op_is_before(step->op, user)) {
            return true;
        }
    }
    return false;
}

static irk_op first_lost_op(const irk_transform *state, const irk_handle *handle) {
    IRK_FOR_EACH_ITEM(item, handle->items) {
        irk_payload last = *item;
        if (!irk_follow_item(state, IRK_OP_HANDLE, &last) &&
            irk_map_get(&state->lost, IRK_HANDLE_KEY(last.op))) {
            return last.op;
        }
    }
    return IRK_NO_PAYLOAD;
}

static irk_outcome report_loss(irk_transform *state) {
    for (uint32_t i = 0; i < state->bindings.count; i++) {
        const irk_binding *binding = &state->bindings.items[i];
        if (binding->handle->kind != IRK_OP_HANDLE || binding->consumption ||
            !is_needed(state, binding->value)) {
            continue;
        }
        irk_op lost = first_lost_op(state, binding->handle);
        if (lost.index) {
            return irk_transform_fail(
                state, IRK_SILENCEABLE_FAILURE, lost,
                "a handle that is used later holds a '%.*s' that was replaced by no op of "
                "that name; add transform.silence_tracking_failures to drop it instead",
                IRK_SPELL(irk_op_name(lost)));
        }
    }
    return IRK_SUCCESS;
}

irk_outcome irk_stop_tracking(irk_transform *state) {
    irk_body_remove_listener(state->module->top, &state->listener);
    bool must_report = state->lost.count && (state->step->plan->facts & IRK_SCRIPT_REPORTS_LOSS) &&
                       !irk_script_flag(state->step->op, "transform.silence_tracking_failures");
    irk_outcome outcome = must_report ? report_loss(state) : IRK_SUCCESS;
    irk_map_free(state->context, &state->lost);
    return outcome;
}
