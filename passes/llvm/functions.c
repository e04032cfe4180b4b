/* Functions and calls. */
#include "passes/llvm/functions.h"

#include "irkit/symbols.h"
#include "passes/llvm/gpu.h"

LLVMValueRef irk_lowered_symbol(irk_lowering *state, irk_string name, bool is_function) {
    return (is_function ? LLVM(GetNamedFunctionWithLength)
                        : LLVM(GetNamedGlobalWithLength))(state->target, name.data, name.size);
}

LLVMValueRef irk_add_function(irk_lowering *state, irk_op op, irk_string name, LLVMTypeRef type) {
    if (irk_lowered_symbol(state, name, true) || irk_lowered_symbol(state, name, false)) {
        irk_refuse(state, op, "another symbol has the name '%.*s'", IRK_SPELL(name));
        return NULL;
    }
    LLVMValueRef function = LLVM(AddFunction)(state->target, "", type);
    LLVM(SetValueName2)(function, name.data, name.size);
    return function;
}

bool irk_declare_function(irk_lowering *state, irk_op function) {
    if (irk_op_is(function, "gpu.func") && !state->is_for_gpu) {
        return irk_refuse(state, function, "it runs on a GPU");
    }
    LLVMTypeRef type = irk_prototype_type(state, irk_prototype_of(state, function));
    state->uses.count = 0; /* Its definition uses them again. */
    return type && irk_add_function(state, function, irk_symbol_name(function), type);
}

/* As in MLIR, visibility says nothing to a linker. It only helps where nothing is linked. */
static bool set_linkage(irk_lowering *state, irk_op function) {
    static const struct {
        const char *word;
        LLVMLinkage linkage;
    } linkages[] = {{"external", LLVMExternalLinkage},
                    {"available_externally", LLVMAvailableExternallyLinkage},
                    {"linkonce", LLVMLinkOnceAnyLinkage},
                    {"linkonce_odr", LLVMLinkOnceODRLinkage},
                    {"weak", LLVMWeakAnyLinkage},
                    {"weak_odr", LLVMWeakODRLinkage},
                    {"internal", LLVMInternalLinkage},
                    {"private", LLVMPrivateLinkage},
                    {"extern_weak", LLVMExternalWeakLinkage}};
    bool has_body = irk_op_entry_block(function, 0).index;
    if (!irk_use_attribute(state, function, "llvm.linkage").id) {
        bool is_local = has_body && state->is_whole_program && irk_symbol_visibility(function) == IRK_PRIVATE;
        LLVM(SetLinkage)(state->function, is_local ? LLVMInternalLinkage : LLVMExternalLinkage);
        return true;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(linkages); i++) {
        bool fits = linkages[i].linkage == LLVMExternalLinkage ||
                    has_body != (linkages[i].linkage == LLVMExternalWeakLinkage);
        if (fits && irk_use_case(state, function, "llvm.linkage", linkages[i].word)) {
            LLVM(SetLinkage)(state->function, linkages[i].linkage);
            return true;
        }
    }
    return irk_refuse(state, function, "a %s cannot have this 'llvm.linkage'",
                      has_body ? "definition" : "declaration");
}

static void mark_inlining(irk_lowering *state, irk_op op, LLVMValueRef target) {
    if (irk_use_attribute(state, op, "no_inline").id) {
        (LLVM(IsACallInst)(target) ? LLVM(AddCallSiteAttribute) : LLVM(AddAttributeAtIndex))(
            target, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
            irk_llvm_attribute(state, IRK_LITERAL("noinline"), 0));
    }
}

static bool define_body(irk_lowering *state, irk_prototype prototype) {
    irk_block entry = irk_op_entry_block(prototype.op, 0);
    state->values = irk_lowering_scratch(state, entry.body->rows.values.count, sizeof(LLVMValueRef));
    state->blocks = irk_lowering_scratch(state, entry.body->rows.blocks.count, sizeof(LLVMBasicBlockRef));
    if (!state->values || !state->blocks) {
        return false;
    }
    LLVM(PositionBuilderAtEnd)(state->builder, irk_add_block(state));
    unsigned next = 0;
    for (uint32_t i = 0; i < irk_type_input_count(state->module, prototype.type); i++) {
        irk_type type = irk_type_input(state->module, prototype.type, i);
        state->values[irk_block_argument(entry, i).index] =
            irk_from_abi(state, type, irk_take_parameter(state, prototype.op, type, &next));
    }
    return (!irk_op_is(prototype.op, "gpu.func") || irk_define_attributions(state, prototype.op)) &&
           irk_lower_region(state, irk_op_region(prototype.op, 0));
}

bool irk_define_function(irk_lowering *state, irk_op function) {
    irk_arena_free(state->module->context, &state->scratch);
    state->source = function;
    state->function = irk_lowered_symbol(state, irk_symbol_name(function), true);
    irk_prototype prototype = irk_prototype_of(state, function);
    mark_inlining(state, function, state->function);
    if (state->is_for_gpu && !irk_mark_gpu_function(state, function, state->function)) {
        return false;
    }
    /* Nothing calls a function on a GPU from C. */
    bool has_c_interface =
        irk_use_attribute(state, function, "llvm.emit_c_interface").id && !state->is_for_gpu;
    return irk_prototype_type(state, prototype) && irk_mark_prototype(state, prototype, state->function) &&
           set_linkage(state, function) &&
           (!irk_op_entry_block(function, 0).index || define_body(state, prototype)) &&
           (!has_c_interface || irk_define_c_interface(state, function)) &&
           irk_settle_attributes(state, function);
}

/* The operands from `first` on, in their ABI form. */
static LLVMValueRef *passed_operands(irk_lowering *state, irk_op op, uint32_t first) {
    LLVMValueRef *values = irk_lowered_operands(state, op, first);
    for (uint32_t i = first; values && i < irk_op_operand_count(op); i++) {
        values[i - first] = irk_to_abi(state, irk_op_operand_type(op, i), values[i - first]);
    }
    return values;
}

static bool lower_return(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    uint32_t count = irk_op_operand_count(op);
    LLVMValueRef *values = passed_operands(state, op, 0);
    if (values && count > 1) {
        LLVM(BuildAggregateRet)(state->builder, values, count);
    } else if (values) {
        LLVM(BuildRet)(state->builder, count ? values[0] : NULL);
    }
    return values != NULL;
}

static LLVMValueRef referenced_function(irk_lowering *state, irk_op op, const char *attribute) {
    return irk_lowered_symbol(
        state, irk_attribute_string(state->module, irk_use_attribute(state, op, attribute)), true);
}

static irk_prototype prototype_of_call(irk_lowering *state, irk_op op, uint32_t first) {
    uint32_t input_count = irk_op_operand_count(op) - first;
    uint32_t result_count = irk_op_result_count(op);
    irk_type *types = irk_lowering_scratch(state, (size_t)input_count + result_count, sizeof *types);
    for (uint32_t i = 0; types && i < input_count + result_count; i++) {
        types[i] =
            i < input_count ? irk_op_operand_type(op, first + i) : irk_op_result_type(op, i - input_count);
    }
    irk_type type =
        types ? irk_function_type(state->module, types, input_count, types + input_count, result_count)
              : (irk_type){0};
    return (irk_prototype){op, type, IRK_PLAIN_CONVENTION};
}

/* `variant` counts the operands before the arguments: one if the callee is a value. */
static bool lower_call(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    uint32_t first = (uint32_t)row->variant;
    irk_prototype prototype = prototype_of_call(state, op, first);
    LLVMValueRef callee =
        first ? irk_lowered_operand(state, op, 0) : referenced_function(state, op, "callee");
    LLVMValueRef *values = passed_operands(state, op, first);
    if (!prototype.type.id || !callee || !values) {
        return false;
    }
    LLVMTypeRef type = first ? irk_prototype_type(state, prototype) : LLVM(GlobalGetValueType)(callee);
    LLVMValueRef call =
        type ? irk_call_function(state, type, callee, values, irk_op_operand_count(op) - first) : NULL;
    if (!call) {
        return false;
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        LLVMValueRef result = irk_op_result_count(op) > 1 ? BUILD(ExtractValue, call, i) : call;
        irk_define_result(state, op, i, irk_from_abi(state, irk_op_result_type(op, i), result));
    }
    mark_inlining(state, op, call);
    return irk_mark_prototype(state, prototype, call);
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
