#include "passes/llvm/memref.h"

#include "ir/entries/affine.h"

enum {
    ALLOCATED,
    ALIGNED,
    OFFSET,
    FIRST_SIZE,
};

static LLVMValueRef constant_unless_dynamic(irk_lowering *state, int64_t value) {
    return value == IRK_DYNAMIC ? NULL : irk_i64(state, value);
}

irk_descriptor irk_descriptor_of_type(irk_lowering *state, irk_type type) {
    irk_descriptor parts = {.type = type,
                            .rank = irk_type_rank(state->module, type),
                            .element = irk_abi_type(state, irk_type_element(state->module, type))};
    int64_t offset = 0;
    int64_t strides[IRK_MAX_COMPILED_RANK];
    irk_memref_strides(state->module, type, &offset, strides);
    parts.offset = constant_unless_dynamic(state, offset);
    for (uint32_t i = 0; i < parts.rank; i++) {
        parts.sizes[i] = constant_unless_dynamic(state, irk_type_dimension(state->module, type, i));
        parts.strides[i] = constant_unless_dynamic(state, strides[i]);
    }
    return parts;
}

static LLVMValueRef *field_of(irk_descriptor *parts, uint32_t position) {
    if (position < FIRST_SIZE) {
        LLVMValueRef *fixed[] = {
            [ALLOCATED] = &parts->allocated, [ALIGNED] = &parts->aligned, [OFFSET] = &parts->offset};
        return fixed[position];
    }
    position -= FIRST_SIZE;
    return position < parts->rank ? &parts->sizes[position] : &parts->strides[position - parts->rank];
}

/* Looks back through the instructions that built the descriptor, which spares most reads of it. */
static LLVMValueRef read_field(irk_lowering *state, LLVMValueRef whole, uint32_t position) {
    for (; LLVM(IsAInsertValueInst)(whole); whole = LLVM(GetOperand)(whole, 0)) {
        if (LLVM(GetIndices)(whole)[0] == position) {
            return LLVM(GetOperand)(whole, 1);
        }
    }
    return BUILD(ExtractValue, whole, position);
}

irk_descriptor irk_descriptor_of(irk_lowering *state, irk_value memref) {
    irk_descriptor parts = irk_descriptor_of_type(state, irk_value_type(memref));
    for (uint32_t i = 0; i < FIRST_SIZE + 2 * parts.rank; i++) {
        LLVMValueRef *field = field_of(&parts, i);
        *field = *field ? *field : read_field(state, irk_lowered(state, memref), i);
    }
    return parts;
}

LLVMValueRef irk_descriptor_pack(irk_lowering *state, const irk_descriptor *parts) {
    irk_descriptor copy = *parts;
    LLVMValueRef whole = LLVM(GetPoison)(irk_llvm_type(state, parts->type));
    for (uint32_t i = 0; i < FIRST_SIZE + 2 * parts->rank; i++) {
        whole = BUILD(InsertValue, whole, *field_of(&copy, i), i);
    }
    return whole;
}

LLVMValueRef irk_descriptor_lay_out(irk_lowering *state, irk_descriptor *parts) {
    LLVMValueRef count = irk_i64(state, 1);
    parts->offset = irk_i64(state, 0);
    for (uint32_t i = parts->rank; i-- > 0;) {
        parts->strides[i] = count;
        count = BUILD(Mul, count, parts->sizes[i]);
    }
    return count;
}

bool irk_memref_is_bare(irk_lowering *state, irk_type type) {
    const irk_node *node = irk_type_node(state->module, type);
    irk_affine layout = irk_affine_of(state->module, irk_node_attribute(node, 1));
    return node->kind == IRK_TYPE_MEMREF && irk_type_element_count(state->module, type) >= 0 &&
           irk_node_child(state->module, node, 1)->kind == IRK_ATTRIBUTE_AFFINE_MAP &&
           irk_affine_is_identity(&layout);
}

LLVMValueRef irk_descriptor_around(irk_lowering *state, irk_type type, LLVMValueRef pointer) {
    irk_descriptor parts = irk_descriptor_of_type(state, type);
    irk_descriptor_lay_out(state, &parts);
    parts.allocated = pointer;
    parts.aligned = pointer;
    return irk_descriptor_pack(state, &parts);
}

static LLVMValueRef spread_like(irk_lowering *state, LLVMValueRef scalar, LLVMValueRef like) {
    LLVMTypeRef type = LLVM(TypeOf)(like);
    return LLVM(GetTypeKind)(type) == LLVMVectorTypeKind ? irk_splat(state, scalar, LLVM(GetVectorSize)(type))
                                                         : scalar;
}

LLVMValueRef irk_descriptor_position(irk_lowering *state, const irk_descriptor *parts,
                                     const LLVMValueRef *indices) {
    LLVMValueRef position = NULL;
    for (uint32_t i = 0; i < parts->rank; i++) {
        LLVMValueRef term = indices[i];
        if (parts->strides[i] != irk_i64(state, 1)) {
            term = BUILD(Mul, term, spread_like(state, parts->strides[i], term));
        }
        position = position ? BUILD(Add, position, term) : term;
    }
    if (!position || parts->offset == irk_i64(state, 0)) {
        return position ? position : parts->offset;
    }
    return BUILD(Add, position, spread_like(state, parts->offset, position));
}

LLVMValueRef irk_descriptor_address(irk_lowering *state, const irk_descriptor *parts,
                                    const LLVMValueRef *indices) {
    LLVMValueRef position = irk_descriptor_position(state, parts, indices);
    return BUILD(GEP2, parts->element, parts->aligned, &position, 1);
}

irk_descriptor irk_accessed_memref(irk_lowering *state, irk_op op, uint32_t position, LLVMValueRef *indices) {
    irk_descriptor parts = irk_descriptor_of(state, irk_op_operand(op, position));
    for (uint32_t i = 0; i < parts.rank; i++) {
        LLVMValueRef index = irk_lowered_operand(state, op, position + 1 + i);
        indices[i] = BUILD(IntCast2, index, irk_llvm_integer(state, 64), true);
    }
    return parts;
}

LLVMValueRef irk_as_access(irk_lowering *state, irk_op op, LLVMValueRef instruction, LLVMTypeRef element) {
    LLVM(SetAlignment)(instruction, irk_use_alignment(state, op, irk_alignment_of(state, element)));
    if (irk_use_integer(state, op, "nontemporal", false)) {
        LLVMMetadataRef one = LLVM(ValueAsMetadata)(irk_i32(state, 1));
        LLVMValueRef node =
            LLVM(MetadataAsValue)(state->context, LLVM(MDNodeInContext2)(state->context, &one, 1));
        LLVM(SetMetadata)(instruction,
                          LLVM(GetMDKindIDInContext)(state->context, "nontemporal", strlen("nontemporal")),
                          node);
    }
    return instruction;
}

LLVMValueRef irk_load_element(irk_lowering *state, irk_op op, const irk_descriptor *parts,
                              const LLVMValueRef *indices) {
    LLVMValueRef load = BUILD(Load2, parts->element, irk_descriptor_address(state, parts, indices));
    return irk_from_abi(state, irk_type_element(state->module, parts->type),
                        irk_as_access(state, op, load, parts->element));
}

void irk_store_element(irk_lowering *state, irk_op op, const irk_descriptor *parts,
                       const LLVMValueRef *indices, LLVMValueRef value) {
    LLVMValueRef address = irk_descriptor_address(state, parts, indices);
    value = irk_to_abi(state, irk_type_element(state->module, parts->type), value);
    irk_as_access(state, op, LLVM(BuildStore)(state->builder, value, address), parts->element);
}

LLVMValueRef irk_stack_memory(irk_lowering *state, irk_type type, LLVMValueRef count, unsigned alignment) {
    LLVMTypeRef element = irk_abi_type(state, irk_type_element(state->module, type));
    LLVMValueRef memory = BUILD(ArrayAlloca, element, count);
    LLVM(SetAlignment)(memory, IRK_MAX(alignment, irk_alignment_of(state, element)));
    return BUILD(PointerCast, memory, irk_llvm_pointer_type(state, type));
}
