/* MLIR's calling convention. A memref argument is passed as the fields of its descriptor, and several results
 * as one struct. A kernel takes a memref with a static shape and no layout as a bare pointer. */
#ifndef IRK_PASSES_LLVM_FUNCTIONS_H
#define IRK_PASSES_LLVM_FUNCTIONS_H

#include "passes/llvm/lower.h"

typedef enum {
    IRK_PLAIN_CONVENTION,
    /* Of `_mlir_ciface_` functions: a descriptor is passed by pointer, and a struct is returned through one.
     */
    IRK_C_CONVENTION,
} irk_convention;

typedef struct {
    irk_op op; /* The function, or a call. */
    irk_type type;
    irk_convention convention;
} irk_prototype;

static inline irk_prototype irk_prototype_of(irk_lowering *state, irk_op function) {
    irk_attribute type = irk_use_attribute(state, function, "function_type");
    return (irk_prototype){function, irk_attribute_type(state->module, type), IRK_PLAIN_CONVENTION};
}

/* 0 unless the type is that of a descriptor or of several results. */
static inline unsigned irk_field_count(irk_lowering *state, LLVMTypeRef type) {
    return LLVM(GetTypeKind)(type) == LLVMStructTypeKind ? LLVM(CountStructElementTypes)(type) : 0;
}

/* NULL once the op is refused. */
LLVMTypeRef irk_prototype_type(irk_lowering *state, irk_prototype prototype);

/* Gives an LLVM function or call the attributes of the op's arguments and results, or refuses the op. */
bool irk_mark_prototype(irk_lowering *state, irk_prototype prototype, LLVMValueRef target);

/* Joins the parameters of the function under way, from `*next` on, into a value of `type` in its ABI form. */
LLVMValueRef irk_take_parameter(irk_lowering *state, irk_op function, irk_type type, unsigned *next);

/* Calls with values in their ABI form, and takes descriptors apart. NULL if memory ran out. */
LLVMValueRef irk_call_function(irk_lowering *state, LLVMTypeRef type, LLVMValueRef callee,
                               const LLVMValueRef *values, uint32_t count);

/* Adds a function, or refuses `op` if the name is taken. */
LLVMValueRef irk_add_function(irk_lowering *state, irk_op op, irk_string name, LLVMTypeRef type);

/* For `llvm.emit_c_interface`: C gets a way to call a definition, and a declaration becomes a call of C. */
bool irk_define_c_interface(irk_lowering *state, irk_op function);

#endif
