/* Dense arrays and dense elements. */
#include "ir/entries/attribute.h"

enum {
    TRUE_SPLAT = 0xFF,
};

size_t irk_element_size(irk_module *module, irk_type element) {
    bool is_complex = irk_type_kind(module, element) == IRK_TYPE_COMPLEX;
    size_t width = irk_type_width(module, is_complex ? irk_type_element(module, element) : element);
    return (width + 7) / 8 * (is_complex ? 2 : 1);
}

static bool is_packed(irk_module *module, irk_type element) {
    return irk_type_width(module, element) == 1;
}

static bool are_booleans(irk_string bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        if ((uint8_t)bytes.data[i] > 1) {
            return false;
        }
    }
    return true;
}

irk_attribute irk_dense_array_of_bytes(irk_module *module, irk_type element, irk_string bytes) {
    uint32_t width = irk_type_kind(module, element) == IRK_TYPE_INDEX ? 0 : irk_type_width(module, element);
    size_t size = (width + 7) / 8;
    if (!width || (width == 1 ? !are_booleans(bytes) : width % 8 != 0) || bytes.size % size ||
        bytes.size / size > UINT32_MAX) {
        return (irk_attribute){0};
    }
    int64_t count = (int64_t)(bytes.size / size);
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_ARRAY,
                    .children = &element.id,
                    .child_count = 1,
                    .numbers = &count,
                    .number_count = 1,
                    .bytes = bytes};
    return (irk_attribute){irk_intern(module, &key)};
}

irk_attribute irk_dense_array_attribute(irk_module *module, uint32_t width, const int64_t *elements,
                                        uint32_t count) {
    if (width != 8 && width != 16 && width != 32 && width != 64) {
        return (irk_attribute){0};
    }
    irk_buffer bytes = {.context = module->context};
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_append(&bytes, &elements[i], width / 8);
    }
    irk_type element = irk_integer_type(module, width, IRK_SIGNLESS);
    irk_attribute array = {
        bytes.failed ? 0 : irk_dense_array_of_bytes(module, element, irk_buffer_string(&bytes)).id};
    irk_buffer_free(&bytes);
    return array;
}

static bool bit_at(irk_string bytes, uint64_t position) {
    return ((unsigned)(uint8_t)bytes.data[position / 8] >> (position % 8)) & 1U;
}

static bool is_packed_splat(irk_string bytes) {
    return bytes.size == 1 && (bytes.data[0] == 0 || (uint8_t)bytes.data[0] == TRUE_SPLAT);
}

/* Checks the size of packed bits, and shortens them to a splat if they are all alike. */
static bool settle_bits(irk_string *bytes, uint64_t count) {
    if (is_packed_splat(*bytes) || bytes->size != (count + 7) / 8) {
        return is_packed_splat(*bytes);
    }
    for (uint64_t i = 1; i < count; i++) {
        if (bit_at(*bytes, i) != bit_at(*bytes, 0)) {
            return true;
        }
    }
    if (count) {
        *bytes = bit_at(*bytes, 0) ? IRK_LITERAL("\xFF") : IRK_LITERAL("\0");
    }
    return true;
}

static bool settle_bytes(irk_string *bytes, uint64_t count, size_t element_size) {
    if (bytes->size == element_size) {
        return true;
    }
    if (!element_size || bytes->size % element_size || bytes->size / element_size != count) {
        return false;
    }
    if (count && memcmp(bytes->data, bytes->data + element_size, bytes->size - element_size) == 0) {
        bytes->size = element_size;
    }
    return true;
}

irk_attribute irk_dense_elements_attribute(irk_module *module, irk_type type, irk_string bytes) {
    int64_t count = irk_type_element_count(module, type);
    irk_type element = irk_type_element(module, type);
    size_t element_size = irk_element_size(module, element);
    if (count < 0 || (!element_size && irk_type_kind(module, element) != IRK_TYPE_INTEGER)) {
        return (irk_attribute){0};
    }
    bool fits = is_packed(module, element) ? settle_bits(&bytes, (uint64_t)count)
                                           : settle_bytes(&bytes, (uint64_t)count, element_size);
    irk_node key = {
        .kind = IRK_ATTRIBUTE_DENSE_ELEMENTS, .children = &type.id, .child_count = 1, .bytes = bytes};
    return (irk_attribute){fits ? irk_intern(module, &key) : 0};
}

irk_attribute irk_dense_elements_of_any_release(irk_module *module, irk_type type, irk_string bytes) {
    int64_t count = irk_type_element_count(module, type);
    if (!is_packed(module, irk_type_element(module, type)) || count < 2 ||
        bytes.size == ((uint64_t)count + 7) / 8) {
        return irk_dense_elements_attribute(module, type, bytes);
    }
    if (bytes.size != (uint64_t)count) {
        bool is_true = bytes.size == 1 && bytes.data[0] == 1;
        return irk_dense_elements_attribute(module, type, is_true ? IRK_LITERAL("\xFF") : bytes);
    }
    size_t size = (bytes.size + 7) / 8;
    uint8_t *bits = irk_allocate(module->context, size, 1);
    for (size_t i = 0; i < bytes.size && bits; i++) {
        bits[i / 8] |= (uint8_t)((unsigned)(bytes.data[i] != 0) << (i % 8));
    }
    irk_attribute elements =
        bits ? irk_dense_elements_attribute(module, type, (irk_string){(const char *)bits, size})
             : (irk_attribute){0};
    irk_free(module->context, bits);
    return elements;
}

bool irk_dense_is_splat(irk_module *module, const irk_node *elements) {
    irk_type element = irk_type_element(module, irk_node_type(elements, 0));
    if (is_packed(module, element)) {
        return is_packed_splat(elements->bytes);
    }
    return elements->bytes.size == irk_element_size(module, element);
}

void irk_dense_element(irk_module *module, const irk_node *dense, uint64_t position, void *out) {
    irk_type element = irk_node_type(dense, 0);
    if (dense->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        element = irk_type_element(module, element);
        position = irk_dense_is_splat(module, dense) ? 0 : position;
        if (is_packed(module, element)) {
            *(uint8_t *)out = bit_at(dense->bytes, position);
            return;
        }
    }
    size_t size = irk_element_size(module, element);
    memcpy(out, dense->bytes.data + position * size, size);
}

irk_string irk_dense_string(irk_module *module, irk_attribute strings, uint64_t position) {
    const irk_node *node = irk_attribute_node(module, strings);
    int64_t count = node->kind == IRK_ATTRIBUTE_DENSE_STRINGS
                        ? irk_type_element_count(module, irk_node_type(node, 0))
                        : 0;
    if (count <= 0 || position >= (uint64_t)count) {
        return IRK_LITERAL("");
    }
    return irk_node_child(module, node, node->child_count == 2 ? 1 : (uint32_t)position + 1)->bytes;
}

irk_attribute irk_sparse_indices(irk_module *module, irk_attribute sparse) {
    return irk_child_if(irk_attribute_node(module, sparse), IRK_ATTRIBUTE_SPARSE_ELEMENTS, 1);
}

irk_attribute irk_sparse_values(irk_module *module, irk_attribute sparse) {
    return irk_child_if(irk_attribute_node(module, sparse), IRK_ATTRIBUTE_SPARSE_ELEMENTS, 2);
}
