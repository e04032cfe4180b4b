/* The matrix ops of amdgpu. */
#include "passes/llvm/gpu.h"

#include <stdio.h>

enum {
    NAME_SIZE = 96,
    MOST_ARGUMENTS = 6,
    SHALLOWEST_SCALED = 64, /* Only the scaled instructions have so deep a product of floats. */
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

/* Writes the intrinsic's name and gives its type, or NULL. The names grew with the hardware: newer ones have
 * a dot before the type, and bf16 has a second generation. */
static LLVMTypeRef find_intrinsic(irk_lowering *state, irk_op op, const char *family, char name[NAME_SIZE]) {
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
        (void)snprintf(name, NAME_SIZE, "llvm.amdgcn.%s.%s.%dx%dx%d%s%s%s%s%s", family, result_name,
                       (int)irk_use_integer(state, op, "m", 0), (int)irk_use_integer(state, op, "n", 0),
                       (int)irk_use_integer(state, op, "k", 0), has_dot ? "." : "", first,
                       names_both ? "." : "", names_both ? input_name(state, element_of(state, op, 1)) : "",
                       is_second_generation && !has_dot ? ".1k" : "");
        id = LLVM(LookupIntrinsicID)(name, strlen(name));
    }
    return id ? LLVM(IntrinsicGetType)(state->context, id, NULL, 0) : NULL;
}

/* Small elements are passed packed in integers. */
static bool call_matrix_unit(irk_lowering *state, irk_op op, const char *family,
                             LLVMValueRef arguments[MOST_ARGUMENTS]) {
    char name[NAME_SIZE];
    LLVMTypeRef signature = find_intrinsic(state, op, family, name);
    if (!signature || LLVM(CountParamTypes)(signature) != MOST_ARGUMENTS) {
        return irk_refuse(state, op, "no instruction has its shape and types");
    }
    LLVMTypeRef parameters[MOST_ARGUMENTS];
    LLVM(GetParamTypes)(signature, parameters);
    for (uint32_t i = 0; i < MOST_ARGUMENTS; i++) {
        if (irk_bit_size_of(state, LLVM(TypeOf)(arguments[i])) == irk_bit_size_of(state, parameters[i])) {
            arguments[i] = BUILD(BitCast, arguments[i], parameters[i]);
        }
    }
    return irk_define(
        state, op, irk_call_intrinsic(state, op, name + strlen("llvm."), NULL, 0, arguments, MOST_ARGUMENTS));
}

/* How a scaled MFMA numbers the type of an input; -1 if it takes none such. */
static int format_number(const irk_lowering *state, irk_type type) {
    static const irk_float_format formats[] = {IRK_F8E4M3FN, IRK_F8E5M2, IRK_F6E2M3FN, IRK_F6E3M2FN,
                                               IRK_F4E2M1FN};
    const irk_node *node = irk_type_node(state->module, type);
    for (size_t i = 0; i < IRK_COUNT_OF(formats) && node->kind == IRK_TYPE_FLOAT; i++) {
        if (node->numbers[0] == formats[i]) {
            return (int)i;
        }
    }
    return -1;
}

/* One scale, or four, in an i32. An op that has none gets 0, for which LLVM takes the instruction without
 * scales. */
static LLVMValueRef scales_of(irk_lowering *state, irk_op op, const char *group) {
    if (irk_op_is(op, "amdgpu.mfma")) {
        return irk_i32(state, 0);
    }
    LLVMValueRef scales = irk_lowered_group(state, op, group);
    LLVMTypeRef bits = irk_llvm_integer(state, irk_bit_size_of(state, LLVM(TypeOf)(scales)));
    return BUILD(IntCast2, BUILD(BitCast, scales, bits), irk_llvm_integer(state, 32), false);
}

static bool lower_scaled(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    enum {
        INPUT_COUNT = 32,
    };
    (void)row;
    LLVMValueRef arguments[] = {NULL,
                                NULL,
                                irk_lowered_operand(state, op, 2),
                                NULL,
                                NULL,
                                irk_i32(state, irk_use_integer(state, op, "scalesIdxA", 0)),
                                scales_of(state, op, "scalesA"),
                                irk_i32(state, irk_use_integer(state, op, "scalesIdxB", 0)),
                                scales_of(state, op, "scalesB")};
    LLVMTypeRef types[2];
    if (!irk_require_own_floats(state, op)) {
        return false;
    }
    for (uint32_t i = 0; i < IRK_COUNT_OF(types); i++) {
        int format = format_number(state, element_of(state, op, i));
        if (format < 0 || irk_type_element_count(state->module, irk_op_operand_type(op, i)) != INPUT_COUNT) {
            return irk_refuse(state, op, "no instruction has its shape and types");
        }
        types[i] = LLVM(VectorType)(irk_llvm_integer(state, 32),
                                    irk_type_width(state->module, element_of(state, op, i)));
        arguments[i] = BUILD(BitCast, irk_lowered_operand(state, op, i), types[i]);
        arguments[3 + i] = irk_i32(state, format);
    }
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "amdgcn.mfma.scale.f32.%dx%dx%d.f8f6f4",
                   (int)irk_use_integer(state, op, "m", 0), (int)irk_use_integer(state, op, "n", 0),
                   (int)irk_use_integer(state, op, "k", 0));
    return irk_define(state, op,
                      irk_call_intrinsic(state, op, name, types, 2, arguments, IRK_COUNT_OF(arguments)));
}

/* With f64 the field for B's lane pattern holds the negations instead. */
static int64_t lane_pattern(irk_lowering *state, irk_op op) {
    static const char *const negations[] = {"negateA", "negateB", "negateC"};
    uint64_t negated = 0;
    for (uint32_t i = 0; i < IRK_COUNT_OF(negations); i++) {
        negated |= irk_use_attribute(state, op, negations[i]).id ? 1U << i : 0;
    }
    if (negated && !(state->gpu.machine->features & IRK_HAS_CDNA3)) {
        irk_refuse(state, op, "%s cannot negate the operands of an MFMA", state->gpu.machine->name);
    }
    return (int64_t)(negated | irk_use_enum(state, op, "blgp"));
}

static bool lower_dense(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    irk_use_attribute(state, op, "blocks"); /* It follows from the shape and the types. */
    if (irk_use_integer(state, op, "k", 0) >= SHALLOWEST_SCALED &&
        format_number(state, element_of(state, op, 0)) >= 0) {
        return irk_use_enum(state, op, "blgp")
                   ? irk_refuse(state, op, "its instruction has no field for 'blgp'")
                   : lower_scaled(state, op, row);
    }
    LLVMValueRef arguments[] = {irk_lowered_operand(state, op, 0),
                                irk_lowered_operand(state, op, 1),
                                irk_lowered_operand(state, op, 2),
                                irk_i32(state, irk_use_integer(state, op, "cbsz", 0)),
                                irk_i32(state, irk_use_integer(state, op, "abid", 0)),
                                irk_i32(state, lane_pattern(state, op))};
    return irk_require_own_floats(state, op) && call_matrix_unit(state, op, "mfma", arguments);
}

static bool lower_sparse(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef arguments[] = {irk_lowered_operand(state, op, 0),
                                irk_lowered_operand(state, op, 1),
                                irk_lowered_operand(state, op, 2),
                                irk_lowered_operand(state, op, 3),
                                irk_i32(state, irk_use_integer(state, op, "cbsz", 0)),
                                irk_i32(state, irk_use_integer(state, op, "abid", 0))};
    return irk_require_own_floats(state, op) && call_matrix_unit(state, op, "smfmac", arguments);
}

const irk_op_lowering irk_lower_mfma[] = {
    {.name = "amdgpu.mfma", .lower = lower_dense},
    {.name = "amdgpu.scaled_mfma", .lower = lower_scaled},
    {.name = "amdgpu.sparse_mfma", .lower = lower_sparse},
    {0},
};
