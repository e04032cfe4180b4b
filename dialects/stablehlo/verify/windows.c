/* The rules of ops that slide a window over a tensor. */
#include "dialects/stablehlo/verify/rules.h"

/* Each list is empty, or has an entry for each dimension of the window; the padding has two. */
typedef struct {
    irk_hlo_list strides;
    irk_hlo_list padding;
    irk_hlo_list base_dilations;
    irk_hlo_list window_dilations;
} window;

static window window_of(irk_op op, const char *base_dilations, const char *window_dilations) {
    return (window){irk_hlo_slot(op, "window_strides"), irk_hlo_slot(op, "padding"),
                    irk_hlo_slot(op, base_dilations), irk_hlo_slot(op, window_dilations)};
}

static irk_status require_factors(irk_op op, irk_hlo_list factors, uint32_t rank) {
    IRK_CHECK(factors.count ? irk_hlo_require_length(op, factors, rank) : IRK_OK);
    for (uint64_t i = 0; i < factors.count; i++) {
        IRK_REQUIRE(op, irk_hlo_at(factors, i) > 0, "needs positive numbers in '%s'", factors.name);
    }
    return IRK_OK;
}

static irk_status require_window(irk_op op, const window *parts, uint32_t rank) {
    irk_shape padding = irk_shape_of(irk_op_module(op), irk_node_type(parts->padding.node, 0));
    IRK_REQUIRE(op,
                !parts->padding.node->id || (padding.rank == 2 && irk_size_at(padding, 1) == 2 &&
                                             (!parts->padding.count || irk_size_at(padding, 0) == rank)),
                "needs a pair of paddings for each of %u dimensions", rank);
    IRK_CHECK(require_factors(op, parts->strides, rank));
    IRK_CHECK(require_factors(op, parts->base_dilations, rank));
    return require_factors(op, parts->window_dilations, rank);
}

static int64_t factor_at(irk_hlo_list factors, uint32_t dimension) {
    return factors.count ? irk_hlo_at(factors, dimension) : 1;
}

static int64_t dilated(int64_t size, int64_t factor) {
    return size > 0 ? irk_size_sum(irk_size_product(size - 1, factor), 1) : size;
}

static int64_t count_windows(const window *parts, uint32_t dimension, int64_t base, int64_t size) {
    int64_t padding = irk_size_sum(irk_hlo_at(parts->padding, 2ULL * dimension),
                                   irk_hlo_at(parts->padding, (2ULL * dimension) + 1));
    base = irk_size_sum(dilated(base, factor_at(parts->base_dilations, dimension)), padding);
    size = dilated(size, factor_at(parts->window_dilations, dimension));
    if (base == IRK_DYNAMIC || size < 0) {
        return IRK_DYNAMIC;
    }
    return !base || size > base ? 0 : ((base - size) / factor_at(parts->strides, dimension)) + 1;
}

/* Where one tensor of a convolution has which dimension. The kernel's "batch" is its input features. */
typedef struct {
    uint32_t batch;
    uint32_t feature;
    irk_hlo_list spatial;
} layout;

static irk_status read_layout(irk_op op, const char *batch, const char *feature, const char *spatial,
                              layout *found) {
    int64_t first = irk_hlo_field_number(op, "dimension_numbers", batch);
    int64_t second = irk_hlo_field_number(op, "dimension_numbers", feature);
    uint32_t rank = irk_operand_shape(op, 0).rank;
    IRK_REQUIRE(op, first >= 0 && first < rank && second >= 0 && second < rank && first != second,
                "needs two dimensions of rank %u as '%s' and '%s'", rank, batch, feature);
    *found = (layout){(uint32_t)first, (uint32_t)second, irk_hlo_field(op, "dimension_numbers", spatial)};
    irk_hlo_dimensions taken = (1ULL << found->batch) | (1ULL << found->feature);
    IRK_CHECK(irk_hlo_require_length(op, found->spatial, rank - 2));
    return irk_hlo_take_dimensions(op, found->spatial, rank, &taken);
}

typedef struct {
    irk_shape input;
    irk_shape kernel;
    layout of_input;
    layout of_kernel;
    layout of_output;
} convolution;

static irk_status require_multiple(irk_op op, const char *what, int64_t size, const char *slot) {
    IRK_REQUIRE(op, size == IRK_DYNAMIC || size % irk_hlo_number(op, slot) == 0,
                "has %" PRId64 " %s, which '%s' does not divide", size, what, slot);
    return IRK_OK;
}

static int64_t share_of(irk_op op, int64_t size, const char *slot) {
    return size == IRK_DYNAMIC ? size : size / irk_hlo_number(op, slot);
}

static irk_status require_groups(irk_op op, const convolution *parts) {
    int64_t input_features = irk_size_at(parts->input, parts->of_input.feature);
    int64_t output_features = irk_size_at(parts->kernel, parts->of_kernel.feature);
    IRK_REQUIRE(
        op, irk_hlo_number(op, "batch_group_count") == 1 || irk_hlo_number(op, "feature_group_count") == 1,
        "cannot group both its batch and its features");
    IRK_CHECK(require_multiple(op, "inputs in a batch", irk_size_at(parts->input, parts->of_input.batch),
                               "batch_group_count"));
    IRK_CHECK(require_multiple(op, "input features", input_features, "feature_group_count"));
    IRK_CHECK(require_multiple(op, "output features", output_features, "batch_group_count"));
    IRK_CHECK(require_multiple(op, "output features", output_features, "feature_group_count"));
    return irk_hlo_require_size(op, "the kernel's input features",
                                irk_size_at(parts->kernel, parts->of_kernel.batch),
                                share_of(op, input_features, "feature_group_count"));
}

static irk_status require_convolved_elements(irk_op op, const convolution *parts) {
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_hlo_is(parts->kernel, IRK_HLO_QUANTIZED)
                  ? IRK_OK
                  : irk_require_same_element(op, parts->input, parts->kernel));
    IRK_REQUIRE(op,
                (!irk_hlo_is(parts->kernel, IRK_HLO_PER_AXIS) ||
                 irk_hlo_quantized_dimension(parts->kernel) == parts->of_kernel.feature) &&
                    (!irk_hlo_is(result, IRK_HLO_PER_AXIS) ||
                     irk_hlo_quantized_dimension(result) == parts->of_output.feature),
                "can be quantized only along its output features");
    return irk_hlo_require_quantized_product(op);
}

static irk_status require_convolution(irk_op op, const window *sliding, convolution *parts) {
    irk_hlo_list reversals = irk_hlo_slot(op, "window_reversal");
    *parts = (convolution){.input = irk_operand_shape(op, 0), .kernel = irk_operand_shape(op, 1)};
    IRK_CHECK(irk_require_count(op, "dimensions in the kernel", parts->kernel.rank, parts->input.rank));
    IRK_CHECK(read_layout(op, "inputBatchDimension", "inputFeatureDimension", "inputSpatialDimensions",
                          &parts->of_input));
    IRK_CHECK(read_layout(op, "kernelInputFeatureDimension", "kernelOutputFeatureDimension",
                          "kernelSpatialDimensions", &parts->of_kernel));
    IRK_CHECK(read_layout(op, "outputBatchDimension", "outputFeatureDimension", "outputSpatialDimensions",
                          &parts->of_output));
    IRK_CHECK(require_groups(op, parts));
    IRK_CHECK(irk_hlo_require_precisions(op));
    IRK_CHECK(require_window(op, sliding, parts->input.rank - 2));
    IRK_CHECK(reversals.count ? irk_hlo_require_length(op, reversals, parts->input.rank - 2) : IRK_OK);
    return require_convolved_elements(op, parts);
}

irk_status irk_hlo_verify_convolution(irk_op op) {
    window sliding = window_of(op, "lhs_dilation", "rhs_dilation");
    convolution parts;
    IRK_CHECK(require_convolution(op, &sliding, &parts));
    irk_hlo_expected expected = {0};
    while (expected.rank < parts.input.rank) {
        irk_hlo_expect_size(&expected, IRK_DYNAMIC);
    }
    expected.sizes[parts.of_output.batch] =
        share_of(op, irk_size_at(parts.input, parts.of_input.batch), "batch_group_count");
    expected.sizes[parts.of_output.feature] = irk_size_at(parts.kernel, parts.of_kernel.feature);
    for (uint32_t i = 0; i + 2 < parts.input.rank; i++) {
        int64_t size = irk_size_at(parts.kernel, (uint32_t)irk_hlo_at(parts.of_kernel.spatial, i));
        IRK_REQUIRE(op, size != 0, "has an empty window");
        expected.sizes[irk_hlo_at(parts.of_output.spatial, i)] = count_windows(
            &sliding, i, irk_size_at(parts.input, (uint32_t)irk_hlo_at(parts.of_input.spatial, i)), size);
    }
    return irk_hlo_require_result(op, 0, &expected, (irk_type){0});
}

irk_status irk_hlo_verify_dynamic_convolution(irk_op op) {
    window sliding = window_of(op, "lhs_dilation", "rhs_dilation");
    irk_shape padding = irk_operand_shape(op, 2);
    convolution parts;
    IRK_CHECK(require_convolution(op, &sliding, &parts));
    IRK_REQUIRE(op, irk_size_at(padding, 0) == parts.input.rank - 2 && irk_size_at(padding, 1) == 2,
                "needs a pair of paddings for each of %u dimensions", parts.input.rank - 2);
    return IRK_OK;
}

/* The shape that has an element for each place of the op's window on its first operand. */
static irk_status expect_windows(irk_op op, irk_hlo_expected *expected) {
    irk_shape input = irk_operand_shape(op, 0);
    irk_hlo_list sizes = irk_hlo_slot(op, "window_dimensions");
    window sliding = window_of(op, "base_dilations", "window_dilations");
    IRK_CHECK(irk_hlo_require_length(op, sizes, input.rank));
    IRK_CHECK(require_factors(op, sizes, input.rank));
    IRK_CHECK(require_window(op, &sliding, input.rank));
    for (uint32_t i = 0; i < input.rank; i++) {
        irk_hlo_expect_bounded(expected,
                               count_windows(&sliding, i, irk_size_at(input, i), irk_hlo_at(sizes, i)),
                               count_windows(&sliding, i, irk_hlo_bound_at(input, i), irk_hlo_at(sizes, i)));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_reduce_window(irk_op op) {
    irk_hlo_expected expected = {0};
    IRK_CHECK(expect_windows(op, &expected));
    return irk_hlo_require_reduction(op, &expected);
}

static bool differ_in_precision_only(irk_shape first, irk_shape second) {
    return first.element.id == second.element.id ||
           (irk_hlo_is(first, IRK_HLO_FLOAT) && irk_hlo_is(second, IRK_HLO_FLOAT));
}

irk_status irk_hlo_verify_select_and_scatter(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape source = irk_operand_shape(op, 1);
    irk_block select = irk_hlo_block(op, 0);
    irk_block scatter = irk_hlo_block(op, 1);
    irk_hlo_expected windows = {0};
    IRK_CHECK(irk_hlo_require_arity(op, select, 2, 1));
    IRK_CHECK(irk_hlo_require_predicate(op, select));
    for (uint32_t i = 0; i < 2; i++) {
        irk_shape argument = irk_hlo_argument(select, i);
        IRK_CHECK(irk_require_of_shapes(
            op, irk_hlo_is_scalar(argument) && differ_in_precision_only(argument, operand),
            "must select among elements of its operand", argument, operand));
    }
    IRK_CHECK(irk_hlo_require_arity(op, scatter, 2, 1));
    IRK_REQUIRE(op, !irk_operand_shape(op, 2).rank, "needs a scalar initial value");
    IRK_CHECK(irk_hlo_require_reducer(op, scatter, 0, source, irk_operand_shape(op, 2)));
    IRK_CHECK(expect_windows(op, &windows));
    IRK_CHECK(irk_require_of_shapes(
        op, source.rank == operand.rank && differ_in_precision_only(source, operand),
        "needs a source with the rank and the elements of its operand", source, operand));
    for (uint32_t i = 0; i < source.rank; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "the source", irk_size_at(source, i), windows.sizes[i]));
    }
    return irk_hlo_require_result_like(op, 0, operand, irk_hlo_yield(scatter, 0).element);
}
