/* The rules of the memref ops that give another view of the same memory. */
#ifndef IRK_DIALECTS_MEMREF_VIEW_RULES_H
#define IRK_DIALECTS_MEMREF_VIEW_RULES_H

#include "dialects/common/shape_rules.h"

/* The first operand and the result lie in one memory space; and have the identity layout. */
irk_status irk_memref_require_same_space(irk_op op);
irk_status irk_memref_require_identity_layouts(irk_op op);

/* The first operand's layout is an offset and strides. */
irk_status irk_memref_require_strides(irk_op op);

irk_status irk_memref_verify_cast(irk_op op);
irk_status irk_memref_verify_collapse_shape(irk_op op);
irk_status irk_memref_verify_expand_shape(irk_op op);
irk_status irk_memref_verify_memory_space_cast(irk_op op);
irk_status irk_memref_verify_reinterpret_cast(irk_op op);
irk_status irk_memref_verify_reshape(irk_op op);
irk_status irk_memref_verify_subview(irk_op op);
irk_status irk_memref_verify_transpose(irk_op op);
irk_status irk_memref_verify_view(irk_op op);

#endif
