/* The dtypes and shapes that tensors have in safetensors. */
#include "bytecode/weights/safetensors.h"

#include <inttypes.h>

static const char *float_dtype(irk_float_format format) {
    switch (format) {
    case IRK_F64:
        return "F64";
    case IRK_F32:
        return "F32";
    case IRK_F16:
        return "F16";
    case IRK_BF16:
        return "BF16";
    case IRK_F8E5M2:
        return "F8_E5M2";
    case IRK_F8E4M3FN:
        return "F8_E4M3";
    case IRK_F8E8M0FNU:
        return "F8_E8M0";
    default:
        return NULL;
    }
}

static const char *integer_dtype(int64_t width, bool is_unsigned) {
    switch (width) {
    case 1:
        return "BOOL";
    case 8:
        return is_unsigned ? "U8" : "I8";
    case 16:
        return is_unsigned ? "U16" : "I16";
    case 32:
        return is_unsigned ? "U32" : "I32";
    case 64:
        return is_unsigned ? "U64" : "I64";
    default:
        return NULL;
    }
}

static const char *dtype_of(irk_module *module, const irk_node *element) {
    switch (element->kind) {
    case IRK_TYPE_FLOAT:
        return float_dtype((irk_float_format)element->numbers[0]);
    case IRK_TYPE_INTEGER:
        return integer_dtype(element->numbers[0], element->numbers[1] == IRK_UNSIGNED);
    case IRK_TYPE_INDEX:
        return "I64";
    case IRK_TYPE_COMPLEX:
        return irk_type_equal(module, irk_node_type(element, 0), irk_float_type(module, IRK_F32)) ? "C64"
                                                                                                  : NULL;
    default:
        return NULL;
    }
}

irk_tensor_form irk_tensor_form_of(irk_module *module, const irk_tensor *tensor) {
    if (!tensor->element_size) {
        return (irk_tensor_form){
            .dtype = "U8", .alignment = 1, .last_dimension = (int64_t)tensor->bytes.size};
    }
    const irk_node *type = irk_type_node(module, tensor->type);
    const char *dtype = dtype_of(module, irk_node_child(module, type, 0));
    if (dtype) {
        return (irk_tensor_form){dtype, tensor->element_size, type->numbers, type->number_count, 0};
    }
    return (irk_tensor_form){"U8", 1, type->numbers, type->number_count,
                             tensor->element_size > 1 ? (int64_t)tensor->element_size : 0};
}

void irk_append_shape(irk_buffer *out, const irk_tensor_form *form) {
    irk_buffer_append_byte(out, '[');
    for (uint32_t i = 0; i < form->rank + (form->last_dimension != 0); i++) {
        irk_buffer_format(out, "%s%" PRId64, i ? "," : "",
                          i < form->rank ? form->dimensions[i] : form->last_dimension);
    }
    irk_buffer_append_byte(out, ']');
}
