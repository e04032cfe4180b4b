#include "dialects/arith/builder.h"

irk_value irk_build_constant(const irk_builder *builder, irk_attribute value) {
    irk_type type = irk_attribute_type(irk_builder_module(builder), value);
    return irk_build_value(builder, "arith.constant",
                           (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", value))});
}

irk_value irk_build_integer(const irk_builder *builder, irk_type type, int64_t value) {
    return irk_build_constant(builder, irk_integer_attribute(irk_builder_module(builder), type, value));
}

void irk_assume_condition(const irk_builder *builder, irk_op op, irk_value condition, bool truth,
                          irk_value *known) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (IRK_SAME(irk_op_operand(op, i), condition)) {
            *known = known->index ? *known
                                  : irk_build_constant(builder, irk_bool_attribute(irk_op_module(op), truth));
            irk_op_set_operand(op, i, *known);
        }
    }
}
