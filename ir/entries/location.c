/* Locations. */
#include "ir/entries/attribute.h"

irk_attribute irk_unknown_location(irk_module *module) {
    return (irk_attribute){irk_intern(module, &(irk_node){.kind = IRK_LOCATION_UNKNOWN})};
}

irk_attribute irk_file_location(irk_module *module, irk_string file, uint32_t line, uint32_t column) {
    irk_attribute name = irk_string_attribute(module, file);
    int64_t numbers[] = {line, column, line, column};
    irk_node key = {.kind = IRK_LOCATION_FILE,
                    .children = &name.id,
                    .child_count = 1,
                    .numbers = numbers,
                    .number_count = IRK_COUNT_OF(numbers)};
    return (irk_attribute){irk_intern_parts(module, &key, 0)};
}

irk_attribute irk_source_location_add(irk_module *module, irk_attribute file, uint32_t line,
                                      uint32_t column) {
    uint32_t row = module->source_locations.count;
    if (!file.id || row == IRK_MAX_TABLE_SIZE ||
        !irk_vector_push(module->context, &module->source_locations,
                         (irk_source_location){file, line, column})) {
        return (irk_attribute){0};
    }
    return (irk_attribute){irk_entry_in(IRK_SOURCE_LOCATIONS, row)};
}

irk_attribute irk_call_site_location(irk_module *module, irk_attribute callee, irk_attribute caller) {
    irk_entry parts[] = {callee.id, caller.id};
    irk_node key = {.kind = IRK_LOCATION_CALL_SITE, .children = parts, .child_count = 2};
    return (irk_attribute){irk_intern_parts(module, &key, 0)};
}

typedef struct {
    irk_index_vector children;
    irk_map seen;
} fusion;

static bool add_once(irk_context *context, fusion *fused, irk_entry part) {
    return irk_map_get(&fused->seen, part) ||
           (irk_map_set(context, &fused->seen, part, 1) && irk_vector_push(context, &fused->children, part));
}

static bool add_part(irk_context *context, fusion *fused, const irk_node *part) {
    if (part->kind != IRK_LOCATION_FUSED || part->children[0] != fused->children.items[0]) {
        return part->kind == IRK_LOCATION_UNKNOWN || !part->id || add_once(context, fused, part->id);
    }
    for (uint32_t i = 1; i < part->child_count; i++) {
        if (!add_once(context, fused, part->children[i])) {
            return false;
        }
    }
    return true;
}

static irk_attribute finish_fusion(irk_module *module, irk_index_vector *children) {
    if (children->count == 1 &&
        !irk_vector_push(module->context, children, irk_unknown_location(module).id)) {
        return (irk_attribute){0};
    }
    if (children->count == 2 && !children->items[0]) {
        return (irk_attribute){children->items[1]};
    }
    irk_node key = {.kind = IRK_LOCATION_FUSED, .children = children->items, .child_count = children->count};
    return (irk_attribute){irk_intern(module, &key)};
}

irk_attribute irk_fused_location(irk_module *module, const irk_attribute *parts, uint32_t count,
                                 irk_attribute metadata) {
    fusion fused = {0};
    bool is_whole =
        irk_vector_push(module->context, &fused.children, irk_attribute_node(module, metadata)->id);
    for (uint32_t i = 0; i < count && is_whole; i++) {
        is_whole = add_part(module->context, &fused, irk_attribute_node(module, parts[i]));
    }
    irk_attribute location = is_whole ? finish_fusion(module, &fused.children) : (irk_attribute){0};
    irk_vector_free(module->context, &fused.children);
    irk_map_free(module->context, &fused.seen);
    return location;
}
