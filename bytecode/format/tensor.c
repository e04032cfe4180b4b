#include "bytecode/format/tensor.h"

/* The first parameter of this kind that has these flags among those for lists and shapes. */
static uint32_t find_parameter(const irk_entry_definition *definition, irk_storage storage, uint32_t flags) {
    for (uint32_t i = 0; definition && i < definition->parameter_count; i++) {
        const irk_parameter *parameter = &definition->parameters[i];
        if (parameter->storage == storage &&
            (flags ? parameter->flags & flags : !(parameter->flags & IRK_PARAMETER_LIST))) {
            return i;
        }
    }
    return IRK_NO_PARAMETER;
}

uint32_t irk_tensor_blob_position(const irk_entry_definition *definition) {
    bool has_type = definition && definition->parameter_count == 2 && !irk_defines_type(definition) &&
                    find_parameter(definition, IRK_STORES_TYPE, 0) != IRK_NO_PARAMETER;
    return has_type ? find_parameter(definition, IRK_STORES_BLOB, 0) : IRK_NO_PARAMETER;
}

static const irk_node *inner_type(irk_module *module, const irk_node *node) {
    return irk_node_child(module, node, find_parameter(node->definition, IRK_STORES_TYPE, 0));
}

static irk_type builtin_element(irk_module *module, const irk_node *element) {
    bool is_complex = element->definition && irk_string_starts_with(element->definition->mnemonic, "complex");
    irk_type scalar =
        irk_builtin_equivalent(module, (irk_type){(is_complex ? inner_type(module, element) : element)->id});
    return is_complex ? irk_complex_type(module, scalar) : scalar;
}

static irk_type builtin_shaped_type(irk_module *module, const irk_node *type) {
    uint32_t position = find_parameter(type->definition, IRK_STORES_INTEGER, IRK_PARAMETER_SHAPE);
    if (position == IRK_NO_PARAMETER) {
        return (irk_type){type->id};
    }
    const irk_node *shape = irk_node_child(module, type, position);
    return irk_tensor_type(module, shape->numbers, shape->number_count,
                           builtin_element(module, inner_type(module, type)), (irk_attribute){0});
}

irk_tensor irk_tensor_of_bytes(irk_module *module, irk_type type, irk_string bytes) {
    int64_t count = irk_type_element_count(module, type);
    size_t size = count < 0 ? 0 : irk_element_size(module, irk_type_element(module, type));
    bool fits = size && bytes.size % size == 0 && bytes.size / size == (uint64_t)count;
    return (irk_tensor){
        .type = type, .bytes = bytes, .count = (uint64_t)IRK_MAX(count, 0), .element_size = fits ? size : 0};
}

/* Unlike a resource, these may hold one element for all, or packed booleans. */
static bool view_inline(irk_module *module, irk_type type, irk_string bytes, irk_tensor *tensor) {
    *tensor = irk_tensor_of_bytes(module, type, bytes);
    irk_type element = irk_type_element(module, type);
    size_t size = irk_element_size(module, element);
    if (!tensor->count || !size) {
        return false;
    }
    if (irk_type_width(module, element) == 1) {
        tensor->is_splat =
            bytes.size == 1 && (tensor->count == 1 || !bytes.data[0] || bytes.data[0] == '\xFF');
        tensor->is_packed = tensor->is_splat || bytes.size == (tensor->count + 7) / 8;
    } else {
        tensor->is_splat = bytes.size == size;
    }
    tensor->element_size = tensor->is_splat || tensor->is_packed ? size : tensor->element_size;
    return tensor->element_size;
}

bool irk_tensor_of(irk_module *module, const irk_node *node, irk_tensor *tensor) {
    if (node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        return view_inline(module, irk_node_type(node, 0), node->bytes, tensor);
    }
    if (node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        const irk_resource *resource = &module->resources.items[node->numbers[0]];
        *tensor = irk_tensor_of_bytes(module, irk_node_type(node, 0),
                                      resource->has_value ? resource->value : IRK_LITERAL(""));
        return !resource->has_value || resource->kind == IRK_RESOURCE_BLOB;
    }
    uint32_t blob = irk_tensor_blob_position(node->definition);
    return blob != IRK_NO_PARAMETER &&
           view_inline(module, builtin_shaped_type(module, inner_type(module, node)),
                       irk_string_at(module, node, blob), tensor);
}

/* What is no weight, and so of no concern to irk_tensor_of: a dense array, or elements with no bytes. */
static bool view_other(irk_module *module, const irk_node *node, irk_tensor *tensor) {
    if (node->kind == IRK_ATTRIBUTE_DENSE_ARRAY) {
        irk_type type = irk_tensor_type(module, node->numbers, 1, irk_node_type(node, 0), (irk_attribute){0});
        *tensor = irk_tensor_of_bytes(module, type, node->bytes);
        return type.id;
    }
    *tensor = irk_tensor_of_bytes(module, tensor->type, IRK_LITERAL(""));
    return node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS || tensor->element_size;
}

bool irk_attribute_tensor(irk_module *module, irk_attribute attribute, irk_tensor *tensor) {
    const irk_node *node = irk_attribute_node(module, attribute);
    irk_tensor view = {0};
    bool is_tensor = node->id && (irk_tensor_of(module, node, &view) || view_other(module, node, &view));
    *tensor = is_tensor ? view : (irk_tensor){0};
    return is_tensor;
}

irk_string irk_tensor_element(const irk_tensor *tensor, uint64_t position) {
    if (position >= tensor->count || !tensor->element_size) {
        return IRK_LITERAL("");
    }
    position = tensor->is_splat ? 0 : position;
    if (tensor->is_packed) {
        bool bit = ((unsigned)(uint8_t)tensor->bytes.data[position / 8] >> (position % 8)) & 1U;
        return bit ? IRK_LITERAL("\1") : IRK_LITERAL("\0");
    }
    return (irk_string){tensor->bytes.data + position * tensor->element_size, tensor->element_size};
}

/* The type of the elements, if it is as large as they are: the tensor may be another module's. */
static irk_type element_type(irk_module *module, const irk_tensor *tensor, irk_string bytes) {
    irk_type element = irk_type_element(module, tensor->type);
    return bytes.size && irk_element_size(module, element) == bytes.size ? element : (irk_type){0};
}

int64_t irk_tensor_integer(irk_module *module, const irk_tensor *tensor, uint64_t position) {
    irk_string bytes = irk_tensor_element(tensor, position);
    irk_type element = element_type(module, tensor, bytes);
    const irk_node *type = irk_type_node(module, element);
    if (type->kind != IRK_TYPE_INTEGER && type->kind != IRK_TYPE_INDEX) {
        return 0;
    }
    uint64_t bits = 0;
    memcpy(&bits, bytes.data, IRK_MIN(bytes.size, sizeof bits));
    uint32_t width = irk_type_width(module, element);
    return irk_extend_integer(type, width < 64 ? bits & ((1ULL << width) - 1) : bits);
}

double irk_tensor_float(irk_module *module, const irk_tensor *tensor, uint64_t position) {
    irk_string bytes = irk_tensor_element(tensor, position);
    irk_float_format format = IRK_F64;
    return irk_type_float_format(module, element_type(module, tensor, bytes), &format)
               ? irk_float_load(format, bytes.data)
               : 0;
}

irk_entry irk_tensor_with_bytes(irk_module *module, const irk_node *model, irk_string bytes) {
    if (!model->definition) {
        return irk_dense_elements_attribute(module, irk_node_type(model, 0), bytes).id;
    }
    irk_entry values[] = {model->children[0], model->children[1]};
    values[irk_tensor_blob_position(model->definition)] = irk_blob_value(module, bytes);
    return irk_entry_build(module, model->definition, values);
}
