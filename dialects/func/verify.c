#include "dialects/common/rules.h"

static irk_status verify_indirect_call(irk_op op) {
    return irk_require_call(op, irk_op_span(op, "callee_operands"), irk_op_operand_type(op, 0));
}

static irk_status verify_constant(irk_op op, irk_symbol_tables *tables) {
    irk_op function;
    IRK_CHECK(irk_require_symbol(op, tables, irk_op_attribute(op, "value"), "func.func", &function));
    irk_type type = irk_function_type_of(function);
    return type.id ? irk_require_type(op, "result", irk_op_result_type(op, 0), type) : IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"call_indirect", .verify_signature = verify_indirect_call},
    {"constant", .verify_symbol_uses = verify_constant},
};

const irk_hook_table irk_func_verify = {IRK_OP_HOOKS(ops)};
