/* Locations. */
#include "ir/entries/attribute.h"
#include "ir/support/local_room.h"

enum {
    USUAL_PART_COUNT = 8,
};

irk_attribute irk_unknown_location(irk_module *module) {
    static const irk_node key = {.kind = IRK_LOCATION_UNKNOWN};
    return (irk_attribute){irk_intern_common(module, IRK_COMMON_UNKNOWN_LOCATION, &key)};
}

irk_attribute irk_range_location(irk_module *module, irk_file_range range) {
    irk_attribute name = irk_string_attribute(module, range.file);
    int64_t numbers[] = {range.line, range.column, range.end_line, range.end_column};
    irk_node key = {.kind = IRK_LOCATION_FILE,
                    .children = &name.id,
                    .child_count = 1,
                    .numbers = numbers,
                    .number_count = IRK_COUNT_OF(numbers)};
    return (irk_attribute){irk_intern_parts(module, &key, 0)};
}

irk_attribute irk_file_location(irk_module *module, irk_string file, uint32_t line, uint32_t column) {
    return irk_range_location(module, (irk_file_range){file, line, column, line, column});
}

irk_attribute irk_name_location(irk_module *module, irk_string name, irk_attribute inner) {
    inner = inner.id ? inner : irk_unknown_location(module);
    irk_entry parts[] = {irk_string_attribute(module, name).id, inner.id};
    irk_node key = {.kind = IRK_LOCATION_NAME, .children = parts, .child_count = 2};
    return (irk_attribute){irk_is_location(module, inner) ? irk_intern_parts(module, &key, 0) : 0};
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
    bool fits = irk_is_location(module, callee) && irk_is_location(module, caller);
    return (irk_attribute){fits ? irk_intern(module, &key) : 0};
}

typedef struct {
    irk_index_vector children;
    irk_map seen; /* The parts past the usual count. */
} fusion;

static bool add_once(irk_context *context, fusion *fused, irk_entry part) {
    for (uint32_t i = 1; i < IRK_MIN(fused->children.count, (uint32_t)USUAL_PART_COUNT); i++) {
        if (fused->children.items[i] == part) {
            return true;
        }
    }
    bool is_usual = fused->children.count < USUAL_PART_COUNT;
    return irk_map_get(&fused->seen, part) || ((is_usual || irk_map_set(context, &fused->seen, part, 1)) &&
                                               irk_vector_push(context, &fused->children, part));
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
    IRK_LOCAL_ROOM(uint32_t, USUAL_PART_COUNT) room;
    fusion fused = {.children = IRK_VECTOR_IN(room)};
    bool is_whole =
        (!metadata.id || irk_is_attribute(module, metadata)) &&
        irk_vector_push(module->context, &fused.children, irk_attribute_node(module, metadata)->id);
    for (uint32_t i = 0; i < count && is_whole; i++) {
        is_whole = (!parts[i].id || irk_is_location(module, parts[i])) &&
                   add_part(module->context, &fused, irk_attribute_node(module, parts[i]));
    }
    irk_attribute location = is_whole ? finish_fusion(module, &fused.children) : (irk_attribute){0};
    irk_vector_free(module->context, &fused.children);
    irk_map_free(module->context, &fused.seen);
    return location;
}

irk_file_range irk_location_range(irk_module *module, irk_attribute location) {
    const irk_node *node = irk_attribute_node(module, location);
    if (node->kind != IRK_LOCATION_FILE) {
        return (irk_file_range){.file = IRK_LITERAL("")};
    }
    return (irk_file_range){irk_node_child(module, node, 0)->bytes, (uint32_t)node->numbers[0],
                            (uint32_t)node->numbers[1], (uint32_t)node->numbers[2],
                            (uint32_t)node->numbers[3]};
}

irk_string irk_location_name(irk_module *module, irk_attribute location) {
    return irk_attribute_string(module,
                                irk_child_if(irk_attribute_node(module, location), IRK_LOCATION_NAME, 0));
}

irk_attribute irk_location_metadata(irk_module *module, irk_attribute location) {
    return irk_child_if(irk_attribute_node(module, location), IRK_LOCATION_FUSED, 0);
}

/* The parts are the last children: a name or the metadata stands before them. */
static uint32_t count_parts(const irk_node *node) {
    if (node->kind == IRK_LOCATION_NAME || node->kind == IRK_LOCATION_FUSED) {
        return node->child_count - 1;
    }
    return node->kind == IRK_LOCATION_CALL_SITE ? node->child_count : 0;
}

uint32_t irk_location_part_count(irk_module *module, irk_attribute location) {
    return count_parts(irk_attribute_node(module, location));
}

irk_attribute irk_location_part(irk_module *module, irk_attribute location, uint32_t position) {
    const irk_node *node = irk_attribute_node(module, location);
    uint32_t count = count_parts(node);
    return position < count ? irk_node_attribute(node, node->child_count - count + position)
                            : (irk_attribute){0};
}
