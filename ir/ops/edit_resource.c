/* Adds and replaces the resources of dialects. */
#include "ir/entries/resource.h"
#include "ir/ops/checkpoint.h"

static const char *fault_of(const irk_resource *resource) {
    if (!resource->group.size || !resource->key.size) {
        return "a resource needs a dialect and a key";
    }
    if (resource->kind > IRK_RESOURCE_STRING ||
        (resource->kind != IRK_RESOURCE_BLOB && irk_string_is(resource->group, "builtin"))) {
        return "a resource is of a kind that its dialect cannot have";
    }
    if (resource->has_value && resource->kind == IRK_RESOURCE_BLOB &&
        (__builtin_popcount(resource->alignment) != 1 || resource->alignment > IRK_MAX_ALIGNMENT)) {
        return "the alignment of a resource is no power of two, or is past the limit";
    }
    if (resource->has_value && resource->kind == IRK_RESOURCE_BOOL &&
        (resource->value.size != 1 || (uint8_t)resource->value.data[0] > 1)) {
        return "a resource that is a bool is not one byte of 0 or 1";
    }
    return resource->has_value || !resource->value.size
               ? NULL
               : "a resource has bytes, but says that it has no value";
}

/* Checks the resource, and makes its value the module's own. */
static bool adopt_value(irk_module *module, irk_resource *resource) {
    const char *fault = fault_of(resource);
    if (fault) {
        return irk_refuse_edit(module->top, fault);
    }
    resource->value = irk_module_keep_string(module, resource->value);
    return irk_module_status(module) == IRK_OK;
}

uint32_t irk_resource_add(irk_module *module, irk_resource resource) {
    if (!adopt_value(module, &resource)) {
        return IRK_NO_RESOURCE;
    }
    resource.group = irk_module_keep_string(module, resource.group);
    resource.key = irk_module_keep_string(module, resource.key);
    module->tables_changed = true;
    return irk_resource_append(module, resource);
}

bool irk_resource_replace(irk_module *module, uint32_t position, irk_resource resource) {
    if (position >= module->resources.count) {
        return irk_refuse_edit(module->top, "the resource to replace is out of range");
    }
    resource.group = module->resources.items[position].group;
    resource.key = module->resources.items[position].key;
    if (!adopt_value(module, &resource) || !irk_begin_resource_edit(module, position)) {
        return false;
    }
    module->resources.items[position] = resource;
    return true;
}
