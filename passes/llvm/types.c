/* Types, and the form that their values have in memory and between functions. */
#include "ir/entries/affine.h"
#include "ir/entries/parameters.h"
#include "ir/text/printer.h"
#include "passes/llvm/lower.h"

enum {
    MAX_SPACE = 255,
};

/* The small floats can be stored, as integers, and not computed on. */
static LLVMTypeRef float_type(irk_lowering *state, irk_float_format format) {
    state->float_formats |= 1U << (unsigned)format;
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

/* -1 for a space that LLVM has no number for. */
static int64_t space_number(irk_module *module, irk_attribute space) {
    static const struct {
        const char *entry;
        const char *word;
        int64_t number;
    } named[] = {{"#gpu.address_space", "global", IRK_GLOBAL_POINTER},
                 {"#gpu.address_space", "workgroup", IRK_WORKGROUP_POINTER},
                 {"#gpu.address_space", "private", IRK_PRIVATE_POINTER},
                 {"#amdgpu.address_space", "fat_raw_buffer", IRK_FAT_BUFFER_POINTER}};
    if (!space.id || irk_attribute_kind(module, space) == IRK_ATTRIBUTE_INTEGER) {
        return irk_attribute_integer(module, space);
    }
    for (size_t i = 0; i < IRK_COUNT_OF(named); i++) {
        if (irk_node_is(irk_attribute_node(module, space), named[i].entry) &&
            irk_string_is(irk_attribute_case(module, space), named[i].word)) {
            return named[i].number;
        }
    }
    return -1;
}

LLVMTypeRef irk_llvm_pointer_type(irk_lowering *state, irk_type memref) {
    int64_t number = space_number(state->module, irk_node_attribute(irk_type_node(state->module, memref), 2));
    bool exists =
        number >= 0 && number <= MAX_SPACE && (state->is_for_gpu || number != IRK_FAT_BUFFER_POINTER);
    return exists ? LLVM(PointerTypeInContext)(state->context, (unsigned)number) : NULL;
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
        return state->is_for_gpu && irk_node_is(node, "!stream.binding")
                   ? LLVM(PointerTypeInContext)(state->context, IRK_GLOBAL_POINTER)
                   : NULL;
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

static uint32_t vector_rank(irk_lowering *state, irk_type type) {
    return irk_type_kind(state->module, type) == IRK_TYPE_VECTOR ? irk_type_rank(state->module, type) : 0;
}

LLVMTypeRef irk_abi_type(irk_lowering *state, irk_type type) {
    LLVMTypeRef lowered = irk_llvm_type(state, type);
    uint32_t rank = vector_rank(state, type);
    if (!lowered || rank < 2) {
        return lowered;
    }
    lowered = LLVM(VectorType)(LLVM(GetElementType)(lowered),
                               (unsigned)irk_type_dimension(state->module, type, rank - 1));
    for (uint32_t i = rank - 1; i-- > 0;) {
        lowered = LLVM(ArrayType2)(lowered, (uint64_t)irk_type_dimension(state->module, type, i));
    }
    return lowered;
}

/* Fills arrays of rows with the elements of `flat` from `*next` on. It recurses once for each dimension. */
static LLVMValueRef gather_rows(irk_lowering *state, LLVMTypeRef type, LLVMValueRef flat, int64_t *next) {
    LLVMValueRef part = LLVM(GetPoison)(type);
    if (LLVM(GetTypeKind)(type) == LLVMArrayTypeKind) {
        for (unsigned i = 0; i < LLVM(GetArrayLength2)(type); i++) {
            part = BUILD(InsertValue, part, gather_rows(state, LLVM(GetElementType)(type), flat, next), i);
        }
        return part;
    }
    for (unsigned i = 0; i < LLVM(GetVectorSize)(type); i++) {
        part = BUILD(InsertElement, part, BUILD(ExtractElement, flat, irk_i64(state, (*next)++)),
                     irk_i64(state, i));
    }
    return part;
}

/* The reverse. */
static LLVMValueRef flatten_rows(irk_lowering *state, LLVMValueRef part, LLVMValueRef flat, int64_t *next) {
    LLVMTypeRef type = LLVM(TypeOf)(part);
    if (LLVM(GetTypeKind)(type) == LLVMArrayTypeKind) {
        for (unsigned i = 0; i < LLVM(GetArrayLength2)(type); i++) {
            flat = flatten_rows(state, BUILD(ExtractValue, part, i), flat, next);
        }
        return flat;
    }
    for (unsigned i = 0; i < LLVM(GetVectorSize)(type); i++) {
        flat = BUILD(InsertElement, flat, BUILD(ExtractElement, part, irk_i64(state, i)),
                     irk_i64(state, (*next)++));
    }
    return flat;
}

LLVMValueRef irk_to_abi(irk_lowering *state, irk_type type, LLVMValueRef value) {
    return vector_rank(state, type) < 2 ? value
                                        : gather_rows(state, irk_abi_type(state, type), value, &(int64_t){0});
}

LLVMValueRef irk_from_abi(irk_lowering *state, irk_type type, LLVMValueRef value) {
    return vector_rank(state, type) < 2
               ? value
               : flatten_rows(state, value, LLVM(GetPoison)(irk_llvm_type(state, type)), &(int64_t){0});
}
