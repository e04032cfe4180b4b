#include "dialects/common/branch_rules.h"

#include "dialects/common/shape_rules.h"

irk_status irk_verify_branch(irk_op op) {
    return irk_require_branch(op, (irk_span){0, irk_op_operand_count(op)}, 0);
}

irk_status irk_verify_conditional_branch(irk_op op) {
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "trueDestOperands"), 0));
    return irk_require_branch(op, irk_op_span(op, "falseDestOperands"), 1);
}

irk_status irk_verify_branch_weights(irk_op op) {
    irk_integers weights = irk_op_integers(op, "branch_weights");
    if (!weights.count) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_count(op, "branch weights", weights.count, irk_op_successor_count(op)));
    bool has_weight = false;
    for (uint32_t i = 0; i < weights.count && !has_weight; i++) {
        has_weight = irk_integer_at(weights, i) != 0;
    }
    IRK_REQUIRE(op, has_weight, "needs a branch weight that is not 0");
    return IRK_OK;
}

irk_status irk_require_branches(irk_op op, const char *group, const char *sizes, uint32_t first) {
    irk_integers counts = irk_op_integers(op, sizes);
    IRK_CHECK(
        irk_require_count(op, "case operand segments", counts.count, irk_op_successor_count(op) - first));
    irk_span rest = irk_op_span(op, group);
    for (uint32_t i = 0; i < counts.count; i++) {
        int64_t size = irk_integer_at(counts, i);
        IRK_REQUIRE(op, size >= 0 && size <= rest.count,
                    "has case operand segments that do not fit its operands");
        IRK_CHECK(irk_require_branch(op, (irk_span){rest.start, (uint32_t)size}, first + i));
        rest = (irk_span){rest.start + (uint32_t)size, rest.count - (uint32_t)size};
    }
    return IRK_OK;
}

static irk_status require_case_values(irk_op op, uint32_t case_count) {
    irk_module *module = irk_op_module(op);
    irk_attribute values = irk_op_attribute(op, "case_values");
    if (!values.id) {
        return irk_require_count(op, "case values", 0, case_count);
    }
    irk_type type = irk_attribute_type(module, values);
    /* Older releases give llvm's cases the type i32, whatever they are compared with. */
    if (irk_op_is_since(op, 17) || irk_op_is(op, "cf.switch")) {
        IRK_CHECK(
            irk_require_type(op, "case values", irk_type_element(module, type), irk_op_operand_type(op, 0)));
    }
    return irk_require_count(op, "case values", (uint64_t)irk_type_element_count(module, type), case_count);
}

irk_status irk_verify_switch(irk_op op) {
    IRK_CHECK(require_case_values(op, irk_op_successor_count(op) - 1));
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "defaultOperands"), 0));
    return irk_require_branches(op, "caseOperands", "case_operand_segments", 1);
}
