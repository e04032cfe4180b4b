/* Convolutions, poolings, matrix products and Fourier transforms. */
#include "dialects/tosa/verify/rules.h"

static irk_status require_at_least(irk_op op, const char *name, int64_t least) {
    irk_integers list = irk_op_integers(op, name);
    for (uint32_t i = 0; i < list.count; i++) {
        IRK_REQUIRE(op, irk_integer_at(list, i) >= least, "needs each entry of '%s' to be at least %" PRId64,
                    name, least);
    }
    return IRK_OK;
}

static irk_status require_window(irk_op op, irk_tosa_window window, uint32_t dimension, bool is_pool) {
    IRK_REQUIRE(op, !is_pool || IRK_MAX(window.before, window.after) < window.kernel,
                "needs less padding than its kernel's size in dimension %u", dimension);
    IRK_REQUIRE(op,
                !window.is_transposed || window.kernel == IRK_DYNAMIC ||
                    IRK_MIN(window.before, window.after) > -window.kernel,
                "would cut off a whole kernel in dimension %u", dimension);
    irk_shape result = irk_result_shape(op);
    int64_t count = 0;
    IRK_REQUIRE(op, irk_tosa_window_count(window, &count) || !result.is_ranked,
                "needs its strides to end exactly at the end of dimension %u", dimension);
    IRK_REQUIRE(op, irk_may_be_equal(count, irk_tosa_size(result, dimension)),
                "needs the size %" PRId64 " in dimension %u of its result", count, dimension);
    return IRK_OK;
}

static irk_status require_windows(irk_op op) {
    irk_tosa_windows windows = {irk_op_kind_of(op), irk_op_properties(op), irk_operand_shape(op, 0),
                                irk_named_shape(op, "weight")};
    bool is_pool = !windows.weight.type.id;
    IRK_CHECK(require_at_least(op, "stride", 1));
    if (!irk_op_is(op, "tosa.transpose_conv2d")) {
        IRK_CHECK(require_at_least(op, is_pool ? "kernel" : "dilation", 1));
        IRK_CHECK(require_at_least(op, "pad", 0));
    }
    for (uint32_t i = 0; i < irk_op_integers(op, "stride").count; i++) {
        IRK_CHECK(require_window(op, irk_tosa_window_at(&windows, i), i + 1, is_pool));
    }
    return IRK_OK;
}

static bool is_float_of(const irk_node *type, const char *names) {
    return type->kind == IRK_TYPE_FLOAT && irk_name_list_has(names, type->bytes);
}

/* `integer_width` is that of the accumulator for these integers, or 0 if any will do. */
static irk_status require_accumulator(irk_op op, const irk_node *input, uint32_t integer_width) {
    irk_module *module = irk_op_module(op);
    irk_type type = irk_attribute_type(module, irk_op_attribute(op, "acc_type"));
    const irk_node *accumulator = irk_type_node(module, type);
    bool fits = !integer_width || irk_type_is_integer(module, type, integer_width);
    if (is_float_of(input, "f16,bf16,f32")) {
        fits = is_float_of(accumulator, is_float_of(input, "f16") ? "f16,f32" : "f32");
    }
    return irk_require_of_types(op, fits, "has an accumulator that does not suit its input", type,
                                (irk_type){input->id});
}

static irk_status require_convolved_elements(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *input = irk_type_node(module, irk_tosa_storage(irk_operand_shape(op, 0)));
    const irk_node *weight = irk_type_node(module, irk_tosa_storage(irk_operand_shape(op, 1)));
    irk_shape bias = irk_operand_shape(op, 2);
    irk_shape result = irk_result_shape(op);
    if (irk_type_kind(module, bias.element) == IRK_TYPE_FLOAT &&
        irk_type_kind(module, result.element) == IRK_TYPE_FLOAT) {
        IRK_CHECK(irk_require_same_element(op, bias, result));
    }
    bool has_bytes = is_float_of(input, "f8E5M2,f8E4M3FN") || is_float_of(weight, "f8E5M2,f8E4M3FN");
    IRK_CHECK(irk_require_of_types(
        op, has_bytes ? input == weight : (input->kind == IRK_TYPE_FLOAT) == (weight->kind == IRK_TYPE_FLOAT),
        "has a weight that does not suit its input", (irk_type){weight->id}, (irk_type){input->id}));
    if (is_float_of(input, "f8E5M2,f8E4M3")) {
        return irk_require_type(op, "accumulator",
                                irk_attribute_type(module, irk_op_attribute(op, "acc_type")),
                                irk_float_type(module, IRK_F16));
    }
    int64_t width = input->kind == IRK_TYPE_INTEGER ? input->numbers[0] : 0;
    return require_accumulator(op, input, width == 8 || width == 16 ? (uint32_t)(2 * width) + 16 : 0);
}

irk_status irk_tosa_verify_convolution(irk_op op) {
    IRK_CHECK(require_convolved_elements(op));
    IRK_CHECK(irk_tosa_require_zero_point(op, "input", "input_zp"));
    IRK_CHECK(irk_tosa_require_zero_point(op, "weight", "weight_zp"));
    IRK_CHECK(require_windows(op));
    irk_shape bias = irk_operand_shape(op, 2);
    irk_shape result = irk_result_shape(op);
    int64_t count = irk_tosa_size(bias, 0);
    return irk_require_of_shapes(
        op, count == 1 || irk_may_be_equal(count, irk_tosa_size(result, (int64_t)result.rank - 1)),
        "needs one bias, or one for each channel of its result", bias, result);
}

irk_status irk_tosa_verify_average_pool(irk_op op) {
    const irk_node *input = irk_type_node(irk_op_module(op), irk_tosa_storage(irk_operand_shape(op, 0)));
    IRK_CHECK(require_windows(op));
    IRK_CHECK(require_accumulator(op, input, input->kind == IRK_TYPE_INTEGER ? 32 : 0));
    IRK_CHECK(irk_tosa_require_zero_point(op, "input", "input_zp"));
    return irk_tosa_require_zero_point(op, "output", "output_zp");
}

irk_status irk_tosa_verify_maximum_pool(irk_op op) {
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    return require_windows(op);
}

/* 0 unless the elements are quantized with one scale. */
static uint32_t quantized_width(irk_shape shape) {
    bool has_scale = irk_parameter_of(shape.module, irk_type_node(shape.module, shape.element), "scale")->id;
    return has_scale ? irk_type_width(shape.module, irk_tosa_storage(shape)) : 0;
}

irk_status irk_tosa_verify_matmul(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    IRK_CHECK(irk_require_of_shapes(op, quantized_width(left) == quantized_width(right),
                                    "needs both operands quantized to one width, or neither", left, right));
    IRK_CHECK(irk_tosa_require_zero_point(op, "a", "a_zp"));
    return irk_tosa_require_zero_point(op, "b", "b_zp");
}

irk_status irk_tosa_verify_scaled_matmul(irk_op op) {
    int64_t sizes[IRK_TOSA_LETTER_COUNT];
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 0), irk_operand_shape(op, 2)));
    IRK_CHECK(irk_tosa_require_sizes(op, "NHC NHB DWC DWB", sizes));
    IRK_REQUIRE(op, sizes['D' - 'A'] == 1 || irk_may_be_equal(sizes['D' - 'A'], sizes['N' - 'A']),
                "needs one right matrix, or one for each left one");
    int64_t depth = sizes['C' - 'A'];
    IRK_REQUIRE(op,
                depth == IRK_DYNAMIC || (depth % IRK_TOSA_BLOCK_SIZE == 0 &&
                                         irk_may_be_equal(depth / IRK_TOSA_BLOCK_SIZE, sizes['B' - 'A'])),
                "needs whole blocks of %d in its last dimension, and a scale for each", IRK_TOSA_BLOCK_SIZE);
    return IRK_OK;
}

irk_status irk_tosa_verify_fourier(irk_op op) {
    irk_shape input = irk_operand_shape(op, 0);
    irk_shape other = irk_op_operand_count(op) > 1 ? irk_operand_shape(op, 1) : input;
    for (uint32_t i = 1; i < input.rank; i++) {
        int64_t size = irk_size_at(input, i) == IRK_DYNAMIC ? IRK_DYNAMIC : irk_tosa_size(other, i);
        IRK_REQUIRE(op, size == IRK_DYNAMIC || irk_is_power_of_two(size),
                    "needs a power of two in dimension %u, not %" PRId64, i, size);
    }
    for (uint32_t i = 0; i < input.rank && irk_op_is(op, "tosa.rfft2d"); i++) {
        int64_t size = irk_size_at(input, i);
        size = i == 2 && size != IRK_DYNAMIC ? (size / 2) + 1 : size;
        IRK_REQUIRE(op, irk_may_be_equal(size, irk_tosa_size(irk_result_shape(op), i)),
                    "needs the size %" PRId64 " in dimension %u of its result", size, i);
    }
    return irk_tosa_require_compatible(op, irk_result_shape(op), irk_named_shape(op, "output_imag"));
}
