/* The ops that give a structured op padded operands, or copies of them. */
#include "ir/entries/spelling.h"
#include "irkit/entry.h"
#include "irkit/text.h"
#include "irkit/type.h"
#include "passes/structured/padding.h"
#include "passes/structured/promotion.h"
#include "passes/transform/ops.h"
#include "passes/transform/structured_targets.h"

static irk_attribute imported(irk_transform *state, const char *name) {
    return irk_import_param(state, state->step->op, irk_op_attribute(state->step->op, name));
}

/* A string spells a number of the element type. None if the value does not suit that. */
static irk_attribute padding_value(irk_module *module, irk_attribute value, irk_type element) {
    if (irk_string_is(irk_attribute_name(module, value), "#ub.poison")) {
        return value;
    }
    if (irk_attribute_kind(module, value) == IRK_ATTRIBUTE_STRING) {
        irk_buffer text = {.context = module->context};
        irk_buffer_append_string(&text, irk_attribute_string(module, value));
        if (!strchr(irk_buffer_text(&text), ':')) {
            irk_buffer_append_text(&text, " : ");
            irk_spell_entry(module, element.id, &text);
        }
        irk_attribute_parse(module, irk_buffer_string(&text), &value);
        irk_buffer_free(&text);
    }
    irk_entry_kind kind = irk_attribute_kind(module, value);
    bool suits = (kind == IRK_ATTRIBUTE_INTEGER || kind == IRK_ATTRIBUTE_FLOAT) &&
                 irk_type_equal(module, irk_attribute_type(module, value), element) &&
                 irk_type_signedness(module, element) == IRK_SIGNLESS;
    return suits ? value : (irk_attribute){0};
}

static const char *read_values(irk_transform *state, const irk_structured *view, irk_growth *growth) {
    irk_attribute listed = imported(state, "padding_values");
    irk_attribute_vector values = {0};
    uint32_t count = IRK_MIN(irk_attribute_count(view->module, listed), view->operand_count);
    bool is_read = irk_vector_resize(state->context, &values, count);
    for (uint32_t i = 0; i < count && is_read; i++) {
        values.items[i] = padding_value(view->module, irk_array_element(view->module, listed, i),
                                        irk_operand_element(view, i));
        is_read = values.items[i].id;
    }
    growth->values = is_read ? irk_array_attribute(view->module, values.items, count) : (irk_attribute){0};
    irk_vector_free(state->context, &values);
    return is_read ? NULL : "an entry of padding_values is no constant of its operand's element type";
}

static bool transposes_paddings(irk_op op) {
    irk_module *script = irk_op_module(op);
    irk_attribute orders = irk_op_attribute(op, "transpose_paddings");
    bool transposes = false;
    for (uint32_t i = 0; i < irk_attribute_count(script, orders); i++) {
        irk_attribute order = irk_array_element(script, orders, i);
        for (uint32_t place = 0; place < irk_attribute_count(script, order); place++) {
            transposes |= irk_array_integer(script, order, place) != place;
        }
    }
    return transposes;
}

static const char *read_options(irk_transform *state, const irk_structured *view, irk_padding *padding) {
    irk_op op = state->step->op;
    *padding = (irk_padding){.nofold = imported(state, "nofold_flags"),
                             .keeps_dynamic = irk_script_flag(op, "use_prescribed_tensor_shapes")};
    irk_attribute copier = irk_op_attribute(op, "copy_back_op");
    irk_string name = irk_attribute_string(irk_op_module(op), copier);
    if (irk_string_is(name, "none") || irk_string_is(name, "linalg.copy")) {
        padding->copy_back = irk_string_is(name, "none") ? IRK_NO_COPY : IRK_COPY_BY_LINALG;
    } else if (copier.id && !irk_string_is(name, "bufferization.materialize_in_destination")) {
        return "the copy_back_op is none of the three that there are";
    }
    return transposes_paddings(op) ? "irkit does not implement transpose_paddings"
                                   : read_values(state, view, &padding->growth);
}

static irk_outcome check_pad(irk_transform *state, const irk_structured *view, uint32_t position,
                             void *plan) {
    irk_padding *padding = plan;
    int64_t loops[IRK_MAX_LOOPS];
    int64_t multiples[IRK_MAX_LOOPS];
    uint32_t loop_count = 0;
    uint32_t multiple_count = 0;
    irk_outcome outcome = irk_read_numbers(state, (irk_list_parts){.numbers = "padding_dimensions"}, position,
                                           loops, &loop_count);
    outcome = outcome
                  ? outcome
                  : irk_read_numbers(
                        state, (irk_list_parts){"static_pad_to_multiple_of", .group = "pad_to_multiple_of"},
                        position, multiples, &multiple_count);
    if (outcome) {
        return outcome;
    }
    const char *refusal = multiple_count && multiple_count != loop_count
                              ? "pad_to_multiple_of needs one entry for each of padding_dimensions"
                              : read_options(state, view, padding);
    for (uint32_t i = 0; i < loop_count && !refusal; i++) {
        refusal = irk_pad_loop(view, padding, loops[i], multiple_count ? multiples[i] : 1);
    }
    return irk_outcome_of_refusal(state, view->op, refusal ? refusal : irk_check_padding(view, padding));
}

static void move_to_result(irk_transform *state, uint32_t position, irk_op_vector *ops) {
    for (uint32_t i = 0; i < ops->count; i++) {
        irk_add_result_op(state, position, ops->items[i]);
    }
    irk_vector_free(state->context, ops);
}

static irk_outcome pad(irk_transform *state, const irk_structured *view, void *padding) {
    irk_op_vector pads = {0};
    irk_op_vector copies = {0};
    irk_pad(view, padding, &pads, &copies);
    irk_add_result_op(state, 0, view->op);
    move_to_result(state, 1, &pads);
    move_to_result(state, 2, &copies);
    return IRK_SUCCESS;
}

static irk_outcome apply_pad(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_pad, pad}, &(irk_padding){0});
}

static const char *read_mapping(irk_module *module, irk_attribute mapping, irk_promotion *promotion) {
    irk_attribute first = irk_array_element(module, mapping, 0);
    irk_string space = irk_attribute_case(module, first);
    promotion->is_for_gpu = true;
    promotion->is_shared = irk_string_is(space, "workgroup");
    if (irk_attribute_count(module, mapping) != 1 ||
        !irk_string_is(irk_attribute_name(module, first), "#gpu.memory_space") ||
        !(promotion->is_shared || irk_string_is(space, "private"))) {
        return "the mapping must be one #gpu.memory_space, workgroup or private";
    }
    if (promotion->space.id || (promotion->is_shared && promotion->is_on_stack)) {
        return "a mapping goes with no memory_space, and one to the workgroup not with use_alloca";
    }
    promotion->is_on_stack = !promotion->is_shared;
    promotion->space =
        irk_case_attribute(module, "#gpu.address_space", promotion->is_shared ? "workgroup" : "private");
    return NULL;
}

static irk_outcome check_promote(irk_transform *state, const irk_structured *view, uint32_t position,
                                 void *plan) {
    (void)position;
    irk_op op = state->step->op;
    irk_promotion *promotion = plan;
    *promotion = (irk_promotion){.operands = imported(state, "operands_to_promote"),
                                 .full_tiles = imported(state, "use_full_tile_buffers"),
                                 .is_full_by_default = irk_script_flag(op, "use_full_tiles_by_default"),
                                 .keeps_sizes = irk_script_flag(op, "use_original_subview_size"),
                                 .is_on_stack = irk_script_flag(op, "use_alloca"),
                                 .space = imported(state, "memory_space"),
                                 .alignment = imported(state, "alignment")};
    if (irk_op_attribute(op, "memory_space").id && !promotion->space.id) {
        return IRK_DEFINITE_FAILURE;
    }
    const char *refusal = irk_op_attribute(op, "mapping").id
                              ? read_mapping(state->module, imported(state, "mapping"), promotion)
                              : NULL;
    return irk_outcome_of_refusal(state, view->op, refusal ? refusal : irk_check_promotion(view, promotion));
}

static irk_outcome promote(irk_transform *state, const irk_structured *view, void *promotion) {
    irk_promote(view, promotion);
    irk_add_result_op(state, 0, view->op);
    return IRK_SUCCESS;
}

static irk_outcome apply_promote(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_promote, promote}, &(irk_promotion){0});
}

static irk_outcome apply_promote_tensor(irk_transform *state, irk_op op) {
    irk_attribute space = imported(state, "memory_space");
    if (irk_op_attribute(op, "memory_space").id && !space.id) {
        return IRK_DEFINITE_FAILURE;
    }
    IRK_FOR_EACH_ITEM(item, irk_transform_operand(state, 0)) {
        irk_type type = irk_value_type(item->value);
        if (irk_type_kind(state->module, type) != IRK_TYPE_TENSOR ||
            irk_type_encoding(state->module, type).id || irk_type_rank(state->module, type) > IRK_MAX_LOOPS) {
            irk_op producer = irk_value_defining_op(item->value);
            return irk_outcome_of_refusal(
                state, producer.index ? producer : irk_block_parent(irk_value_block(item->value)),
                "a value is no tensor with at most 64 dimensions and no encoding");
        }
    }
    IRK_FOR_EACH_ITEM(item, irk_transform_operand(state, 0)) {
        irk_transform_add_result(state, 0, (irk_payload){.value = irk_promote_tensor(item->value, space)});
    }
    return irk_outcome_of(irk_module_status(state->module));
}

const irk_transform_op irk_operand_ops[] = {
    {.name = "transform.structured.pad", .signature = "o a* -> o o o", .apply = apply_pad},
    {.name = "transform.structured.promote", .signature = "o -> o", .apply = apply_promote},
    {.name = "transform.structured.promote_tensor", .signature = "v -> v", .apply = apply_promote_tensor},
    {0},
};
