#include "dialects/common/rules.h"

static irk_status verify_constant(irk_op op) {
    irk_module *module = irk_op_module(op);
    for (uint32_t i = 0; i < 2; i++) {
        irk_attribute part = irk_array_element(module, irk_op_attribute(op, "value"), i);
        IRK_CHECK(irk_require_type(op, i ? "imaginary part" : "real part", irk_attribute_type(module, part),
                                   irk_type_element(module, irk_op_result_type(op, 0))));
    }
    return IRK_OK;
}

static irk_status verify_bitcast(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type source = irk_op_operand_type(op, 0);
    irk_type result = irk_op_result_type(op, 0);
    bool is_from_complex = irk_type_kind(module, source) == IRK_TYPE_COMPLEX;
    irk_type pair = is_from_complex ? source : result;
    irk_type whole = is_from_complex ? result : source;
    irk_entry_kind kind = irk_type_kind(module, whole);
    bool fits = irk_type_kind(module, pair) == IRK_TYPE_COMPLEX &&
                (kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_FLOAT) &&
                irk_type_width(module, whole) == 2 * irk_type_width(module, irk_type_element(module, pair));
    return irk_require_of_types(op, fits || irk_type_equal(module, source, result),
                                "casts between a complex number and an integer or a float of its width",
                                source, result);
}

static const irk_op_hooks ops[] = {
    {"bitcast", .verify_signature = verify_bitcast},
    {"constant", .verify_signature = verify_constant},
};

const irk_hook_table irk_complex_verify = {IRK_OP_HOOKS(ops)};
