/* The `_mlir_ciface_` functions of `llvm.emit_c_interface`. */
#include "irkit/symbols.h"
#include "passes/llvm/functions.h"

typedef struct {
    irk_prototype prototype;
    LLVMValueRef plain;
    LLVMValueRef for_c;
    LLVMTypeRef result;      /* Of the plain function. */
    bool has_result_pointer; /* As the first parameter of the one for C. */
    uint32_t input_count;
    LLVMValueRef *values; /* Room for the arguments of either. */
} twins;

static void start_body(irk_lowering *state, LLVMValueRef function) {
    state->function = function;
    LLVM(PositionBuilderAtEnd)(state->builder, irk_add_block(state));
}

static void return_value(irk_lowering *state, LLVMValueRef value) {
    bool is_void = LLVM(GetTypeKind)(LLVM(TypeOf)(value)) == LLVMVoidTypeKind;
    LLVM(BuildRet)(state->builder, is_void ? NULL : value);
}

static bool forward_from_c(irk_lowering *state, const twins *pair) {
    start_body(state, pair->for_c);
    for (uint32_t i = 0; i < pair->input_count; i++) {
        LLVMTypeRef type = irk_abi_type(state, irk_type_input(state->module, pair->prototype.type, i));
        LLVMValueRef parameter = LLVM(GetParam)(pair->for_c, i + pair->has_result_pointer);
        pair->values[i] = irk_field_count(state, type) ? BUILD(Load2, type, parameter) : parameter;
    }
    LLVMValueRef result = irk_call_function(state, LLVM(GlobalGetValueType)(pair->plain), pair->plain,
                                            pair->values, pair->input_count);
    if (result) {
        /* A store has no value. */
        return_value(state, pair->has_result_pointer
                                ? LLVM(BuildStore)(state->builder, result, LLVM(GetParam)(pair->for_c, 0))
                                : result);
    }
    return result != NULL;
}

static void forward_to_c(irk_lowering *state, const twins *pair) {
    LLVM(SetLinkage)(pair->plain, LLVMPrivateLinkage);
    start_body(state, pair->plain);
    unsigned count = 0;
    unsigned next = 0;
    if (pair->has_result_pointer) {
        pair->values[count++] = BUILD(Alloca, pair->result);
    }
    for (uint32_t i = 0; i < pair->input_count; i++) {
        irk_type type = irk_type_input(state->module, pair->prototype.type, i);
        LLVMValueRef value = irk_take_parameter(state, pair->prototype.op, type, &next);
        if (irk_field_count(state, LLVM(TypeOf)(value))) {
            LLVMValueRef copy = BUILD(Alloca, LLVM(TypeOf)(value));
            LLVM(BuildStore)(state->builder, value, copy);
            value = copy;
        }
        pair->values[count++] = value;
    }
    LLVMValueRef call = BUILD(Call2, LLVM(GlobalGetValueType)(pair->for_c), pair->for_c, pair->values, count);
    return_value(state, pair->has_result_pointer ? BUILD(Load2, pair->result, pair->values[0]) : call);
}

static LLVMValueRef declare_for_c(irk_lowering *state, irk_prototype prototype) {
    LLVMTypeRef type = irk_prototype_type(state, prototype);
    irk_buffer name = {.context = state->module->context};
    irk_buffer_append_text(&name, "_mlir_ciface_");
    irk_buffer_append_string(&name, irk_symbol_name(prototype.op));
    state->status = name.failed ? IRK_NO_MEMORY : state->status;
    LLVMValueRef function = state->status == IRK_OK
                                ? irk_add_function(state, prototype.op, irk_buffer_string(&name), type)
                                : NULL;
    irk_buffer_free(&name);
    return function && irk_mark_prototype(state, prototype, function) ? function : NULL;
}

bool irk_define_c_interface(irk_lowering *state, irk_op function) {
    bool has_body = irk_op_entry_block(function, 0).index;
    if (irk_use_integer(state, function, "func.varargs", false)) {
        return irk_refuse(state, function, "'llvm.emit_c_interface' cannot go with 'func.varargs'");
    }
    if (!has_body && irk_use_case(state, function, "llvm.linkage", "extern_weak")) {
        return irk_refuse(state, function, "'llvm.emit_c_interface' cannot go with this 'llvm.linkage'");
    }
    twins pair = {.prototype = irk_prototype_of(state, function), .plain = state->function};
    pair.prototype.convention = IRK_C_CONVENTION;
    pair.for_c = declare_for_c(state, pair.prototype);
    pair.result = LLVM(GetReturnType)(LLVM(GlobalGetValueType)(pair.plain));
    pair.has_result_pointer = irk_field_count(state, pair.result);
    pair.input_count = irk_type_input_count(state->module, pair.prototype.type);
    pair.values = irk_lowering_scratch(state, (size_t)pair.input_count + 1, sizeof(LLVMValueRef));
    if (!pair.for_c || !pair.values) {
        return false;
    }
    if (has_body) {
        return forward_from_c(state, &pair);
    }
    forward_to_c(state, &pair);
    return true;
}
