/* Memref descriptors, taken apart. */
#ifndef IRK_PASSES_LLVM_MEMREF_H
#define IRK_PASSES_LLVM_MEMREF_H

#include "passes/llvm/lower.h"

enum {
    IRK_MAX_DESCRIPTOR_FIELDS = 3 + 2 * IRK_MAX_COMPILED_RANK,
};

/* The offset and the strides count elements. */
typedef struct {
    irk_type type;
    uint32_t rank;
    LLVMTypeRef element; /* In its ABI form. */
    LLVMValueRef allocated;
    LLVMValueRef aligned;
    LLVMValueRef offset;
    LLVMValueRef sizes[IRK_MAX_COMPILED_RANK];
    LLVMValueRef strides[IRK_MAX_COMPILED_RANK];
} irk_descriptor;

/* What the type says: its dynamic parts, and the pointers, are NULL. */
irk_descriptor irk_descriptor_of_type(irk_lowering *state, irk_type type);
irk_descriptor irk_descriptor_of(irk_lowering *state, irk_value memref);
LLVMValueRef irk_descriptor_pack(irk_lowering *state, const irk_descriptor *parts);

/* Gives a descriptor with sizes the offset and the strides of a row-major layout. Returns its count of
 * elements. */
LLVMValueRef irk_descriptor_lay_out(irk_lowering *state, irk_descriptor *parts);

/* The descriptor of a memref with a static shape and no layout that starts at `pointer`. */
LLVMValueRef irk_descriptor_around(irk_lowering *state, irk_type type, LLVMValueRef pointer);

/* Whether that is all that a memref of this type needs. */
bool irk_memref_is_bare(irk_lowering *state, irk_type type);

/* The distance in elements from `aligned` to the element at `indices`, which are scalars or vectors alike. */
LLVMValueRef irk_descriptor_position(irk_lowering *state, const irk_descriptor *parts,
                                     const LLVMValueRef *indices);
LLVMValueRef irk_descriptor_address(irk_lowering *state, const irk_descriptor *parts,
                                    const LLVMValueRef *indices);

/* Fills `indices` from the op's operands that follow the memref at `position`, and returns that. */
irk_descriptor irk_accessed_memref(irk_lowering *state, irk_op op, uint32_t position, LLVMValueRef *indices);

/* Gives a load or a store the op's alignment, or else that of `element`, and its hint not to cache. */
LLVMValueRef irk_as_access(irk_lowering *state, irk_op op, LLVMValueRef instruction, LLVMTypeRef element);

/* Loads or stores one element of the memref for `op`. */
LLVMValueRef irk_load_element(irk_lowering *state, irk_op op, const irk_descriptor *parts,
                              const LLVMValueRef *indices);
void irk_store_element(irk_lowering *state, irk_op op, const irk_descriptor *parts,
                       const LLVMValueRef *indices, LLVMValueRef value);

/* Memory on the stack for `count` elements of a memref of this type. */
LLVMValueRef irk_stack_memory(irk_lowering *state, irk_type type, LLVMValueRef count, unsigned alignment);

static inline LLVMValueRef irk_element_size_of(irk_lowering *state, LLVMTypeRef element) {
    return irk_i64(state, (int64_t)LLVM(ABISizeOfType)(LLVM(GetModuleDataLayout)(state->target), element));
}

static inline unsigned irk_bit_size_of(irk_lowering *state, LLVMTypeRef type) {
    return (unsigned)LLVM(SizeOfTypeInBits)(LLVM(GetModuleDataLayout)(state->target), type);
}

static inline unsigned irk_alignment_of(irk_lowering *state, LLVMTypeRef type) {
    return LLVM(ABIAlignmentOfType)(LLVM(GetModuleDataLayout)(state->target), type);
}

#endif
