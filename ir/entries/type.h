/* More about builtin types than irkit/attribute.h makes public. */
#ifndef IRK_IR_ENTRIES_TYPE_H
#define IRK_IR_ENTRIES_TYPE_H

#include "ir/entries/entry.h"
#include "ir/number/float_layout.h"

/* Returns 0 if a child that is not among the last `optional_count` is none. */
irk_entry irk_intern_parts(irk_module *module, const irk_node *key, uint32_t optional_count);

irk_type irk_none_type(irk_module *module);
irk_type irk_complex_type(irk_module *module, irk_type element);
irk_type irk_tuple_type(irk_module *module, const irk_type *elements, uint32_t count);
irk_type irk_unranked_tensor_type(irk_module *module, irk_type element);
irk_type irk_unranked_memref_type(irk_module *module, irk_type element, irk_attribute space);

/* `scalable` has a flag for each dimension. */
irk_type irk_scalable_vector_type(irk_module *module, const int64_t *shape, const bool *scalable,
                                  uint32_t rank, irk_type element);

/* A shaped type with another element type; for any other type, `element` itself. */
irk_type irk_type_with_element(irk_module *module, irk_type type, irk_type element);

irk_attribute irk_identity_map(irk_module *module, uint32_t rank);

static inline bool irk_node_is_shaped(const irk_node *type) {
    return type->kind >= IRK_TYPE_VECTOR && type->kind <= IRK_TYPE_UNRANKED_MEMREF;
}

static inline bool irk_node_is_ranked(const irk_node *type) {
    return type->kind == IRK_TYPE_VECTOR || type->kind == IRK_TYPE_TENSOR || type->kind == IRK_TYPE_MEMREF;
}

/* Whether a complex, vector, tensor or memref type, named by its ranked kind, may have such elements. */
bool irk_type_may_hold(irk_entry_kind container, irk_entry_kind element);

/* The node whose numbers are the sizes of a ranked type, or of a dialect's type that is `shaped`; or NULL. */
const irk_node *irk_type_shape(irk_module *module, irk_type type);

/* The product of the dimensions, or -1 if the type is not ranked, one is dynamic, or it overflows. */
int64_t irk_type_element_count(irk_module *module, irk_type type);

/* Whether the type is a signless integer of this width. */
bool irk_type_is_integer(irk_module *module, irk_type type, uint32_t width);

#endif
