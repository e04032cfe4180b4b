#include "dialects/arith/fold/rows.h"

#include "dialects/arith/builder.h"
#include "ir/entries/parameters.h"
#include "ir/ops/width.h"

uint32_t irk_element_width(irk_value value) {
    return irk_width_in(value.body, irk_type_element(value.body->module, irk_value_type(value)));
}

static bool has_flag(irk_op op, const char *attribute, const char *flag) {
    return irk_attribute_has_flag(irk_op_module(op), irk_op_attribute(op, attribute), flag);
}

uint32_t irk_overflow_flags(irk_op op) {
    return (has_flag(op, "overflowFlags", "nsw") ? IRK_NO_SIGNED_WRAP : 0) |
           (has_flag(op, "overflowFlags", "nuw") ? IRK_NO_UNSIGNED_WRAP : 0);
}

/* The flags have the bits that they have in the enum. */
irk_attribute irk_overflow_attribute(irk_module *module, uint32_t flags) {
    return (irk_attribute){IRK_BUILD_ENTRY(module, "#arith.overflow", irk_number_value(module, flags))};
}

bool irk_has_fast_math(irk_op op, const char *flag) {
    return has_flag(op, "fastmath", flag);
}

irk_value irk_arith_constant(irk_op place, irk_attribute value) {
    irk_builder builder = irk_builder_before(place);
    return value.id ? irk_build_constant(&builder, value) : (irk_value){place.body, 0};
}

irk_value irk_arith_poison(irk_op place, irk_type type) {
    irk_builder builder = irk_builder_before(place);
    return irk_build_value(&builder, "ub.poison", (irk_op_parts){IRK_RESULTS(type)});
}

irk_value irk_arith_cast(irk_op place, irk_arith_code code, irk_value operand, irk_type type) {
    irk_builder builder = irk_builder_before(place);
    return irk_build_value(&builder, irk_arith_rows[code].name,
                           (irk_op_parts){IRK_OPERANDS(operand), IRK_RESULTS(type)});
}

irk_value irk_arith_binary(irk_op place, irk_arith_code code, irk_value left, irk_value right,
                           uint32_t overflow_flags) {
    irk_builder builder = irk_builder_before(place);
    irk_attribute flags =
        overflow_flags ? irk_overflow_attribute(irk_op_module(place), overflow_flags) : (irk_attribute){0};
    return irk_build_value(&builder, irk_arith_rows[code].name,
                           (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(irk_value_type(left)),
                                          IRK_ATTRIBUTES(IRK_NAMED("overflowFlags", flags))});
}

bool irk_fold_to_constant(irk_op op, irk_attribute value) {
    return irk_fold_to_value(op, irk_arith_constant(op, value));
}

bool irk_fold_to_number(irk_op op, uint64_t number) {
    return irk_fold_to_constant(op, irk_uniform_attribute(op.body, irk_op_result_type(op, 0), number));
}

bool irk_fold_elements(irk_op op, irk_element_function *function, const void *user) {
    irk_type type = irk_op_result_type(op, 0);
    bool are_numbers = true;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        uint32_t facts = irk_constant_facts(irk_op_operand(op, i));
        if (facts & IRK_IS_POISON) {
            return irk_fold_to_value(op, irk_arith_poison(op, type));
        }
        are_numbers = are_numbers && (facts & IRK_IS_NUMBERS);
    }
    return are_numbers && irk_fold_to_constant(op, irk_map_elements(op, type, function, user));
}
