/* What the lowerings of all dialects use to build instructions. */
#include "irkit/symbols.h"
#include "passes/llvm/gpu.h"

#include <stdio.h>

enum {
    MAX_CALL_ARGUMENTS = 16,
};

bool irk_refuse(irk_lowering *state, irk_op op, const char *format, ...) {
    if (state->status != IRK_OK) {
        return false;
    }
    irk_buffer cause = {.context = state->module->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&cause, format, arguments);
    va_end(arguments);
    state->status = irk_op_error(op, IRK_UNSUPPORTED, "cannot be lowered for %s: %s",
                                 state->is_for_gpu ? "AMDGPU" : "the host", irk_buffer_text(&cause));
    irk_buffer_free(&cause);
    return false;
}

void *irk_lowering_scratch(irk_lowering *state, size_t count, size_t size) {
    size_t total = 0;
    void *block = irk_arena_allocate(state->module->context, &state->scratch,
                                     __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
    if (!block) {
        state->status = IRK_NO_MEMORY;
        return NULL;
    }
    return memset(block, 0, total);
}

LLVMValueRef *irk_lowered_operands(irk_lowering *state, irk_op op, uint32_t first) {
    uint32_t count = irk_op_operand_count(op) - first;
    LLVMValueRef *values = irk_lowering_scratch(state, count, sizeof(LLVMValueRef));
    for (uint32_t i = 0; i < count && values; i++) {
        values[i] = irk_lowered_operand(state, op, first + i);
    }
    return values;
}

bool irk_define_result(irk_lowering *state, irk_op op, uint32_t position, LLVMValueRef value) {
    if (position < irk_op_result_count(op)) {
        state->values[irk_op_result(op, position).index] = value;
    }
    return value != NULL;
}

static LLVMFastMathFlags fast_math_flags(irk_lowering *state, irk_op op) {
    static const struct {
        const char *word;
        LLVMFastMathFlags flags;
    } known[] = {{"reassoc", LLVMFastMathAllowReassoc}, {"nnan", LLVMFastMathNoNaNs},
                 {"ninf", LLVMFastMathNoInfs},          {"nsz", LLVMFastMathNoSignedZeros},
                 {"arcp", LLVMFastMathAllowReciprocal}, {"contract", LLVMFastMathAllowContract},
                 {"afn", LLVMFastMathApproxFunc}};
    LLVMFastMathFlags flags = LLVMFastMathNone;
    for (size_t i = 0; i < IRK_COUNT_OF(known); i++) {
        flags |= irk_use_flag(state, op, "fastmath", known[i].word) ? known[i].flags : 0;
    }
    return flags;
}

LLVMValueRef irk_with_flags(irk_lowering *state, irk_op op, LLVMValueRef instruction) {
    if (!instruction || !LLVM(IsAInstruction)(instruction)) {
        return instruction; /* The builder folded it. */
    }
    if (LLVM(CanValueUseFastMathFlags)(instruction)) {
        LLVM(SetFastMathFlags)(instruction, fast_math_flags(state, op));
    }
    if (irk_slot_find(irk_op_kind_of(op), IRK_LITERAL("overflowFlags")) != IRK_NO_SLOT) {
        LLVM(SetNSW)(instruction, irk_use_flag(state, op, "overflowFlags", "nsw"));
        LLVM(SetNUW)(instruction, irk_use_flag(state, op, "overflowFlags", "nuw"));
    }
    if (irk_slot_find(irk_op_kind_of(op), IRK_LITERAL("isExact")) != IRK_NO_SLOT) {
        LLVM(SetExact)(instruction, irk_use_attribute(state, op, "isExact").id != 0);
    }
    return instruction;
}

static bool arguments_fit(irk_lowering *state, LLVMTypeRef signature, LLVMValueRef *arguments,
                          unsigned count) {
    LLVMTypeRef parameters[MAX_CALL_ARGUMENTS];
    if (count > MAX_CALL_ARGUMENTS || LLVM(CountParamTypes)(signature) != count) {
        return false;
    }
    LLVM(GetParamTypes)(signature, parameters);
    for (unsigned i = 0; i < count; i++) {
        if (!arguments[i] || LLVM(TypeOf)(arguments[i]) != parameters[i]) {
            return false;
        }
    }
    return true;
}

LLVMValueRef irk_call_intrinsic(irk_lowering *state, irk_op op, const char *name, LLVMTypeRef *types,
                                unsigned type_count, LLVMValueRef *arguments, unsigned count) {
    char full_name[128];
    (void)snprintf(full_name, sizeof full_name, "llvm.%s", name);
    unsigned id = LLVM(LookupIntrinsicID)(full_name, strlen(full_name));
    if (!id || (LLVM(IntrinsicIsOverloaded)(id) != 0) != (type_count > 0)) {
        irk_refuse(state, op, "irkit knows no intrinsic %s for it", full_name);
        return NULL;
    }
    if (!irk_require_instruction(state, op, name)) {
        return NULL;
    }
    state->has_pins = state->has_pins || strcmp(name, "amdgcn.sched.barrier") == 0;
    LLVMValueRef callee = LLVM(GetIntrinsicDeclaration)(state->target, id, types, type_count);
    LLVMTypeRef signature = LLVM(GlobalGetValueType)(callee);
    if (!arguments_fit(state, signature, arguments, count)) {
        irk_refuse(state, op, "its operands do not fit the intrinsic %s", full_name);
        return NULL;
    }
    return BUILD(Call2, signature, callee, arguments, count);
}

LLVMValueRef irk_call_overloaded(irk_lowering *state, irk_op op, const char *name, LLVMValueRef *arguments,
                                 unsigned count) {
    if (!arguments || !arguments[0]) {
        return NULL;
    }
    LLVMTypeRef type = LLVM(TypeOf)(arguments[0]);
    return irk_call_intrinsic(state, op, name, &type, 1, arguments, count);
}

/* A module may declare a function of the C library with types of its own, or replace one. */
static bool is_other_function(irk_lowering *state, LLVMValueRef function, LLVMTypeRef signature) {
    if (LLVM(GlobalGetValueType)(function) == signature) {
        return false;
    }
    size_t size = 0;
    const char *name = LLVM(GetValueName2)(function, &size);
    irk_op own = irk_symbol_lookup_name(NULL, irk_op_parent(state->source), (irk_string){name, size});
    return irk_op_entry_block(own, 0).index != 0;
}

LLVMValueRef irk_call_library(irk_lowering *state, irk_op op, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count, unsigned fixed_count) {
    if (state->is_for_gpu) {
        irk_refuse(state, op, "it needs %s of the C library", name);
        return NULL;
    }
    LLVMTypeRef parameters[MAX_CALL_ARGUMENTS];
    for (unsigned i = 0; i < fixed_count; i++) {
        parameters[i] = LLVM(TypeOf)(arguments[i]);
    }
    result = result ? result : LLVM(VoidTypeInContext)(state->context);
    LLVMTypeRef signature = LLVM(FunctionType)(result, parameters, fixed_count, count > fixed_count);
    LLVMValueRef callee = irk_lowered_symbol(state, irk_string_of(name), true);
    if (callee ? is_other_function(state, callee, signature)
               : irk_lowered_symbol(state, irk_string_of(name), false) != NULL) {
        irk_refuse(state, op, "it calls %s of the C library, and the module has another symbol of that name",
                   name);
        return NULL;
    }
    return BUILD(Call2, signature, callee ? callee : LLVM(AddFunction)(state->target, name, signature),
                 arguments, count);
}

LLVMAttributeRef irk_llvm_attribute(irk_lowering *state, irk_string name, uint64_t value) {
    return LLVM(CreateEnumAttribute)(state->context, LLVM(GetEnumAttributeKindForName)(name.data, name.size),
                                     value);
}

LLVMValueRef irk_splat(irk_lowering *state, LLVMValueRef scalar, unsigned count) {
    LLVMValueRef poison = LLVM(GetPoison)(LLVM(VectorType)(LLVM(TypeOf)(scalar), count));
    LLVMValueRef zeros = LLVM(ConstNull)(LLVM(VectorType)(irk_llvm_integer(state, 32), count));
    return BUILD(ShuffleVector, BUILD(InsertElement, poison, scalar, irk_i32(state, 0)), poison, zeros);
}
