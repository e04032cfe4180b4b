#include "ir/entries/resource.h"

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

static irk_string free_key(irk_module *module, const irk_resource *resource) {
    irk_buffer key = {.context = module->context};
    irk_buffer_append_string(&key, resource->key);
    for (uint32_t suffix = 1; !key.failed && irk_resource_find(module, resource->group,
                                                               irk_buffer_string(&key)) != IRK_NO_RESOURCE;
         suffix++) {
        key.size = resource->key.size;
        irk_buffer_format(&key, "_%u", suffix);
    }
    irk_string kept = irk_module_keep_string(module, irk_buffer_string(&key));
    irk_buffer_free(&key);
    return kept;
}

uint32_t irk_resource_import(irk_module *target, const irk_module *source, uint32_t position) {
    uint64_t origin = irk_pair(source->serial, position);
    uint32_t known = (uint32_t)irk_map_get(&target->imported_resources, origin);
    if (known) {
        return known - 1;
    }
    irk_resource copy = source->resources.items[position];
    copy.key = free_key(target, &copy);
    copy.group = irk_module_keep_string(target, copy.group);
    copy.value = target->original == source ? copy.value : irk_module_keep_string(target, copy.value);
    if (irk_module_status(target) != IRK_OK || !irk_vector_push(target->context, &target->resources, copy) ||
        !irk_map_set(target->context, &target->imported_resources, origin, target->resources.count)) {
        return IRK_NO_RESOURCE;
    }
    return target->resources.count - 1;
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
