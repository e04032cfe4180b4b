/* More about builtin types than irkit/type.h makes public. */
#ifndef IRK_IR_ENTRIES_TYPE_H
#define IRK_IR_ENTRIES_TYPE_H

#include "ir/entries/entry.h"
#include "ir/number/float_layout.h"
#include "irkit/affine.h"
#include "irkit/type.h"

/* Returns 0 if a child that is not among the last `optional_count` is none. */
irk_entry irk_intern_parts(irk_module *module, const irk_node *key, uint32_t optional_count);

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

/* Whether the type is a signless integer of this width. */
bool irk_type_is_integer(irk_module *module, irk_type type, uint32_t width);

#endif
