#include "dialects/common/rules.h"

static irk_status verify_cast(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type source = irk_op_operand_type(op, 0);
    irk_type result = irk_op_result_type(op, 0);
    return irk_require_of_types(op, irk_type_kind(module, source) != irk_type_kind(module, result),
                                "casts between index and an integer", source, result);
}

static const irk_op_hooks ops[] = {
    {"casts", .verify_signature = verify_cast},
    {"castu", .verify_signature = verify_cast},
};

const irk_hook_table irk_index_verify = {IRK_OP_HOOKS(ops)};
