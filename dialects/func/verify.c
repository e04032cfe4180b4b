#include "dialects/common/rules.h"

/* The type is none if irkit cannot tell it. */
static irk_status find_function_type(irk_op op, irk_symbol_tables *tables, const char *name, irk_type *type) {
    irk_op function;
    IRK_CHECK(irk_require_symbol(op, tables, irk_op_attribute(op, name), "func.func", &function));
    *type = irk_function_type_of(function);
    return IRK_OK;
}

static irk_status verify_callee(irk_op op, irk_symbol_tables *tables) {
    irk_type type = {0};
    IRK_CHECK(find_function_type(op, tables, "callee", &type));
    return type.id ? irk_require_call(op, (irk_span){0, irk_op_operand_count(op)}, type) : IRK_OK;
}

static irk_status verify_indirect_call(irk_op op) {
    return irk_require_call(op, irk_op_span(op, "callee_operands"), irk_op_operand_type(op, 0));
}

static irk_status verify_constant(irk_op op, irk_symbol_tables *tables) {
    irk_type type = {0};
    IRK_CHECK(find_function_type(op, tables, "value", &type));
    return type.id ? irk_require_type(op, "result", irk_op_result_type(op, 0), type) : IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"call", .verify_symbol_uses = verify_callee},
    {"call_indirect", .verify_signature = verify_indirect_call},
    {"constant", .verify_symbol_uses = verify_constant},
    {"return", .verify = irk_verify_return},
};

const irk_hook_table irk_func_verify = {IRK_OP_HOOKS(ops)};
