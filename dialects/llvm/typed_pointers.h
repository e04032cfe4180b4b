/* Up to release 17, a pointer's type may say what it points to. */
#ifndef IRK_DIALECTS_LLVM_TYPED_POINTERS_H
#define IRK_DIALECTS_LLVM_TYPED_POINTERS_H

#include "ir/entries/parameters.h"

/* None for an opaque pointer, and for any other type. */
static inline irk_type irk_llvm_pointee(irk_module *module, irk_type pointer) {
    const irk_node *node = irk_type_node(module, pointer);
    return (irk_type){irk_node_is(node, "!llvm.ptr") ? irk_parameter_of(module, node, "elementType")->id : 0};
}

static inline irk_type irk_llvm_pointer_to(irk_module *module, irk_type pointee) {
    return (irk_type){IRK_BUILD_ENTRY(module, "!llvm.ptr", 0, pointee.id)};
}

/* Of a builtin vector or an `!llvm.vec`; none for another type. */
static inline irk_type irk_llvm_vector_element(irk_module *module, irk_type vector) {
    const irk_node *node = irk_type_node(module, vector);
    if (irk_node_is(node, "!llvm.vec")) {
        return (irk_type){irk_parameter_of(module, node, "elementType")->id};
    }
    return node->kind == IRK_TYPE_VECTOR ? irk_type_element(module, vector) : (irk_type){0};
}

#endif
