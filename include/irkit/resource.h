/* Resources: values that a module keeps apart from its ops, such as the weights that `dense_resource<key>`
 * names. A resource of a dialect is known by its position. Bytes that irkit returns are no copy, lie at any
 * alignment, and live as long as the module, even once they are replaced. */
#ifndef IRKIT_RESOURCE_H
#define IRKIT_RESOURCE_H

#include "irkit/attribute.h"

#define IRK_NO_RESOURCE UINT32_MAX

typedef enum {
    IRK_RESOURCE_BLOB,
    IRK_RESOURCE_BOOL,
    IRK_RESOURCE_STRING,
} irk_resource_kind;

typedef struct {
    irk_string group; /* A dialect, or the provider of an external resource. */
    irk_string key;
    irk_resource_kind kind;
    bool has_value;     /* A dialect's resource may be declared without one. */
    uint32_t alignment; /* Of a blob in a file: a power of two. */
    irk_string value;   /* A bool is one byte. */
} irk_resource;

/* The resources of dialects. A position out of range gives all zeros. */
IRK_API uint32_t irk_module_resource_count(const irk_module *module);
IRK_API irk_resource irk_module_resource(const irk_module *module, uint32_t position);

/* The same for those of other providers, such as a reproducer's pipeline. */
IRK_API uint32_t irk_module_external_resource_count(const irk_module *module);
IRK_API irk_resource irk_module_external_resource(const irk_module *module, uint32_t position);

/* A position, or IRK_NO_RESOURCE. Takes time in proportion to the count. */
IRK_API uint32_t irk_resource_find(const irk_module *module, irk_string dialect, irk_string key);

/* The next two are edits: they fail as those of irkit/edit.h do, and can be rolled back. No other thread may
 * use the module meanwhile, so they are not for a pass in a nested pipeline. A resource of "builtin" is a
 * blob.
 *
 * Adds a copy and returns its position, or IRK_NO_RESOURCE. If the key is taken it gets a suffix `_N`. */
IRK_API uint32_t irk_resource_add(irk_module *module, irk_resource resource);

/* Gives a resource a copy of all of `resource` but the group and the key. Attributes that name it follow. */
IRK_API bool irk_resource_replace(irk_module *module, uint32_t position, irk_resource resource);

/* `dense_resource<key> : type`, for a resource of "builtin" and a vector, tensor or memref type. It turns
 * into none if a rollback undoes the resource. */
IRK_API irk_attribute irk_dense_resource_attribute(irk_module *module, irk_type type, uint32_t position);

/* The position of the resource that such an attribute names; otherwise IRK_NO_RESOURCE. */
IRK_API uint32_t irk_attribute_resource(irk_module *module, irk_attribute attribute);

#endif
