/* Finds the tensors of a module, and how each is used. That decides what may stand in its place. */
#ifndef IRK_BYTECODE_WEIGHTS_USES_H
#define IRK_BYTECODE_WEIGHTS_USES_H

#include "bytecode/format/tensor.h"
#include "irkit/weights.h"

/* An op that has a tensor as an attribute. */
typedef struct {
    irk_op op;
    irk_string name;
    irk_entry node;
} irk_attribute_use;

typedef IRK_VECTOR(irk_attribute_use) irk_attribute_uses;

typedef struct {
    const irk_node *node;
    irk_tensor tensor;
    irk_op first_user; /* None if only the file's tables show it. */
    bool is_free;      /* It is used where a `dense_resource` will do. */
    bool is_pinned;    /* An op has it where that will not. */
    bool is_part; /* Of a type, a location, an attribute that is no array or dictionary, or an op's structure.
                   */
} irk_used_tensor;

typedef struct {
    irk_module *module;
    const irk_weights_settings *settings;
    IRK_VECTOR(irk_used_tensor) tensors; /* In the order of first use. Splats are left out. */
    irk_map positions;                   /* For a node, its place in `tensors`, counted from 1. */
    irk_attribute_uses pins;
    irk_attribute_uses marks; /* The attributes that a split has put beside splats. */
    bool has_opaque;

    irk_map visited;
    irk_index_vector pending;
} irk_tensor_uses;

/* Takes a raised module back to its release first. Free `uses` whatever the result. */
irk_status irk_tensor_uses_find(irk_module *module, const irk_weights_settings *settings,
                                irk_tensor_uses *uses);
void irk_tensor_uses_free(irk_tensor_uses *uses);

static inline void irk_release_data(const irk_weights_settings *settings, irk_string data) {
    if (settings->release) {
        settings->release(settings->user, data.data, data.size);
    }
}

/* Of a `dense_resource`; otherwise NULL. */
static inline irk_resource *irk_resource_of(irk_module *module, const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE ? &module->resources.items[node->numbers[0]] : NULL;
}

#endif
