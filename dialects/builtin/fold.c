#include "dialects/common/folding.h"

static bool has_result_types_as_operands(irk_op op, irk_op holder) {
    bool is_same = irk_op_operand_count(holder) == irk_op_result_count(op);
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_same; i++) {
        is_same =
            irk_type_equal(irk_op_module(op), irk_op_operand_type(holder, i), irk_op_result_type(op, i));
    }
    return is_same;
}

/* A cast to the same types, or one that undoes the cast before it. */
static bool fold_unrealized_cast(irk_op op) {
    if (has_result_types_as_operands(op, op)) {
        return irk_fold_to_operands(op, op);
    }
    irk_op inner = irk_value_defining_op(irk_op_operand(op, 0));
    bool takes_all = irk_string_equal(irk_op_name(inner), irk_op_name(op)) &&
                     irk_op_result_count(inner) == irk_op_operand_count(op);
    for (uint32_t i = 0; i < irk_op_operand_count(op) && takes_all; i++) {
        takes_all = IRK_SAME(irk_op_operand(op, i), irk_op_result(inner, i));
    }
    return takes_all && has_result_types_as_operands(op, inner) && irk_fold_to_operands(op, inner);
}

static const irk_op_hooks rows[] = {
    {"unrealized_conversion_cast", .fold = fold_unrealized_cast},
};

const irk_hook_table irk_builtin_fold = {IRK_OP_HOOKS(rows)};
