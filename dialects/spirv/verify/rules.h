/* The rules of spirv's ops. */
#ifndef IRK_DIALECTS_SPIRV_VERIFY_RULES_H
#define IRK_DIALECTS_SPIRV_VERIFY_RULES_H

#include "dialects/common/shape_rules.h"
#include "dialects/spirv/types.h"
#include "ir/verify/checks.h"

/* Whether the op's enum attribute has one of the cases in a list with commas. */
static inline bool irk_spirv_has_case(irk_op op, const char *name, const char *cases) {
    return irk_name_list_has(cases, irk_op_enum_case(op, name));
}

/* values.c */
/* Whether a spirv.Constant gives the value as an integer. */
bool irk_spirv_constant_integer(irk_value value, int64_t *integer);
/* Replaces a composite type by that of its member at this index. */
irk_status irk_spirv_require_step(irk_op op, irk_type *type, int64_t index);
irk_status irk_spirv_verify_constant(irk_op op);
irk_status irk_spirv_verify_construct(irk_op op);
irk_status irk_spirv_verify_extract(irk_op op);
irk_status irk_spirv_verify_insert(irk_op op);
irk_status irk_spirv_verify_shuffle(irk_op op);

/* arithmetic.c */
irk_status irk_spirv_verify_bitcast(irk_op op);
irk_status irk_spirv_verify_conversion(irk_op op);
irk_status irk_spirv_verify_resizing(irk_op op);
irk_status irk_spirv_verify_extended(irk_op op);
irk_status irk_spirv_verify_frexp(irk_op op);
irk_status irk_spirv_verify_ldexp(irk_op op);
irk_status irk_spirv_verify_select(irk_op op);
irk_status irk_spirv_verify_integer_dot(irk_op op);
irk_status irk_spirv_verify_scaling(irk_op op);
irk_status irk_spirv_verify_matrix_product(irk_op op);
irk_status irk_spirv_verify_transpose(irk_op op);

/* memory.c */
irk_string irk_spirv_storage_class(irk_module *module, const irk_node *pointer);
irk_status irk_spirv_verify_semantics(irk_op op);
irk_status irk_spirv_verify_access(irk_op op);
irk_status irk_spirv_verify_block_access(irk_op op);
irk_status irk_spirv_verify_copy(irk_op op);
irk_status irk_spirv_verify_access_chain(irk_op op);
irk_status irk_spirv_verify_variable(irk_op op);
irk_status irk_spirv_verify_generic_cast(irk_op op);

/* structure.c */
irk_status irk_spirv_verify_in_function(irk_op op);
irk_status irk_spirv_verify_in_module(irk_op op);
irk_status irk_spirv_verify_module(irk_op op);
irk_status irk_spirv_verify_function(irk_op op);
irk_status irk_spirv_verify_return(irk_op op);
irk_status irk_spirv_verify_branch(irk_op op);
irk_status irk_spirv_verify_conditional_branch(irk_op op);
irk_status irk_spirv_verify_construct_ends(irk_op op);
irk_status irk_spirv_verify_global(irk_op op);
irk_status irk_spirv_verify_address(irk_op op, irk_symbol_tables *tables);
irk_status irk_spirv_verify_reference(irk_op op, irk_symbol_tables *tables);

#endif
