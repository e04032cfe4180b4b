/* Constants, from attributes and from resources. */
#include "passes/llvm/lower.h"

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

/* The elements of an attribute. */
typedef struct {
    const irk_node *dense; /* NULL for a resource, in which each element takes whole bytes. */
    irk_string bytes;
    irk_type element;
    size_t element_size;
    size_t count;
} element_list;

static element_list elements_of(irk_lowering *state, const irk_node *node) {
    irk_type element = irk_type_element(state->module, irk_node_type(node, 0));
    return (element_list){node, node->bytes, element, irk_element_size(state->module, element),
                          (size_t)irk_type_element_count(state->module, irk_node_type(node, 0))};
}

static bool find_blob(irk_lowering *state, irk_op op, element_list *list) {
    const irk_resource *resource = &state->module->resources.items[list->dense->numbers[0]];
    list->dense = NULL;
    list->bytes = resource->value;
    if (!resource->has_value || resource->kind != IRK_RESOURCE_BLOB) {
        return irk_refuse(state, op, "the file has no data for the resource '%.*s'",
                          IRK_SPELL(resource->key));
    }
    return (list->bytes.size / list->element_size == list->count &&
            list->bytes.size % list->element_size == 0) ||
           irk_refuse(state, op, "the resource '%.*s' has %zu bytes, and its type needs %zu elements of %zu",
                      IRK_SPELL(resource->key), list->bytes.size, list->count, list->element_size);
}

static LLVMValueRef element_at(irk_lowering *state, const element_list *list, size_t position) {
    uint64_t words[IRK_MAX_COMPILED_WIDTH / 64];
    unsigned word_count = (unsigned)(list->element_size + 7) / 8;
    words[word_count - 1] = 0;
    if (list->dense) {
        irk_dense_element(state->module, list->dense, position, words);
    } else {
        memcpy(words, list->bytes.data + position * list->element_size, list->element_size);
    }
    return scalar_of_bits(state, list->element, words, word_count);
}

/* LLVM takes an array of these widths as bytes, which spares a constant for each weight of a model. */
static bool is_plain_data(irk_lowering *state, const element_list *list) {
    uint32_t width = irk_type_width(state->module, list->element);
    return (width == 8 || width == 16 || width == 32 || width == 64) && list->count &&
           list->bytes.size / list->element_size == list->count;
}

static LLVMValueRef aggregate(irk_lowering *state, const element_list *list, bool as_array) {
    LLVMTypeRef element = irk_llvm_type(state, list->element);
    bool is_splat = list->dense && list->count && irk_dense_is_splat(state->module, list->dense);
    LLVMValueRef repeated = is_splat ? element_at(state, list, 0) : NULL;
    if (as_array && repeated == LLVM(ConstNull)(element)) {
        return LLVM(ConstNull)(LLVM(ArrayType2)(element, list->count));
    }
    if (as_array && is_plain_data(state, list)) {
        return LLVM(ConstDataArray)(element, list->bytes.data, list->bytes.size);
    }
    LLVMValueRef *elements = irk_lowering_scratch(state, list->count, sizeof(LLVMValueRef));
    if (!elements) {
        return NULL;
    }
    for (size_t i = 0; i < list->count; i++) {
        elements[i] = is_splat ? repeated : element_at(state, list, i);
    }
    return as_array ? LLVM(ConstArray2)(element, elements, list->count)
                    : LLVM(ConstVector)(elements, (unsigned)list->count);
}

LLVMValueRef irk_llvm_constant(irk_lowering *state, irk_op op, irk_attribute value, bool as_array) {
    const irk_node *node = irk_attribute_node(state->module, value);
    if (node->kind == IRK_ATTRIBUTE_INTEGER || node->kind == IRK_ATTRIBUTE_FLOAT) {
        return scalar_of_bits(state, irk_node_type(node, 0), (const uint64_t *)node->numbers,
                              node->number_count);
    }
    if (node->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS && node->kind != IRK_ATTRIBUTE_DENSE_RESOURCE) {
        return NULL;
    }
    element_list list = elements_of(state, node);
    bool is_ready = irk_type_width(state->module, list.element) && irk_llvm_type(state, list.element) &&
                    (node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS || find_blob(state, op, &list));
    return is_ready ? aggregate(state, &list, as_array) : NULL;
}
