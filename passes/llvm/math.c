/* The ops of math: intrinsics where LLVM has accurate ones, and otherwise the host's C library or ROCm's. */
#include "passes/llvm/gpu.h"

#include <stdio.h>

/* Where an intrinsic serves. */
enum {
    ON_ANY_GPU_TYPE,
    ON_GPU_UP_TO_F32,
    ON_GPU_IF_APPROXIMATE, /* Up to f32, too. */
    ON_HOST_ONLY,
};

/* The masks of llvm.is.fpclass. */
enum {
    NAN_CLASS = 0x3,
    INFINITE_CLASS = 0x204,
    NORMAL_CLASS = 0x108,
    FINITE_CLASS = 0x1F8,
};

static uint32_t element_width(const irk_lowering *state, irk_op op) {
    return irk_type_width(state->module, irk_type_element(state->module, irk_op_operand_type(op, 0)));
}

/* Narrow floats are computed as f32. */
static LLVMValueRef call_library_on_scalars(irk_lowering *state, irk_op op, const char *name,
                                            const LLVMValueRef *values, unsigned count) {
    bool is_double = element_width(state, op) == 64;
    LLVMTypeRef type =
        is_double ? LLVM(DoubleTypeInContext)(state->context) : LLVM(FloatTypeInContext)(state->context);
    LLVMValueRef arguments[2];
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = BUILD(FPCast, values[i], type);
    }
    char full_name[32];
    LLVMValueRef result = NULL;
    if (state->is_for_gpu) {
        (void)snprintf(full_name, sizeof full_name, "__ocml_%s_%s", name, is_double ? "f64" : "f32");
        result = irk_call_device_library(state, op, full_name, arguments, count);
    } else {
        (void)snprintf(full_name, sizeof full_name, "%s%s", name, is_double ? "" : "f");
        result = irk_call_library(state, op, full_name, type, arguments, count, count);
    }
    return result ? BUILD(FPCast, result, LLVM(TypeOf)(values[0])) : NULL;
}

/* On one value or two, element by element. */
static LLVMValueRef call_library(irk_lowering *state, irk_op op, const char *name, const LLVMValueRef *values,
                                 unsigned count) {
    LLVMValueRef result = values ? values[0] : NULL;
    if (!result || LLVM(GetTypeKind)(LLVM(TypeOf)(result)) != LLVMVectorTypeKind) {
        return result ? call_library_on_scalars(state, op, name, values, count) : NULL;
    }
    for (unsigned i = LLVM(GetVectorSize)(LLVM(TypeOf)(result)); i-- > 0 && result;) {
        LLVMValueRef elements[2] = {0};
        for (unsigned k = 0; k < count; k++) {
            elements[k] = BUILD(ExtractElement, values[k], irk_i32(state, i));
        }
        LLVMValueRef element = call_library_on_scalars(state, op, name, elements, count);
        result = element ? BUILD(InsertElement, result, element, irk_i32(state, i)) : NULL;
    }
    return result;
}

static bool intrinsic_serves(irk_lowering *state, irk_op op, int reach) {
    if (!state->is_for_gpu || reach == ON_ANY_GPU_TYPE) {
        return true;
    }
    return element_width(state, op) <= 32 &&
           (reach == ON_GPU_UP_TO_F32 ||
            (reach == ON_GPU_IF_APPROXIMATE && irk_use_flag(state, op, "fastmath", "afn")));
}

/* ROCm's library names its functions as LLVM does its intrinsics. */
static LLVMValueRef call_float(irk_lowering *state, irk_op op, const char *name, int reach,
                               LLVMValueRef *arguments, unsigned count) {
    if (!irk_require_native_float(state, op, irk_op_operand_type(op, 0))) {
        return NULL;
    }
    return intrinsic_serves(state, op, reach)
               ? irk_with_flags(state, op, irk_call_overloaded(state, op, name, arguments, count))
               : call_library(state, op, name, arguments, count);
}

static bool lower_intrinsic(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    return irk_define(state, op,
                      call_float(state, op, row->callee, row->variant, irk_lowered_operands(state, op, 0),
                                 irk_op_operand_count(op)));
}

/* These take a flag that makes their edge case poison. */
static bool lower_total_intrinsic(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef arguments[] = {irk_lowered_operand(state, op, 0),
                                LLVM(ConstNull)(irk_llvm_integer(state, 1))};
    return irk_define(state, op, irk_call_overloaded(state, op, row->callee, arguments, 2));
}

static bool lower_library_call(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    return element_width(state, op) <= 64 &&
           irk_require_native_float(state, op, irk_op_operand_type(op, 0)) &&
           irk_define(state, op, call_library(state, op, row->callee, irk_lowered_operands(state, op, 0), 1));
}

static LLVMValueRef float_one(irk_lowering *state, LLVMTypeRef type) {
    return BUILD(SIToFP, irk_llvm_number(state, irk_llvm_like(state, type, irk_llvm_integer(state, 8)), 1),
                 type);
}

static bool lower_reciprocal_root(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef root = call_float(state, op, "sqrt", ON_ANY_GPU_TYPE, irk_lowered_operands(state, op, 0), 1);
    return root &&
           irk_define(state, op,
                      irk_with_flags(state, op, BUILD(FDiv, float_one(state, LLVM(TypeOf)(root)), root)));
}

static bool lower_sine_and_cosine(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef angle = irk_lowered_operand(state, op, 0);
    return irk_define(state, op, call_float(state, op, "sin", row->variant, &angle, 1)) &&
           irk_define_result(state, op, 1, call_float(state, op, "cos", row->variant, &angle, 1));
}

static bool lower_clamp(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef pair[] = {irk_lowered_operand(state, op, 0), irk_lowered_operand(state, op, 2)};
    pair[0] = call_float(state, op, "minimum", row->variant, pair, 2);
    pair[1] = irk_lowered_operand(state, op, 1);
    return irk_define(state, op, call_float(state, op, "maximum", row->variant, pair, 2));
}

static bool lower_classification(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef arguments[] = {irk_lowered_operand(state, op, 0), irk_i32(state, row->variant)};
    return irk_define(state, op, call_float(state, op, "is.fpclass", ON_ANY_GPU_TYPE, arguments, 2));
}

/* Squares and multiplies, with a step for each bit of the exponent and no branch. */
static LLVMValueRef power_of_magnitude(irk_lowering *state, irk_op op, LLVMOpcode multiply, LLVMValueRef base,
                                       LLVMValueRef one) {
    LLVMValueRef exponent = irk_lowered_operand(state, op, 1);
    LLVMTypeRef type = LLVM(TypeOf)(exponent);
    LLVMTypeRef bit = irk_llvm_like(state, type, irk_llvm_integer(state, 1));
    exponent = irk_call_overloaded(
        state, op, "abs", (LLVMValueRef[]){exponent, LLVM(ConstNull)(irk_llvm_integer(state, 1))}, 2);
    LLVMValueRef result = one;
    uint32_t width =
        irk_type_width(state->module, irk_type_element(state->module, irk_op_operand_type(op, 1)));
    for (uint32_t i = 0; i < width; i++) {
        LLVMValueRef is_set = BUILD(Trunc, BUILD(LShr, exponent, irk_llvm_number(state, type, i)), bit);
        result = BUILD(Select, is_set, BUILD(BinOp, multiply, result, base), result);
        base = BUILD(BinOp, multiply, base, base);
    }
    return result;
}

static bool lower_integer_power(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    if (!irk_require_native_float(state, op, irk_op_operand_type(op, 0))) {
        return false;
    }
    LLVMValueRef base = irk_lowered_operand(state, op, 0);
    LLVMValueRef exponent = irk_lowered_operand(state, op, 1);
    LLVMTypeRef result_type = LLVM(TypeOf)(base);
    /* MLIR hands an exponent of 32 bits to llvm.powi, which computes narrow floats as f32. */
    bool is_powi =
        irk_type_width(state->module, irk_type_element(state->module, irk_op_operand_type(op, 1))) == 32;
    if (row->variant == LLVMFMul && is_powi && element_width(state, op) < 32) {
        base =
            BUILD(FPCast, base, irk_llvm_like(state, result_type, LLVM(FloatTypeInContext)(state->context)));
    }
    LLVMTypeRef type = LLVM(TypeOf)(base);
    LLVMValueRef one = row->variant == LLVMFMul ? float_one(state, type) : irk_llvm_number(state, type, 1);
    LLVMValueRef power = power_of_magnitude(state, op, (LLVMOpcode)row->variant, base, one);
    LLVMValueRef inverse = NULL;
    if (row->variant == LLVMFMul) {
        inverse = BUILD(FDiv, one, power);
    } else {
        LLVMValueRef is_unit = BUILD(Or, BUILD(ICmp, LLVMIntEQ, base, one),
                                     BUILD(ICmp, LLVMIntEQ, base, LLVM(ConstAllOnes)(type)));
        inverse = BUILD(Select, is_unit, power, LLVM(ConstNull)(type));
    }
    LLVMValueRef is_negative = BUILD(ICmp, LLVMIntSLT, exponent, LLVM(ConstNull)(LLVM(TypeOf)(exponent)));
    LLVMValueRef result = BUILD(Select, is_negative, inverse, power);
    return irk_define(state, op, type == result_type ? result : BUILD(FPCast, result, result_type));
}

const irk_op_lowering irk_lower_math[] = {
    {.name = "math.absf", .lower = lower_intrinsic, .callee = "fabs"},
    {.name = "math.ceil", .lower = lower_intrinsic, .callee = "ceil"},
    {.name = "math.copysign", .lower = lower_intrinsic, .callee = "copysign"},
    {.name = "math.ctpop", .lower = lower_intrinsic, .callee = "ctpop"},
    {.name = "math.floor", .lower = lower_intrinsic, .callee = "floor"},
    {.name = "math.fma", .lower = lower_intrinsic, .callee = "fma"},
    {.name = "math.round", .lower = lower_intrinsic, .callee = "round"},
    {.name = "math.roundeven", .lower = lower_intrinsic, .callee = "roundeven"},
    {.name = "math.sqrt", .lower = lower_intrinsic, .callee = "sqrt"},
    {.name = "math.trunc", .lower = lower_intrinsic, .callee = "trunc"},
    {.name = "vector.fma", .lower = lower_intrinsic, .callee = "fma"},
    {.name = "math.cos", .lower = lower_intrinsic, .variant = ON_GPU_IF_APPROXIMATE, .callee = "cos"},
    {.name = "math.exp", .lower = lower_intrinsic, .variant = ON_GPU_UP_TO_F32, .callee = "exp"},
    {.name = "math.exp2", .lower = lower_intrinsic, .variant = ON_GPU_UP_TO_F32, .callee = "exp2"},
    {.name = "math.log", .lower = lower_intrinsic, .variant = ON_GPU_UP_TO_F32, .callee = "log"},
    {.name = "math.log10", .lower = lower_intrinsic, .variant = ON_GPU_UP_TO_F32, .callee = "log10"},
    {.name = "math.log2", .lower = lower_intrinsic, .variant = ON_GPU_UP_TO_F32, .callee = "log2"},
    {.name = "math.sin", .lower = lower_intrinsic, .variant = ON_GPU_IF_APPROXIMATE, .callee = "sin"},
    {.name = "math.acos", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "acos"},
    {.name = "math.asin", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "asin"},
    {.name = "math.atan", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "atan"},
    {.name = "math.atan2", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "atan2"},
    {.name = "math.cosh", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "cosh"},
    {.name = "math.sinh", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "sinh"},
    {.name = "math.tan", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "tan"},
    {.name = "math.tanh", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "tanh"},
    {.name = "math.powf", .lower = lower_intrinsic, .variant = ON_HOST_ONLY, .callee = "pow"},
    {.name = "math.absi", .lower = lower_total_intrinsic, .callee = "abs"},
    {.name = "math.ctlz", .lower = lower_total_intrinsic, .callee = "ctlz"},
    {.name = "math.cttz", .lower = lower_total_intrinsic, .callee = "cttz"},
    {.name = "math.acosh", .lower = lower_library_call, .callee = "acosh"},
    {.name = "math.asinh", .lower = lower_library_call, .callee = "asinh"},
    {.name = "math.atanh", .lower = lower_library_call, .callee = "atanh"},
    {.name = "math.cbrt", .lower = lower_library_call, .callee = "cbrt"},
    {.name = "math.erf", .lower = lower_library_call, .callee = "erf"},
    {.name = "math.erfc", .lower = lower_library_call, .callee = "erfc"},
    {.name = "math.expm1", .lower = lower_library_call, .callee = "expm1"},
    {.name = "math.log1p", .lower = lower_library_call, .callee = "log1p"},
    {.name = "math.rsqrt", .lower = lower_reciprocal_root},
    {.name = "math.sincos", .lower = lower_sine_and_cosine, .variant = ON_GPU_IF_APPROXIMATE},
    {.name = "math.clampf", .lower = lower_clamp},
    {.name = "math.isnan", .lower = lower_classification, .variant = NAN_CLASS},
    {.name = "math.isinf", .lower = lower_classification, .variant = INFINITE_CLASS},
    {.name = "math.isnormal", .lower = lower_classification, .variant = NORMAL_CLASS},
    {.name = "math.isfinite", .lower = lower_classification, .variant = FINITE_CLASS},
    {.name = "math.ipowi", .lower = lower_integer_power, .variant = LLVMMul},
    {.name = "math.fpowi", .lower = lower_integer_power, .variant = LLVMFMul},
    {0},
};
