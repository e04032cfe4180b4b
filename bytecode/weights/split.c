/* Takes the weights out of a program. bytecode/weights/notes.h says what is left in their places. */
#include "bytecode/weights/catalog.h"
#include "bytecode/weights/notes.h"
#include "bytecode/weights/safetensors.h"
#include "bytecode/write/patches.h"
#include "ir/entries/resource.h"
#include "ir/support/diagnostic.h"
#include "ir/support/size_limits.h"
#include "irkit/edit.h"

#include <inttypes.h>

enum {
    LARGEST_ALIGNMENT = 8,
};

typedef struct {
    irk_module *module;
    irk_catalog catalog;
    irk_patches patches;
    irk_index_vector order; /* Of the weights in the file. */
    irk_buffer header;
} splitter;

static void append_quoted(irk_buffer *out, irk_string name) {
    irk_buffer_append_byte(out, '"');
    for (size_t i = 0; i < name.size; i++) {
        irk_buffer_format(out, name.data[i] == '"' || name.data[i] == '\\' ? "\\%c" : "%c", name.data[i]);
    }
    irk_buffer_append_byte(out, '"');
}

static void describe(irk_buffer *header, const irk_listed_weight *weight, const irk_tensor_form *form,
                     uint64_t *offset) {
    irk_buffer_append_text(header, *offset ? "," : "");
    append_quoted(header, weight->name);
    irk_buffer_format(header, ":{\"dtype\":\"%s\",\"shape\":", form->dtype);
    irk_append_shape(header, form);
    uint64_t end = *offset + irk_unpacked_size(&weight->tensor);
    irk_buffer_format(header, ",\"data_offsets\":[%" PRIu64 ",%" PRIu64 "]}", *offset, end);
    *offset = end;
}

/* The widest elements come first, so that each tensor is aligned though there are no gaps. */
static irk_status lay_out(splitter *state) {
    uint64_t offset = 0;
    irk_buffer_append_byte(&state->header, '{');
    for (size_t alignment = LARGEST_ALIGNMENT; alignment; alignment /= 2) {
        for (uint32_t i = 0; i < state->catalog.weights.count; i++) {
            const irk_listed_weight *weight = &state->catalog.weights.items[i];
            irk_tensor_form form = irk_tensor_form_of(state->module, &weight->tensor);
            if (form.alignment == alignment && irk_vector_push(state->module->context, &state->order, i)) {
                describe(&state->header, weight, &form, &offset);
            }
        }
    }
    irk_buffer_format(&state->header, "}%*s",
                      (int)(LARGEST_ALIGNMENT - 1 - state->header.size % LARGEST_ALIGNMENT), "");
    if (state->header.size > IRK_MAX_SAFETENSORS_HEADER_SIZE) {
        return irk_error(state->module->context, IRK_LIMIT,
                         (irk_place){.file = irk_string_of(state->module->name)},
                         "the safetensors header would be past the limit of %d bytes: raise --min-size",
                         IRK_MAX_SAFETENSORS_HEADER_SIZE);
    }
    return irk_module_status(state->module);
}

static bool write_safetensors(const splitter *state, irk_sink *sink, void *user) {
    uint64_t size = state->header.size;
    bool is_going = sink(user, &size, sizeof size) && sink(user, state->header.data, state->header.size);
    for (uint32_t i = 0; i < state->order.count && is_going; i++) {
        is_going = irk_send_unpacked(&state->catalog.weights.items[state->order.items[i]].tensor,
                                     state->catalog.uses.settings, sink, user);
    }
    return is_going;
}

static void add_note(irk_module *module, irk_string name, irk_string text) {
    irk_resource note = {IRK_LITERAL(IRK_NOTES_GROUP),        name, IRK_RESOURCE_STRING, true, 1,
                         irk_module_keep_string(module, text)};
    (void)irk_vector_push(module->context, &module->external_resources, note);
}

static void empty_resource(irk_module *module, const irk_listed_weight *weight) {
    irk_resource *resource = &module->resources.items[weight->resource];
    irk_buffer text = {.context = module->context};
    irk_buffer_format(&text, IRK_BLOB_NOTE "%" PRIu32 " %zu", resource->alignment, resource->value.size);
    add_note(module, weight->name, irk_buffer_string(&text));
    irk_buffer_free(&text);
    resource->has_value = false;
}

static void replace_by_resource(splitter *state, const irk_listed_weight *weight) {
    irk_module *module = state->module;
    const irk_node *node = weight->used->node;
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_RESOURCE,
                    .children = node->children,
                    .child_count = 1,
                    .numbers = &(int64_t){module->resources.count},
                    .number_count = 1};
    irk_resource resource = {.group = IRK_LITERAL("builtin"), .key = weight->name, .alignment = 1};
    if (irk_vector_push(module->context, &module->resources, resource)) {
        irk_patches_add(module->context, &state->patches, node->id,
                        (irk_patch){.replacement = irk_intern(module, &key)});
        add_note(module, weight->name, IRK_LITERAL(IRK_DENSE_NOTE));
    }
}

/* A dialect that has strings of its own may take no others. Its symbols have them for names. */
static irk_attribute string_for(irk_op op, irk_string text) {
    irk_module *module = irk_op_module(op);
    for (; op.index; op = irk_op_parent(op)) {
        const irk_node *name = irk_attribute_node(module, irk_op_attribute(op, "sym_name"));
        if (irk_node_string(module, name).data) {
            return irk_string_like(module, name, text);
        }
    }
    return irk_string_attribute(module, text);
}

static void replace_by_splat(irk_module *module, const irk_attribute_use *pin,
                             const irk_listed_weight *weight) {
    irk_buffer name = {.context = module->context};
    irk_buffer text = {.context = module->context};
    irk_buffer_format(&name, IRK_MARK_PREFIX "%.*s", IRK_SPELL(pin->name));
    irk_buffer_format(&text, "%s%s", weight->name.data, weight->tensor.is_packed ? " " IRK_PACKED_WORD : "");
    irk_op_set_attribute(
        pin->op, pin->name,
        (irk_attribute){irk_splat_like(module, weight->used->node, weight->tensor.type, IRK_LITERAL(""))});
    irk_op_set_attribute(pin->op, irk_buffer_string(&name), string_for(pin->op, irk_buffer_string(&text)));
    irk_buffer_free(&name);
    irk_buffer_free(&text);
    module->drops_unused_entries |= weight->used->node->definition != NULL;
}

static void take_out(splitter *state) {
    irk_module *module = state->module;
    const irk_catalog *catalog = &state->catalog;
    irk_map pinned = {0};
    for (uint32_t i = 0; i < catalog->weights.count; i++) {
        const irk_listed_weight *weight = &catalog->weights.items[i];
        if (weight->resource != IRK_NO_RESOURCE) {
            empty_resource(module, weight);
            continue;
        }
        if (weight->used->is_free) {
            replace_by_resource(state, weight);
        }
        irk_map_set(module->context, &pinned, weight->used->node->id, weight->used->is_pinned ? i + 1 : 0);
    }
    for (uint32_t i = 0; i < catalog->uses.pins.count; i++) {
        uint64_t position = irk_map_get(&pinned, catalog->uses.pins.items[i].node);
        if (position) {
            replace_by_splat(module, &catalog->uses.pins.items[i], &catalog->weights.items[position - 1]);
        }
    }
    irk_map_free(module->context, &pinned);
}

static irk_status check_is_whole(const splitter *state) {
    const irk_module *module = state->module;
    bool is_split = state->catalog.uses.marks.count;
    for (uint32_t i = 0; i < module->external_resources.count; i++) {
        is_split = is_split || irk_is_note(&module->external_resources.items[i]);
    }
    return is_split
               ? irk_error(module->context, IRK_INVALID, (irk_place){.file = irk_string_of(module->name)},
                           "the program is split already: join it with its weights first")
               : IRK_OK;
}

irk_status irk_weights_split(irk_module *module, const irk_weights_settings *settings, irk_sink *program_sink,
                             void *program_user, irk_sink *weights_sink, void *weights_user) {
    splitter state = {.module = module,
                      .patches = {.release = settings->release, .user = settings->user},
                      .header = {.context = module->context}};
    irk_status status = irk_catalog_make(module, settings, &state.catalog);
    status = status == IRK_OK ? check_is_whole(&state) : status;
    status = status == IRK_OK ? lay_out(&state) : status;
    if (status == IRK_OK) {
        take_out(&state);
        status = irk_module_write_patched(module, &state.patches, program_sink, program_user);
    }
    if (status == IRK_OK && !write_safetensors(&state, weights_sink, weights_user)) {
        status = IRK_IO;
    }
    irk_buffer_free(&state.header);
    irk_vector_free(module->context, &state.order);
    irk_patches_free(module->context, &state.patches);
    irk_catalog_free(&state.catalog);
    return status;
}
