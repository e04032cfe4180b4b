/* Indexes the resources of a file. Blobs stay in the input, untouched. */
#include "bytecode/read/reader.h"

enum {
    RELEASE_INTERVAL = 1 << 22,
};

static irk_string read_string(const irk_module *module, irk_cursor *cursor) {
    uint32_t index = irk_read_index(cursor, module->file.strings.count, "string");
    return irk_cursor_ok(cursor) ? module->file.strings.items[index] : IRK_LITERAL("");
}

static void read_value(const irk_module *module, irk_cursor *value, irk_resource *resource) {
    if (resource->kind == IRK_RESOURCE_BLOB) {
        resource->alignment = irk_read_alignment(value);
        uint64_t size = irk_read_varint(value);
        irk_skip_padding(value, resource->alignment);
        resource->value = irk_read_bytes(value, size);
    } else if (resource->kind == IRK_RESOURCE_BOOL) {
        resource->value = irk_read_bytes(value, 1);
    } else {
        resource->value = read_string(module, value);
    }
    irk_cursor_finish(value, "a resource");
}

/* Reading the few bytes before a blob maps the pages around them, which adds up over a thousand blobs. */
static void release_passed(const irk_context *context, const irk_cursor *data, size_t *start) {
    if (context->release_input && data->position - *start >= RELEASE_INTERVAL) {
        context->release_input(context->release_user, data->file + *start, data->position - *start);
        *start = data->position;
    }
}

static void read_group(irk_module *module, irk_cursor *offsets, irk_cursor *data, irk_string group,
                       irk_resource_vector *resources) {
    size_t unreleased = data->position;
    for (uint32_t left = irk_read_count(offsets, "resources"); left > 0 && irk_cursor_ok(offsets); left--) {
        irk_resource resource = {.group = group, .key = read_string(module, offsets), .alignment = 1};
        irk_cursor value = irk_read_span(data, irk_read_varint(offsets));
        size_t offset = offsets->position;
        unsigned kind = irk_read_byte(offsets);
        if (kind > IRK_RESOURCE_STRING) {
            irk_cursor_fail(offsets, IRK_MALFORMED, offset, "there is no resource kind %u", kind);
            return;
        }
        resource.kind = (irk_resource_kind)kind;
        resource.has_value = irk_cursor_left(&value) > 0;
        if (resource.has_value) {
            read_value(module, &value, &resource);
        }
        release_passed(module->context, data, &unreleased);
        if (!irk_vector_push(module->context, resources, resource)) {
            irk_cursor_out_of_memory(offsets);
        }
    }
}

bool irk_read_resources(irk_module *module, irk_cursor *offsets, irk_cursor *data) {
    for (uint32_t left = irk_read_count(offsets, "resource groups"); left > 0 && irk_cursor_ok(offsets);
         left--) {
        read_group(module, offsets, data, read_string(module, offsets), &module->external_resources);
    }
    while (irk_cursor_continues(offsets)) {
        uint32_t dialect = irk_read_index(offsets, module->file.dialects.count, "dialect");
        if (irk_cursor_ok(offsets)) {
            read_group(module, offsets, data, module->file.dialects.items[dialect].name, &module->resources);
        }
    }
    return irk_cursor_finish(data, "the resources section");
}
