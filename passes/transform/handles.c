/* Handles, the stack that they are passed on, and their bindings to the values of a script. */
#include "passes/transform/state.h"

enum {
    /* A free handle keeps storage up to this size, so that matching op by op allocates nothing. */
    MOST_KEPT_ITEMS = 64,
};

uint64_t irk_script_key(irk_transform *state, const irk_body *body, uint32_t index) {
    uint32_t number = (uint32_t)irk_map_get(&state->body_numbers, (uintptr_t)body);
    if (!number) {
        number = state->body_numbers.count + 1;
        irk_map_set(state->context, &state->body_numbers, (uintptr_t)body, number);
    }
    return irk_pair(number, index);
}

uint64_t irk_payload_key(const irk_transform *state, irk_handle_kind kind, irk_payload item) {
    if (kind == IRK_PARAM_HANDLE) {
        return irk_attribute_node(state->module, item.param)->id;
    }
    return kind == IRK_OP_HANDLE ? IRK_HANDLE_KEY(item.op) : IRK_HANDLE_KEY(item.value) | 1ULL << 63U;
}

irk_handle *irk_handle_create(irk_transform *state, irk_handle_kind kind) {
    irk_handle *handle = state->free_handles;
    if (handle) {
        state->free_handles = handle->next_free;
    } else {
        handle = irk_allocate(state->context, 1, sizeof *handle);
    }
    if (handle) {
        handle->kind = kind;
        handle->references = 1;
        handle->tracked_count = 0;
        handle->items.count = 0;
    }
    return handle;
}

void irk_handle_release(irk_transform *state, irk_handle *handle) {
    if (--handle->references) {
        return;
    }
    if (handle->items.capacity > MOST_KEPT_ITEMS) {
        irk_vector_free(state->context, &handle->items);
    }
    handle->next_free = state->free_handles;
    state->free_handles = handle;
}

static bool append(irk_transform *state, irk_handle *handle, const irk_payload *items, uint32_t count) {
    if (!count) {
        return true;
    }
    if (!irk_vector_reserve(state->context, &handle->items, count)) {
        return false;
    }
    memcpy(handle->items.items + handle->items.count, items, count * sizeof *items);
    handle->items.count += count;
    return true;
}

bool irk_push_handle(irk_transform *state, irk_handle *handle) {
    if (!irk_vector_push(state->context, &state->stack, handle)) {
        return false;
    }
    handle->references++;
    return true;
}

bool irk_push_items(irk_transform *state, irk_handle_kind kind, irk_payload_list items) {
    irk_handle *handle = irk_handle_create(state, kind);
    if (!handle) {
        return false;
    }
    bool is_pushed = append(state, handle, items.items, items.count) && irk_push_handle(state, handle);
    irk_handle_release(state, handle);
    return is_pushed;
}

void irk_pop_handles(irk_transform *state, uint32_t count) {
    while (state->stack.count > count) {
        irk_handle_release(state, irk_vector_pop(&state->stack));
    }
}

irk_payload_list irk_transform_operand(const irk_transform *state, uint32_t position) {
    if (position >= irk_op_operand_count(state->step->op)) {
        return (irk_payload_list){0};
    }
    return irk_handle_list(irk_operand_handle(state, position));
}

/* NULL for a result that the op lacks, as the older spellings of some ops do. */
static irk_handle *result_handle(const irk_transform *state, uint32_t position) {
    const irk_step *step = state->step;
    return position < irk_op_row_of(step->op)->result_count
               ? state->stack.items[step->first_result + position]
               : NULL;
}

void irk_transform_add_result(irk_transform *state, uint32_t position, irk_payload item) {
    irk_handle *result = result_handle(state, position);
    if (result && (result->kind == IRK_PARAM_HANDLE ? item.param.id : item.op.index)) {
        (void)irk_vector_push(state->context, &result->items, item);
    }
}

irk_outcome irk_append_to_result(irk_transform *state, uint32_t position, const irk_handle *from,
                                 uint32_t first, uint32_t count) {
    irk_handle *result = result_handle(state, position);
    if (!result || result->kind != from->kind) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "result #%u is missing or is another kind of handle than its source",
                                  position);
    }
    return !count || append(state, result, from->items.items + first, count) ? IRK_SUCCESS
                                                                             : IRK_DEFINITE_FAILURE;
}

void irk_share_as_result(irk_transform *state, uint32_t position, irk_handle *handle) {
    irk_handle *old = result_handle(state, position);
    if (old) {
        handle->references++;
        state->stack.items[state->step->first_result + position] = handle;
        irk_handle_release(state, old);
    }
}

void irk_clear_results(irk_transform *state) {
    for (uint32_t i = 0; result_handle(state, i); i++) {
        result_handle(state, i)->items.count = 0;
    }
}

void irk_deduplicate_result(irk_transform *state, uint32_t position) {
    irk_handle *result = result_handle(state, position);
    irk_map seen = {0};
    uint32_t kept = 0;
    IRK_FOR_EACH_ITEM(item, result->items) {
        uint64_t key = irk_payload_key(state, result->kind, *item);
        if (!irk_map_get(&seen, key) && irk_map_set(state->context, &seen, key, 1)) {
            result->items.items[kept++] = *item;
        }
    }
    result->items.count = kept;
    irk_map_free(state->context, &seen);
}

/* `wanted` is of the script's module. */
static irk_outcome check_integer(irk_transform *state, irk_attribute param, const irk_node *wanted) {
    static const char *const prefixes[] = {[IRK_SIGNLESS] = "i", [IRK_SIGNED] = "si", [IRK_UNSIGNED] = "ui"};
    const irk_node *type = irk_type_node(state->module, irk_attribute_type(state->module, param));
    if (irk_attribute_kind(state->module, param) == IRK_ATTRIBUTE_INTEGER && type->kind == IRK_TYPE_INTEGER &&
        type->numbers[0] == wanted->numbers[0] && type->numbers[1] == wanted->numbers[1]) {
        return IRK_SUCCESS;
    }
    return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                              "expected the parameter to be an integer of type %s%u",
                              prefixes[wanted->numbers[1]], (unsigned)wanted->numbers[0]);
}

static irk_outcome check_item(irk_transform *state, irk_handle_type type, irk_payload item) {
    if (type.filter == IRK_ADMITS_NAMED_OPS) {
        if (irk_string_equal(irk_op_name(item.op), type.op_name)) {
            return IRK_SUCCESS;
        }
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, item.op,
                                  "incompatible payload operation name: expected %.*s but got %.*s",
                                  IRK_SPELL(type.op_name), IRK_SPELL(irk_op_name(item.op)));
    }
    if (type.filter == IRK_ADMITS_INTEGERS) {
        return check_integer(state, item.param, type.integer_type);
    }
    bool wants_type = type.filter == IRK_ADMITS_TYPES;
    if (irk_attribute_kind(state->module, item.param) ==
        (wants_type ? IRK_ATTRIBUTE_TYPE : IRK_ATTRIBUTE_AFFINE_MAP)) {
        return IRK_SUCCESS;
    }
    return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "expected the parameter to be %s",
                              wants_type ? "a type" : "an affine map");
}

static irk_outcome check_type(irk_transform *state, irk_value value, const irk_handle *handle) {
    irk_handle_type type = irk_handle_type_of(value.body->module, irk_value_type(value));
    if (type.kind != handle->kind) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "ops, values and params cannot stand for one another in a handle");
    }
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; type.filter != IRK_ADMITS_ANY && i < handle->items.count && !outcome; i++) {
        outcome = check_item(state, type, handle->items.items[i]);
    }
    return outcome;
}

irk_outcome irk_bind(irk_transform *state, irk_value value, irk_handle *handle) {
    irk_outcome outcome = check_type(state, value, handle);
    if (outcome) {
        return outcome;
    }
    irk_binding binding = {.value = value,
                           .handle = handle,
                           .frame = state->frames.count - 1,
                           .born = state->consumptions.count};
    if (!irk_vector_push(state->context, &state->bindings, binding)) {
        return IRK_DEFINITE_FAILURE;
    }
    handle->references++;
    uint64_t key = irk_script_key(state, value.body, value.index);
    return irk_map_set(state->context, &state->binding_numbers, key, state->bindings.count)
               ? IRK_SUCCESS
               : IRK_DEFINITE_FAILURE;
}

irk_binding *irk_binding_of(irk_transform *state, irk_value value) {
    uint64_t number = irk_map_get(&state->binding_numbers, irk_script_key(state, value.body, value.index));
    if (!number || number > state->bindings.count) {
        return NULL;
    }
    /* Numbers outlive their bindings, which saves a lookup each time that a region ends. */
    irk_binding *binding = &state->bindings.items[number - 1];
    return IRK_SAME(binding->value, value) ? binding : NULL;
}

void irk_unbind(irk_transform *state, uint32_t count) {
    while (state->bindings.count > count) {
        irk_handle_release(state, irk_vector_pop(&state->bindings).handle);
    }
}
