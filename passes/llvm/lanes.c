/* The ops that move values between the lanes of a wave. */
#include "passes/llvm/gpu.h"

static LLVMValueRef lane_id(irk_lowering *state, irk_op op) {
    LLVMValueRef arguments[] = {irk_i32(state, -1), irk_i32(state, 0)};
    arguments[1] = irk_below(state, irk_call_intrinsic(state, op, "amdgcn.mbcnt.lo", NULL, 0, arguments, 2),
                             state->gpu.machine->lanes / 2 + 1);
    return irk_below(state, irk_call_intrinsic(state, op, "amdgcn.mbcnt.hi", NULL, 0, arguments, 2),
                     state->gpu.machine->lanes);
}

static bool lower_lane_id(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, BUILD(SExt, lane_id(state, op), irk_llvm_integer(state, 64)));
}

static bool lower_wave_size(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op,
                      irk_llvm_number(state, irk_lowered_result_type(state, op), state->gpu.machine->lanes));
}

/* Gives an i32 of another lane, or NULL once the op is refused. */
typedef LLVMValueRef word_exchange(irk_lowering *state, irk_op op, LLVMValueRef word, LLVMValueRef place);

/* Exchanges the op's first operand, 32 bits at a time. */
static LLVMValueRef exchange(irk_lowering *state, irk_op op, word_exchange *take, LLVMValueRef place) {
    LLVMValueRef value = irk_lowered_operand(state, op, 0);
    LLVMTypeRef type = LLVM(TypeOf)(value);
    if (LLVM(GetTypeKind)(type) == LLVMStructTypeKind || LLVM(GetTypeKind)(type) == LLVMPointerTypeKind) {
        return NULL;
    }
    unsigned width = irk_bit_size_of(state, type);
    unsigned count = (width + 31) / 32;
    LLVMTypeRef padded = irk_llvm_integer(state, 32 * count);
    LLVMValueRef words =
        BUILD(IntCast2, BUILD(BitCast, value, irk_llvm_integer(state, width)), padded, false);
    if (count == 1) {
        words = take(state, op, words, place);
    } else {
        words = BUILD(BitCast, words, LLVM(VectorType)(irk_llvm_integer(state, 32), count));
        for (unsigned i = 0; i < count && words; i++) {
            LLVMValueRef word = take(state, op, BUILD(ExtractElement, words, irk_i32(state, i)), place);
            words = word ? BUILD(InsertElement, words, word, irk_i32(state, i)) : NULL;
        }
    }
    return words
               ? BUILD(BitCast,
                       BUILD(IntCast2, BUILD(BitCast, words, padded), irk_llvm_integer(state, width), false),
                       type)
               : NULL;
}

/* `place` is four times the lane. */
static LLVMValueRef permute_word(irk_lowering *state, irk_op op, LLVMValueRef word, LLVMValueRef place) {
    return irk_call_intrinsic(state, op, "amdgcn.ds.bpermute", NULL, 0, (LLVMValueRef[]){place, word}, 2);
}

static bool lower_shuffle(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef lane = lane_id(state, op);
    LLVMValueRef source = irk_lowered_operand(state, op, 1);
    LLVMValueRef width = irk_lowered_operand(state, op, 2);
    LLVMValueRef end = BUILD(And, BUILD(Add, lane, width), BUILD(Neg, width));
    if (!irk_use_case(state, op, "mode", "idx")) {
        LLVMOpcode step = irk_use_case(state, op, "mode", "up") ? LLVMSub : LLVMAdd;
        source = BUILD(BinOp, irk_use_case(state, op, "mode", "xor") ? LLVMXor : step, lane, source);
    }
    LLVMValueRef is_valid =
        BUILD(ICmp, irk_use_case(state, op, "mode", "up") ? LLVMIntULT : LLVMIntSLT, source, end);
    LLVMValueRef address = BUILD(Shl, BUILD(Select, is_valid, source, lane), irk_i32(state, 2));
    return irk_define(state, op, exchange(state, op, permute_word, address)) &&
           irk_define_result(state, op, 1, is_valid);
}

/* Without a `place` it reads the first active lane. */
static LLVMValueRef read_word(irk_lowering *state, irk_op op, LLVMValueRef word, LLVMValueRef place) {
    return irk_call_overloaded(state, op, place ? "amdgcn.readlane" : "amdgcn.readfirstlane",
                               (LLVMValueRef[]){word, place}, place ? 2 : 1);
}

static bool lower_broadcast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    bool names_lane = irk_use_case(state, op, "broadcast_type", "specific_lane");
    return irk_define(
        state, op, exchange(state, op, read_word, names_lane ? irk_lowered_group(state, op, "lane") : NULL));
}

static LLVMValueRef swizzle_word(irk_lowering *state, irk_op op, LLVMValueRef word, LLVMValueRef place) {
    return irk_call_intrinsic(state, op, "amdgcn.ds.swizzle", NULL, 0, (LLVMValueRef[]){word, place}, 2);
}

static bool lower_swizzle(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static const char *const masks[] = {"and_mask", "or_mask", "xor_mask"};
    (void)row;
    uint32_t pattern = 0;
    for (uint32_t i = 0; i < IRK_COUNT_OF(masks); i++) {
        uint32_t mask = (uint32_t)irk_use_integer(state, op, masks[i], 0);
        if (mask >= 32) {
            return irk_refuse(state, op, "its '%s' has more than 5 bits", masks[i]);
        }
        pattern |= mask << 5 * i;
    }
    return irk_define(state, op, exchange(state, op, swizzle_word, irk_i32(state, pattern)));
}

static LLVMValueRef flag_of(irk_lowering *state, irk_op op, const char *name) {
    return irk_llvm_number(state, irk_llvm_integer(state, 1), irk_use_integer(state, op, name, false) != 0);
}

/* Of the instruction's two results, one is the lane's own word and the other its partner's. */
static LLVMValueRef swap_word(irk_lowering *state, irk_op op, LLVMValueRef word, LLVMValueRef place) {
    (void)place;
    LLVMValueRef arguments[] = {word, word, flag_of(state, op, "fetch_inactive"),
                                flag_of(state, op, "bound_ctrl")};
    const char *name = irk_use_integer(state, op, "row_length", 0) == 16 ? "amdgcn.permlane16.swap"
                                                                         : "amdgcn.permlane32.swap";
    LLVMValueRef pair = irk_call_intrinsic(state, op, name, NULL, 0, arguments, IRK_COUNT_OF(arguments));
    if (!pair) {
        return NULL;
    }
    LLVMValueRef first = BUILD(ExtractValue, pair, 0);
    LLVMValueRef second = BUILD(ExtractValue, pair, 1);
    return BUILD(Select, BUILD(ICmp, LLVMIntEQ, first, word), second, first);
}

static bool lower_swap(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, exchange(state, op, swap_word, NULL));
}

const irk_op_lowering irk_lower_lanes[] = {
    {.name = "gpu.lane_id", .lower = lower_lane_id},
    {.name = "gpu.subgroup_size", .lower = lower_wave_size},
    {.name = "rocdl.wavefrontsize", .lower = lower_wave_size},
    {.name = "gpu.shuffle", .lower = lower_shuffle},
    {.name = "gpu.subgroup_broadcast", .lower = lower_broadcast},
    {.name = "amdgpu.swizzle_bitmode", .lower = lower_swizzle},
    {.name = "amdgpu.permlane_swap", .lower = lower_swap},
    {0},
};
