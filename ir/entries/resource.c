#include "ir/entries/resource.h"

uint32_t irk_resource_find(const irk_module *module, irk_string dialect, irk_string key) {
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const irk_resource *resource = &module->resources.items[i];
        if (irk_string_equal(resource->key, key) && irk_string_equal(resource->group, dialect)) {
            return i;
        }
    }
    return IRK_NO_RESOURCE;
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
    copy.value = irk_module_keep_string(target, copy.value);
    if (irk_module_status(target) != IRK_OK || !irk_vector_push(target->context, &target->resources, copy) ||
        !irk_map_set(target->context, &target->imported_resources, origin, target->resources.count)) {
        return IRK_NO_RESOURCE;
    }
    return target->resources.count - 1;
}
