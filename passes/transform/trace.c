/* The trace of a script: a line for each step, indented by depth, and below it a line for each handle. */
#include "ir/text/printer.h"
#include "passes/transform/state.h"

enum {
    MOST_SHOWN_ITEMS = 8,
};

static irk_buffer start_line(const irk_transform *state, uint32_t indent) {
    irk_buffer line = {.context = state->context};
    irk_buffer_format(&line, "%*s", (int)((2 * state->step->depth) + indent), "");
    return line;
}

static void end_line(const irk_transform *state, irk_buffer *line) {
    irk_buffer_append_byte(line, '\n');
    if (!line->failed) {
        state->options.trace(state->options.user, line->data, line->size);
    }
    irk_buffer_free(line);
}

static void append_op(irk_buffer *line, irk_op op) {
    irk_place place = irk_place_of_op(op);
    irk_buffer_append_string(line, irk_op_name(op));
    if (place.line) {
        irk_buffer_format(line, " (%u:%u)", place.line, place.column);
    }
}

static void append_item(const irk_transform *state, irk_buffer *line, irk_handle_kind kind,
                        irk_payload item) {
    if (kind == IRK_PARAM_HANDLE) {
        irk_spell_entry(state->module, item.param.id, line);
    } else if (kind == IRK_OP_HANDLE) {
        append_op(line, item.op);
    } else {
        irk_op definition = irk_value_defining_op(item.value);
        irk_buffer_format(line, "%s #%u of ", definition.index ? "result" : "argument",
                          irk_value_position(item.value));
        append_op(line, definition.index ? definition : irk_block_parent(irk_value_block(item.value)));
    }
}

static void trace_handles(const irk_transform *state, const char *role, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const irk_handle *handle = state->stack.items[first + i];
        irk_buffer line = start_line(state, 2);
        irk_buffer_format(&line, "%s #%u: [", role, i);
        for (uint32_t j = 0; j < IRK_MIN(handle->items.count, MOST_SHOWN_ITEMS); j++) {
            irk_buffer_append_text(&line, j ? ", " : "");
            append_item(state, &line, handle->kind, handle->items.items[j]);
        }
        if (handle->items.count > MOST_SHOWN_ITEMS) {
            irk_buffer_format(&line, ", and %u more", handle->items.count - MOST_SHOWN_ITEMS);
        }
        irk_buffer_append_byte(&line, ']');
        end_line(state, &line);
    }
}

void irk_trace_start(irk_transform *state) {
    irk_buffer line = start_line(state, 0);
    append_op(&line, state->step->op);
    end_line(state, &line);
    trace_handles(state, "operand", state->step->first_operand, irk_op_operand_count(state->step->op));
}

void irk_trace_end(irk_transform *state, irk_outcome outcome) {
    if (outcome == IRK_SUCCESS) {
        trace_handles(state, "result", state->step->first_result, irk_op_result_count(state->step->op));
        return;
    }
    irk_buffer line = start_line(state, 2);
    irk_buffer_append_text(&line,
                           outcome == IRK_DEFINITE_FAILURE ? "definite failure" : "silenceable failure");
    end_line(state, &line);
}

void irk_trace_failure(irk_transform *state, const char *message) {
    irk_buffer line = start_line(state, 2);
    irk_buffer_format(&line, "silenced: %s", message);
    end_line(state, &line);
}
