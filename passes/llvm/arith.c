/* The ops of arith. */
#include "passes/llvm/lower.h"

enum {
    IS_SIGNED = 1,
    ROUNDS_UP = 2,
};

static bool has_native_types(irk_lowering *state, irk_op op) {
    return irk_require_native_float(state, op, irk_op_operand_type(op, 0)) &&
           irk_require_native_float(state, op, irk_op_result_type(op, 0));
}

static bool lower_constant(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, irk_llvm_constant(state, op, irk_use_attribute(state, op, "value"), false));
}

static bool lower_poison(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, LLVM(GetPoison)(irk_lowered_result_type(state, op)));
}

static bool lower_binary(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    if (!has_native_types(state, op)) {
        return false;
    }
    LLVMValueRef left = irk_lowered_operand(state, op, 0);
    LLVMValueRef right = irk_lowered_operand(state, op, 1);
    LLVMValueRef result = row->callee
                              ? irk_call_overloaded(state, op, row->callee, (LLVMValueRef[]){left, right}, 2)
                              : BUILD(BinOp, (LLVMOpcode)row->variant, left, right);
    return irk_define(state, op, irk_with_flags(state, op, result));
}

static bool lower_negation(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return has_native_types(state, op) &&
           irk_define(state, op, irk_with_flags(state, op, BUILD(FNeg, irk_lowered_operand(state, op, 0))));
}

/* Division cuts toward zero, so it is one off where there is a remainder and the exact quotient has the wrong
 * sign. */
static bool lower_rounded_division(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef left = irk_lowered_operand(state, op, 0);
    LLVMValueRef right = irk_lowered_operand(state, op, 1);
    LLVMTypeRef type = LLVM(TypeOf)(left);
    LLVMValueRef zero = LLVM(ConstNull)(type);
    LLVMValueRef quotient = BUILD(BinOp, row->variant & IS_SIGNED ? LLVMSDiv : LLVMUDiv, left, right);
    LLVMValueRef is_off = BUILD(ICmp, LLVMIntNE, BUILD(Mul, quotient, right), left);
    if (row->variant & IS_SIGNED) {
        LLVMIntPredicate sign = row->variant & ROUNDS_UP ? LLVMIntSGE : LLVMIntSLT;
        is_off = BUILD(And, is_off, BUILD(ICmp, sign, BUILD(Xor, left, right), zero));
    }
    LLVMValueRef step = BUILD(IntCast2, is_off, type, false);
    return irk_define(state, op, BUILD(BinOp, row->variant & ROUNDS_UP ? LLVMAdd : LLVMSub, quotient, step));
}

static bool lower_extended_addition(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef left = irk_lowered_operand(state, op, 0);
    LLVMValueRef sum = BUILD(Add, left, irk_lowered_operand(state, op, 1));
    return irk_define(state, op, sum) && irk_define_result(state, op, 1, BUILD(ICmp, LLVMIntULT, sum, left));
}

static bool lower_extended_product(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMTypeRef type = irk_lowered_result_type(state, op);
    uint32_t width =
        irk_type_width(state->module, irk_type_element(state->module, irk_op_result_type(op, 0)));
    LLVMTypeRef wide = irk_llvm_like(state, type, irk_llvm_integer(state, 2 * width));
    LLVMValueRef left = BUILD(IntCast2, irk_lowered_operand(state, op, 0), wide, row->variant);
    LLVMValueRef product =
        BUILD(Mul, left, BUILD(IntCast2, irk_lowered_operand(state, op, 1), wide, row->variant));
    LLVMValueRef high = BUILD(LShr, product, irk_llvm_number(state, wide, width));
    return irk_define(state, op, BUILD(Trunc, product, type)) &&
           irk_define_result(state, op, 1, BUILD(Trunc, high, type));
}

static bool lower_integer_comparison(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static const LLVMIntPredicate predicates[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT, LLVMIntSLE, LLVMIntSGT,
                                                  LLVMIntSGE, LLVMIntULT, LLVMIntULE, LLVMIntUGT, LLVMIntUGE};
    (void)row;
    uint64_t predicate = (uint64_t)irk_use_integer(state, op, "predicate", -1);
    return predicate < IRK_COUNT_OF(predicates) &&
           irk_define(state, op,
                      BUILD(ICmp, predicates[predicate], irk_lowered_operand(state, op, 0),
                            irk_lowered_operand(state, op, 1)));
}

static bool lower_float_comparison(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static const LLVMRealPredicate predicates[] = {LLVMRealPredicateFalse,
                                                   LLVMRealOEQ,
                                                   LLVMRealOGT,
                                                   LLVMRealOGE,
                                                   LLVMRealOLT,
                                                   LLVMRealOLE,
                                                   LLVMRealONE,
                                                   LLVMRealORD,
                                                   LLVMRealUEQ,
                                                   LLVMRealUGT,
                                                   LLVMRealUGE,
                                                   LLVMRealULT,
                                                   LLVMRealULE,
                                                   LLVMRealUNE,
                                                   LLVMRealUNO,
                                                   LLVMRealPredicateTrue};
    (void)row;
    uint64_t predicate = (uint64_t)irk_use_integer(state, op, "predicate", -1);
    if (predicate >= IRK_COUNT_OF(predicates) || !has_native_types(state, op)) {
        return false;
    }
    LLVMValueRef result = BUILD(FCmp, predicates[predicate], irk_lowered_operand(state, op, 0),
                                irk_lowered_operand(state, op, 1));
    return irk_define(state, op, irk_with_flags(state, op, result));
}

static bool lower_select(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op,
                      BUILD(Select, irk_lowered_operand(state, op, 0), irk_lowered_operand(state, op, 1),
                            irk_lowered_operand(state, op, 2)));
}

static bool casts_memrefs(const irk_lowering *state, irk_op op) {
    return irk_type_kind(state->module, irk_op_result_type(op, 0)) == IRK_TYPE_MEMREF;
}

static bool lower_cast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef value = irk_lowered_operand(state, op, 0);
    LLVMTypeRef type = irk_lowered_result_type(state, op);
    if (row->variant == LLVMBitCast) {
        return irk_define(state, op, BUILD(BitCast, value, type));
    }
    if (irk_use_integer(state, op, "roundingmode", 0)) {
        return irk_refuse(state, op, "irkit cannot honour a 'roundingmode' other than to_nearest_even");
    }
    return has_native_types(state, op) &&
           irk_define(state, op,
                      irk_with_flags(state, op, BUILD(Cast, (LLVMOpcode)row->variant, value, type)));
}

static bool lower_index_cast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    return !casts_memrefs(state, op) && irk_define(state, op,
                                                   BUILD(IntCast2, irk_lowered_operand(state, op, 0),
                                                         irk_lowered_result_type(state, op), row->variant));
}

const irk_op_lowering irk_lower_arith[] = {
    {.name = "arith.constant", .lower = lower_constant},
    {.name = "ub.poison", .lower = lower_poison},
    {.name = "arith.addi", .lower = lower_binary, .variant = LLVMAdd},
    {.name = "arith.subi", .lower = lower_binary, .variant = LLVMSub},
    {.name = "arith.muli", .lower = lower_binary, .variant = LLVMMul},
    {.name = "arith.divsi", .lower = lower_binary, .variant = LLVMSDiv},
    {.name = "arith.divui", .lower = lower_binary, .variant = LLVMUDiv},
    {.name = "arith.remsi", .lower = lower_binary, .variant = LLVMSRem},
    {.name = "arith.remui", .lower = lower_binary, .variant = LLVMURem},
    {.name = "arith.andi", .lower = lower_binary, .variant = LLVMAnd},
    {.name = "arith.ori", .lower = lower_binary, .variant = LLVMOr},
    {.name = "arith.xori", .lower = lower_binary, .variant = LLVMXor},
    {.name = "arith.shli", .lower = lower_binary, .variant = LLVMShl},
    {.name = "arith.shrsi", .lower = lower_binary, .variant = LLVMAShr},
    {.name = "arith.shrui", .lower = lower_binary, .variant = LLVMLShr},
    {.name = "arith.addf", .lower = lower_binary, .variant = LLVMFAdd},
    {.name = "arith.subf", .lower = lower_binary, .variant = LLVMFSub},
    {.name = "arith.mulf", .lower = lower_binary, .variant = LLVMFMul},
    {.name = "arith.divf", .lower = lower_binary, .variant = LLVMFDiv},
    {.name = "arith.remf", .lower = lower_binary, .variant = LLVMFRem},
    {.name = "arith.maxsi", .lower = lower_binary, .callee = "smax"},
    {.name = "arith.maxui", .lower = lower_binary, .callee = "umax"},
    {.name = "arith.minsi", .lower = lower_binary, .callee = "smin"},
    {.name = "arith.minui", .lower = lower_binary, .callee = "umin"},
    {.name = "arith.maximumf", .lower = lower_binary, .callee = "maximum"},
    {.name = "arith.minimumf", .lower = lower_binary, .callee = "minimum"},
    {.name = "arith.maxnumf", .lower = lower_binary, .callee = "maxnum"},
    {.name = "arith.minnumf", .lower = lower_binary, .callee = "minnum"},
    {.name = "arith.extsi", .lower = lower_cast, .variant = LLVMSExt},
    {.name = "arith.extui", .lower = lower_cast, .variant = LLVMZExt},
    {.name = "arith.trunci", .lower = lower_cast, .variant = LLVMTrunc},
    {.name = "arith.extf", .lower = lower_cast, .variant = LLVMFPExt},
    {.name = "arith.truncf", .lower = lower_cast, .variant = LLVMFPTrunc},
    {.name = "arith.sitofp", .lower = lower_cast, .variant = LLVMSIToFP},
    {.name = "arith.uitofp", .lower = lower_cast, .variant = LLVMUIToFP},
    {.name = "arith.fptosi", .lower = lower_cast, .variant = LLVMFPToSI},
    {.name = "arith.fptoui", .lower = lower_cast, .variant = LLVMFPToUI},
    {.name = "arith.bitcast", .lower = lower_cast, .variant = LLVMBitCast},
    {.name = "arith.negf", .lower = lower_negation},
    {.name = "arith.ceildivsi", .lower = lower_rounded_division, .variant = IS_SIGNED | ROUNDS_UP},
    {.name = "arith.ceildivui", .lower = lower_rounded_division, .variant = ROUNDS_UP},
    {.name = "arith.floordivsi", .lower = lower_rounded_division, .variant = IS_SIGNED},
    {.name = "arith.addui_extended", .lower = lower_extended_addition},
    {.name = "arith.mulsi_extended", .lower = lower_extended_product, .variant = IS_SIGNED},
    {.name = "arith.mului_extended", .lower = lower_extended_product},
    {.name = "arith.cmpi", .lower = lower_integer_comparison},
    {.name = "arith.cmpf", .lower = lower_float_comparison},
    {.name = "arith.select", .lower = lower_select},
    {.name = "arith.index_cast", .lower = lower_index_cast, .variant = IS_SIGNED},
    {.name = "arith.index_castui", .lower = lower_index_cast},
    {0},
};
