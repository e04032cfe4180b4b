/* The rules of ops that work element by element. */
#include "dialects/stablehlo/verify/rules.h"

static bool claims(irk_op op, const char *interface) {
    return irk_name_list_has(irk_op_kind_of(op)->definition->interfaces, irk_string_of(interface));
}

irk_status irk_hlo_verify_types(irk_op op, uint32_t classes) {
    IRK_CHECK(irk_hlo_require_elements(op, classes));
    bool are_whole = claims(op, "CompatibleOperandsAndResultType");
    bool has_results = are_whole || claims(op, "CompatibleOperandsAndResultElementType");
    uint32_t operand_count = irk_op_operand_count(op);
    uint32_t count = operand_count + (has_results ? irk_op_result_count(op) : 0);
    if (!operand_count || !(has_results || claims(op, "CompatibleOperandsElementType"))) {
        return IRK_OK;
    }
    irk_shape first = irk_operand_shape(op, 0);
    for (uint32_t i = 1; i < count; i++) {
        irk_shape other =
            i < operand_count ? irk_operand_shape(op, i) : irk_hlo_result(op, i - operand_count);
        IRK_CHECK(irk_require_of_shapes(
            op, irk_hlo_elements_are_compatible(first.module, first.element, other.element),
            "needs compatible element types", first, other));
        IRK_CHECK(are_whole ? irk_hlo_require_compatible(op, "values", first, other) : IRK_OK);
    }
    return IRK_OK;
}

static irk_status require_quantized_summand(irk_op op, irk_shape summand, irk_shape sum) {
    IRK_CHECK(irk_require_of_shapes(op,
                                    irk_hlo_storage_type(summand).id == irk_hlo_storage_type(sum).id &&
                                        irk_hlo_expressed_type(summand).id == irk_hlo_expressed_type(sum).id,
                                    "needs one storage type and one expressed type", summand, sum));
    return irk_require_of_shapes(
        op,
        !irk_hlo_is(summand, IRK_HLO_PER_AXIS) ||
            (irk_hlo_is(sum, IRK_HLO_PER_AXIS) &&
             irk_hlo_quantized_dimension(summand) == irk_hlo_quantized_dimension(sum)),
        "must keep the quantized dimension", summand, sum);
}

irk_status irk_hlo_verify_add(irk_op op) {
    irk_shape sum = irk_result_shape(op);
    bool is_per_axis = false;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_shape summand = irk_operand_shape(op, i);
        is_per_axis |= irk_hlo_is(summand, IRK_HLO_PER_AXIS);
        IRK_CHECK(irk_hlo_is(sum, IRK_HLO_QUANTIZED) ? require_quantized_summand(op, summand, sum)
                                                     : irk_require_same_element(op, summand, sum));
        bool is_alike = irk_hlo_is(summand, IRK_HLO_PER_AXIS) == irk_hlo_is(sum, IRK_HLO_PER_AXIS);
        IRK_CHECK(irk_hlo_require_result_like(op, 0, summand, is_alike ? summand.element : (irk_type){0}));
    }
    IRK_REQUIRE(op, is_per_axis || !irk_hlo_is(sum, IRK_HLO_PER_AXIS),
                "has a result that is quantized per axis, but no such operand");
    return irk_hlo_is(sum, IRK_HLO_QUANTIZED)
               ? IRK_OK
               : irk_hlo_require_compatible(op, "operands", irk_operand_shape(op, 0),
                                            irk_operand_shape(op, 1));
}

irk_status irk_hlo_verify_real_result(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    return irk_hlo_require_result_like(op, 0, operand, irk_hlo_real_type(operand));
}

irk_status irk_hlo_verify_same_shape(irk_op op) {
    return irk_hlo_require_result_like(op, 0, irk_operand_shape(op, 0), (irk_type){0});
}

irk_status irk_hlo_verify_complex(irk_op op) {
    irk_shape part = irk_operand_shape(op, 0);
    return irk_hlo_require_result_like(op, 0, part, irk_complex_type(part.module, part.element));
}

static irk_status require_scalar_or_like(irk_op op, const char *what, irk_shape value, irk_shape model) {
    return value.rank ? irk_hlo_require_sizes(op, what, value, model) : IRK_OK;
}

irk_status irk_hlo_verify_clamp(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 1);
    IRK_CHECK(require_scalar_or_like(op, "a minimum and an operand", irk_operand_shape(op, 0), operand));
    IRK_CHECK(require_scalar_or_like(op, "a maximum and an operand", irk_operand_shape(op, 2), operand));
    return irk_hlo_require_result_like(op, 0, operand, operand.element);
}

irk_status irk_hlo_verify_select(irk_op op) {
    irk_shape on_true = irk_operand_shape(op, 1);
    irk_shape on_false = irk_operand_shape(op, 2);
    IRK_CHECK(irk_require_same_element(op, on_true, on_false));
    IRK_CHECK(irk_hlo_require_compatible(op, "choices", on_true, on_false));
    IRK_CHECK(require_scalar_or_like(op, "a predicate and choices", irk_operand_shape(op, 0), on_true));
    IRK_CHECK(irk_hlo_require_result_like(op, 0, on_true, on_true.element));
    return irk_hlo_require_sizes(op, "a choice and a result", on_false, irk_result_shape(op));
}

/* The narrower elements have one more dimension, along which they make up a wide one. */
irk_status irk_hlo_verify_bitcast(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    bool widens = irk_hlo_width(operand) < irk_hlo_width(result);
    irk_shape narrow = widens ? operand : result;
    irk_shape wide = widens ? result : operand;
    bool splits = irk_hlo_width(narrow) != irk_hlo_width(wide);
    bool fits = narrow.rank == wide.rank + splits &&
                irk_hlo_is(narrow, IRK_HLO_COMPLEX) == irk_hlo_is(wide, IRK_HLO_COMPLEX);
    for (uint32_t i = 0; i < wide.rank && fits; i++) {
        fits = irk_may_be_equal(irk_size_at(narrow, i), irk_size_at(wide, i));
    }
    fits &=
        !splits || irk_may_be_equal(irk_size_product(irk_size_at(narrow, wide.rank), irk_hlo_width(narrow)),
                                    irk_hlo_width(wide));
    return irk_require_of_shapes(op, fits, "cannot give the bits of the one type the other", operand, result);
}

irk_status irk_hlo_verify_quantize(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_REQUIRE(op, irk_hlo_is(result, IRK_HLO_QUANTIZED), "needs a quantized result");
    return irk_require_type(op, "expressed values", irk_hlo_expressed_type(result),
                            irk_hlo_is(operand, IRK_HLO_FLOAT) ? operand.element
                                                               : irk_hlo_expressed_type(operand));
}

irk_status irk_hlo_verify_dequantize(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    IRK_REQUIRE(op, irk_hlo_is(operand, IRK_HLO_QUANTIZED), "needs a quantized operand");
    return irk_require_type(op, "result elements", irk_result_shape(op).element,
                            irk_hlo_expressed_type(operand));
}

/* All but the operand, its gradient and the first result have an element for each feature. */
irk_status irk_hlo_verify_batch_norm(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape gradient = irk_named_shape(op, "grad_output");
    IRK_CHECK(irk_hlo_require_dimension(op, "feature_index", operand));
    IRK_CHECK(irk_hlo_require_sizes(op, "an operand and a gradient", operand, gradient));
    irk_hlo_expected features = {0};
    irk_hlo_expect_dimension(&features, operand, (uint32_t)irk_hlo_number(op, "feature_index"));
    for (uint32_t i = 1; i < irk_op_operand_count(op) - gradient.is_ranked; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "a list of features", irk_size_at(irk_operand_shape(op, i), 0),
                                       features.sizes[0]));
        IRK_CHECK(irk_hlo_require_sizes(op, "lists of features", irk_operand_shape(op, 1),
                                        irk_operand_shape(op, i)));
    }
    for (uint32_t i = 1; i < irk_op_result_count(op); i++) {
        IRK_CHECK(irk_hlo_require_result(op, i, &features, operand.element));
    }
    return irk_hlo_require_result_like(op, 0, operand, operand.element);
}
