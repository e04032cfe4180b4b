/* Functions and calls. As in MLIR, a memref argument is passed as the fields of its descriptor, and several
 * results as one struct. A kernel takes a memref with a static shape and no layout as a bare pointer. */
#include "irkit/symbols.h"
#include "passes/llvm/memref.h"

static irk_type signature_of(irk_op function) {
    return irk_attribute_type(irk_op_module(function), irk_op_attribute(function, "function_type"));
}

static bool takes_bare_pointer(irk_lowering *state, irk_op function, irk_type type) {
    return irk_op_is(function, "gpu.func") && irk_op_attribute(function, "gpu.kernel").id &&
           irk_memref_is_bare(state, type);
}

static unsigned field_count(irk_lowering *state, LLVMTypeRef type) {
    return LLVM(GetTypeKind)(type) == LLVMStructTypeKind ? LLVM(CountStructElementTypes)(type) : 0;
}

static LLVMTypeRef result_type(irk_lowering *state, irk_op op, irk_type signature) {
    uint32_t count = irk_type_result_count(state->module, signature);
    LLVMTypeRef *results = irk_lowering_scratch(state, count, sizeof(LLVMTypeRef));
    for (uint32_t i = 0; i < count && results; i++) {
        results[i] = irk_llvm_type_for(state, op, irk_type_result(state->module, signature, i));
    }
    if (!results || state->status != IRK_OK) {
        return NULL;
    }
    if (count > 1) {
        return LLVM(StructTypeInContext)(state->context, results, count, false);
    }
    return count ? results[0] : LLVM(VoidTypeInContext)(state->context);
}

/* `op` is the function or a call of it. */
static LLVMTypeRef function_type(irk_lowering *state, irk_op op, irk_type signature) {
    uint32_t input_count = irk_type_input_count(state->module, signature);
    LLVMTypeRef result = result_type(state, op, signature);
    LLVMTypeRef *parameters =
        irk_lowering_scratch(state, input_count, (3 + 2 * IRK_MAX_COMPILED_RANK) * sizeof(LLVMTypeRef));
    unsigned count = 0;
    for (uint32_t i = 0; i < input_count && state->status == IRK_OK; i++) {
        irk_type input = irk_type_input(state->module, signature, i);
        LLVMTypeRef type = irk_llvm_type_for(state, op, input);
        if (type && takes_bare_pointer(state, op, input)) {
            parameters[count++] = irk_llvm_pointer_type(state, input);
        } else if (type && field_count(state, type)) {
            LLVM(GetStructElementTypes)(type, parameters + count);
            count += field_count(state, type);
        } else {
            parameters[count++] = type;
        }
    }
    return state->status == IRK_OK ? LLVM(FunctionType)(result, parameters, count, false) : NULL;
}

LLVMValueRef irk_lowered_symbol(irk_lowering *state, irk_string name, bool is_function) {
    return (is_function ? LLVM(GetNamedFunctionWithLength)
                        : LLVM(GetNamedGlobalWithLength))(state->target, name.data, name.size);
}

bool irk_declare_function(irk_lowering *state, irk_op function) {
    irk_string name = irk_symbol_name(function);
    if (irk_lowered_symbol(state, name, true) || irk_lowered_symbol(state, name, false)) {
        return irk_refuse(state, function, "another module has a symbol of this name");
    }
    if (irk_op_is(function, "gpu.func") && !state->is_for_gpu) {
        return irk_refuse(state, function, "it runs on a GPU");
    }
    LLVMTypeRef type = function_type(state, function, signature_of(function));
    if (!type) {
        return false;
    }
    LLVMValueRef lowered = LLVM(AddFunction)(state->target, "", type);
    LLVM(SetValueName2)(lowered, name.data, name.size);
    if (irk_symbol_visibility(function) == IRK_PRIVATE && irk_op_entry_block(function, 0).index) {
        LLVM(SetLinkage)(lowered, LLVMInternalLinkage);
    }
    if (state->is_for_gpu) {
        irk_mark_gpu_function(state, function, lowered);
    }
    return true;
}

static void define_arguments(irk_lowering *state, irk_block entry, uint32_t count) {
    unsigned next = 0;
    for (uint32_t i = 0; i < count; i++) {
        irk_value argument = irk_block_argument(entry, i);
        LLVMTypeRef type = irk_llvm_type(state, irk_value_type(argument));
        LLVMValueRef value = LLVM(GetPoison)(type);
        if (takes_bare_pointer(state, state->source, irk_value_type(argument))) {
            value = irk_descriptor_around(state, irk_value_type(argument),
                                          LLVM(GetParam)(state->function, next++));
        } else if (!field_count(state, type)) {
            value = LLVM(GetParam)(state->function, next++);
        } else {
            for (unsigned field = 0; field < field_count(state, type); field++) {
                value = BUILD(InsertValue, value, LLVM(GetParam)(state->function, next++), field);
            }
        }
        state->values[argument.index] = value;
    }
}

bool irk_define_function(irk_lowering *state, irk_op function) {
    irk_block entry = irk_op_entry_block(function, 0);
    irk_arena_free(state->module->context, &state->scratch);
    state->source = function;
    state->function = irk_lowered_symbol(state, irk_symbol_name(function), true);
    state->values = irk_lowering_scratch(state, entry.body->rows.values.count, sizeof(LLVMValueRef));
    state->blocks = irk_lowering_scratch(state, entry.body->rows.blocks.count, sizeof(LLVMBasicBlockRef));
    if (!state->values || !state->blocks) {
        return false;
    }
    LLVM(PositionBuilderAtEnd)(state->builder, irk_add_block(state));
    define_arguments(state, entry, irk_type_input_count(state->module, signature_of(function)));
    return (!irk_op_is(function, "gpu.func") || irk_define_attributions(state, function)) &&
           irk_lower_region(state, irk_op_region(function, 0));
}

static bool lower_return(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    uint32_t count = irk_op_operand_count(op);
    LLVMValueRef *values = irk_lowered_operands(state, op, 0);
    if (values && count > 1) {
        LLVM(BuildAggregateRet)(state->builder, values, count);
    } else if (values) {
        LLVM(BuildRet)(state->builder, count ? values[0] : NULL);
    }
    return values != NULL;
}

static LLVMValueRef referenced_function(irk_lowering *state, irk_op op, const char *attribute) {
    return irk_lowered_symbol(state, irk_attribute_string(state->module, irk_op_attribute(op, attribute)),
                              true);
}

/* `variant` counts the operands before the arguments: one if the callee is a value. */
static bool lower_call(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef callee =
        row->variant ? irk_lowered_operand(state, op, 0) : referenced_function(state, op, "callee");
    if (!callee) {
        return false;
    }
    LLVMTypeRef type = row->variant ? function_type(state, op, irk_op_operand_type(op, 0))
                                    : LLVM(GlobalGetValueType)(callee);
    LLVMValueRef *arguments =
        type ? irk_lowering_scratch(state, LLVM(CountParamTypes)(type), sizeof(LLVMValueRef)) : NULL;
    if (!arguments) {
        return false;
    }
    unsigned count = 0;
    for (uint32_t i = (uint32_t)row->variant; i < irk_op_operand_count(op); i++) {
        LLVMValueRef value = irk_lowered_operand(state, op, i);
        unsigned fields = field_count(state, LLVM(TypeOf)(value));
        for (unsigned field = 0; field < IRK_MAX(fields, 1U); field++) {
            arguments[count++] = fields ? BUILD(ExtractValue, value, field) : value;
        }
    }
    LLVMValueRef result = BUILD(Call2, type, callee, arguments, count);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_define_result(state, op, i,
                          irk_op_result_count(op) > 1 ? BUILD(ExtractValue, result, i) : result);
    }
    return true;
}

static bool lower_function_constant(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, referenced_function(state, op, "value"));
}

const irk_op_lowering irk_lower_calls[] = {
    {.name = "func.return", .lower = lower_return},
    {.name = "gpu.return", .lower = lower_return},
    {.name = "func.call", .lower = lower_call},
    {.name = "func.call_indirect", .lower = lower_call, .variant = 1},
    {.name = "func.constant", .lower = lower_function_constant},
    {0},
};
