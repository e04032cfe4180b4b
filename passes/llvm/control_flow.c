/* Blocks and the ops of cf. Block arguments become phis. */
#include "passes/llvm/lower.h"

#include <unistd.h>

LLVMBasicBlockRef irk_add_block(irk_lowering *state) {
    return LLVM(AppendBasicBlockInContext)(state->context, state->function, "");
}

LLVMBasicBlockRef irk_add_join(irk_lowering *state, irk_op op, irk_block block) {
    LLVMBasicBlockRef current = LLVM(GetInsertBlock)(state->builder);
    LLVMBasicBlockRef join = irk_add_block(state);
    LLVM(PositionBuilderAtEnd)(state->builder, join);
    uint32_t count = op.index ? irk_op_result_count(op) : irk_block_argument_count(block);
    for (uint32_t i = 0; i < count; i++) {
        irk_value value = op.index ? irk_op_result(op, i) : irk_block_argument(block, i);
        LLVMTypeRef type =
            irk_llvm_type_for(state, op.index ? op : irk_block_parent(block), irk_value_type(value));
        if (!type) {
            return NULL;
        }
        state->values[value.index] = BUILD(Phi, type);
    }
    LLVM(PositionBuilderAtEnd)(state->builder, current);
    return join;
}

void irk_pass_to(irk_lowering *state, LLVMBasicBlockRef block, LLVMValueRef *values, uint32_t count) {
    LLVMBasicBlockRef current = LLVM(GetInsertBlock)(state->builder);
    LLVMValueRef phi = LLVM(GetFirstInstruction)(block);
    for (uint32_t i = 0; i < count; i++, phi = LLVM(GetNextInstruction)(phi)) {
        LLVM(AddIncoming)(phi, &values[i], &current, 1);
    }
}

/* Returns the LLVM block for the edge to a successor, whose arguments start at `*values` and are stepped
 * over. An edge with arguments gets a block of its own, since two edges from one block to another may differ
 * in them. */
static LLVMBasicBlockRef edge_to(irk_lowering *state, irk_op op, uint32_t position, LLVMValueRef **values) {
    irk_block successor = irk_op_successor(op, position);
    uint32_t count = irk_block_argument_count(successor);
    if (!count) {
        return state->blocks[successor.index];
    }
    LLVMBasicBlockRef current = LLVM(GetInsertBlock)(state->builder);
    LLVMBasicBlockRef edge = irk_add_block(state);
    LLVM(PositionBuilderAtEnd)(state->builder, edge);
    irk_pass_to(state, state->blocks[successor.index], *values, count);
    LLVM(BuildBr)(state->builder, state->blocks[successor.index]);
    LLVM(PositionBuilderAtEnd)(state->builder, current);
    *values += count;
    return edge;
}

static bool lower_branch(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef *values = irk_lowered_operands(state, op, 0);
    return values && LLVM(BuildBr)(state->builder, edge_to(state, op, 0, &values));
}

static bool lower_conditional_branch(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef *values = irk_lowered_operands(state, op, 1);
    if (!values) {
        return false;
    }
    LLVMBasicBlockRef taken = edge_to(state, op, 0, &values);
    return LLVM(BuildCondBr)(state->builder, irk_lowered_operand(state, op, 0), taken,
                             edge_to(state, op, 1, &values));
}

static bool lower_switch(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    uint32_t case_count = irk_op_successor_count(op) - 1;
    LLVMValueRef *values = irk_lowered_operands(state, op, 1);
    LLVMValueRef cases = irk_llvm_constant(state, op, irk_use_attribute(state, op, "case_values"), true);
    if (!values || (case_count && !cases)) {
        return false;
    }
    LLVMBasicBlockRef otherwise = edge_to(state, op, 0, &values);
    LLVMValueRef choice =
        LLVM(BuildSwitch)(state->builder, irk_lowered_operand(state, op, 0), otherwise, case_count);
    irk_map seen = {0}; /* MLIR takes the first of equal cases, and LLVM refuses them. */
    for (uint32_t i = 0; i < case_count; i++) {
        LLVMValueRef value = LLVM(GetAggregateElement)(cases, i);
        LLVMBasicBlockRef edge = edge_to(state, op, i + 1, &values);
        if (!irk_map_get(&seen, (uintptr_t)value) &&
            irk_map_set(state->module->context, &seen, (uintptr_t)value, 1)) {
            LLVM(AddCase)(choice, value, edge);
        }
    }
    irk_map_free(state->module->context, &seen);
    return true;
}

static bool lower_assert(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMBasicBlockRef failed = irk_add_block(state);
    LLVMBasicBlockRef passed = irk_add_block(state);
    LLVM(BuildCondBr)(state->builder, irk_lowered_operand(state, op, 0), passed, failed);
    LLVM(PositionBuilderAtEnd)(state->builder, failed);
    irk_attribute message = irk_use_attribute(state, op, "msg");
    if (!state->is_for_gpu) {
        /* What the program printed would be lost in its buffer. */
        LLVMValueRef all = LLVM(ConstNull)(LLVM(PointerTypeInContext)(state->context, 0));
        irk_call_library(state, op, "fflush", irk_llvm_integer(state, 32), &all, 1, 1);
        irk_buffer text = {.context = state->module->context};
        irk_buffer_format(&text, "assertion failed: %.*s\n",
                          IRK_SPELL(irk_attribute_string(state->module, message)));
        LLVMValueRef arguments[] = {irk_i32(state, STDERR_FILENO), BUILD(GlobalString, "%s"),
                                    BUILD(GlobalString, irk_buffer_text(&text))};
        irk_call_library(state, op, "dprintf", irk_llvm_integer(state, 32), arguments, 3, 2);
        irk_buffer_free(&text);
    }
    irk_call_intrinsic(state, op, "trap", NULL, 0, NULL, 0);
    LLVM(BuildUnreachable)(state->builder);
    LLVM(PositionBuilderAtEnd)(state->builder, passed);
    return true;
}

static bool lower_unreachable(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)op;
    (void)row;
    return LLVM(BuildUnreachable)(state->builder) != NULL;
}

const irk_op_lowering irk_lower_control_flow[] = {
    {.name = "cf.br", .lower = lower_branch},
    {.name = "cf.cond_br", .lower = lower_conditional_branch},
    {.name = "cf.switch", .lower = lower_switch},
    {.name = "cf.assert", .lower = lower_assert},
    {.name = "ub.unreachable", .lower = lower_unreachable},
    {0},
};
