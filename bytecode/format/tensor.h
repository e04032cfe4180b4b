/* One view of the attributes that hold a tensor's data: dense elements, dense resources, and those of
 * dialects.
 *
 * An attribute of a dialect is one if its definition has just a `type` and a `blob`, and the blob has the
 * size that the type asks for. That type is builtin, or has a `shape` and an element type that `stands-for` a
 * builtin one. */
#ifndef IRK_BYTECODE_FORMAT_TENSOR_H
#define IRK_BYTECODE_FORMAT_TENSOR_H

#include "ir/entries/parameters.h"

/* As irk_attribute_tensor, but false for a dense array and for elements that are empty. A resource without a
 * value has no bytes. */
bool irk_tensor_of(irk_module *module, const irk_node *node, irk_tensor *tensor);

/* The same for bytes that are not in a node, as a resource of this type has them. */
irk_tensor irk_tensor_of_bytes(irk_module *module, irk_type type, irk_string bytes);

/* The position of the `blob` in a definition that may be a tensor's; otherwise IRK_NO_PARAMETER. */
uint32_t irk_tensor_blob_position(const irk_entry_definition *definition);

/* A tensor of the sort and the type of `model` with other bytes: dense elements for a resource. 0 on failure.
 */
irk_entry irk_tensor_with_bytes(irk_module *module, const irk_node *model, irk_string bytes);

#endif
