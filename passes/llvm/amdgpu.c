/* The ops of amdgpu. */
#include "passes/llvm/memref.h"

#include <stdio.h>

enum {
    BUFFER_SPACE = 8,
    /* Word 3 of a buffer resource on gfx9: 32-bit data read as floats, which raw accesses ignore but need. */
    BUFFER_FLAGS = 7 << 12 | 4 << 15,
};

static irk_type element_of(const irk_lowering *state, irk_op op, uint32_t operand) {
    return irk_type_element(state->module, irk_op_operand_type(op, operand));
}

/* How an MFMA's name spells the type of an input. */
static const char *input_name(const irk_lowering *state, irk_type type) {
    const irk_node *node = irk_type_node(state->module, type);
    if (node->kind != IRK_TYPE_FLOAT) {
        return "i8";
    }
    switch (node->numbers[0]) {
    case IRK_F8E5M2:
    case IRK_F8E5M2FNUZ:
        return "bf8";
    case IRK_F8E4M3FN:
    case IRK_F8E4M3FNUZ:
        return "fp8";
    default:
        return irk_float_layout_of((irk_float_format)node->numbers[0])->name;
    }
}

/* The names grew with the hardware: newer ones have a dot before the type, and bf16 has a second generation.
 */
static unsigned find_mfma(irk_lowering *state, irk_op op, char *name, size_t room) {
    const char *first = input_name(state, element_of(state, op, 0));
    bool names_both = strcmp(first, "fp8") == 0 || strcmp(first, "bf8") == 0;
    first = irk_use_attribute(state, op, "reducePrecision").id ? "xf32" : first;
    irk_type result = element_of(state, op, 2);
    const char *result_name =
        irk_type_kind(state->module, result) == IRK_TYPE_FLOAT ? input_name(state, result) : "i32";
    bool is_second_generation =
        strcmp(first, "bf16") == 0 && irk_type_element_count(state->module, irk_op_operand_type(op, 0)) == 4;
    unsigned id = 0;
    for (int has_dot = 0; has_dot < 2 && !id; has_dot++) {
        (void)snprintf(name, room, "llvm.amdgcn.mfma.%s.%dx%dx%d%s%s%s%s%s", result_name,
                       (int)irk_use_integer(state, op, "m", 0), (int)irk_use_integer(state, op, "n", 0),
                       (int)irk_use_integer(state, op, "k", 0), has_dot ? "." : "", first,
                       names_both ? "." : "", names_both ? input_name(state, element_of(state, op, 1)) : "",
                       is_second_generation ? ".1k" : "");
        id = LLVM(LookupIntrinsicID)(name, strlen(name));
    }
    return id;
}

/* With f64 the field for B's lane pattern holds the negations instead. */
static int64_t lane_pattern(irk_lowering *state, irk_op op) {
    static const char *const patterns[] = {
        "none",           "bcast_first_32",  "bcast_second_32", "rotate_16_right",
        "bcast_first_16", "bcast_second_16", "bcast_third_16",  "bcast_fourth_16"};
    for (size_t i = 1; i < IRK_COUNT_OF(patterns); i++) {
        if (irk_use_keyword(state, op, "blgp", patterns[i])) {
            return (int64_t)i;
        }
    }
    return (irk_use_attribute(state, op, "negateA").id ? 1 : 0) +
           (irk_use_attribute(state, op, "negateB").id ? 2 : 0) +
           (irk_use_attribute(state, op, "negateC").id ? 4 : 0);
}

static bool have_same_size(irk_lowering *state, LLVMTypeRef left, LLVMTypeRef right) {
    LLVMTargetDataRef layout = LLVM(GetModuleDataLayout)(state->target);
    return LLVM(SizeOfTypeInBits)(layout, left) == LLVM(SizeOfTypeInBits)(layout, right);
}

static bool lower_mfma(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    char name[96];
    irk_use_attribute(state, op, "blocks"); /* It follows from the shape and the types. */
    unsigned id = find_mfma(state, op, name, sizeof name);
    LLVMTypeRef signature = id ? LLVM(IntrinsicGetType)(state->context, id, NULL, 0) : NULL;
    LLVMValueRef arguments[] = {NULL,
                                NULL,
                                irk_lowered_operand(state, op, 2),
                                irk_i32(state, irk_use_integer(state, op, "cbsz", 0)),
                                irk_i32(state, irk_use_integer(state, op, "abid", 0)),
                                irk_i32(state, lane_pattern(state, op))};
    LLVMTypeRef parameters[IRK_COUNT_OF(arguments)];
    if (!signature || LLVM(CountParamTypes)(signature) != IRK_COUNT_OF(arguments)) {
        return irk_refuse(state, op, "no instruction has its shape and types");
    }
    LLVM(GetParamTypes)(signature, parameters);
    for (uint32_t i = 0; i < 2; i++) {
        LLVMValueRef input =
            irk_lowered_operand(state, op, i); /* Small elements are passed packed in integers. */
        arguments[i] = have_same_size(state, LLVM(TypeOf)(input), parameters[i])
                           ? BUILD(BitCast, input, parameters[i])
                           : input;
    }
    return irk_define(
        state, op,
        irk_call_intrinsic(state, op, name + strlen("llvm."), NULL, 0, arguments, IRK_COUNT_OF(arguments)));
}

static bool lower_scheduling_barrier(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static const char *const classes[] = {"non_mem_non_sideffect",
                                          "valu",
                                          "salu",
                                          "mfma_wmma",
                                          "all_vmem",
                                          "vmem_read",
                                          "vmem_write",
                                          "all_ds",
                                          "ds_read",
                                          "ds_write",
                                          "transcendental"};
    int64_t mask = 0;
    for (size_t i = 0; i < IRK_COUNT_OF(classes); i++) {
        mask += irk_use_keyword(state, op, "opts", classes[i]) ? 1LL << i : 0;
    }
    return irk_call_intrinsic(state, op, row->callee, NULL, 0, (LLVMValueRef[]){irk_i32(state, mask)}, 1) !=
           NULL;
}

/* The resource ends with the memref, so that the hardware drops accesses past it. */
static LLVMValueRef buffer_resource(irk_lowering *state, irk_op op, const irk_descriptor *memory) {
    irk_use_attribute(state, op, "boundsCheck"); /* On gfx9 the hardware always checks. */
    LLVMValueRef extent = irk_i64(state, memory->rank ? 0 : 1);
    for (uint32_t i = 0; i < memory->rank; i++) {
        LLVMValueRef span = BUILD(Mul, memory->sizes[i], memory->strides[i]);
        extent = BUILD(Select, BUILD(ICmp, LLVMIntUGT, span, extent), span, extent);
    }
    LLVMValueRef offset = memory->offset;
    LLVMValueRef arguments[] = {BUILD(GEP2, memory->element, memory->aligned, &offset, 1),
                                LLVM(ConstNull)(irk_llvm_integer(state, 16)),
                                BUILD(Mul, extent, irk_element_size_of(state, memory->element)),
                                irk_i32(state, BUFFER_FLAGS)};
    LLVMTypeRef types[] = {LLVM(PointerTypeInContext)(state->context, BUFFER_SPACE),
                           LLVM(TypeOf)(arguments[0])};
    return irk_call_intrinsic(state, op, "amdgcn.make.buffer.rsrc", types, 2, arguments,
                              IRK_COUNT_OF(arguments));
}

static LLVMValueRef in_bytes(irk_lowering *state, const irk_descriptor *memory, LLVMValueRef elements) {
    LLVMTypeRef word = irk_llvm_integer(state, 32);
    return BUILD(Mul, BUILD(IntCast2, elements, word, true),
                 BUILD(Trunc, irk_element_size_of(state, memory->element), word));
}

/* The data operands come before the memref, in the order that the intrinsic takes them. */
static bool lower_buffer_access(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    uint32_t data_count = irk_op_span(op, "memref").start;
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_descriptor memory = irk_accessed_memref(state, op, data_count, indices);
    LLVMValueRef shared_offset = irk_lowered_group(state, op, "sgprOffset");
    LLVMValueRef arguments[6] = {irk_lowered_operand(state, op, 0), irk_lowered_operand(state, op, 1)};
    LLVMValueRef *next = arguments + data_count;
    *next++ = buffer_resource(state, op, &memory);
    memory.offset = irk_i64(state, irk_use_integer(state, op, "indexOffset", 0));
    *next++ = in_bytes(state, &memory, irk_descriptor_position(state, &memory, indices));
    *next++ = shared_offset ? in_bytes(state, &memory, shared_offset) : irk_i32(state, 0);
    *next++ = irk_i32(state, 0);
    LLVMTypeRef type = data_count ? LLVM(TypeOf)(arguments[0]) : irk_lowered_result_type(state, op);
    return irk_define(
        state, op,
        irk_call_intrinsic(state, op, row->callee, &type, 1, arguments, (unsigned)(next - arguments)));
}

const irk_op_lowering irk_lower_amdgpu[] = {
    {.name = "amdgpu.mfma", .lower = lower_mfma},
    {.name = "amdgpu.sched_barrier", .lower = lower_scheduling_barrier, .callee = "amdgcn.sched.barrier"},
    {.name = "amdgpu.raw_buffer_load", .lower = lower_buffer_access, .callee = "amdgcn.raw.ptr.buffer.load"},
    {.name = "amdgpu.raw_buffer_store",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.store"},
    {.name = "amdgpu.raw_buffer_atomic_fadd",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.fadd"},
    {.name = "amdgpu.raw_buffer_atomic_fmax",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.fmax"},
    {.name = "amdgpu.raw_buffer_atomic_smax",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.smax"},
    {.name = "amdgpu.raw_buffer_atomic_umin",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.umin"},
    {.name = "amdgpu.raw_buffer_atomic_cmpswap",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.cmpswap"},
    {0},
};
