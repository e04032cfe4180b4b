/* What the state offers to the op that is being applied: failures, extensions and common checks. */
#include "passes/transform/state.h"

irk_op irk_transform_root(const irk_transform *state) {
    return state->root;
}

void *irk_transform_user(const irk_transform *state) {
    return state->step->plan->implementation->user;
}

irk_outcome irk_transform_fail(irk_transform *state, irk_outcome outcome, irk_op payload, const char *format,
                               ...) {
    /* Whether a failure will be dropped is known from the ops around it, so no message has to wait. */
    bool is_dropped = outcome == IRK_SILENCEABLE_FAILURE && state->silencer_count;
    if (is_dropped && !state->options.trace) {
        return outcome;
    }
    irk_buffer message = {.context = state->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    if (is_dropped) {
        irk_trace_failure(state, irk_buffer_text(&message));
    } else {
        irk_op op = state->step->op;
        irk_diagnostic *error =
            irk_diagnostic_create(state->context, IRK_ERROR, irk_place_of_op(op), "'%.*s' failed: %s",
                                  IRK_SPELL(irk_op_name(op)), irk_buffer_text(&message));
        if (payload.index) {
            irk_diagnostic_add_note(error, irk_place_of_op(payload), "at this payload op, a '%.*s'",
                                    IRK_SPELL(irk_op_name(payload)));
        }
        irk_diagnostic_emit(error);
    }
    irk_buffer_free(&message);
    return outcome;
}

static irk_extension *find_extension(const irk_transform *state, const irk_extension_kind *kind) {
    for (uint32_t i = 0; i < state->extensions.count; i++) {
        if (state->extensions.items[i].kind == kind) {
            return &state->extensions.items[i];
        }
    }
    return NULL;
}

void *irk_transform_add_extension(irk_transform *state, const irk_extension_kind *kind) {
    if (find_extension(state, kind) || !irk_vector_reserve(state->context, &state->extensions, 1U)) {
        return NULL;
    }
    void *object = irk_allocate(state->context, 1, IRK_MAX(kind->size, 1));
    if (object) {
        state->extensions.items[state->extensions.count++] = (irk_extension){kind, object};
    }
    return object;
}

void *irk_transform_extension(const irk_transform *state, const irk_extension_kind *kind) {
    const irk_extension *extension = find_extension(state, kind);
    return extension ? extension->object : NULL;
}

void irk_transform_remove_extension(irk_transform *state, const irk_extension_kind *kind) {
    irk_extension *extension = find_extension(state, kind);
    if (!extension) {
        return;
    }
    void *object = extension->object;
    *extension = irk_vector_pop(&state->extensions);
    if (kind->destroy) {
        kind->destroy(state, object);
    }
    irk_free(state->context, object);
}

irk_op irk_payload_parent(const irk_transform *state, irk_op op) {
    return irk_map_get(&state->scopes, IRK_HANDLE_KEY(op)) ? (irk_op){op.body, 0} : irk_op_parent(op);
}

irk_outcome irk_check_outside_script(irk_transform *state, irk_op target) {
    for (const irk_step *step = state->step; step; step = step->outer) {
        if (irk_op_module(step->op) == state->module && irk_op_contains(target, step->op)) {
            return irk_transform_fail(state, IRK_DEFINITE_FAILURE, target,
                                      "the payload op contains the running script");
        }
    }
    return IRK_SUCCESS;
}

irk_outcome irk_single_operand(irk_transform *state, uint32_t position, irk_outcome outcome, irk_op *target) {
    irk_payload_list list = irk_transform_operand(state, position);
    if (list.count != 1) {
        return irk_transform_fail(state, outcome, IRK_NO_PAYLOAD,
                                  "operand #%u must hold exactly one payload op, but holds %u", position,
                                  list.count);
    }
    *target = list.items[0].op;
    return IRK_SUCCESS;
}

irk_attribute irk_import_param(irk_transform *state, irk_op op, irk_attribute attribute) {
    irk_attribute imported = attribute;
    if (attribute.id && irk_op_module(op) != state->module &&
        irk_attribute_import(state->module, irk_op_module(op), attribute, &imported) != IRK_OK) {
        return (irk_attribute){0};
    }
    return imported;
}
