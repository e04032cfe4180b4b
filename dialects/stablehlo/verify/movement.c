/* The rules of ops that rearrange a whole tensor. */
#include "dialects/stablehlo/verify/rules.h"

irk_status irk_hlo_verify_broadcast(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_list sizes = irk_hlo_slot(op, "broadcast_sizes");
    irk_hlo_expected expected = {0};
    for (uint64_t i = 0; i < sizes.count; i++) {
        IRK_REQUIRE(op, irk_hlo_at(sizes, i) >= 0, "has a negative size in '%s'", sizes.name);
        irk_hlo_expect_size(&expected, irk_hlo_at(sizes, i));
    }
    irk_hlo_expect_others(&expected, operand, 0);
    return irk_hlo_require_result(op, 0, &expected, operand.element);
}

static irk_status require_static_or_bounded(irk_op op) {
    irk_shape result = irk_result_shape(op);
    bool fits = irk_count_sizes(result, IRK_DYNAMIC) <= 1;
    for (uint32_t i = 0; i < result.rank; i++) {
        fits &= irk_size_at(result, i) != IRK_DYNAMIC || irk_hlo_bound_at(result, i) != IRK_DYNAMIC;
    }
    IRK_REQUIRE(op, fits, "needs a result that is static but for one bounded dimension");
    return IRK_OK;
}

/* Where a dynamic form leaves them open, quantized types may differ in anything. */
static irk_status require_kept_elements(irk_op op, irk_shape operand, irk_shape result) {
    return irk_hlo_is(operand, IRK_HLO_QUANTIZED) || irk_hlo_is(result, IRK_HLO_QUANTIZED)
               ? IRK_OK
               : irk_require_same_element(op, operand, result);
}

static irk_status require_spread_scales(irk_op op, irk_shape operand, irk_hlo_list dimensions) {
    irk_shape result = irk_result_shape(op);
    if (!irk_hlo_is(result, IRK_HLO_PER_AXIS)) {
        return IRK_OK;
    }
    uint32_t axis = (uint32_t)irk_hlo_quantized_dimension(operand);
    IRK_CHECK(irk_require_of_shapes(op,
                                    irk_hlo_is(operand, IRK_HLO_PER_AXIS) &&
                                        irk_hlo_at(dimensions, axis) == irk_hlo_quantized_dimension(result),
                                    "must keep the quantized dimension", operand, result));
    return irk_size_at(operand, axis) == 1 ? irk_hlo_require_same_scales(op, operand, result, true) : IRK_OK;
}

/* `sizes` is NULL unless the op has a constant operand with them. */
static irk_status require_broadcast(irk_op op, bool is_dynamic, const irk_hlo_list *sizes) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    irk_hlo_list dimensions = irk_hlo_slot(op, "broadcast_dimensions");
    IRK_CHECK(irk_hlo_require_length(op, dimensions, operand.rank));
    IRK_CHECK(irk_hlo_require_dimensions(op, dimensions, result.rank));
    for (uint32_t i = 0; i < operand.rank; i++) {
        uint32_t target = (uint32_t)irk_hlo_at(dimensions, i);
        int64_t from = irk_size_at(operand, i);
        int64_t to = sizes ? irk_hlo_at(*sizes, target) : irk_size_at(result, target);
        IRK_REQUIRE(op, from == 1 || from == IRK_DYNAMIC || from == to || (is_dynamic && to == IRK_DYNAMIC),
                    "cannot spread dimension %u, of size %" PRId64 ", over dimension %u of the result", i,
                    from, target);
    }
    return require_spread_scales(op, operand, dimensions);
}

irk_status irk_hlo_verify_broadcast_in_dim(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    IRK_CHECK(require_static_or_bounded(op));
    IRK_CHECK(irk_hlo_is(operand, IRK_HLO_PER_TENSOR)
                  ? irk_hlo_require_same_scales(op, operand, irk_result_shape(op), false)
                  : IRK_OK);
    return require_broadcast(op, false, NULL);
}

irk_status irk_hlo_verify_dynamic_broadcast(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_dimensions known = 0;
    irk_hlo_list sizes;
    IRK_CHECK(require_kept_elements(op, operand, irk_result_shape(op)));
    IRK_CHECK(irk_hlo_require_shape_operand(op, 1));
    IRK_CHECK(
        irk_hlo_take_dimensions(op, irk_hlo_slot(op, "known_expanding_dimensions"), operand.rank, &known));
    IRK_CHECK(
        irk_hlo_take_dimensions(op, irk_hlo_slot(op, "known_nonexpanding_dimensions"), operand.rank, &known));
    return require_broadcast(op, true,
                             irk_hlo_is_static(operand) && irk_hlo_constant(op, 1, &sizes) ? &sizes : NULL);
}

static int64_t size_or_bound(irk_shape shape, uint32_t dimension) {
    int64_t size = irk_size_at(shape, dimension);
    return size == IRK_DYNAMIC ? irk_hlo_bound_at(shape, dimension) : size;
}

irk_status irk_hlo_verify_concatenate(irk_op op) {
    irk_shape first = irk_operand_shape(op, 0);
    IRK_CHECK(irk_hlo_require_dimension(op, "dimension", first));
    uint32_t joined = (uint32_t)irk_hlo_number(op, "dimension");
    irk_hlo_expected expected = {0};
    irk_hlo_expect_others(&expected, first, 0);
    expected.bounds[joined] = size_or_bound(first, joined);
    for (uint32_t i = 1; i < irk_op_operand_count(op); i++) {
        irk_shape next = irk_operand_shape(op, i);
        bool fits = next.rank == first.rank;
        for (uint32_t j = 0; j < first.rank && fits; j++) {
            int64_t size = irk_size_at(next, j);
            if (j == joined) {
                expected.sizes[j] = irk_size_sum(expected.sizes[j], size);
                expected.bounds[j] = irk_size_sum(expected.bounds[j], size_or_bound(next, j));
            } else {
                fits = irk_may_be_equal(expected.sizes[j], size);
                expected.sizes[j] = size == IRK_DYNAMIC ? expected.sizes[j] : size;
            }
        }
        IRK_CHECK(
            irk_require_of_shapes(op, fits, "joins operands that differ in another dimension", first, next));
    }
    return irk_hlo_require_result(op, 0, &expected, first.element);
}

static int64_t padded_size(int64_t size, int64_t low, int64_t high, int64_t interior) {
    int64_t gaps = size > 0 ? size - 1 : 0;
    return irk_size_sum(irk_size_sum(size, irk_size_product(gaps, interior)), irk_size_sum(low, high));
}

static irk_status require_interior(irk_op op, irk_hlo_list interior) {
    for (uint64_t i = 0; i < interior.count; i++) {
        IRK_REQUIRE(op, irk_hlo_at(interior, i) >= 0, "has a negative interior padding");
    }
    return IRK_OK;
}

static irk_status require_padded(irk_op op, irk_hlo_list low, irk_hlo_list high, irk_hlo_list interior) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_expected expected = {0};
    for (uint32_t i = 0; i < operand.rank; i++) {
        int64_t most = padded_size(size_or_bound(operand, i), irk_hlo_at(low, i), irk_hlo_at(high, i),
                                   irk_hlo_at(interior, i));
        IRK_REQUIRE(op, most == IRK_DYNAMIC || most >= 0, "pads dimension %u to a negative size", i);
        irk_hlo_expect_bounded(&expected, irk_size_at(operand, i) == IRK_DYNAMIC ? IRK_DYNAMIC : most, most);
    }
    return irk_hlo_require_result(op, 0, &expected, operand.element);
}

irk_status irk_hlo_verify_pad(irk_op op) {
    irk_hlo_list low = irk_hlo_slot(op, "edge_padding_low");
    irk_hlo_list high = irk_hlo_slot(op, "edge_padding_high");
    irk_hlo_list interior = irk_hlo_slot(op, "interior_padding");
    uint32_t rank = irk_operand_shape(op, 0).rank;
    IRK_CHECK(irk_hlo_require_length(op, low, rank));
    IRK_CHECK(irk_hlo_require_length(op, high, rank));
    IRK_CHECK(irk_hlo_require_length(op, interior, rank));
    IRK_CHECK(require_interior(op, interior));
    return require_padded(op, low, high, interior);
}

irk_status irk_hlo_verify_dynamic_pad(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_list low;
    irk_hlo_list high;
    irk_hlo_list interior;
    IRK_CHECK(
        irk_hlo_require_size(op, "the paddings", irk_size_at(irk_operand_shape(op, 2), 0), operand.rank));
    if (!irk_hlo_constant(op, 4, &interior)) {
        return IRK_OK;
    }
    IRK_CHECK(require_interior(op, interior));
    bool is_known = irk_hlo_is_static(operand) && irk_hlo_is_static(irk_result_shape(op)) &&
                    irk_hlo_constant(op, 2, &low) && irk_hlo_constant(op, 3, &high);
    return is_known ? require_padded(op, low, high, interior) : IRK_OK;
}

static int64_t product_before(irk_shape shape, uint32_t end) {
    int64_t product = 1;
    for (uint32_t i = 0; i < end; i++) {
        product = irk_size_at(shape, i) == IRK_DYNAMIC || product == IRK_DYNAMIC
                      ? IRK_DYNAMIC
                      : irk_size_product(product, irk_size_at(shape, i));
    }
    return product;
}

static irk_status require_reshape(irk_op op, irk_shape operand, irk_shape result) {
    IRK_CHECK(irk_require_of_shapes(
        op, irk_may_be_equal(product_before(operand, operand.rank), product_before(result, result.rank)),
        "must keep the number of elements", operand, result));
    IRK_CHECK(irk_hlo_require_same_scales(op, operand, result, false));
    if (!irk_hlo_is(operand, IRK_HLO_PER_AXIS) || !irk_hlo_is(result, IRK_HLO_PER_AXIS)) {
        return IRK_OK;
    }
    uint32_t from = (uint32_t)irk_hlo_quantized_dimension(operand);
    uint32_t to = (uint32_t)irk_hlo_quantized_dimension(result);
    return irk_require_of_shapes(
        op,
        irk_may_be_equal(irk_size_at(operand, from), irk_size_at(result, to)) &&
            irk_may_be_equal(product_before(operand, from), product_before(result, to)),
        "must keep the quantized dimension", operand, result);
}

irk_status irk_hlo_verify_reshape(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(require_static_or_bounded(op));
    return irk_hlo_is_static(operand) && irk_hlo_is_static(result) ? require_reshape(op, operand, result)
                                                                   : IRK_OK;
}

irk_status irk_hlo_verify_dynamic_reshape(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_list sizes;
    IRK_CHECK(require_kept_elements(op, operand, irk_result_shape(op)));
    IRK_CHECK(irk_hlo_require_shape_operand(op, 1));
    if (irk_hlo_constant(op, 1, &sizes)) {
        int64_t count = 1;
        for (uint64_t i = 0; i < sizes.count; i++) {
            count = irk_size_product(count, irk_hlo_at(sizes, i));
        }
        IRK_CHECK(irk_hlo_require_size(op, "the new shape", count, product_before(operand, operand.rank)));
    }
    return require_reshape(op, operand, irk_result_shape(op));
}

irk_status irk_hlo_verify_reverse(irk_op op) {
    IRK_CHECK(irk_hlo_require_dimensions(op, irk_hlo_slot(op, "dimensions"), irk_operand_shape(op, 0).rank));
    return irk_hlo_verify_same_shape(op);
}

irk_status irk_hlo_verify_transpose(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    irk_hlo_list permutation = irk_hlo_slot(op, "permutation");
    irk_hlo_expected expected = {0};
    IRK_CHECK(irk_hlo_require_length(op, permutation, operand.rank));
    IRK_CHECK(irk_hlo_require_dimensions(op, permutation, operand.rank));
    for (uint32_t i = 0; i < operand.rank; i++) {
        irk_hlo_expect_dimension(&expected, operand, (uint32_t)irk_hlo_at(permutation, i));
    }
    IRK_CHECK(irk_hlo_require_result(op, 0, &expected, operand.element));
    IRK_CHECK(irk_hlo_require_same_scales(op, operand, result, false));
    return irk_require_of_shapes(op,
                                 !irk_hlo_is(result, IRK_HLO_PER_AXIS) ||
                                     irk_hlo_at(permutation, (uint64_t)irk_hlo_quantized_dimension(result)) ==
                                         irk_hlo_quantized_dimension(operand),
                                 "must keep the quantized dimension", operand, result);
}
