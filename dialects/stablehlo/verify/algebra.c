/* The rules of products, solvers and Fourier transforms. */
#include "dialects/stablehlo/verify/rules.h"

enum {
    MAX_FFT_RANK = 3,
};

irk_status irk_hlo_require_precisions(irk_op op) {
    IRK_REQUIRE(op, irk_hlo_slot(op, "precision_config").count <= 2, "has more precisions than operands");
    return IRK_OK;
}

/* Either all three are quantized, or the right operand alone is. */
irk_status irk_hlo_require_quantized_product(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    irk_shape result = irk_result_shape(op);
    irk_type expressed = irk_hlo_expressed_type(right);
    IRK_REQUIRE(op, !irk_hlo_is(left, IRK_HLO_PER_AXIS),
                "cannot have a left operand that is quantized per axis");
    IRK_REQUIRE(op,
                irk_hlo_is(left, IRK_HLO_QUANTIZED) == irk_hlo_is(result, IRK_HLO_QUANTIZED) &&
                    (expressed.id || !irk_hlo_is(left, IRK_HLO_QUANTIZED)),
                "must have all of its tensors quantized, none, or the right operand alone");
    if (!irk_hlo_is(left, IRK_HLO_QUANTIZED)) {
        IRK_CHECK(expressed.id ? irk_require_type(op, "left elements", left.element, expressed) : IRK_OK);
        return expressed.id ? irk_require_type(op, "result elements", result.element, expressed) : IRK_OK;
    }
    IRK_CHECK(irk_require_type(op, "stored values", irk_hlo_storage_type(left), irk_hlo_storage_type(right)));
    IRK_CHECK(irk_require_type(op, "expressed values", irk_hlo_expressed_type(left), expressed));
    IRK_CHECK(irk_require_type(op, "expressed values", irk_hlo_expressed_type(result), expressed));
    IRK_REQUIRE(op, irk_hlo_is(right, IRK_HLO_PER_AXIS) || !irk_hlo_is(result, IRK_HLO_PER_AXIS),
                "has a result that is quantized per axis, but no such operand");
    return IRK_OK;
}

irk_status irk_hlo_verify_dot(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    irk_hlo_expected expected = {0};
    IRK_CHECK(irk_hlo_require_precisions(op));
    IRK_REQUIRE(op, left.rank >= 1 && left.rank <= 2 && right.rank >= 1 && right.rank <= 2,
                "multiplies vectors and matrices only");
    IRK_CHECK(irk_hlo_require_size(op, "the contracted dimension", irk_size_at(right, 0),
                                   irk_size_at(left, left.rank - 1)));
    irk_hlo_expect_others(&expected, left, 1ULL << (left.rank - 1));
    irk_hlo_expect_others(&expected, right, 1);
    return irk_hlo_require_result(op, 0, &expected, (irk_type){0});
}

static irk_status take_pairs(irk_op op, irk_hlo_list of_left, irk_hlo_list of_right,
                             irk_hlo_dimensions *left_set, irk_hlo_dimensions *right_set) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    IRK_CHECK(irk_hlo_require_length(op, of_right, of_left.count));
    IRK_CHECK(irk_hlo_take_dimensions(op, of_left, left.rank, left_set));
    IRK_CHECK(irk_hlo_take_dimensions(op, of_right, right.rank, right_set));
    for (uint64_t i = 0; i < of_left.count; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "a batching or contracted dimension",
                                       irk_size_at(right, (uint32_t)irk_hlo_at(of_right, i)),
                                       irk_size_at(left, (uint32_t)irk_hlo_at(of_left, i))));
    }
    return IRK_OK;
}

irk_status irk_hlo_take_dot_dimensions(irk_op op, const char *slot, irk_hlo_dimensions *left,
                                       irk_hlo_dimensions *right) {
    IRK_CHECK(irk_hlo_require_precisions(op));
    IRK_CHECK(take_pairs(op, irk_hlo_field(op, slot, "lhsBatchingDimensions"),
                         irk_hlo_field(op, slot, "rhsBatchingDimensions"), left, right));
    return take_pairs(op, irk_hlo_field(op, slot, "lhsContractingDimensions"),
                      irk_hlo_field(op, slot, "rhsContractingDimensions"), left, right);
}

/* Which algorithms some hardware has is for the compiler to say. */
static irk_status require_algorithm(irk_op op) {
    static const char *const counts[] = {"lhsComponentCount", "rhsComponentCount", "numPrimitiveOperations"};
    static const char *const types[] = {"lhsPrecisionType", "rhsPrecisionType", "accumulationType"};
    irk_module *module = irk_op_module(op);
    irk_attribute precisions = irk_op_attribute(op, "precision_config");
    for (size_t i = 0; i < IRK_COUNT_OF(counts); i++) {
        IRK_REQUIRE(op, irk_hlo_field_number(op, "algorithm", counts[i]) > 0,
                    "needs a positive '%s' in its algorithm", counts[i]);
        IRK_REQUIRE(op, irk_hlo_field(op, "algorithm", types[i]).node->kind == IRK_TYPE_FLOAT,
                    "needs a float as '%s' in its algorithm", types[i]);
    }
    for (uint32_t i = 0; i < irk_attribute_count(module, precisions); i++) {
        IRK_REQUIRE(
            op,
            irk_string_is(irk_attribute_case(module, irk_array_element(module, precisions, i)), "DEFAULT"),
            "cannot have both an algorithm and a precision");
    }
    return IRK_OK;
}

static irk_status require_quantized_dot(irk_op op, irk_shape right) {
    irk_hlo_list contracted = irk_hlo_field(op, "dot_dimension_numbers", "rhsContractingDimensions");
    IRK_REQUIRE(op, !irk_hlo_has_zero_points(right), "needs zero points of 0 in its right operand");
    for (uint64_t i = 0; i < contracted.count && irk_hlo_is(right, IRK_HLO_PER_AXIS); i++) {
        IRK_REQUIRE(op, irk_hlo_at(contracted, i) != irk_hlo_quantized_dimension(right),
                    "cannot contract the quantized dimension");
    }
    return irk_hlo_require_quantized_product(op);
}

irk_status irk_hlo_verify_dot_general(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    irk_hlo_dimensions left_set = 0;
    irk_hlo_dimensions right_set = 0;
    IRK_CHECK(irk_hlo_take_dot_dimensions(op, "dot_dimension_numbers", &left_set, &right_set));
    irk_hlo_list left_batch = irk_hlo_field(op, "dot_dimension_numbers", "lhsBatchingDimensions");
    irk_hlo_list right_batch = irk_hlo_field(op, "dot_dimension_numbers", "rhsBatchingDimensions");
    irk_hlo_expected expected = {0};
    for (uint64_t i = 0; i < left_batch.count; i++) {
        int64_t size = irk_size_at(left, (uint32_t)irk_hlo_at(left_batch, i));
        irk_hlo_expect_size(
            &expected, size == IRK_DYNAMIC ? irk_size_at(right, (uint32_t)irk_hlo_at(right_batch, i)) : size);
    }
    irk_hlo_expect_others(&expected, left, left_set);
    irk_hlo_expect_others(&expected, right, right_set);
    IRK_CHECK(irk_hlo_require_result(op, 0, &expected, (irk_type){0}));
    IRK_CHECK(irk_hlo_has(op, "algorithm") ? require_algorithm(op) : IRK_OK);
    return require_quantized_dot(op, right);
}

static irk_status require_square(irk_op op, irk_shape matrices) {
    IRK_REQUIRE(op,
                matrices.rank >= 2 && irk_may_be_equal(irk_size_at(matrices, matrices.rank - 2),
                                                       irk_size_at(matrices, matrices.rank - 1)),
                "needs square matrices");
    return IRK_OK;
}

irk_status irk_hlo_verify_cholesky(irk_op op) {
    IRK_CHECK(require_square(op, irk_operand_shape(op, 0)));
    return irk_hlo_verify_same_shape(op);
}

irk_status irk_hlo_verify_triangular_solve(irk_op op) {
    irk_shape matrices = irk_operand_shape(op, 0);
    irk_shape sides = irk_operand_shape(op, 1);
    IRK_CHECK(require_square(op, matrices));
    IRK_CHECK(irk_require_count(op, "dimensions in 'b'", sides.rank, matrices.rank));
    IRK_CHECK(irk_hlo_require_size(op, "the shared dimension",
                                   irk_size_at(sides, sides.rank - (irk_hlo_number(op, "left_side") ? 2 : 1)),
                                   irk_size_at(matrices, matrices.rank - 1)));
    for (uint32_t i = 0; i + 2 < sides.rank; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "a batching dimension", irk_size_at(sides, i),
                                       irk_size_at(matrices, i)));
    }
    IRK_REQUIRE(op, !irk_string_is(irk_op_enum_case(op, "transpose_a"), "TRANSPOSE_INVALID"),
                "needs a valid 'transpose_a'");
    return irk_hlo_require_result_like(op, 0, sides, sides.element);
}

/* A real signal of length N has N / 2 + 1 frequencies. */
static irk_status require_real_fft(irk_op op, irk_hlo_list lengths, bool is_inverse) {
    irk_shape operand = irk_operand_shape(op, 0);
    uint32_t last = operand.rank - 1;
    int64_t length = irk_hlo_at(lengths, lengths.count - 1);
    int64_t frequencies = length ? (length / 2) + 1 : 0;
    for (uint32_t i = 0; i + 1 < lengths.count; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "a transformed dimension",
                                       irk_size_at(operand, operand.rank - (uint32_t)lengths.count + i),
                                       irk_hlo_at(lengths, i)));
    }
    if (!is_inverse || length || irk_size_at(operand, last) != 1) {
        IRK_CHECK(irk_hlo_require_size(op, "the last dimension", irk_size_at(operand, last),
                                       is_inverse ? frequencies : length));
    }
    irk_hlo_expected expected = {0};
    irk_hlo_expect_others(&expected, operand, 1ULL << last);
    irk_hlo_expect_size(&expected, is_inverse ? length : frequencies);
    return irk_hlo_require_result(op, 0, &expected,
                                  is_inverse ? irk_hlo_real_type(operand)
                                             : irk_complex_type(operand.module, operand.element));
}

irk_status irk_hlo_verify_fft(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_hlo_list lengths = irk_hlo_slot(op, "fft_length");
    irk_string kind = irk_op_enum_case(op, "fft_type");
    bool takes_real = irk_string_is(kind, "RFFT");
    IRK_REQUIRE(op, lengths.count >= 1 && lengths.count <= IRK_MIN(operand.rank, MAX_FFT_RANK),
                "transforms one to three dimensions of its operand");
    IRK_REQUIRE(op, takes_real != irk_hlo_is(operand, IRK_HLO_COMPLEX), "needs a %s operand",
                takes_real ? "real" : "complex");
    return takes_real || irk_string_is(kind, "IRFFT")
               ? require_real_fft(op, lengths, !takes_real)
               : irk_hlo_require_result_like(op, 0, operand, operand.element);
}
