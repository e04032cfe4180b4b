/* Ops that work element by element. */
#include "dialects/tosa/verify/rules.h"
#include "ir/number/float.h"

/* The inferred type says what the result must be. */
irk_status irk_tosa_verify_broadcast(irk_op op) {
    uint32_t count = irk_op_is(op, "tosa.select") ? 3 : 2;
    for (uint32_t pair = 0; pair < count; pair++) {
        irk_shape left = irk_operand_shape(op, pair);
        irk_shape right = irk_operand_shape(op, (pair + 1) % count);
        for (uint32_t i = 0; i < left.rank; i++) {
            int64_t first = irk_size_at(left, i);
            int64_t second = irk_tosa_size(right, i);
            IRK_CHECK(irk_require_of_shapes(op, first == 1 || second == 1 || irk_may_be_equal(first, second),
                                            "needs operands that broadcast to one shape", left, right));
        }
    }
    return IRK_OK;
}

irk_status irk_tosa_verify_select(irk_op op) {
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 1), irk_result_shape(op)));
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 2), irk_result_shape(op)));
    return irk_tosa_verify_broadcast(op);
}

static bool has_integers(irk_shape shape) {
    return irk_type_kind(shape.module, shape.element) == IRK_TYPE_INTEGER;
}

irk_status irk_tosa_verify_multiply(irk_op op) {
    irk_shape factor = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    if (has_integers(result)) {
        bool fits = has_integers(factor) && irk_type_width(factor.module, factor.element) <=
                                                irk_type_width(factor.module, result.element);
        IRK_CHECK(irk_require_of_shapes(op, fits, "needs integers that are no wider than those of its result",
                                        factor, result));
    } else {
        IRK_CHECK(irk_require_same_element(op, factor, result));
        IRK_REQUIRE(op, !irk_tosa_constant_at(irk_tosa_constant_of(op, "shift"), 0),
                    "may shift only integers");
    }
    return irk_tosa_verify_broadcast(op);
}

irk_status irk_tosa_verify_negate(irk_op op) {
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    IRK_CHECK(irk_tosa_require_zero_point(op, "input1", "input1_zp"));
    return irk_tosa_require_zero_point(op, "output", "output_zp");
}

static irk_float float_of(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    irk_uint128 bits = 0;
    for (uint32_t i = IRK_MIN(node->number_count, 2); i--;) {
        bits = bits << 64U | (uint64_t)node->numbers[i];
    }
    return irk_float_decode((irk_float_format)irk_node_child(module, node, 0)->numbers[0], bits);
}

static bool are_in_order(irk_module *module, irk_type type, irk_attribute least, irk_attribute most) {
    const irk_node *node = irk_type_node(module, type);
    if (node->kind == IRK_TYPE_FLOAT) {
        irk_float_order order = irk_float_compare(float_of(module, least), float_of(module, most));
        return order == IRK_LESS || order == IRK_EQUAL;
    }
    int64_t low = irk_attribute_integer(module, least);
    int64_t high = irk_attribute_integer(module, most);
    return node->numbers[0] > 64 ||
           (node->numbers[1] == IRK_UNSIGNED ? (uint64_t)low <= (uint64_t)high : low <= high);
}

irk_status irk_tosa_verify_clamp(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type type = irk_tosa_storage(irk_operand_shape(op, 0));
    irk_attribute least = irk_op_attribute(op, "min_val");
    irk_attribute most = irk_op_attribute(op, "max_val");
    IRK_CHECK(irk_require_type(op, "min_val", irk_attribute_type(module, least), type));
    IRK_CHECK(irk_require_type(op, "max_val", irk_attribute_type(module, most), type));
    IRK_REQUIRE(op, are_in_order(module, type, least, most),
                "needs 'min_val' to be at most 'max_val', and no NaN");
    return IRK_OK;
}

irk_status irk_tosa_verify_table(irk_op op) {
    irk_shape input = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    for (uint32_t i = 0; i < input.rank; i++) {
        int64_t size = irk_tosa_size(result, i);
        IRK_CHECK(irk_require_of_shapes(op, size == IRK_DYNAMIC || size == irk_size_at(input, i),
                                        "needs each size of its result to be dynamic or that of its input",
                                        input, result));
    }
    return IRK_OK;
}

/* Unsigned values of 16 bits may have their zero in the middle. */
static irk_status require_rescaled(irk_op op, const char *value, const char *zero_point,
                                   const char *is_unsigned) {
    irk_module *module = irk_op_module(op);
    irk_shape point = irk_named_shape(op, zero_point);
    irk_type stored = irk_tosa_storage(irk_named_shape(op, value));
    uint32_t width = irk_type_width(module, stored);
    IRK_CHECK(irk_require_of_types(op,
                                   irk_type_kind(module, stored) == IRK_TYPE_INTEGER && has_integers(point) &&
                                       irk_type_width(module, point.element) == width,
                                   "needs integers, and a zero point of their width", stored, point.element));
    int64_t zero = irk_tosa_constant_at(irk_tosa_constant_of(op, zero_point), 0);
    IRK_REQUIRE(
        op, !zero || width == 8 || (width == 16 && irk_op_integer(op, is_unsigned, 0) && zero == INT16_MIN),
        "needs '%s' to be 0, or 32768 if it is unsigned and has 16 bits", zero_point);
    return IRK_OK;
}

irk_status irk_tosa_verify_rescale(irk_op op) {
    IRK_CHECK(require_rescaled(op, "input", "input_zp", "input_unsigned"));
    IRK_CHECK(require_rescaled(op, "output", "output_zp", "output_unsigned"));
    irk_shape input = irk_operand_shape(op, 0);
    uint32_t width = irk_op_integer(op, "scale32", 0) ? 32 : 16;
    IRK_CHECK(irk_require_type(op, "multiplier", irk_operand_shape(op, 1).element,
                               irk_integer_type(input.module, width, IRK_SIGNLESS)));
    if (!input.is_ranked) {
        return IRK_OK;
    }
    bool is_per_channel = irk_op_integer(op, "per_channel", 0);
    IRK_REQUIRE(op, input.rank || !is_per_channel, "has no channels to rescale one by one");
    int64_t channels = is_per_channel ? irk_size_at(input, input.rank - 1) : 1;
    for (uint32_t i = 1; i <= 2; i++) {
        irk_shape list = irk_operand_shape(op, i);
        IRK_CHECK(irk_require_of_shapes(
            op, irk_size_at(list, 0) == IRK_DYNAMIC || irk_size_at(list, 0) == channels,
            "needs one multiplier and shift, or with 'per_channel' one for each channel", input, list));
    }
    return IRK_OK;
}

static irk_status require_whole_blocks(irk_op op, irk_shape data) {
    int64_t last = irk_tosa_size(data, (int64_t)data.rank - 1);
    IRK_REQUIRE(op, last == IRK_DYNAMIC || last % IRK_TOSA_BLOCK_SIZE == 0,
                "needs a last dimension of whole blocks of %d, not %" PRId64, IRK_TOSA_BLOCK_SIZE, last);
    return IRK_OK;
}

static irk_status require_scales(irk_op op, irk_shape data, irk_shape scales) {
    bool fits = !data.is_ranked || !scales.is_ranked || data.rank == scales.rank;
    for (uint32_t i = 0; i < data.rank && fits; i++) {
        int64_t size = irk_size_at(data, i);
        bool is_cut = i + 1 == data.rank && size != IRK_DYNAMIC;
        fits = irk_may_be_equal(is_cut ? size / IRK_TOSA_BLOCK_SIZE : size, irk_tosa_size(scales, i));
    }
    return irk_require_of_shapes(op, fits, "needs a scale for each block", data, scales);
}

irk_status irk_tosa_verify_cast_from_blocks(irk_op op) {
    IRK_CHECK(require_whole_blocks(op, irk_operand_shape(op, 0)));
    IRK_CHECK(irk_tosa_require_compatible(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    return require_scales(op, irk_operand_shape(op, 0), irk_operand_shape(op, 1));
}

irk_status irk_tosa_verify_cast_to_blocks(irk_op op) {
    IRK_CHECK(require_whole_blocks(op, irk_operand_shape(op, 0)));
    IRK_CHECK(irk_tosa_require_compatible(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    return require_scales(op, irk_result_shape(op), irk_named_shape(op, "output_scale"));
}
