/* What many ops ask of their operands. */
#include "dialects/tosa/verify/rules.h"
#include "ir/number/float.h"
#include "ir/ops/builder.h"
#include "ir/ops/width.h"

irk_tosa_constant irk_tosa_constant_in(irk_module *module, irk_attribute attribute) {
    const irk_node *elements = irk_attribute_node(module, attribute);
    irk_type type = irk_node_type(elements, 0);
    bool is_read = elements->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
                   irk_element_size(module, irk_type_element(module, type)) <= sizeof(int64_t);
    return (irk_tosa_constant){module, elements, is_read ? irk_type_element_count(module, type) : 0};
}

irk_tosa_constant irk_tosa_constant_of(irk_op op, const char *operand) {
    irk_value value = irk_op_named_value(op, operand, 0);
    irk_op source = irk_value_defining_op(value);
    bool is_own = irk_op_is(source, "tosa.const") || irk_op_is(source, "tosa.const_shape");
    return irk_tosa_constant_in(irk_op_module(op),
                                is_own ? irk_op_attribute(source, "values") : irk_value_constant(value));
}

int64_t irk_tosa_constant_at(irk_tosa_constant constant, int64_t position) {
    if (position >= constant.count) {
        return 0;
    }
    irk_type type = irk_type_element(constant.module, irk_node_type(constant.elements, 0));
    const irk_node *node = irk_type_node(constant.module, type);
    uint64_t bits = 0;
    irk_dense_element(constant.module, constant.elements, (uint64_t)position, &bits);
    if (node->kind == IRK_TYPE_FLOAT) {
        return irk_float_decode((irk_float_format)node->numbers[0], bits).category != IRK_FLOAT_ZERO;
    }
    uint32_t width = irk_type_width(constant.module, type);
    return width ? irk_extend_sign(bits, width) : 0;
}

static bool is_comparable(irk_shape shape) {
    const irk_node *element = irk_type_node(shape.module, shape.element);
    return !irk_node_is_foreign(element) || irk_parameter_of(shape.module, element, "scale")->id;
}

irk_status irk_tosa_require_like_elements(irk_op op, irk_shape first, irk_shape second) {
    return is_comparable(first) && is_comparable(second) ? irk_require_same_element(op, first, second)
                                                         : IRK_OK;
}

irk_status irk_tosa_require_compatible(irk_op op, irk_shape first, irk_shape second) {
    return irk_require_of_shapes(op, irk_compatible_sizes(first, second), "needs compatible shapes", first,
                                 second);
}

irk_status irk_tosa_require_axis(irk_op op, irk_shape shape) {
    int64_t axis = irk_op_integer(op, "axis", 0);
    IRK_REQUIRE(op, !shape.is_ranked || (axis >= 0 && axis < shape.rank),
                "has the axis %" PRId64 " in a tensor of the rank %u", axis, shape.rank);
    return IRK_OK;
}

irk_status irk_tosa_require_sizes(irk_op op, const char *letters, int64_t *sizes) {
    for (uint32_t i = 0; i < IRK_TOSA_LETTER_COUNT; i++) {
        sizes[i] = IRK_DYNAMIC;
    }
    irk_string rest = irk_string_of(letters);
    for (uint32_t operand = 0; rest.size; operand++) {
        irk_string word = irk_string_split(&rest, ' ');
        for (uint32_t i = 0; i < word.size; i++) {
            int64_t *known = &sizes[word.data[i] - 'A'];
            int64_t size = irk_tosa_size(irk_operand_shape(op, operand), i);
            IRK_REQUIRE(op, irk_may_be_equal(*known, size),
                        "needs the size %" PRId64 " in dimension %u of operand #%u, not %" PRId64, *known, i,
                        operand, size);
            *known = IRK_MAX(*known, size);
        }
    }
    return IRK_OK;
}

irk_status irk_tosa_require_zero_point(irk_op op, const char *value, const char *zero_point) {
    irk_shape point = irk_named_shape(op, zero_point);
    IRK_CHECK(irk_require_type(op, zero_point, point.element, irk_tosa_storage(irk_named_shape(op, value))));
    bool is_byte = irk_type_kind(point.module, point.element) == IRK_TYPE_INTEGER &&
                   irk_type_width(point.module, point.element) == 8;
    IRK_REQUIRE(op, is_byte || !irk_tosa_constant_at(irk_tosa_constant_of(op, zero_point), 0),
                "needs '%s' to be 0, since it is no integer of 8 bits", zero_point);
    return IRK_OK;
}
