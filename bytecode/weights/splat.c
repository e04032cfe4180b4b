/* Replaces weights by splats, for a reproducer that is small and shows next to nothing of the model. */
#include "bytecode/weights/catalog.h"
#include "bytecode/write/patches.h"
#include "ir/entries/resource.h"

/* The first element is one that the program is known to cope with, unlike a zero. */
static void add_splat(const irk_tensor_uses *uses, const irk_used_tensor *used, irk_patches *patches) {
    const irk_tensor *tensor = &used->tensor;
    irk_string element = tensor->element_size ? irk_tensor_element(tensor, 0) : IRK_LITERAL("");
    irk_patch patch = {.replacement = irk_splat_like(uses->module, used->node, tensor->type, element)};
    irk_release_data(uses->settings, element);
    irk_patches_add(uses->module->context, patches, used->node->id, patch);
}

/* A resource loses its value, so that it is small also where no splat can stand for it. */
static void add_splats(const irk_catalog *catalog, irk_patches *patches) {
    irk_module *module = catalog->uses.module;
    for (uint32_t i = 0; i < catalog->weights.count; i++) {
        const irk_listed_weight *weight = &catalog->weights.items[i];
        if (weight->resource == IRK_NO_RESOURCE) {
            add_splat(&catalog->uses, weight->used, patches);
        } else {
            module->resources.items[weight->resource].has_value = false;
        }
    }
    for (uint32_t i = 0; i < catalog->uses.tensors.count; i++) {
        const irk_used_tensor *used = &catalog->uses.tensors.items[i];
        const irk_resource *resource = irk_resource_of(module, used->node);
        if (resource && !resource->has_value && used->tensor.bytes.size) {
            add_splat(&catalog->uses, used, patches);
        }
    }
}

irk_status irk_weights_splat(irk_module *module, const irk_weights_settings *settings, irk_sink *sink,
                             void *user) {
    irk_catalog catalog;
    irk_patches patches = {.release = settings->release, .user = settings->user};
    irk_status status = irk_catalog_make(module, settings, &catalog);
    if (status == IRK_OK) {
        add_splats(&catalog, &patches);
        status = irk_module_write_patched(module, &patches, sink, user);
    }
    irk_patches_free(module->context, &patches);
    irk_catalog_free(&catalog);
    return status;
}
