/* Numbers and lays out resources. Their blobs go to the output from where they lie. */
#include "bytecode/write/writer.h"

uint32_t irk_number_resource(irk_writer *writer, uint32_t resource) {
    if (writer->keeps_tables) {
        return resource;
    }
    if (!irk_vector_resize(writer->context, &writer->resource_numbers, writer->module->resources.count)) {
        return 0;
    }
    if (!writer->resource_numbers.items[resource] &&
        irk_vector_push(writer->context, &writer->resources, resource)) {
        writer->resource_numbers.items[resource] = writer->resources.count;
    }
    return writer->resource_numbers.items[resource] - 1;
}

/* A file lists its keys in the order of its resources, so one of its own seldom has to be looked up. */
static uint32_t number_key(irk_writer *writer, irk_string key) {
    uint32_t likely = writer->likely_key;
    const irk_string *found = likely < writer->strings.all.count ? &writer->strings.all.items[likely] : NULL;
    uint32_t number =
        found && found->data == key.data && found->size == key.size ? likely : irk_number_string(writer, key);
    writer->likely_key = number + 1;
    return number;
}

static void number_names(irk_writer *writer, const irk_resource *resource, bool is_external) {
    (is_external ? irk_number_string : irk_number_dialect)(writer, resource->group);
    number_key(writer, resource->key);
    if (resource->kind == IRK_RESOURCE_STRING) {
        irk_number_string(writer, resource->value);
    }
}

static void number_external_names(irk_writer *writer) {
    const irk_resource_vector *resources = &writer->module->external_resources;
    for (uint32_t i = 0; i < resources->count; i++) {
        number_names(writer, &resources->items[i], true);
    }
}

void irk_number_resources(irk_writer *writer) {
    const irk_module *module = writer->module;
    for (uint32_t i = 0; i < module->resources.count; i++) {
        if (writer->keeps_tables) {
            (void)irk_vector_push(writer->context, &writer->resources, i);
        } else if (!irk_string_is(module->resources.items[i].group, "builtin")) {
            irk_number_resource(writer, i); /* Only its dialect knows whether it is in use. */
        }
    }
    /* The name of a new external group then marks where the file's own strings end, for a patch that undoes
     * this one. */
    if (writer->patches) {
        number_external_names(writer);
    }
    for (uint32_t i = 0; i < writer->resources.count; i++) {
        number_names(writer, &module->resources.items[writer->resources.items[i]], false);
    }
    number_external_names(writer);
}

/* The two sections under way. Padding counts from the start of `data`, which gets the largest alignment. */
typedef struct {
    irk_writer *writer;
    irk_buffer offsets;
    irk_buffer head; /* What follows `data`: small blobs are gathered, and large ones borrowed. */
    irk_output data;
    uint32_t alignment;
} layout;

static void write_value(layout *state, const irk_resource *resource) {
    if (resource->kind == IRK_RESOURCE_STRING) {
        irk_write_varint(&state->head, irk_number_string(state->writer, resource->value));
    } else if (resource->kind == IRK_RESOURCE_BLOB) {
        irk_write_varint(&state->head, resource->alignment);
        irk_write_varint(&state->head, resource->value.size);
        while ((state->data.size + state->head.size) % resource->alignment && !state->head.failed) {
            irk_buffer_append_byte(&state->head, IRK_PADDING);
        }
        state->alignment = IRK_MAX(state->alignment, resource->alignment);
    }
    if (resource->kind == IRK_RESOURCE_STRING) {
        return;
    }
    if (resource->value.size < IRK_LEAST_SPLICED_SIZE) {
        irk_buffer_append_string(&state->head, resource->value);
    } else {
        irk_output_take(&state->data, &state->head);
        irk_output_add(&state->data, resource->value);
    }
}

static void write_resource(layout *state, const irk_resource *resource) {
    size_t start = state->data.size + state->head.size;
    if (resource->has_value) {
        write_value(state, resource);
    }
    irk_write_varint(&state->offsets, number_key(state->writer, resource->key));
    irk_write_varint(&state->offsets, state->data.size + state->head.size - start);
    irk_buffer_append_byte(&state->offsets, (uint8_t)resource->kind);
}

static const irk_resource *resource_at(const irk_writer *writer, bool is_external, uint32_t position) {
    const irk_module *module = writer->module;
    return is_external ? &module->external_resources.items[position]
                       : &module->resources.items[writer->resources.items[position]];
}

/* Where the run of resources with the group of the one at `first` ends. */
static uint32_t group_end(const irk_writer *writer, bool is_external, uint32_t first, uint32_t count) {
    irk_string group = resource_at(writer, is_external, first)->group;
    while (first < count && irk_string_equal(resource_at(writer, is_external, first)->group, group)) {
        first++;
    }
    return first;
}

static void write_groups(layout *state, bool is_external, uint32_t count) {
    irk_writer *writer = state->writer;
    for (uint32_t at = 0; at < count;) {
        uint32_t end = group_end(writer, is_external, at, count);
        irk_string group = resource_at(writer, is_external, at)->group;
        irk_write_varint(&state->offsets,
                         (is_external ? irk_number_string : irk_number_dialect)(writer, group));
        irk_write_varint(&state->offsets, end - at);
        for (; at < end; at++) {
            write_resource(state, resource_at(writer, is_external, at));
        }
    }
}

void irk_write_resources(irk_output *output) {
    irk_writer *writer = output->writer;
    irk_buffer empty = {.context = writer->context};
    layout state = {
        .writer = writer, .offsets = empty, .head = empty, .data = {.writer = writer}, .alignment = 1};
    uint32_t external_count = writer->module->external_resources.count;
    uint32_t group_count = 0;
    for (uint32_t at = 0; at < external_count; at = group_end(writer, true, at, external_count)) {
        group_count++;
    }
    irk_write_varint(&state.offsets, group_count);
    write_groups(&state, true, external_count);
    write_groups(&state, false, writer->resources.count);
    irk_output_take(&state.data, &state.head);

    irk_output_start_section(output, IRK_SECTION_RESOURCE_OFFSETS, state.offsets.size, 1);
    irk_output_take(output, &state.offsets);
    irk_output_start_section(output, IRK_SECTION_RESOURCES, state.data.size, state.alignment);
    for (uint32_t i = 0; i < state.data.pieces.count; i++) {
        irk_output_add_piece(output, state.data.pieces.items[i]);
    }
    irk_buffer_free(&state.offsets);
    irk_buffer_free(&state.head);
    irk_vector_free(writer->context, &state.data.pieces);
}
