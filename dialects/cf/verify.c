#include "dialects/common/shape_rules.h"

static irk_status verify_branch(irk_op op) {
    return irk_require_branch(op, (irk_span){0, irk_op_operand_count(op)}, 0);
}

static irk_status verify_weights(irk_op op) {
    irk_integers weights = irk_op_integers(op, "branch_weights");
    if (!weights.count) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_count(op, "branch weights", weights.count, 2));
    IRK_REQUIRE(op, irk_integer_at(weights, 0) || irk_integer_at(weights, 1),
                "needs a branch weight that is not 0");
    return IRK_OK;
}

static irk_status verify_conditional_branch(irk_op op) {
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "trueDestOperands"), 0));
    return irk_require_branch(op, irk_op_span(op, "falseDestOperands"), 1);
}

static irk_status verify_case_values(irk_op op, uint32_t case_count) {
    irk_module *module = irk_op_module(op);
    irk_attribute values = irk_op_attribute(op, "case_values");
    if (!values.id) {
        return irk_require_count(op, "case values", 0, case_count);
    }
    irk_type type = irk_attribute_type(module, values);
    IRK_CHECK(
        irk_require_type(op, "case values", irk_type_element(module, type), irk_op_operand_type(op, 0)));
    return irk_require_count(op, "case values", (uint64_t)irk_type_element_count(module, type), case_count);
}

static irk_status verify_switch(irk_op op) {
    uint32_t case_count = irk_op_successor_count(op) - 1;
    irk_integers sizes = irk_op_integers(op, "case_operand_segments");
    IRK_CHECK(verify_case_values(op, case_count));
    IRK_CHECK(irk_require_count(op, "case operand segments", sizes.count, case_count));
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "defaultOperands"), 0));
    irk_span rest = irk_op_span(op, "caseOperands");
    for (uint32_t i = 0; i < case_count; i++) {
        int64_t size = irk_integer_at(sizes, i);
        IRK_REQUIRE(op, size >= 0 && size <= rest.count,
                    "has case operand segments that do not fit its operands");
        IRK_CHECK(irk_require_branch(op, (irk_span){rest.start, (uint32_t)size}, i + 1));
        rest = (irk_span){rest.start + (uint32_t)size, rest.count - (uint32_t)size};
    }
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"br", .verify = verify_branch},
    {"cond_br", .verify_signature = verify_weights, .verify = verify_conditional_branch},
    {"switch", .verify = verify_switch},
};

const irk_hook_table irk_cf_verify = {IRK_OP_HOOKS(ops)};
