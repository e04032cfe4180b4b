/* Structured control flow. It recurses once for each level of regions, which is limited. */
#include "passes/llvm/lower.h"

static bool jump_with(irk_lowering *state, LLVMBasicBlockRef block, LLVMValueRef *values, uint32_t count) {
    if (!values || !block) {
        return false;
    }
    irk_pass_to(state, block, values, count);
    return LLVM(BuildBr)(state->builder, block) != NULL;
}

static bool lower_yield(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return jump_with(state, state->region_exit, irk_lowered_operands(state, op, 0), irk_op_operand_count(op));
}

/* Lowers a region, which may be empty, from `start`; its yields go to `exit`. */
static bool lower_towards(irk_lowering *state, irk_region region, LLVMBasicBlockRef start,
                          LLVMBasicBlockRef exit) {
    LLVMBasicBlockRef outer_exit = state->region_exit;
    LLVM(PositionBuilderAtEnd)(state->builder, start);
    state->region_exit = exit;
    bool is_done = irk_region_first_block(region).index ? irk_lower_region(state, region)
                                                        : LLVM(BuildBr)(state->builder, exit) != NULL;
    state->region_exit = outer_exit;
    return is_done;
}

/* Goes on in `block`, and keeps the blocks in the order of the source. */
static bool continue_in(irk_lowering *state, LLVMBasicBlockRef block) {
    LLVMBasicBlockRef last = LLVM(GetLastBasicBlock)(state->function);
    if (last != block) {
        LLVM(MoveBasicBlockAfter)(block, last);
    }
    LLVM(PositionBuilderAtEnd)(state->builder, block);
    return true;
}

static bool lower_if(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMBasicBlockRef sides[] = {irk_add_block(state), irk_add_block(state)};
    LLVMBasicBlockRef exit = irk_add_join(state, op, (irk_block){0});
    LLVM(BuildCondBr)(state->builder, irk_lowered_operand(state, op, 0), sides[0], sides[1]);
    return lower_towards(state, irk_op_region(op, 0), sides[0], exit) &&
           lower_towards(state, irk_op_region(op, 1), sides[1], exit) && continue_in(state, exit);
}

static bool lower_index_switch(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMBasicBlockRef otherwise = irk_add_block(state);
    LLVMBasicBlockRef exit = irk_add_join(state, op, (irk_block){0});
    LLVMValueRef choice = LLVM(BuildSwitch)(state->builder, irk_lowered_operand(state, op, 0), otherwise, 0);
    irk_attribute cases = irk_use_attribute(state, op, "cases");
    irk_region region = irk_op_region(op, 0);
    bool is_going = lower_towards(state, region, otherwise, exit);
    for (uint32_t i = 0; i + 1 < irk_op_region_count(op) && is_going; i++) {
        LLVMBasicBlockRef start = irk_add_block(state);
        LLVM(AddCase)(choice, irk_i64(state, irk_array_integer(state->module, cases, i)), start);
        region = irk_region_next(region);
        is_going = lower_towards(state, region, start, exit);
    }
    return is_going && continue_in(state, exit);
}

/* With a `variant`, what the region took from the stack is given back at its end. */
static bool lower_execute_region(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMTypeRef pointer =
        LLVM(PointerTypeInContext)(state->context, state->is_for_gpu ? IRK_PRIVATE_POINTER : 0);
    LLVMValueRef stack =
        row->variant ? irk_call_intrinsic(state, op, "stacksave", &pointer, 1, NULL, 0) : NULL;
    LLVMBasicBlockRef exit = irk_add_join(state, op, (irk_block){0});
    return lower_towards(state, irk_op_region(op, 0), LLVM(GetInsertBlock)(state->builder), exit) &&
           continue_in(state, exit) && (!stack || irk_call_overloaded(state, op, "stackrestore", &stack, 1));
}

/* The body's arguments are the phis of the loop's head, and so are its results. */
static bool lower_for(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_block body = irk_op_entry_block(op, 0);
    uint32_t count = irk_block_argument_count(body);
    LLVMValueRef *values = irk_lowered_operands(state, op, 2); /* The counter takes the place of the step. */
    LLVMBasicBlockRef head = values ? irk_add_join(state, (irk_op){0}, body) : NULL;
    if (!head) {
        return false;
    }
    values[0] = irk_lowered_operand(state, op, 0);
    jump_with(state, head, values, count);
    LLVM(PositionBuilderAtEnd)(state->builder, head);
    LLVMValueRef counter = irk_lowered(state, irk_block_argument(body, 0));
    LLVMIntPredicate below = irk_use_attribute(state, op, "unsignedCmp").id ? LLVMIntULT : LLVMIntSLT;
    LLVMBasicBlockRef start = irk_add_block(state);
    LLVMBasicBlockRef exit = irk_add_block(state);
    LLVM(BuildCondBr)(state->builder, BUILD(ICmp, below, counter, irk_lowered_operand(state, op, 1)), start,
                      exit);
    LLVM(PositionBuilderAtEnd)(state->builder, start);
    if (!irk_lower_block_body(state, body)) {
        return false;
    }
    values[0] = BUILD(Add, counter, irk_lowered_operand(state, op, 2));
    for (uint32_t i = 1; i < count; i++) {
        values[i] = irk_lowered_operand(state, irk_block_last_op(body), i - 1);
        irk_define_result(state, op, i - 1, irk_lowered(state, irk_block_argument(body, i)));
    }
    return jump_with(state, head, values, count) && continue_in(state, exit);
}

static bool lower_while(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_block before = irk_op_entry_block(op, 0);
    LLVMBasicBlockRef head = irk_add_join(state, (irk_op){0}, before);
    if (!jump_with(state, head, irk_lowered_operands(state, op, 0), irk_op_operand_count(op)) ||
        !continue_in(state, head) || !irk_lower_block_body(state, before)) {
        return false;
    }
    irk_op condition = irk_block_last_op(before);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        LLVMValueRef value = irk_lowered_operand(state, condition, i + 1);
        state->values[irk_block_argument(irk_op_entry_block(op, 1), i).index] = value;
        irk_define_result(state, op, i, value);
    }
    LLVMBasicBlockRef after = irk_add_block(state);
    LLVMBasicBlockRef exit = irk_add_block(state);
    LLVM(BuildCondBr)(state->builder, irk_lowered_operand(state, condition, 0), after, exit);
    return lower_towards(state, irk_op_region(op, 1), after, head) && continue_in(state, exit);
}

/* Runs the body once, and folds what it gives into `carried`. */
static bool lower_parallel_body(irk_lowering *state, irk_block body, LLVMValueRef *carried) {
    irk_op reduce = irk_block_last_op(body);
    bool is_going = irk_lower_block_body(state, body);
    for (uint32_t i = 0; i < irk_op_operand_count(reduce) && is_going; i++) {
        irk_block combiner = irk_op_entry_block(reduce, i);
        state->values[irk_block_argument(combiner, 0).index] = carried[i];
        state->values[irk_block_argument(combiner, 1).index] = irk_lowered_operand(state, reduce, i);
        is_going = irk_lower_block_body(state, combiner);
        carried[i] = irk_lowered_operand(state, irk_block_last_op(combiner), 0);
    }
    return is_going;
}

/* One loop of the nest, in sequence. `carried` holds the reductions on the way in and on the way out. */
static bool lower_parallel_level(irk_lowering *state, irk_op op, uint32_t level, LLVMValueRef *carried) {
    irk_block body = irk_op_entry_block(op, 0);
    uint32_t rank = irk_block_argument_count(body);
    uint32_t count = irk_op_result_count(op);
    if (level == rank) {
        return lower_parallel_body(state, body, carried);
    }
    LLVMBasicBlockRef entry = LLVM(GetInsertBlock)(state->builder);
    LLVMBasicBlockRef head = irk_add_join(state, op, (irk_block){0});
    jump_with(state, head, carried, count);
    LLVM(PositionBuilderAtEnd)(state->builder, head);
    LLVMValueRef first = irk_lowered_operand(state, op, level);
    LLVMValueRef counter = BUILD(Phi, LLVM(TypeOf)(first));
    LLVM(AddIncoming)(counter, &first, &entry, 1);
    state->values[irk_block_argument(body, level).index] = counter;
    for (uint32_t i = 0; i < count; i++) {
        carried[i] = irk_lowered(state, irk_op_result(op, i));
    }
    LLVMBasicBlockRef start = irk_add_block(state);
    LLVMBasicBlockRef exit = irk_add_block(state);
    LLVM(BuildCondBr)(state->builder,
                      BUILD(ICmp, LLVMIntSLT, counter, irk_lowered_operand(state, op, rank + level)), start,
                      exit);
    LLVM(PositionBuilderAtEnd)(state->builder, start);
    if (!lower_parallel_level(state, op, level + 1, carried)) {
        return false;
    }
    LLVMValueRef next = BUILD(Add, counter, irk_lowered_operand(state, op, 2 * rank + level));
    LLVMBasicBlockRef latch = LLVM(GetInsertBlock)(state->builder);
    LLVM(AddIncoming)(counter, &next, &latch, 1);
    jump_with(state, head, carried, count);
    LLVMValueRef phi = LLVM(GetFirstInstruction)(head);
    for (uint32_t i = 0; i < count; i++, phi = LLVM(GetNextInstruction)(phi)) {
        carried[i] = phi;
        irk_define_result(state, op, i, phi);
    }
    return continue_in(state, exit);
}

static bool lower_parallel(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    uint32_t rank = irk_block_argument_count(irk_op_entry_block(op, 0));
    LLVMValueRef *carried = irk_lowered_operands(state, op, 3 * rank);
    return carried && rank <= IRK_MAX_COMPILED_RANK && lower_parallel_level(state, op, 0, carried);
}

const irk_op_lowering irk_lower_scf[] = {
    {.name = "scf.yield", .lower = lower_yield},
    {.name = "scf.if", .lower = lower_if},
    {.name = "scf.index_switch", .lower = lower_index_switch},
    {.name = "scf.execute_region", .lower = lower_execute_region},
    {.name = "scf.for", .lower = lower_for},
    {.name = "scf.while", .lower = lower_while},
    {.name = "scf.parallel", .lower = lower_parallel},
    {.name = "memref.alloca_scope", .lower = lower_execute_region, .variant = 1},
    {.name = "memref.alloca_scope.return", .lower = lower_yield},
    {0},
};
