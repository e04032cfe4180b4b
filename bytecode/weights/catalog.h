/* The tensors and resources of a module that are weights, with their names. */
#ifndef IRK_BYTECODE_WEIGHTS_CATALOG_H
#define IRK_BYTECODE_WEIGHTS_CATALOG_H

#include "bytecode/weights/uses.h"

typedef struct {
    irk_string name; /* It lives as long as the module, and ends with a NUL. */
    irk_tensor tensor;
    uint32_t resource; /* Or IRK_NO_RESOURCE for a constant. */
    const irk_used_tensor
        *used; /* The first, for a resource; NULL for one of another dialect than builtin. */
} irk_listed_weight;

typedef struct {
    irk_tensor_uses uses;
    IRK_VECTOR(irk_listed_weight) weights;
    irk_string_map names;
} irk_catalog;

/* Free the catalog whatever the result. */
irk_status irk_catalog_make(irk_module *module, const irk_weights_settings *settings, irk_catalog *catalog);
void irk_catalog_free(irk_catalog *catalog);

/* What a resource is called as a tensor. It lives as long as the module. */
irk_string irk_resource_tensor_name(irk_module *module, const irk_resource *resource);

/* A splat of the sort and the type of a tensor's node; 0 if there can be none. `element` is empty for zeros.
 */
irk_entry irk_splat_like(irk_module *module, const irk_node *node, irk_type type, irk_string element);

/* The size of the tensor where each boolean takes a byte. */
static inline uint64_t irk_unpacked_size(const irk_tensor *tensor) {
    return tensor->is_packed ? tensor->count : tensor->bytes.size;
}

/* Hands those bytes on in steps. */
bool irk_send_unpacked(const irk_tensor *tensor, const irk_weights_settings *settings, irk_sink *sink,
                       void *user);

#endif
