/* Puts the tensors of a safetensors file in the places that bytecode/weights/notes.h describes. */
#include "bytecode/weights/catalog.h"
#include "bytecode/weights/notes.h"
#include "bytecode/weights/safetensors.h"
#include "bytecode/write/patches.h"
#include "ir/support/diagnostic.h"
#include "ir/support/size_limits.h"
#include "irkit/edit.h"
#include "irkit/hooks.h"

#include <stdlib.h>

enum {
    /* For a resource whose note another tool has dropped. It suits any element type. */
    DEFAULT_ALIGNMENT = 64,
};

/* A resource of the program. */
typedef struct {
    irk_string name; /* Its data is NULL if the resource is to stay as it is. */
    bool was_dense;
    uint32_t alignment;
    uint64_t size;
} hole;

typedef struct {
    irk_module *module;
    irk_safetensors file;
    irk_tensor_uses uses;
    irk_patches patches;
    irk_string_map notes; /* Positions among the external resources, counted from 1. */
    hole *holes;          /* One for each resource. */
} joiner;

/* Finds the data for a tensor that has a type and the size of its bytes, and checks that it fits. */
static irk_status take(joiner *state, irk_string name, irk_type type, uint64_t size, irk_string *data) {
    irk_stored_tensor *stored = irk_safetensors_find(&state->file, name);
    if (!stored) {
        return irk_safetensors_refuse(&state->file, IRK_INVALID, name,
                                      "is not in the file, and the program needs it");
    }
    irk_tensor wanted = irk_tensor_of_bytes(state->module, type, (irk_string){"", size});
    irk_tensor_form form = irk_tensor_form_of(state->module, &wanted);
    irk_buffer shape = {.context = state->module->context};
    irk_append_shape(&shape, &form);
    irk_status status = irk_module_status(state->module);
    if (status == IRK_OK && (!irk_string_is(stored->dtype, form.dtype) ||
                             !irk_string_equal(stored->shape, irk_buffer_string(&shape)))) {
        status = irk_safetensors_refuse(&state->file, IRK_INVALID, name,
                                        "is %.20s %.200s, but the program needs %s %s", stored->dtype.data,
                                        stored->shape.data, form.dtype, irk_buffer_text(&shape));
    } else if (status == IRK_OK && stored->end - stored->start != size) {
        status = irk_safetensors_refuse(&state->file, IRK_MALFORMED, name,
                                        "has %ju bytes, but its dtype and shape need %ju",
                                        (uintmax_t)(stored->end - stored->start), (uintmax_t)size);
    }
    irk_buffer_free(&shape);
    stored->is_taken = true;
    *data = (irk_string){state->file.data.data + stored->start, stored->end - stored->start};
    return status;
}

/* UINT64_MAX, which no tensor has, if the type does not tell. */
static uint64_t size_of_type(irk_module *module, irk_type type) {
    int64_t count = irk_type_element_count(module, type);
    uint64_t size = 0;
    bool is_known =
        count > 0 &&
        !__builtin_mul_overflow(count, irk_element_size(module, irk_type_element(module, type)), &size) &&
        size;
    return is_known ? size : UINT64_MAX;
}

/* Has `place` written as a tensor like `model` with the data of this name. */
static irk_status fill_constant(joiner *state, irk_entry place, const irk_node *model, irk_type type,
                                irk_string name, bool packs) {
    irk_module *module = state->module;
    irk_patch patch = {.replacement = irk_splat_like(module, model, type, IRK_LITERAL("")),
                       .data = {.packs = packs}};
    if (!patch.replacement && irk_module_status(module) == IRK_OK) {
        return irk_safetensors_refuse(&state->file, IRK_INVALID, name,
                                      "has a type in the program that no constant can have");
    }
    irk_status status = take(state, name, type, size_of_type(module, type), &patch.data.bytes);
    return status != IRK_OK || irk_patches_add(module->context, &state->patches, place, patch)
               ? status
               : IRK_NO_MEMORY;
}

static bool read_note(irk_module *module, irk_string note, hole *place) {
    place->was_dense = irk_string_is(note, IRK_DENSE_NOTE);
    const char *text = irk_module_keep_string(module, note).data;
    if (place->was_dense || !text || !irk_string_starts_with(note, IRK_BLOB_NOTE)) {
        return place->was_dense;
    }
    char *end = NULL;
    uint64_t alignment = strtoull(text + strlen(IRK_BLOB_NOTE), &end, 10);
    place->alignment = (uint32_t)alignment;
    place->size = strtoull(end, &end, 10);
    return !*end && place->size && alignment <= IRK_MAX_ALIGNMENT && __builtin_popcountll(alignment) == 1;
}

/* A resource that has neither a value nor a note is filled if the file has its name. */
static irk_status find_holes(joiner *state) {
    irk_module *module = state->module;
    for (uint32_t i = 0; i < module->external_resources.count; i++) {
        if (irk_is_note(&module->external_resources.items[i])) {
            irk_string_map_set(module->context, &state->notes, module->external_resources.items[i].key,
                               i + 1);
        }
    }
    state->holes = irk_allocate(module->context, module->resources.count, sizeof *state->holes);
    for (uint32_t i = 0; i < module->resources.count && irk_module_status(module) == IRK_OK; i++) {
        irk_string name = irk_resource_tensor_name(module, &module->resources.items[i]);
        uint64_t note = irk_string_map_get(&state->notes, name);
        if (module->resources.items[i].has_value || !(note || irk_safetensors_find(&state->file, name))) {
            continue;
        }
        state->holes[i] = (hole){.name = name, .alignment = DEFAULT_ALIGNMENT};
        if (note && !read_note(module, module->external_resources.items[note - 1].value, &state->holes[i])) {
            return irk_error(module->context, IRK_MALFORMED, (irk_place){.file = irk_string_of(module->name)},
                             "the note on the weight '%s' is damaged", name.data);
        }
    }
    return irk_module_status(module);
}

static irk_status fill_resource(joiner *state, uint32_t position, irk_type type) {
    const hole *place = &state->holes[position];
    irk_resource *resource = &state->module->resources.items[position];
    if (resource->has_value) {
        return IRK_OK;
    }
    resource->has_value = true;
    resource->kind = IRK_RESOURCE_BLOB;
    resource->alignment = place->alignment;
    return take(state, place->name, type, place->size ? place->size : size_of_type(state->module, type),
                &resource->value);
}

/* A constant that an edit has made part of something else stays a resource there. */
static irk_status fill_use(joiner *state, const irk_used_tensor *used) {
    uint32_t position = (uint32_t)used->node->numbers[0];
    const hole *place = &state->holes[position];
    irk_type type = used->tensor.type;
    if (!place->name.data) {
        return IRK_OK;
    }
    if (!place->was_dense || used->is_part) {
        return fill_resource(state, position, type);
    }
    return fill_constant(state, used->node->id, used->node, type, place->name,
                         irk_type_width(state->module, irk_type_element(state->module, type)) == 1);
}

static irk_status fill_holes(joiner *state) {
    irk_module *module = state->module;
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < state->uses.tensors.count && status == IRK_OK; i++) {
        const irk_used_tensor *used = &state->uses.tensors.items[i];
        status = irk_resource_of(module, used->node) ? fill_use(state, used) : IRK_OK;
    }
    for (uint32_t i = 0; i < module->resources.count && status == IRK_OK; i++) {
        bool is_foreign = !irk_string_is(module->resources.items[i].group, "builtin");
        status = is_foreign && state->holes[i].size ? fill_resource(state, i, (irk_type){0}) : IRK_OK;
    }
    return status;
}

/* Splats of one type are one node, so each gets an identity of its own to be patched under. */
static irk_status fill_mark(joiner *state, const irk_attribute_use *mark) {
    irk_module *module = state->module;
    irk_string attribute =
        irk_module_keep_string(module, irk_string_drop(mark->name, strlen(IRK_MARK_PREFIX)));
    const irk_node *splat =
        irk_attribute_node(module, irk_op_attribute(mark->op, attribute.data ? attribute.data : ""));
    irk_string text = irk_node_string(module, irk_resolve(module, mark->node));
    irk_tensor tensor;
    if (!text.size || !irk_tensor_of(module, splat, &tensor) ||
        splat->id != irk_splat_like(module, splat, tensor.type, IRK_LITERAL(""))) {
        return irk_op_error(mark->op, IRK_INVALID,
                            "has '%.*s', but no longer the splat of zeros that stood for that weight",
                            IRK_SPELL(mark->name));
    }
    irk_string name = irk_string_split(&text, ' ');
    bool is_boolean = irk_type_width(module, irk_type_element(module, tensor.type)) == 1;
    irk_entry place = irk_intern(module, &(irk_node){.kind = splat->kind,
                                                     .definition = splat->definition,
                                                     .identity = irk_new_identity(module),
                                                     .children = splat->children,
                                                     .child_count = splat->child_count,
                                                     .bytes = splat->bytes});
    irk_op_set_attribute(mark->op, attribute, (irk_attribute){place});
    irk_op_set_attribute(mark->op, mark->name, (irk_attribute){0});
    return fill_constant(state, place, splat, tensor.type, name,
                         is_boolean && (!splat->definition || irk_string_is(text, IRK_PACKED_WORD)));
}

static bool is_string_in_use(irk_module *module, uint32_t first, const irk_string_map *strings) {
    const irk_file *file = &module->file;
    bool is_used = false;
    for (uint32_t i = 0; i < file->dialects.count; i++) {
        is_used = is_used || file->dialects.items[i].name_index >= first;
    }
    for (uint32_t i = 0; i < file->op_names.count; i++) {
        is_used = is_used || file->op_names.items[i].name_index >= first;
    }
    for (uint32_t i = 0; i < irk_registry_count(&module->nodes); i++) {
        const irk_node *node = irk_registry_get(&module->nodes, i);
        is_used = is_used || (node->kind == IRK_ATTRIBUTE_STRING && irk_string_map_get(strings, node->bytes));
    }
    return is_used;
}

/* Tables that cannot be dropped count in the content hash, so the strings that the split appended must go. */
static uint32_t count_appended_strings(irk_module *module) {
    const irk_file *file = &module->file;
    irk_string_map of_notes = {0};
    irk_string_map appended = {0};
    for (uint32_t i = 0; i < module->external_resources.count; i++) {
        const irk_resource *note = &module->external_resources.items[i];
        irk_string_map_set(module->context, &of_notes, note->key, irk_is_note(note));
        irk_string_map_set(module->context, &of_notes, note->value, irk_is_note(note));
    }
    uint32_t end = file->strings.count;
    while (end && irk_string_map_get(&of_notes, file->strings.items[end - 1])) {
        irk_string_map_set(module->context, &appended, file->strings.items[--end], 1);
    }
    irk_string_map_set(module->context, &appended, IRK_LITERAL(IRK_NOTES_GROUP), 1);
    bool are_unused = end && irk_string_is(file->strings.items[end - 1], IRK_NOTES_GROUP) &&
                      !is_string_in_use(module, end - 1, &appended);
    irk_string_map_free(module->context, &of_notes);
    irk_string_map_free(module->context, &appended);
    return are_unused ? file->strings.count - (end - 1) : 0;
}

static void remove_traces(joiner *state) {
    irk_module *module = state->module;
    state->patches.unused_string_count = state->uses.has_opaque ? count_appended_strings(module) : 0;
    irk_resource_vector *externals = &module->external_resources;
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < externals->count; i++) {
        externals->items[kept_count] = externals->items[i];
        kept_count += !irk_is_note(&externals->items[i]);
    }
    externals->count = kept_count;
    irk_resource_vector *resources = &module->resources;
    while (resources->count && state->holes[resources->count - 1].was_dense &&
           !irk_vector_last(resources)->has_value) {
        resources->count--;
    }
}

static void warn_of_spare_tensors(const irk_safetensors *file) {
    uint32_t count = 0;
    irk_string first = {0};
    for (uint32_t i = file->tensors.count; i-- > 0;) {
        count += !file->tensors.items[i].is_taken;
        first = file->tensors.items[i].is_taken ? first : file->tensors.items[i].name;
    }
    if (count) {
        irk_report(file->context, IRK_WARNING, (irk_place){.file = irk_string_of(file->name)},
                   "the program has no place for %u of the file's %u tensors, such as '%.200s'", count,
                   file->tensors.count, first.data);
    }
}

static irk_status join(joiner *state, const irk_weights_settings *settings, irk_sink *sink, void *user) {
    irk_status status = irk_tensor_uses_find(state->module, settings, &state->uses);
    status = status == IRK_OK ? find_holes(state) : status;
    status = status == IRK_OK ? fill_holes(state) : status;
    for (uint32_t i = 0; i < state->uses.marks.count && status == IRK_OK; i++) {
        status = fill_mark(state, &state->uses.marks.items[i]);
    }
    if (status == IRK_OK) {
        remove_traces(state);
        warn_of_spare_tensors(&state->file);
        status = irk_module_write_patched(state->module, &state->patches, sink, user);
    }
    irk_tensor_uses_free(&state->uses);
    return status;
}

irk_status irk_weights_join(irk_module *module, const irk_weights_settings *settings, irk_string safetensors,
                            const char *name, irk_sink *sink, void *user) {
    joiner state = {.module = module, .patches = {.release = settings->release, .user = settings->user}};
    irk_status status = irk_safetensors_read(module->context, safetensors, name, &state.file);
    status = status == IRK_OK ? join(&state, settings, sink, user) : status;
    irk_free(module->context, state.holes);
    irk_string_map_free(module->context, &state.notes);
    irk_patches_free(module->context, &state.patches);
    irk_safetensors_free(&state.file);
    return status;
}
