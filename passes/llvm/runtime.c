/* LLVM rounds to bf16 by calling functions that libgcc has only from version 13 on. So the code brings its
 * own, which give way to any others. */
#include "passes/llvm/lower.h"

enum {
    DROPPED_BITS = 16,
    BELOW_HALF = 0x7FFF,
    QUIET_BIT = 1 << 22,
};

static LLVMValueRef magnitude(irk_lowering *state, LLVMValueRef value) {
    return irk_call_overloaded(state, (irk_op){0}, "fabs", &value, 1);
}

/* The bits of the value as an f32, cut toward zero and odd if that lost anything. Rounding those again gives
 * what rounding once would. */
static LLVMValueRef round_to_odd(irk_lowering *state, LLVMValueRef value) {
    LLVMTypeRef word = irk_llvm_integer(state, 32);
    LLVMValueRef single = BUILD(FPCast, value, LLVM(FloatTypeInContext)(state->context));
    LLVMValueRef back = BUILD(FPCast, single, LLVM(TypeOf)(value));
    LLVMValueRef went_up = BUILD(FCmp, LLVMRealOGT, magnitude(state, back), magnitude(state, value));
    LLVMValueRef cut = BUILD(Sub, BUILD(BitCast, single, word), BUILD(ZExt, went_up, word));
    return BUILD(Or, cut, BUILD(ZExt, BUILD(FCmp, LLVMRealONE, back, value), word));
}

static LLVMValueRef round_to_bf16(irk_lowering *state, LLVMValueRef value) {
    LLVMValueRef bits = round_to_odd(state, value);
    LLVMValueRef is_odd = BUILD(And, BUILD(LShr, bits, irk_i32(state, DROPPED_BITS)), irk_i32(state, 1));
    LLVMValueRef nearest = BUILD(Add, bits, BUILD(Add, is_odd, irk_i32(state, BELOW_HALF)));
    LLVMValueRef chosen = BUILD(Select, BUILD(FCmp, LLVMRealUNO, value, value),
                                BUILD(Or, bits, irk_i32(state, QUIET_BIT)), nearest);
    LLVMValueRef half =
        BUILD(Trunc, BUILD(LShr, chosen, irk_i32(state, DROPPED_BITS)), irk_llvm_integer(state, 16));
    return BUILD(BitCast, half, LLVM(BFloatTypeInContext)(state->context));
}

static void define_rounding(irk_lowering *state, const char *name, irk_float_format source) {
    if (irk_lowered_symbol(state, irk_string_of(name), true)) {
        return;
    }
    LLVMTypeRef parameter = irk_llvm_type(state, irk_float_type(state->module, source));
    if (!parameter) {
        return;
    }
    state->function = LLVM(AddFunction)(
        state->target, name,
        LLVM(FunctionType)(LLVM(BFloatTypeInContext)(state->context), &parameter, 1, false));
    LLVM(SetLinkage)(state->function, LLVMWeakAnyLinkage);
    LLVM(SetVisibility)(state->function, LLVMHiddenVisibility);
    LLVM(PositionBuilderAtEnd)(state->builder, irk_add_block(state));
    LLVM(BuildRet)(state->builder, round_to_bf16(state, LLVM(GetParam)(state->function, 0)));
}

void irk_define_runtime(irk_lowering *state) {
    static const char *const names[] = {[IRK_F32] = "__truncsfbf2",
                                        [IRK_F64] = "__truncdfbf2",
                                        [IRK_F80] = "__truncxfbf2",
                                        [IRK_F128] = "__trunctfbf2"};
    if (state->is_for_gpu || !(state->float_formats & 1U << IRK_BF16)) {
        return;
    }
    for (unsigned source = IRK_F32; source <= IRK_F128; source++) {
        /* LLVM itself widens to f32 and f64. */
        if (source <= IRK_F64 || (state->float_formats & 1U << source)) {
            define_rounding(state, names[source], (irk_float_format)source);
        }
    }
}
