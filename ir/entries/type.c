#include "ir/entries/type.h"

#include "ir/entries/definition.h"
#include "ir/entries/spelling.h"

irk_entry irk_intern_parts(irk_module *module, const irk_node *key, uint32_t optional_count) {
    for (uint32_t i = 0; i + optional_count < key->child_count; i++) {
        if (!key->children[i]) {
            return 0;
        }
    }
    return irk_intern(module, key);
}

irk_type irk_integer_type(irk_module *module, uint32_t width, irk_signedness signedness) {
    if (width > IRK_MAX_INTEGER_WIDTH || signedness > IRK_UNSIGNED) {
        return (irk_type){0};
    }
    int64_t numbers[] = {width, signedness};
    return (irk_type){
        irk_intern(module, &(irk_node){.kind = IRK_TYPE_INTEGER, .numbers = numbers, .number_count = 2})};
}

irk_type irk_index_type(irk_module *module) {
    return (irk_type){irk_intern(module, &(irk_node){.kind = IRK_TYPE_INDEX})};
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
    return (irk_type){irk_intern_parts(module, &key, 0)};
}

irk_type irk_tuple_type(irk_module *module, const irk_type *elements, uint32_t count) {
    irk_node key = {.kind = IRK_TYPE_TUPLE, .children = (const irk_entry *)elements, .child_count = count};
    return (irk_type){irk_intern_parts(module, &key, 0)};
}

irk_type irk_function_type(irk_module *module, const irk_type *inputs, uint32_t input_count,
                           const irk_type *results, uint32_t result_count) {
    irk_index_vector parts = {0};
    if (!irk_vector_resize(module->context, &parts, (uint64_t)input_count + result_count)) {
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

/* The first child is the element type, and the rest are optional. */
static irk_type shaped_type(irk_module *module, irk_node key, const int64_t *shape, uint32_t rank) {
    key.numbers = shape;
    key.number_count = rank;
    return (irk_type){irk_intern_parts(module, &key, key.child_count - 1)};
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
    irk_entry parts[] = {element.id, encoding.id};
    return shaped_type(module, (irk_node){.kind = IRK_TYPE_TENSOR, .children = parts, .child_count = 2},
                       shape, rank);
}

irk_type irk_unranked_tensor_type(irk_module *module, irk_type element) {
    irk_entry parts[] = {element.id, 0};
    irk_node key = {.kind = IRK_TYPE_UNRANKED_TENSOR, .children = parts, .child_count = 2};
    return shaped_type(module, key, NULL, 0);
}

irk_attribute irk_identity_map(irk_module *module, uint32_t rank) {
    irk_buffer text = {.context = module->context};
    for (int side = 0; side < 2; side++) {
        irk_buffer_append_text(&text, side ? ") -> (" : "affine_map<(");
        for (uint32_t i = 0; i < rank; i++) {
            irk_buffer_format(&text, "%sd%u", i ? ", " : "", i);
        }
    }
    irk_buffer_append_text(&text, ")>");
    irk_attribute map = {text.failed ? 0 : irk_text_entry(module, irk_buffer_string(&text), false, 0)};
    irk_buffer_free(&text);
    return map;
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
    return parts[1] ? shaped_type(module, key, shape, rank) : (irk_type){0};
}

irk_type irk_unranked_memref_type(irk_module *module, irk_type element, irk_attribute space) {
    irk_entry parts[] = {element.id, 0, memory_space(module, space)};
    irk_node key = {.kind = IRK_TYPE_UNRANKED_MEMREF, .children = parts, .child_count = 3};
    return shaped_type(module, key, NULL, 0);
}

irk_type irk_type_with_element(irk_module *module, irk_type type, irk_type element) {
    const irk_node *node = irk_type_node(module, type);
    if (!irk_node_is_shaped(node)) {
        return element;
    }
    irk_entry parts[] = {element.id, irk_node_attribute(node, 1).id, irk_node_attribute(node, 2).id};
    irk_node key = {
        .kind = node->kind, .children = parts, .child_count = node->child_count, .bytes = node->bytes};
    return shaped_type(module, key, node->numbers, node->number_count);
}

uint32_t irk_type_width(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    switch (node->kind) {
    case IRK_TYPE_INTEGER:
        return (uint32_t)node->numbers[0];
    case IRK_TYPE_INDEX:
        return 64;
    case IRK_TYPE_FLOAT:
        return irk_float_layout_of((irk_float_format)node->numbers[0])->width;
    default:
        return 0;
    }
}

bool irk_type_is_integer(irk_module *module, irk_type type, uint32_t width) {
    const irk_node *node = irk_type_node(module, type);
    return node->kind == IRK_TYPE_INTEGER && node->numbers[0] == width && node->numbers[1] == IRK_SIGNLESS;
}

static bool is_shaped_by_record(const irk_node *type) {
    return type->definition && (type->definition->traits & IRK_ENTRY_IS_SHAPED);
}

const irk_node *irk_type_shape(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (irk_node_is_ranked(node)) {
        return node;
    }
    return is_shaped_by_record(node) && node->children[0] ? irk_node_child(module, node, 0) : NULL;
}

irk_type irk_type_element(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (irk_node_is_shaped(node) || node->kind == IRK_TYPE_COMPLEX) {
        return irk_node_type(node, 0);
    }
    return is_shaped_by_record(node) ? irk_node_type(node, 1) : type;
}

uint32_t irk_type_rank(irk_module *module, irk_type type) {
    const irk_node *shape = irk_type_shape(module, type);
    return shape ? shape->number_count : 0;
}

int64_t irk_type_dimension(irk_module *module, irk_type type, uint32_t position) {
    const irk_node *shape = irk_type_shape(module, type);
    return shape && position < shape->number_count ? shape->numbers[position] : 0;
}

int64_t irk_type_element_count(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_shape(module, type);
    if (!node) {
        return -1;
    }
    int64_t count = 1;
    for (uint32_t i = 0; i < node->number_count; i++) {
        if (node->numbers[i] < 0 || __builtin_mul_overflow(count, node->numbers[i], &count)) {
            return -1;
        }
    }
    return count;
}

uint32_t irk_type_input_count(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return node->kind == IRK_TYPE_FUNCTION ? (uint32_t)node->numbers[0] : 0;
}

uint32_t irk_type_result_count(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return node->kind == IRK_TYPE_FUNCTION ? node->child_count - (uint32_t)node->numbers[0] : 0;
}

irk_type irk_type_input(irk_module *module, irk_type type, uint32_t position) {
    if (position >= irk_type_input_count(module, type)) {
        return (irk_type){0};
    }
    return irk_node_type(irk_type_node(module, type), position);
}

irk_type irk_type_result(irk_module *module, irk_type type, uint32_t position) {
    if (position >= irk_type_result_count(module, type)) {
        return (irk_type){0};
    }
    return irk_node_type(irk_type_node(module, type), irk_type_input_count(module, type) + position);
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
