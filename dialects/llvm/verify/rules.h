/* The rules of llvm's ops, and what they ask of its types. */
#ifndef IRK_DIALECTS_LLVM_VERIFY_RULES_H
#define IRK_DIALECTS_LLVM_VERIFY_RULES_H

#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"
#include "ir/verify/checks.h"

static inline bool irk_llvm_is_pointer(const irk_node *type) {
    return irk_node_is(type, "!llvm.ptr");
}

/* The type in the attribute of this name. */
static inline const irk_node *irk_llvm_type_attribute(irk_op op, const char *name) {
    irk_module *module = irk_op_module(op);
    return irk_type_node(module, irk_attribute_type(module, irk_op_attribute(op, name)));
}

/* Whether the op's enum attribute has one of the cases in a list with commas. */
static inline bool irk_llvm_has_case(irk_op op, const char *name, const char *cases) {
    return irk_name_list_has(cases, irk_op_enum_case(op, name));
}

/* types.c */
bool irk_llvm_is_float(const irk_node *type);
int64_t irk_llvm_address_space(irk_module *module, const irk_node *pointer);
/* Whether it is a target's type whose name starts with none of these prefixes, between commas. */
bool irk_llvm_is_target_but(irk_module *module, const irk_node *type, const char *prefixes);
/* Whether irkit cannot see into it: a struct inside itself, or a type that it knows by its spelling. */
bool irk_llvm_hides_members(irk_module *module, const irk_node *type);
/* The number of members of a struct or an array, or -1; and the type of one. */
int64_t irk_llvm_member_count(irk_module *module, const irk_node *type);
const irk_node *irk_llvm_member(irk_module *module, const irk_node *type, int64_t position);
/* Whether it is a struct of just these two types. */
bool irk_llvm_is_pair(irk_module *module, const irk_node *type, irk_type first, irk_type second);
/* The value is a string, and the type an array of as many i8. */
irk_status irk_llvm_require_string_type(irk_op op, const irk_node *value, const irk_node *type);

/* calls.c */
irk_status irk_llvm_verify_bundles(irk_op op);
irk_status irk_llvm_verify_call(irk_op op);
irk_status irk_llvm_verify_callee(irk_op op, irk_symbol_tables *tables);
irk_status irk_llvm_verify_call_intrinsic(irk_op op);
irk_status irk_llvm_verify_invoke(irk_op op);
irk_status irk_llvm_verify_landing_pad(irk_op op);
irk_status irk_llvm_verify_return(irk_op op);
irk_status irk_llvm_verify_function(irk_op op);
irk_status irk_llvm_verify_function_body(irk_op op);
irk_status irk_llvm_verify_parameter_attribute(irk_op function, irk_named_attribute attribute, irk_type type);

/* globals.c */
irk_status irk_llvm_verify_module_level(irk_op op);
irk_status irk_llvm_verify_module_flags(irk_op op);
irk_status irk_llvm_verify_global(irk_op op);
irk_status irk_llvm_verify_initializer(irk_op op);
irk_status irk_llvm_verify_alias(irk_op op);
irk_status irk_llvm_verify_aliasee(irk_op op);
irk_status irk_llvm_verify_ifunc(irk_op op, irk_symbol_tables *tables);
irk_status irk_llvm_verify_comdat(irk_op op);
irk_status irk_llvm_verify_comdat_use(irk_op op, irk_symbol_tables *tables);
irk_status irk_llvm_verify_address(irk_op op, irk_symbol_tables *tables);
irk_status irk_llvm_verify_block_address(irk_op op, irk_symbol_tables *tables);
irk_status irk_llvm_verify_local_equivalent(irk_op op, irk_symbol_tables *tables);
irk_status irk_llvm_verify_structors(irk_op op, irk_symbol_tables *tables);

/* memory.c */
irk_status irk_llvm_verify_alloca(irk_op op);
irk_status irk_llvm_verify_element_pointer(irk_op op);
irk_status irk_llvm_verify_load(irk_op op);
irk_status irk_llvm_verify_store(irk_op op);
irk_status irk_llvm_verify_atomic_update(irk_op op);
irk_status irk_llvm_verify_compare_exchange(irk_op op);
irk_status irk_llvm_verify_fence(irk_op op);
irk_status irk_llvm_verify_dereferenceable(irk_op op);

/* constants.c */
irk_status irk_llvm_verify_constant(irk_op op);
irk_status irk_llvm_verify_zero(irk_op op);

#endif
