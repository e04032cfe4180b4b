/* The ops of amdgpu that convert between f32 and the chip's 8-bit floats, which lie four to a register. */
#include "passes/llvm/gpu.h"

static bool has_five_exponent_bits(const irk_lowering *state, irk_type type) {
    int64_t format = irk_type_node(state->module, irk_type_element(state->module, type))->numbers[0];
    return format == IRK_F8E5M2 || format == IRK_F8E5M2FNUZ;
}

static LLVMValueRef as_register(irk_lowering *state, LLVMValueRef bytes) {
    LLVMTypeRef bits = irk_llvm_integer(state, irk_bit_size_of(state, LLVM(TypeOf)(bytes)));
    return BUILD(IntCast2, BUILD(BitCast, bytes, bits), irk_llvm_integer(state, 32), false);
}

/* `index` picks a byte, or for a pair of results a half. */
static bool lower_extension(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static const char *const names[2][2] = {{"amdgcn.cvt.f32.fp8", "amdgcn.cvt.f32.bf8"},
                                            {"amdgcn.cvt.pk.f32.fp8", "amdgcn.cvt.pk.f32.bf8"}};
    (void)row;
    bool is_pair = irk_type_kind(state->module, irk_op_result_type(op, 0)) == IRK_TYPE_VECTOR;
    int64_t index = irk_use_integer(state, op, "index", 0);
    if (is_pair && index > 1) {
        return irk_refuse(state, op, "a register has only two pairs");
    }
    LLVMValueRef arguments[] = {as_register(state, irk_lowered_operand(state, op, 0)),
                                irk_llvm_number(state, irk_llvm_integer(state, is_pair ? 1 : 32), index)};
    const char *name = names[is_pair][has_five_exponent_bits(state, irk_op_operand_type(op, 0))];
    return irk_require_own_floats(state, op) &&
           irk_define(state, op,
                      irk_call_intrinsic(state, op, name, NULL, 0, arguments, IRK_COUNT_OF(arguments)));
}

static bool lower_truncation(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef first = irk_lowered_operand(state, op, 0);
    LLVMValueRef second = irk_lowered_group(state, op, "sourceB");
    LLVMValueRef existing = irk_lowered_group(state, op, "existing");
    LLVMValueRef arguments[] = {
        first, second ? second : LLVM(GetUndef)(LLVM(TypeOf)(first)),
        existing ? as_register(state, existing) : LLVM(GetUndef)(irk_llvm_integer(state, 32)),
        irk_llvm_number(state, irk_llvm_integer(state, 1), irk_use_integer(state, op, "wordIndex", 0))};
    const char *name = has_five_exponent_bits(state, irk_op_result_type(op, 0)) ? "amdgcn.cvt.pk.bf8.f32"
                                                                                : "amdgcn.cvt.pk.fp8.f32";
    LLVMValueRef packed =
        irk_require_own_floats(state, op)
            ? irk_call_intrinsic(state, op, name, NULL, 0, arguments, IRK_COUNT_OF(arguments))
            : NULL;
    return packed && irk_define(state, op, BUILD(BitCast, packed, irk_lowered_result_type(state, op)));
}

const irk_op_lowering irk_lower_small_floats[] = {
    {.name = "amdgpu.ext_packed_fp8", .lower = lower_extension},
    {.name = "amdgpu.packed_trunc_2xfp8", .lower = lower_truncation},
    {0},
};
