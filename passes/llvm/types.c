/* Types and constants. */
#include "ir/entries/affine.h"
#include "ir/text/printer.h"
#include "passes/llvm/lower.h"

enum {
    GLOBAL_SPACE = 1,
    WORKGROUP_SPACE = 3,
    PRIVATE_SPACE = 5,
    MAX_SPACE = 255,
};

/* The small floats can be stored, as integers, and not computed on. */
static LLVMTypeRef float_type(irk_lowering *state, irk_float_format format) {
    switch (format) {
    case IRK_BF16:
        return LLVM(BFloatTypeInContext)(state->context);
    case IRK_F16:
        return LLVM(HalfTypeInContext)(state->context);
    case IRK_F32:
        return LLVM(FloatTypeInContext)(state->context);
    case IRK_F64:
        return LLVM(DoubleTypeInContext)(state->context);
    case IRK_F80:
        return state->is_for_gpu ? NULL : LLVM(X86FP80TypeInContext)(state->context);
    case IRK_F128:
        return state->is_for_gpu ? NULL : LLVM(FP128TypeInContext)(state->context);
    default:
        return irk_llvm_integer(state, irk_float_layout_of(format)->width);
    }
}

bool irk_require_native_float(irk_lowering *state, irk_op op, irk_type type) {
    const irk_node *element = irk_type_node(state->module, irk_type_element(state->module, type));
    return element->kind != IRK_TYPE_FLOAT || element->numbers[0] <= IRK_F128 ||
           irk_refuse(state, op, "LLVM cannot compute on %.*s", IRK_SPELL(element->bytes));
}

LLVMTypeRef irk_llvm_pointer_type(irk_lowering *state, irk_type memref) {
    irk_attribute space = irk_node_attribute(irk_type_node(state->module, memref), 2);
    irk_string name = irk_attribute_string(state->module, space);
    int64_t number = -1;
    if (!space.id || irk_attribute_kind(state->module, space) == IRK_ATTRIBUTE_INTEGER) {
        number = irk_attribute_integer(state->module, space);
    } else if (irk_string_is(name, "#gpu.address_space<global>")) {
        number = GLOBAL_SPACE;
    } else if (irk_string_is(name, "#gpu.address_space<workgroup>")) {
        number = WORKGROUP_SPACE;
    } else if (irk_string_is(name, "#gpu.address_space<private>")) {
        number = PRIVATE_SPACE;
    }
    return number >= 0 && number <= MAX_SPACE ? LLVM(PointerTypeInContext)(state->context, (unsigned)number)
                                              : NULL;
}

static LLVMTypeRef descriptor_type(irk_lowering *state, irk_type type) {
    uint32_t rank = irk_type_rank(state->module, type);
    int64_t offset = 0;
    int64_t strides[IRK_MAX_COMPILED_RANK];
    LLVMTypeRef pointer = irk_llvm_pointer_type(state, type);
    if (!pointer || rank > IRK_MAX_COMPILED_RANK ||
        !irk_memref_strides(state->module, type, &offset, strides) ||
        !irk_llvm_type(state, irk_type_element(state->module, type))) {
        return NULL;
    }
    LLVMTypeRef fields[3 + 2 * IRK_MAX_COMPILED_RANK] = {pointer, pointer};
    for (uint32_t i = 2; i < 3 + 2 * rank; i++) {
        fields[i] = irk_llvm_integer(state, 64);
    }
    return LLVM(StructTypeInContext)(state->context, fields, 3 + 2 * rank, false);
}

static LLVMTypeRef vector_type(irk_lowering *state, irk_type type, const irk_node *node) {
    int64_t count = irk_type_element_count(state->module, type);
    irk_type element = irk_node_type(node, 0);
    bool is_scalar = irk_type_width(state->module, element) > 0;
    LLVMTypeRef lowered = is_scalar ? irk_llvm_type(state, element) : NULL;
    bool fits = !node->bytes.size && count > 0 && count <= IRK_MAX_COMPILED_VECTOR_SIZE &&
                node->number_count <= IRK_MAX_COMPILED_RANK;
    return lowered && fits ? LLVM(VectorType)(lowered, (unsigned)count) : NULL;
}

LLVMTypeRef irk_llvm_type(irk_lowering *state, irk_type type) {
    const irk_node *node = irk_type_node(state->module, type);
    uint32_t width = irk_type_width(state->module, type);
    switch (node->kind) {
    case IRK_TYPE_INTEGER:
    case IRK_TYPE_INDEX:
        return width > 0 && width <= IRK_MAX_COMPILED_WIDTH ? irk_llvm_integer(state, width) : NULL;
    case IRK_TYPE_FLOAT:
        return float_type(state, (irk_float_format)node->numbers[0]);
    case IRK_TYPE_VECTOR:
        return vector_type(state, type, node);
    case IRK_TYPE_MEMREF:
        return descriptor_type(state, type);
    case IRK_TYPE_FUNCTION:
        return LLVM(PointerTypeInContext)(state->context, 0);
    default:
        return NULL;
    }
}

LLVMTypeRef irk_llvm_type_for(irk_lowering *state, irk_op op, irk_type type) {
    LLVMTypeRef lowered = irk_llvm_type(state, type);
    if (!lowered) {
        irk_buffer spelling = {.context = state->module->context};
        irk_spell_entry(state->module, type.id, &spelling);
        irk_refuse(state, op, "the type %s is not supported", irk_buffer_text(&spelling));
        irk_buffer_free(&spelling);
    }
    return lowered;
}

LLVMTypeRef irk_llvm_like(irk_lowering *state, LLVMTypeRef like, LLVMTypeRef element) {
    bool is_vector = LLVM(GetTypeKind)(like) == LLVMVectorTypeKind;
    return is_vector ? LLVM(VectorType)(element, LLVM(GetVectorSize)(like)) : element;
}

LLVMValueRef irk_llvm_number(irk_lowering *state, LLVMTypeRef type, int64_t value) {
    bool is_vector = LLVM(GetTypeKind)(type) == LLVMVectorTypeKind;
    LLVMTypeRef element = is_vector ? LLVM(GetElementType)(type) : type;
    uint64_t words[IRK_MAX_COMPILED_WIDTH * 2 / 64];
    unsigned word_count = (LLVM(GetIntTypeWidth)(element) + 63) / 64;
    for (unsigned i = 0; i < word_count; i++) {
        words[i] = (uint64_t)(i ? -(value < 0) : value);
    }
    LLVMValueRef scalar = LLVM(ConstIntOfArbitraryPrecision)(element, word_count, words);
    return is_vector ? irk_splat(state, scalar, LLVM(GetVectorSize)(type)) : scalar;
}

static LLVMValueRef scalar_of_bits(irk_lowering *state, irk_type type, const uint64_t *words,
                                   unsigned count) {
    LLVMTypeRef bits = irk_llvm_integer(state, irk_type_width(state->module, type));
    return LLVM(ConstBitCast)(LLVM(ConstIntOfArbitraryPrecision)(bits, count, words),
                              irk_llvm_type(state, type));
}

static LLVMValueRef dense_constant(irk_lowering *state, const irk_node *dense, bool as_array) {
    irk_type element = irk_type_element(state->module, irk_node_type(dense, 0));
    int64_t count = irk_type_element_count(state->module, irk_node_type(dense, 0));
    LLVMValueRef *elements = irk_lowering_scratch(state, (size_t)count, sizeof(LLVMValueRef));
    if (!elements || !irk_type_width(state->module, element)) {
        return NULL;
    }
    unsigned word_count = (irk_type_width(state->module, element) + 63) / 64;
    for (int64_t i = 0; i < count; i++) {
        uint64_t words[IRK_MAX_COMPILED_WIDTH / 64];
        words[word_count - 1] = 0;
        irk_dense_element(state->module, dense, (uint64_t)i, words);
        elements[i] = scalar_of_bits(state, element, words, word_count);
    }
    return as_array ? LLVM(ConstArray2)(irk_llvm_type(state, element), elements, (uint64_t)count)
                    : LLVM(ConstVector)(elements, (unsigned)count);
}

LLVMValueRef irk_llvm_constant(irk_lowering *state, irk_attribute value, bool as_array) {
    const irk_node *node = irk_attribute_node(state->module, value);
    if (node->kind == IRK_ATTRIBUTE_INTEGER || node->kind == IRK_ATTRIBUTE_FLOAT) {
        return scalar_of_bits(state, irk_node_type(node, 0), (const uint64_t *)node->numbers,
                              node->number_count);
    }
    return node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS ? dense_constant(state, node, as_array) : NULL;
}
