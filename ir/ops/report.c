#include "ir/ops/report.h"

#include "ir/ops/body.h"

/* The part of a location that a reader is sent to: the callee, the named place or the first known one. */
static const irk_node *leading_part(irk_module *module, const irk_node *location) {
    for (uint32_t i = 0; i < location->child_count; i++) {
        const irk_node *part = irk_node_child(module, location, i);
        if (part->holds & IRK_HOLDS_FILE_LOCATION) {
            return part;
        }
    }
    return NULL;
}

irk_place irk_place_of_location(irk_module *module, irk_attribute location) {
    const irk_node *node = irk_attribute_node(module, location);
    while (node && node->kind != IRK_LOCATION_FILE) {
        node = leading_part(module, node);
    }
    if (!node) {
        return (irk_place){.file = irk_string_of(module->name)};
    }
    return (irk_place){
        .file = irk_node_child(module, node, 0)->bytes,
        .line = (uint32_t)node->numbers[0],
        .column = (uint32_t)node->numbers[1],
    };
}

irk_place irk_place_of_op(irk_op op) {
    if (!op.body) {
        return (irk_place){0};
    }
    irk_place place = irk_place_of_location(irk_op_module(op), irk_op_location(op));
    place.op_name = irk_op_name(op);
    return place;
}

void irk_diagnostic_emit_in(irk_body *body, irk_diagnostic *diagnostic) {
    if (body && body->module->is_quiet) {
        irk_diagnostic_destroy(diagnostic);
        return;
    }
    while (body && !body->held_diagnostics) {
        body = body->owner.body;
    }
    if (body) {
        irk_diagnostic_queue_add(body->held_diagnostics, diagnostic);
    } else {
        irk_diagnostic_emit(diagnostic);
    }
}

void irk_op_report(irk_op op, irk_severity severity, const char *format, ...) {
    if (!op.body) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    irk_diagnostic *diagnostic =
        irk_diagnostic_create_list(irk_op_context(op), severity, irk_place_of_op(op), format, arguments);
    va_end(arguments);
    irk_diagnostic_emit_in(op.body, diagnostic);
}

irk_status irk_op_error(irk_op op, irk_status status, const char *format, ...) {
    if (!op.body) {
        return status;
    }
    irk_buffer message = {.context = irk_op_context(op)};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    irk_op_report(op, IRK_ERROR, "'%.*s' op %s", IRK_SPELL(irk_op_name(op)), irk_buffer_text(&message));
    irk_buffer_free(&message);
    return status;
}
