/* Consuming handles, and finding out on use whether a handle is still valid and what it holds by now. */
#include "passes/transform/state.h"

static irk_frame *current_frame(const irk_transform *state) {
    return irk_vector_last(&state->frames);
}

static void stamp_arguments(irk_transform *state, irk_op op) {
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                irk_value argument = irk_block_argument(block, i);
                irk_map_set(state->context, &current_frame(state)->values, IRK_HANDLE_KEY(argument),
                            state->consumptions.count);
            }
        }
    }
}

/* Ops move within a body, so each gets a stamp. They never leave one, so the stamp of an isolated op serves
 * all inside it. */
static void stamp_tree(irk_transform *state, irk_op root) {
    irk_map *stamps = &current_frame(state)->ops;
    for (irk_op op = root; op.index;) {
        bool is_stamped = irk_map_get(stamps, IRK_HANDLE_KEY(op)) == state->consumptions.count;
        if (!irk_map_set(state->context, stamps, IRK_HANDLE_KEY(op), state->consumptions.count)) {
            return;
        }
        if (is_stamped || irk_op_inner_body(op)) {
            op = irk_walk_skip(op, root);
        } else {
            stamp_arguments(state, op);
            op = irk_walk_next_pre_order(op, root);
        }
    }
}

static void stamp_value(irk_transform *state, irk_value value) {
    if (irk_value_defining_op(value).index) {
        stamp_tree(state, irk_value_defining_op(value));
        return;
    }
    irk_map_set(state->context, &current_frame(state)->values, IRK_HANDLE_KEY(value),
                state->consumptions.count);
    IRK_FOR_EACH_OP(op, irk_value_block(value)) {
        stamp_tree(state, op);
    }
}

static irk_op op_of_item(irk_handle_kind kind, irk_payload item) {
    if (kind == IRK_OP_HANDLE) {
        return item.op;
    }
    irk_op definition = irk_value_defining_op(item.value);
    return definition.index ? definition : irk_block_parent(irk_value_block(item.value));
}

static irk_outcome check_no_repeats(irk_transform *state, const irk_handle *handle, uint32_t position) {
    irk_map seen = {0};
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; handle->items.count > 1 && i < handle->items.count && !outcome; i++) {
        uint64_t key = irk_payload_key(state, handle->kind, handle->items.items[i]);
        if (irk_map_get(&seen, key)) {
            outcome = irk_transform_fail(
                state, IRK_DEFINITE_FAILURE, op_of_item(handle->kind, handle->items.items[i]),
                "a handle passed as operand #%u and consumed by this operation points "
                "to a payload entity more than once",
                position);
        } else if (!irk_map_set(state->context, &seen, key, 1)) {
            outcome = IRK_DEFINITE_FAILURE;
        }
    }
    irk_map_free(state->context, &seen);
    return outcome;
}

irk_outcome irk_consume_operand(irk_transform *state, uint32_t position) {
    const irk_step *step = state->step;
    const irk_handle *handle = irk_operand_handle(state, position);
    if (handle->kind == IRK_PARAM_HANDLE) {
        return IRK_SUCCESS;
    }
    bool may_repeat = step->plan->facts & IRK_SCRIPT_ALLOWS_REPEATS;
    if ((!may_repeat && check_no_repeats(state, handle, position)) ||
        !irk_vector_push(state->context, &state->consumptions, (irk_consumption){step->op, position})) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_binding_of(state, irk_op_operand(step->op, position))->consumption = state->consumptions.count;
    state->revision++;
    IRK_FOR_EACH_ITEM(item, handle->items) {
        if (handle->kind == IRK_OP_HANDLE) {
            stamp_tree(state, item->op);
        } else {
            stamp_value(state, item->value);
        }
    }
    return irk_outcome_of(irk_module_status(state->module));
}

/* The last consumption that covered the item, or 0. */
static uint32_t last_stamp(const irk_frame *frame, irk_handle_kind kind, irk_payload item) {
    irk_op op = kind == IRK_OP_HANDLE ? item.op : irk_value_defining_op(item.value);
    uint64_t last = op.index ? irk_map_get(&frame->ops, IRK_HANDLE_KEY(op))
                             : irk_map_get(&frame->values, IRK_HANDLE_KEY(item.value));
    for (irk_op owner = item.op.body->owner; owner.body; owner = owner.body->owner) {
        uint64_t stamp = irk_map_get(&frame->ops, IRK_HANDLE_KEY(owner));
        last = IRK_MAX(last, stamp);
    }
    return (uint32_t)last;
}

/* The consumption that invalidated an item of the binding or what has replaced it, or 0. */
static uint32_t invalidation_of(const irk_transform *state, const irk_binding *binding, irk_payload item) {
    const irk_frame *frame = &state->frames.items[binding->frame];
    irk_handle_kind kind = binding->handle->kind;
    for (uint32_t since = binding->born; since < state->consumptions.count;) {
        uint32_t stamp = last_stamp(frame, kind, item);
        if (stamp > since) {
            return stamp;
        }
        const irk_forwarding *forwarding = irk_forwarding_of(state, kind, item);
        if (!forwarding) {
            break;
        }
        item = forwarding->replacement;
        since = IRK_MAX(since, forwarding->consumption_count);
    }
    return 0;
}

static irk_outcome report_invalid(irk_transform *state, irk_op user, const irk_binding *binding,
                                  uint32_t consumption, const irk_payload *item) {
    irk_consumption cause = state->consumptions.items[consumption - 1];
    irk_diagnostic *error =
        irk_diagnostic_create(state->context, IRK_ERROR, irk_place_of_op(user),
                              "'%.*s' op uses a handle invalidated by a previously executed transform op",
                              IRK_SPELL(irk_op_name(user)));
    irk_diagnostic_add_note(
        error, irk_place_of_location(binding->value.body->module, irk_value_location(binding->value)),
        "the handle is defined here");
    irk_diagnostic_add_note(error, irk_place_of_op(cause.op), "'%.*s' consumed its operand #%u here, %s",
                            IRK_SPELL(irk_op_name(cause.op)), cause.position,
                            item ? "which invalidates all handles to the same payload or into it"
                                 : "which is this handle");
    if (item) {
        irk_diagnostic_add_note(error, irk_place_of_op(op_of_item(binding->handle->kind, *item)),
                                "the handle points to this consumed payload");
    }
    irk_diagnostic_emit(error);
    return IRK_DEFINITE_FAILURE;
}

bool irk_follow_item(const irk_transform *state, irk_handle_kind kind, irk_payload *item) {
    while (kind != IRK_PARAM_HANDLE) {
        irk_op op = op_of_item(kind, *item);
        if (op.index && !irk_op_is_erased(op)) {
            break;
        }
        const irk_forwarding *forwarding = irk_forwarding_of(state, kind, *item);
        if (!forwarding) {
            return false;
        }
        *item = forwarding->replacement;
    }
    return true;
}

static bool is_current(const irk_transform *state, const irk_handle *handle) {
    IRK_FOR_EACH_ITEM(item, handle->items) {
        irk_payload followed = *item;
        if (!irk_follow_item(state, handle->kind, &followed) || !IRK_SAME(followed.op, item->op)) {
            return false;
        }
    }
    return true;
}

/* Gives the binding a new handle without what was erased, and with the replacements. */
static bool renew(irk_transform *state, irk_binding *binding) {
    irk_handle *old = binding->handle;
    irk_handle *renewed = irk_handle_create(state, old->kind);
    if (!renewed) {
        return false;
    }
    bool has_room = irk_vector_reserve(state->context, &renewed->items, old->items.count);
    for (uint32_t i = 0; has_room && i < old->items.count; i++) {
        irk_payload item = old->items.items[i];
        if (irk_follow_item(state, old->kind, &item)) {
            renewed->items.items[renewed->items.count++] = item;
        }
    }
    binding->handle = renewed;
    irk_handle_release(state, old);
    return has_room;
}

static irk_outcome refresh(irk_transform *state, irk_op user, irk_binding *binding) {
    IRK_FOR_EACH_ITEM(item, binding->handle->items) {
        uint32_t consumption = invalidation_of(state, binding, *item);
        if (consumption) {
            return report_invalid(state, user, binding, consumption, item);
        }
    }
    binding->born = state->consumptions.count;
    binding->checked = state->revision;
    return is_current(state, binding->handle) || renew(state, binding) ? IRK_SUCCESS : IRK_DEFINITE_FAILURE;
}

irk_outcome irk_push_operand(irk_transform *state, irk_op op, uint32_t position) {
    irk_binding *binding = irk_binding_of(state, irk_op_operand(op, position));
    if (!binding) {
        irk_op_error(op, IRK_INVALID, "operand #%u is not a handle of the running script", position);
        return IRK_DEFINITE_FAILURE;
    }
    if (binding->consumption) {
        return report_invalid(state, op, binding, binding->consumption, NULL);
    }
    bool may_be_stale = binding->checked != state->revision && binding->handle->kind != IRK_PARAM_HANDLE;
    if (may_be_stale && refresh(state, op, binding)) {
        return IRK_DEFINITE_FAILURE;
    }
    return irk_push_handle(state, binding->handle) ? IRK_SUCCESS : IRK_DEFINITE_FAILURE;
}
