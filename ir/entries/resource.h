/* The resources of a module's dialects, such as the weights that `dense_resource<key>` names. */
#ifndef IRK_IR_ENTRIES_RESOURCE_H
#define IRK_IR_ENTRIES_RESOURCE_H

#include "ir/entries/module.h"

/* Adds a resource whose strings live as long as the module, under a new key if its own is taken.
 * IRK_NO_RESOURCE if the module has failed. Not thread-safe. */
uint32_t irk_resource_append(irk_module *module, irk_resource resource);

/* Drops all resources but the first `count`. The nodes that hold one turn into none. */
void irk_resources_truncate(irk_module *module, uint32_t count);

/* Adds a copy of a resource of `source`, under a new key if its own is taken. Importing it again gives the
 * same position. IRK_NO_RESOURCE if memory ran out. Not thread-safe. */
uint32_t irk_resource_import(irk_module *target, const irk_module *source, uint32_t position);

bool irk_resources_match(const irk_resource *left, const irk_resource *right);

/* Adds copies of the external resources of `source`, and reports one that `target` has with another value.
 * Not thread-safe. */
irk_status irk_external_resources_import(irk_module *target, const irk_module *source);

#endif
