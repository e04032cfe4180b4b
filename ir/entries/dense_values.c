/* Builds dense elements from plain values. */
#include "ir/entries/attribute.h"

static bool count_fits(irk_module *module, irk_type type, size_t count) {
    int64_t wanted = irk_type_element_count(module, type);
    return wanted >= 0 && (count == 1 || count == (uint64_t)wanted);
}

/* Makes the attribute, and frees the bytes. They are NULL after a failure. */
static irk_attribute finish(irk_module *module, irk_type type, uint8_t *bytes, size_t size) {
    irk_attribute elements =
        bytes ? irk_dense_elements_attribute(module, type, (irk_string){(const char *)bytes, size})
              : (irk_attribute){0};
    irk_free(module->context, bytes);
    return elements;
}

static irk_attribute dense_booleans(irk_module *module, irk_type type, const int64_t *values, size_t count) {
    if (count == 1) {
        return irk_dense_elements_attribute(module, type,
                                            values[0] & 1 ? IRK_LITERAL("\xFF") : IRK_LITERAL("\0"));
    }
    size_t size = (count + 7) / 8;
    uint8_t *bytes = irk_allocate(module->context, size, 1);
    for (size_t i = 0; i < count && bytes; i++) {
        bytes[i / 8] |= (uint8_t)(((uint64_t)values[i] & 1U) << (i % 8));
    }
    return finish(module, type, bytes, size);
}

static void store_integer(int64_t value, uint32_t width, uint8_t *bytes) {
    size_t size = (width + 7) / 8;
    memset(bytes, value < 0 ? UINT8_MAX : 0, size);
    memcpy(bytes, &value, IRK_MIN(size, sizeof value));
    if (width % 8) {
        bytes[size - 1] &= (uint8_t)((1U << (width % 8)) - 1);
    }
}

irk_attribute irk_dense_integers_attribute(irk_module *module, irk_type type, const int64_t *values,
                                           size_t count) {
    irk_type element = irk_type_element(module, type);
    irk_entry_kind kind = irk_type_kind(module, element);
    if ((kind != IRK_TYPE_INTEGER && kind != IRK_TYPE_INDEX) || !count_fits(module, type, count)) {
        return (irk_attribute){0};
    }
    uint32_t width = irk_type_width(module, element);
    if (width == 1) {
        return dense_booleans(module, type, values, count);
    }
    size_t size = irk_element_size(module, element);
    uint8_t *bytes = irk_allocate(module->context, count, IRK_MAX(size, 1U));
    for (size_t i = 0; i < count && bytes; i++) {
        store_integer(values[i], width, bytes + (i * size));
    }
    return finish(module, type, bytes, count * size);
}

irk_attribute irk_dense_floats_attribute(irk_module *module, irk_type type, const double *values,
                                         size_t count) {
    irk_type element = irk_type_element(module, type);
    irk_float_format format = IRK_F64;
    if (!irk_type_float_format(module, element, &format) || !count_fits(module, type, count)) {
        return (irk_attribute){0};
    }
    size_t size = irk_element_size(module, element);
    uint8_t *bytes = irk_allocate(module->context, count, size);
    for (size_t i = 0; i < count && bytes; i++) {
        if (!irk_float_store(format, values[i], bytes + (i * size))) {
            irk_free(module->context, bytes);
            return (irk_attribute){0};
        }
    }
    return finish(module, type, bytes, count * size);
}

irk_attribute irk_dense_strings_attribute(irk_module *module, irk_type type, const irk_string *values,
                                          uint32_t count) {
    irk_type element = irk_type_element(module, type);
    irk_index_vector children = {0};
    if (irk_element_size(module, element) || irk_type_kind(module, element) == IRK_TYPE_INTEGER ||
        !count_fits(module, type, count) || !irk_vector_resize(module->context, &children, count + 1ULL)) {
        return (irk_attribute){0};
    }
    children.items[0] = type.id;
    bool is_splat = count > 0;
    for (uint32_t i = 0; i < count; i++) {
        children.items[i + 1] = irk_string_attribute(module, values[i]).id;
        is_splat = is_splat && children.items[i + 1] == children.items[1];
    }
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_STRINGS,
                    .children = children.items,
                    .child_count = is_splat ? 2 : children.count};
    irk_attribute strings = {irk_intern_parts(module, &key, 0)};
    irk_vector_free(module->context, &children);
    return strings;
}
