/* Reads the parts of builtin types. */
#include "ir/entries/type.h"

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
    if (is_shaped_by_record(node)) {
        return irk_node_type(node, 1);
    }
    return irk_node_is_type(node) ? type : (irk_type){0};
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

irk_signedness irk_type_signedness(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return node->kind == IRK_TYPE_INTEGER ? (irk_signedness)node->numbers[1] : IRK_SIGNLESS;
}

bool irk_type_float_format(irk_module *module, irk_type type, irk_float_format *format) {
    const irk_node *node = irk_type_node(module, type);
    if (node->kind == IRK_TYPE_FLOAT) {
        *format = (irk_float_format)node->numbers[0];
    }
    return node->kind == IRK_TYPE_FLOAT;
}

bool irk_type_is_scalable(irk_module *module, irk_type type, uint32_t position) {
    const irk_node *node = irk_type_node(module, type);
    return node->kind == IRK_TYPE_VECTOR && position < node->bytes.size && node->bytes.data[position];
}

irk_attribute irk_type_encoding(irk_module *module, irk_type type) {
    return irk_child_if(irk_type_node(module, type), IRK_TYPE_TENSOR, 1);
}

irk_attribute irk_type_layout(irk_module *module, irk_type type) {
    return irk_child_if(irk_type_node(module, type), IRK_TYPE_MEMREF, 1);
}

irk_attribute irk_type_memory_space(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return irk_child_if(node, node->kind == IRK_TYPE_MEMREF ? IRK_TYPE_MEMREF : IRK_TYPE_UNRANKED_MEMREF, 2);
}

uint32_t irk_tuple_count(irk_module *module, irk_type tuple) {
    const irk_node *node = irk_type_node(module, tuple);
    return node->kind == IRK_TYPE_TUPLE ? node->child_count : 0;
}

irk_type irk_tuple_element(irk_module *module, irk_type tuple, uint32_t position) {
    return (irk_type){irk_child_if(irk_type_node(module, tuple), IRK_TYPE_TUPLE, position).id};
}
