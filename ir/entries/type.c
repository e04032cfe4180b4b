#include "ir/entries/type.h"

irk_entry irk_intern_parts(irk_module *module, const irk_node *key, uint32_t optional_count) {
    for (uint32_t i = 0; i + optional_count < key->child_count; i++) {
        if (!key->children[i]) {
            return 0;
        }
    }
    return irk_intern(module, key);
}

static bool are_types(irk_module *module, const irk_type *types, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!irk_is_type(module, types[i])) {
            return false;
        }
    }
    return true;
}

irk_type irk_integer_type(irk_module *module, uint32_t width, irk_signedness signedness) {
    if (width > IRK_MAX_INTEGER_WIDTH || signedness > IRK_UNSIGNED) {
        return (irk_type){0};
    }
    int64_t numbers[] = {width, signedness};
    irk_node key = {.kind = IRK_TYPE_INTEGER, .numbers = numbers, .number_count = 2};
    if (signedness != IRK_SIGNLESS || (width != 1 && width != 32 && width != 64)) {
        return (irk_type){irk_intern(module, &key)};
    }
    return (irk_type){irk_intern_common(module, (irk_common_node)(IRK_COMMON_I1 + (width / 32)), &key)};
}

irk_type irk_index_type(irk_module *module) {
    static const irk_node key = {.kind = IRK_TYPE_INDEX};
    return (irk_type){irk_intern_common(module, IRK_COMMON_INDEX, &key)};
}

irk_type irk_none_type(irk_module *module) {
    return (irk_type){irk_intern(module, &(irk_node){.kind = IRK_TYPE_NONE})};
}

irk_type irk_float_type(irk_module *module, irk_float_format format) {
    if ((uint32_t)format >= IRK_FLOAT_FORMAT_COUNT) {
        return (irk_type){0};
    }
    int64_t number = format;
    irk_string name = irk_string_of(irk_float_layout_of(format)->name);
    return (irk_type){irk_intern(
        module, &(irk_node){.kind = IRK_TYPE_FLOAT, .numbers = &number, .number_count = 1, .bytes = name})};
}

irk_type irk_complex_type(irk_module *module, irk_type element) {
    irk_node key = {.kind = IRK_TYPE_COMPLEX, .children = &element.id, .child_count = 1};
    bool fits = irk_type_may_hold(IRK_TYPE_COMPLEX, irk_type_kind(module, element));
    return (irk_type){fits ? irk_intern(module, &key) : 0};
}

irk_type irk_tuple_type(irk_module *module, const irk_type *elements, uint32_t count) {
    irk_node key = {.kind = IRK_TYPE_TUPLE, .children = (const irk_entry *)elements, .child_count = count};
    return (irk_type){are_types(module, elements, count) ? irk_intern(module, &key) : 0};
}

irk_type irk_function_type(irk_module *module, const irk_type *inputs, uint32_t input_count,
                           const irk_type *results, uint32_t result_count) {
    irk_index_vector parts = {0};
    if (!are_types(module, inputs, input_count) || !are_types(module, results, result_count) ||
        !irk_vector_resize(module->context, &parts, (uint64_t)input_count + result_count)) {
        return (irk_type){0};
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        parts.items[i] = i < input_count ? inputs[i].id : results[i - input_count].id;
    }
    int64_t number = input_count;
    irk_node key = {.kind = IRK_TYPE_FUNCTION,
                    .children = parts.items,
                    .child_count = parts.count,
                    .numbers = &number,
                    .number_count = 1};
    irk_type type = {irk_intern_parts(module, &key, 0)};
    irk_vector_free(module->context, &parts);
    return type;
}

static bool is_shape(irk_entry_kind container, const int64_t *shape, uint32_t rank) {
    for (uint32_t i = 0; i < rank; i++) {
        if (container == IRK_TYPE_VECTOR ? shape[i] <= 0 : shape[i] < 0 && shape[i] != IRK_DYNAMIC) {
            return false;
        }
    }
    return true;
}

static irk_entry_kind ranked_kind(irk_entry_kind kind) {
    if (kind == IRK_TYPE_UNRANKED_TENSOR) {
        return IRK_TYPE_TENSOR;
    }
    return kind == IRK_TYPE_UNRANKED_MEMREF ? IRK_TYPE_MEMREF : kind;
}

/* The first child is the element type, and the rest are optional. */
static irk_type shaped_type(irk_module *module, irk_node key, const int64_t *shape, uint32_t rank) {
    irk_entry_kind container = ranked_kind((irk_entry_kind)key.kind);
    bool fits = irk_type_may_hold(container, irk_type_kind(module, irk_node_type(&key, 0))) &&
                is_shape(container, shape, rank);
    key.numbers = shape;
    key.number_count = rank;
    return (irk_type){fits ? irk_intern(module, &key) : 0};
}

irk_type irk_scalable_vector_type(irk_module *module, const int64_t *shape, const bool *scalable,
                                  uint32_t rank, irk_type element) {
    irk_node key = {.kind = IRK_TYPE_VECTOR, .children = &element.id, .child_count = 1};
    if (scalable && memchr(scalable, true, rank)) {
        key.bytes = (irk_string){(const char *)scalable, rank};
    }
    return shaped_type(module, key, shape, rank);
}

irk_type irk_vector_type(irk_module *module, const int64_t *shape, uint32_t rank, irk_type element) {
    return irk_scalable_vector_type(module, shape, NULL, rank, element);
}

irk_type irk_tensor_type(irk_module *module, const int64_t *shape, uint32_t rank, irk_type element,
                         irk_attribute encoding) {
    if (encoding.id && !irk_is_attribute(module, encoding)) {
        return (irk_type){0};
    }
    irk_entry parts[] = {element.id, encoding.id};
    return shaped_type(module, (irk_node){.kind = IRK_TYPE_TENSOR, .children = parts, .child_count = 2},
                       shape, rank);
}

irk_type irk_unranked_tensor_type(irk_module *module, irk_type element) {
    irk_entry parts[] = {element.id, 0};
    irk_node key = {.kind = IRK_TYPE_UNRANKED_TENSOR, .children = parts, .child_count = 2};
    return shaped_type(module, key, NULL, 0);
}

static bool is_of_dialect(irk_entry_kind kind) {
    return kind >= IRK_ATTRIBUTE_TEXT && kind <= IRK_ATTRIBUTE_OPAQUE;
}

static bool is_layout(irk_module *module, irk_attribute layout, uint32_t rank) {
    irk_entry_kind kind = irk_attribute_kind(module, layout);
    if (kind == IRK_ATTRIBUTE_AFFINE_MAP) {
        return irk_affine_of(module, layout).dimension_count == rank;
    }
    return kind == IRK_ATTRIBUTE_STRIDED_LAYOUT ? irk_strides_of(module, layout).rank == rank
                                                : is_of_dialect(kind);
}

static bool is_memory_space(irk_module *module, irk_attribute space) {
    irk_entry_kind kind = irk_attribute_kind(module, space);
    return !space.id || kind == IRK_ATTRIBUTE_INTEGER || kind == IRK_ATTRIBUTE_STRING ||
           kind == IRK_ATTRIBUTE_DICTIONARY || is_of_dialect(kind);
}

/* The integer 0 is another spelling of the default memory space. */
static irk_entry memory_space(irk_module *module, irk_attribute space) {
    const irk_node *node = irk_attribute_node(module, space);
    bool is_zero = node->kind == IRK_ATTRIBUTE_INTEGER && node->number_count == 1 && !node->numbers[0];
    return is_zero ? 0 : space.id;
}

irk_type irk_memref_type(irk_module *module, const int64_t *shape, uint32_t rank, irk_type element,
                         irk_attribute layout, irk_attribute space) {
    irk_entry parts[] = {element.id, layout.id ? layout.id : irk_identity_map(module, rank).id,
                         memory_space(module, space)};
    irk_node key = {.kind = IRK_TYPE_MEMREF, .children = parts, .child_count = 3};
    bool fits = is_layout(module, (irk_attribute){parts[1]}, rank) && is_memory_space(module, space);
    return fits ? shaped_type(module, key, shape, rank) : (irk_type){0};
}

irk_type irk_unranked_memref_type(irk_module *module, irk_type element, irk_attribute space) {
    irk_entry parts[] = {element.id, 0, memory_space(module, space)};
    irk_node key = {.kind = IRK_TYPE_UNRANKED_MEMREF, .children = parts, .child_count = 3};
    return is_memory_space(module, space) ? shaped_type(module, key, NULL, 0) : (irk_type){0};
}

irk_type irk_type_with_element(irk_module *module, irk_type type, irk_type element) {
    const irk_node *node = irk_type_node(module, type);
    if (!irk_node_is_shaped(node)) {
        return irk_is_type(module, element) ? element : (irk_type){0};
    }
    irk_entry parts[] = {element.id, irk_node_attribute(node, 1).id, irk_node_attribute(node, 2).id};
    irk_node key = {
        .kind = node->kind, .children = parts, .child_count = node->child_count, .bytes = node->bytes};
    return shaped_type(module, key, node->numbers, node->number_count);
}

bool irk_type_may_hold(irk_entry_kind container, irk_entry_kind element) {
    switch (element) {
    case IRK_TYPE_INTEGER:
    case IRK_TYPE_FLOAT:
        return true;
    case IRK_TYPE_INDEX:
    case IRK_TYPE_TEXT:
    case IRK_TYPE_RECORD:
    case IRK_TYPE_OPAQUE:
        return container != IRK_TYPE_COMPLEX;
    case IRK_TYPE_COMPLEX:
    case IRK_TYPE_VECTOR:
        return container == IRK_TYPE_TENSOR || container == IRK_TYPE_MEMREF;
    case IRK_TYPE_MEMREF:
    case IRK_TYPE_UNRANKED_MEMREF:
        return container == IRK_TYPE_MEMREF;
    default:
        return false;
    }
}
