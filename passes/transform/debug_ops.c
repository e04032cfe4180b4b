/* The ops that show what a script holds. */
#include "ir/text/printer.h"
#include "irkit/escape.h"
#include "irkit/text.h"
#include "passes/transform/ops.h"

static void remark_at_value(irk_transform *state, irk_value value, irk_string message) {
    irk_place place = irk_place_of_location(state->module, irk_value_location(value));
    irk_diagnostic *remark =
        irk_diagnostic_create(state->context, IRK_REMARK, place, "%.*s", IRK_SPELL(message));
    irk_diagnostic_add_note(remark, place, "value handle points to %s #%u",
                            irk_value_defining_op(value).index ? "an op result" : "a block argument",
                            irk_value_position(value));
    irk_diagnostic_emit(remark);
}

static irk_outcome apply_remark_at(irk_transform *state, irk_op op) {
    irk_string message = irk_script_string(op, "message");
    const irk_handle *anchors = irk_operand_handle(state, 0);
    if (anchors->kind == IRK_PARAM_HANDLE) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "a param has no location");
    }
    IRK_FOR_EACH_ITEM(anchor, anchors->items) {
        if (anchors->kind == IRK_OP_HANDLE) {
            irk_op_report(anchor->op, IRK_REMARK, "%.*s", IRK_SPELL(message));
        } else {
            remark_at_value(state, anchor->value, message);
        }
    }
    return IRK_SUCCESS;
}

static irk_outcome apply_param_as_remark(irk_transform *state, irk_op op) {
    irk_buffer text = {.context = state->context};
    if (irk_script_flag(op, "message")) {
        irk_buffer_format(&text, "%.*s ", IRK_SPELL(irk_script_string(op, "message")));
    }
    irk_payload_list params = irk_transform_operand(state, 0);
    for (uint32_t i = 0; i < params.count; i++) {
        irk_buffer_append_text(&text, i ? ", " : "");
        irk_spell_entry(state->module, params.items[i].param.id, &text);
    }
    if (irk_op_operand_count(op) == 1) {
        irk_op_report(op, IRK_REMARK, "%s", irk_buffer_text(&text));
    }
    irk_payload_list anchors = irk_transform_operand(state, 1);
    IRK_FOR_EACH_ITEM(anchor, anchors) {
        irk_op_report(anchor->op, IRK_REMARK, "%s", irk_buffer_text(&text));
    }
    irk_buffer_free(&text);
    return IRK_SUCCESS;
}

/* The printer gives an op's regions all lines but its first and last, so those two show it without them. */
static irk_status print_op(irk_op op, bool skips_regions, irk_buffer *out) {
    size_t start = out->size;
    irk_status status = irk_op_print(op, 0, irk_buffer_sink, out);
    if (status != IRK_OK || !skips_regions || !irk_op_region_count(op)) {
        return status;
    }
    char *first_end = memchr(out->data + start, '\n', out->size - start);
    const char *last_start = memrchr(out->data + start, '\n', out->size - start - 1);
    size_t tail_size = last_start ? (size_t)(out->data + out->size - last_start) - 1 : 0;
    if (last_start && last_start - first_end >= 2) {
        memmove(first_end + 3, last_start + 1, tail_size);
        memset(first_end, '.', 3);
        out->size = (size_t)(first_end - out->data) + 3 + tail_size;
    }
    return IRK_OK;
}

static irk_outcome apply_print(irk_transform *state, irk_op op) {
    if (!state->options.print) {
        return IRK_SUCCESS;
    }
    bool has_target = irk_op_operand_count(op) != 0;
    irk_string name = irk_script_string(op, "name");
    irk_buffer text = {.context = state->context};
    irk_buffer_append_string(&text, IRK_LITERAL("[[[ IR printer: "));
    irk_buffer_append_escaped(&text, name);
    irk_buffer_format(&text, "%s%s]]]\n", name.size ? " " : "", has_target ? "" : "top-level ");
    irk_payload root = {.op = state->root};
    irk_payload_list targets = has_target ? irk_transform_operand(state, 0) : (irk_payload_list){&root, 1};
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < targets.count && status == IRK_OK; i++) {
        status = print_op(targets.items[i].op, irk_script_flag(op, "skip_regions"), &text);
    }
    bool is_printed =
        status == IRK_OK && !text.failed && state->options.print(state->options.user, text.data, text.size);
    irk_buffer_free(&text);
    return is_printed ? IRK_SUCCESS
                      : irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "could not print");
}

const irk_transform_op irk_debug_ops[] = {
    {.name = "transform.print", .signature = "o? ->", .apply = apply_print},
    {.name = "transform.debug.emit_param_as_remark", .signature = "p o? ->", .apply = apply_param_as_remark},
    {.name = "transform.debug.emit_remark_at", .signature = "a ->", .apply = apply_remark_at},
    {0},
};
