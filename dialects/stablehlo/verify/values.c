/* The rules of ops that make values, tuples and sizes. */
#include "dialects/stablehlo/verify/rules.h"

/* A quantized constant has its values in the storage type. */
irk_status irk_hlo_verify_constant(irk_op op) {
    irk_shape result = irk_result_shape(op);
    irk_type value = irk_attribute_type(result.module, irk_op_attribute(op, "value"));
    irk_type stored = irk_hlo_is(result, IRK_HLO_QUANTIZED)
                          ? irk_type_with_element(result.module, result.type, irk_hlo_storage_type(result))
                          : result.type;
    irk_shape found = irk_shape_of(result.module, value);
    bool is_stored = irk_hlo_is(result, IRK_HLO_QUANTIZED) && irk_same_sizes(found, result) &&
                     irk_hlo_is(found, irk_hlo_is_stored_signed(result) ? IRK_HLO_SIGNED : IRK_HLO_INTEGER) &&
                     irk_hlo_width(found) == irk_hlo_width(result);
    return is_stored || found.type.id == result.type.id ? IRK_OK
                                                        : irk_require_type(op, "its value", value, stored);
}

irk_status irk_hlo_verify_iota(irk_op op) {
    return irk_hlo_require_dimension(op, "iota_dimension", irk_result_shape(op));
}

irk_status irk_hlo_require_shape_operand(irk_op op, uint32_t operand) {
    irk_hlo_list sizes;
    irk_hlo_expected expected = {0};
    bool is_constant = irk_hlo_constant(op, operand, &sizes);
    uint32_t rank = irk_result_shape(op).rank;
    IRK_CHECK(irk_hlo_require_size(op, "the operand with the result's shape",
                                   irk_size_at(irk_operand_shape(op, operand), 0), rank));
    for (uint32_t i = 0; i < rank; i++) {
        IRK_REQUIRE(op, !is_constant || irk_hlo_at(sizes, i) >= 0, "is given a negative size");
        irk_hlo_expect_size(&expected, is_constant ? irk_hlo_at(sizes, i) : IRK_DYNAMIC);
    }
    return irk_hlo_require_result(op, 0, &expected, (irk_type){0});
}

irk_status irk_hlo_verify_dynamic_iota(irk_op op) {
    IRK_CHECK(irk_hlo_verify_iota(op));
    return irk_hlo_require_shape_operand(op, 0);
}

irk_status irk_hlo_verify_rng(irk_op op) {
    IRK_REQUIRE(op,
                irk_string_is(irk_op_enum_case(op, "rng_distribution"), "UNIFORM") ||
                    irk_hlo_is(irk_result_shape(op), IRK_HLO_FLOAT),
                "needs floats for a normal distribution");
    return irk_hlo_require_shape_operand(op, 2);
}

irk_status irk_hlo_verify_rng_bits(irk_op op) {
    return irk_hlo_require_sizes(op, "states", irk_operand_shape(op, 0), irk_result_shape(op));
}

irk_status irk_hlo_verify_scalar_result(irk_op op) {
    return irk_hlo_require_result(op, 0, &(irk_hlo_expected){0}, (irk_type){0});
}

irk_status irk_hlo_verify_get_size(irk_op op) {
    IRK_CHECK(irk_hlo_require_dimension(op, "dimension", irk_operand_shape(op, 0)));
    return irk_hlo_verify_scalar_result(op);
}

irk_status irk_hlo_verify_set_size(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    IRK_REQUIRE(op, !irk_operand_shape(op, 1).rank, "needs a scalar size");
    IRK_CHECK(irk_hlo_require_dimension(op, "dimension", operand));
    irk_hlo_expected expected = {0};
    irk_hlo_expect_others(&expected, operand, 0);
    int64_t changed = irk_hlo_number(op, "dimension");
    if (expected.sizes[changed] != IRK_DYNAMIC) {
        expected.bounds[changed] = expected.sizes[changed];
        expected.sizes[changed] = IRK_DYNAMIC;
    }
    return irk_hlo_require_result(op, 0, &expected, operand.element);
}

irk_status irk_hlo_verify_tuple(irk_op op) {
    const irk_node *tuple = irk_result_shape(op).node;
    IRK_CHECK(irk_require_count(op, "operands", irk_op_operand_count(op), tuple->child_count));
    for (uint32_t i = 0; i < tuple->child_count; i++) {
        IRK_CHECK(irk_require_type(op, "an operand", irk_op_operand_type(op, i), irk_node_type(tuple, i)));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_tuple_element(irk_op op) {
    const irk_node *tuple = irk_operand_shape(op, 0).node;
    int64_t index = irk_hlo_number(op, "index");
    IRK_REQUIRE(op, index < tuple->child_count, "asks for element %" PRId64 " of a tuple of %u", index,
                tuple->child_count);
    return irk_hlo_require_compatible(op, "an element and a result",
                                      irk_shape_of(irk_op_module(op), irk_node_type(tuple, (uint32_t)index)),
                                      irk_result_shape(op));
}

irk_status irk_hlo_verify_barrier(irk_op op) {
    return irk_require_flow(op, irk_all_operand_types(op, "operands"), irk_result_types(op, "results"));
}
