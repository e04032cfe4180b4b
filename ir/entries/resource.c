#include "ir/entries/resource.h"

#include "ir/entries/type.h"
#include "ir/support/diagnostic.h"

static const irk_resource *find_in(const irk_resource_vector *resources, irk_string group, irk_string key) {
    for (uint32_t i = 0; i < resources->count; i++) {
        if (irk_string_equal(resources->items[i].key, key) &&
            irk_string_equal(resources->items[i].group, group)) {
            return &resources->items[i];
        }
    }
    return NULL;
}

uint32_t irk_resource_find(const irk_module *module, irk_string dialect, irk_string key) {
    const irk_resource *found = find_in(&module->resources, dialect, key);
    return found ? (uint32_t)(found - module->resources.items) : IRK_NO_RESOURCE;
}

uint32_t irk_module_resource_count(const irk_module *module) {
    return module->resources.count;
}

uint32_t irk_module_external_resource_count(const irk_module *module) {
    return module->external_resources.count;
}

static irk_resource resource_at(const irk_resource_vector *resources, uint32_t position) {
    return position < resources->count ? resources->items[position] : (irk_resource){0};
}

irk_resource irk_module_resource(const irk_module *module, uint32_t position) {
    return resource_at(&module->resources, position);
}

irk_resource irk_module_external_resource(const irk_module *module, uint32_t position) {
    return resource_at(&module->external_resources, position);
}

irk_attribute irk_dense_resource_attribute(irk_module *module, irk_type type, uint32_t position) {
    bool fits = irk_string_is(irk_module_resource(module, position).group, "builtin") &&
                irk_node_is_shaped(irk_type_node(module, type));
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_RESOURCE,
                    .children = &type.id,
                    .child_count = 1,
                    .numbers = &(int64_t){position},
                    .number_count = 1};
    return (irk_attribute){fits ? irk_intern(module, &key) : 0};
}

uint32_t irk_attribute_resource(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    return node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE ? (uint32_t)node->numbers[0] : IRK_NO_RESOURCE;
}

/* `resource_keys` keeps adding from being quadratic. For a key it has a pair: the last suffix that was tried
 * on it, and the position of a resource that has it, counted from 1. */
static void note_new_keys(irk_module *module) {
    while (module->keyed_resource_count < module->resources.count) {
        irk_string key = module->resources.items[module->keyed_resource_count++].key;
        irk_string_map_set(module->context, &module->resource_keys, key, module->keyed_resource_count);
    }
}

static bool is_taken(const irk_module *module, irk_string group, irk_string key) {
    uint32_t holder = (uint32_t)irk_string_map_get(&module->resource_keys, key);
    return holder && (irk_string_equal(irk_module_resource(module, holder - 1).group, group) ||
                      irk_resource_find(module, group, key) != IRK_NO_RESOURCE);
}

static irk_string free_key(irk_module *module, const irk_resource *resource) {
    note_new_keys(module);
    if (!is_taken(module, resource->group, resource->key)) {
        return resource->key;
    }
    uint64_t known = irk_string_map_get(&module->resource_keys, resource->key);
    uint32_t suffix = (uint32_t)(known >> 32U);
    irk_buffer key = {.context = module->context};
    irk_buffer_append_string(&key, resource->key);
    do {
        key.size = IRK_MIN(key.size, resource->key.size);
        irk_buffer_format(&key, "_%u", ++suffix);
    } while (!key.failed && is_taken(module, resource->group, irk_buffer_string(&key)));
    irk_string_map_set(module->context, &module->resource_keys, resource->key,
                       irk_pair(suffix, (uint32_t)known));
    irk_string kept = irk_module_keep_string(module, irk_buffer_string(&key));
    irk_buffer_free(&key);
    return kept;
}

uint32_t irk_resource_append(irk_module *module, irk_resource resource) {
    resource.key = free_key(module, &resource);
    bool is_added =
        irk_module_status(module) == IRK_OK && irk_vector_push(module->context, &module->resources, resource);
    return is_added ? module->resources.count - 1 : IRK_NO_RESOURCE;
}

static bool holds_lost_resource(irk_module *module, const irk_node *node) {
    for (uint32_t i = 0; i < node->child_count && (node->holds & IRK_HOLDS_RESOURCE); i++) {
        if (node->children[i] && !irk_node_child(module, node, i)->id) {
            return true;
        }
    }
    return node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE && node->numbers[0] >= module->resources.count;
}

void irk_resources_truncate(irk_module *module, uint32_t count) {
    if (count >= module->resources.count) {
        return;
    }
    module->resources.count = count;
    module->keyed_resource_count = 0;
    irk_string_map_free(module->context, &module->resource_keys);
    irk_map_free(module->context, &module->imported_resources);
    /* A node stands behind its children unless another lane made them, so this seldom goes round thrice. */
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        for (uint32_t i = 0; i < irk_registry_count(&module->nodes); i++) {
            if (holds_lost_resource(module, irk_registry_get(&module->nodes, i))) {
                irk_registry_set(&module->nodes, i, (void *)&irk_absent_node);
                has_dropped = true;
            }
        }
    }
}

uint32_t irk_resource_import(irk_module *target, const irk_module *source, uint32_t position) {
    uint64_t origin = irk_pair(source->serial, position);
    uint32_t known = (uint32_t)irk_map_get(&target->imported_resources, origin);
    if (known) {
        return known - 1;
    }
    irk_resource copy = source->resources.items[position];
    copy.key = irk_module_keep_string(target, copy.key);
    copy.group = irk_module_keep_string(target, copy.group);
    copy.value = target->original == source ? copy.value : irk_module_keep_string(target, copy.value);
    uint32_t added = irk_resource_append(target, copy);
    return added != IRK_NO_RESOURCE &&
                   irk_map_set(target->context, &target->imported_resources, origin, added + 1ULL)
               ? added
               : IRK_NO_RESOURCE;
}

bool irk_resources_match(const irk_resource *left, const irk_resource *right) {
    return irk_string_equal(left->group, right->group) && irk_string_equal(left->key, right->key) &&
           left->has_value == right->has_value &&
           (!left->has_value || (left->kind == right->kind &&
                                 (left->kind != IRK_RESOURCE_BLOB || left->alignment == right->alignment) &&
                                 irk_string_equal(left->value, right->value)));
}

/* A group's resources stay together. */
static bool add_to_group(irk_context *context, irk_resource_vector *resources, irk_resource added) {
    uint32_t at = resources->count;
    while (at && !irk_string_equal(resources->items[at - 1].group, added.group)) {
        at--;
    }
    if (!irk_vector_push(context, resources, added)) {
        return false;
    }
    if (at) {
        memmove(&resources->items[at + 1], &resources->items[at], (resources->count - at - 1) * sizeof added);
        resources->items[at] = added;
    }
    return true;
}

irk_status irk_external_resources_import(irk_module *target, const irk_module *source) {
    for (uint32_t i = 0; i < source->external_resources.count; i++) {
        irk_resource copy = source->external_resources.items[i];
        const irk_resource *present = find_in(&target->external_resources, copy.group, copy.key);
        if (present && !irk_resources_match(present, &copy)) {
            return irk_error(
                target->context, IRK_INVALID, (irk_place){.file = irk_string_of(source->name)},
                "the external resource '%.*s' of '%.*s' has another value than in a module before it",
                IRK_SPELL(copy.key), IRK_SPELL(copy.group));
        }
        if (!present) {
            copy.group = irk_module_keep_string(target, copy.group);
            copy.key = irk_module_keep_string(target, copy.key);
            copy.value = irk_module_keep_string(target, copy.value);
            target->tables_changed |= add_to_group(target->context, &target->external_resources, copy);
        }
    }
    return irk_module_status(target);
}
