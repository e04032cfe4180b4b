/* How arguments and results are passed. */
#include "passes/llvm/functions.h"
#include "passes/llvm/memref.h"

enum {
    IN_A_STRUCT = -1, /* For the index of an LLVM attribute. */
};

static bool takes_bare_pointer(irk_lowering *state, irk_op function, irk_type type) {
    return irk_op_is(function, "gpu.func") && irk_use_attribute(state, function, "gpu.kernel").id &&
           irk_memref_is_bare(state, type);
}

static LLVMTypeRef abi_type_for(irk_lowering *state, irk_op op, irk_type type) {
    return irk_llvm_type_for(state, op, type) ? irk_abi_type(state, type) : NULL;
}

static LLVMTypeRef result_type(irk_lowering *state, irk_prototype prototype) {
    uint32_t count = irk_type_result_count(state->module, prototype.type);
    LLVMTypeRef *results = irk_lowering_scratch(state, count, sizeof(LLVMTypeRef));
    for (uint32_t i = 0; i < count && results; i++) {
        results[i] = abi_type_for(state, prototype.op, irk_type_result(state->module, prototype.type, i));
    }
    if (!results || state->status != IRK_OK) {
        return NULL;
    }
    if (count > 1) {
        return LLVM(StructTypeInContext)(state->context, results, count, false);
    }
    return count ? results[0] : LLVM(VoidTypeInContext)(state->context);
}

static bool returns_through_pointer(irk_lowering *state, irk_prototype prototype) {
    LLVMTypeRef result = prototype.convention == IRK_C_CONVENTION ? result_type(state, prototype) : NULL;
    return result && irk_field_count(state, result);
}

/* Stores the parameters that stand for one input, and returns their count. */
static unsigned spread_input(irk_lowering *state, irk_prototype prototype, irk_type input,
                             LLVMTypeRef *parameters) {
    parameters[0] = abi_type_for(state, prototype.op, input);
    unsigned field_count = parameters[0] ? irk_field_count(state, parameters[0]) : 0;
    if (field_count && prototype.convention == IRK_C_CONVENTION) {
        parameters[0] = LLVM(PointerTypeInContext)(state->context, 0);
    } else if (field_count && takes_bare_pointer(state, prototype.op, input)) {
        parameters[0] = irk_llvm_pointer_type(state, input);
    } else if (field_count) {
        LLVM(GetStructElementTypes)(parameters[0], parameters);
        return field_count;
    }
    return 1;
}

LLVMTypeRef irk_prototype_type(irk_lowering *state, irk_prototype prototype) {
    uint32_t input_count = irk_type_input_count(state->module, prototype.type);
    LLVMTypeRef result = result_type(state, prototype);
    LLVMTypeRef *parameters =
        irk_lowering_scratch(state, 1 + (size_t)input_count * IRK_MAX_DESCRIPTOR_FIELDS, sizeof(LLVMTypeRef));
    unsigned count = 0;
    if (parameters && returns_through_pointer(state, prototype)) {
        parameters[count++] = LLVM(PointerTypeInContext)(state->context, 0);
        result = LLVM(VoidTypeInContext)(state->context);
    }
    for (uint32_t i = 0; i < input_count && parameters && state->status == IRK_OK; i++) {
        count += spread_input(state, prototype, irk_type_input(state->module, prototype.type, i),
                              parameters + count);
    }
    bool takes_more =
        irk_op_is(prototype.op, "func.func") && irk_use_integer(state, prototype.op, "func.varargs", false);
    return state->status == IRK_OK ? LLVM(FunctionType)(result, parameters, count, takes_more) : NULL;
}

static bool says_how_to_pass(irk_lowering *state, irk_string name, irk_type type) {
    irk_entry_kind kind = irk_type_kind(state->module, type);
    bool is_integer = kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX;
    return (is_integer && (irk_string_is(name, "llvm.signext") || irk_string_is(name, "llvm.zeroext"))) ||
           (kind != IRK_TYPE_MEMREF && irk_string_is(name, "llvm.inreg"));
}

/* Promises about the memory behind a memref, which LLVM hears of on a GPU. Those before `FIRST_UNIT` have a
 * number. */
static bool is_promise(irk_lowering *state, irk_named_attribute entry, irk_type type, uint64_t *number) {
    enum {
        FIRST_UNIT = 3,
    };
    static const char *const names[] = {
        "llvm.align",    "llvm.dereferenceable", "llvm.dereferenceable_or_null",
        "llvm.noalias",  "llvm.nofree",          "llvm.nonnull",
        "llvm.noundef",  "llvm.readnone",        "llvm.readonly",
        "llvm.writeonly"};
    size_t found = 0;
    while (found < IRK_COUNT_OF(names) && !irk_string_is(entry.name, names[found])) {
        found++;
    }
    *number = found < FIRST_UNIT ? (uint64_t)irk_attribute_integer(state->module, entry.value) : 0;
    bool fits = found >= FIRST_UNIT ||
                (*number > 0 && (found > 0 || (*number <= INT32_MAX && !(*number & (*number - 1)))));
    return state->is_for_gpu && irk_type_kind(state->module, type) == IRK_TYPE_MEMREF &&
           found < IRK_COUNT_OF(names) && fits;
}

/* `index` is that of the first of the `count` parameters that stand for it. */
static bool mark_parameter(irk_lowering *state, irk_op op, irk_attribute dictionary, irk_type type,
                           LLVMValueRef target, int index, unsigned count) {
    for (uint32_t i = 0; i < irk_attribute_count(state->module, dictionary); i++) {
        irk_named_attribute entry = irk_dictionary_entry(state->module, dictionary, i);
        uint64_t number = 0;
        bool is_on_pointer = index > 0 && is_promise(state, entry, type, &number);
        bool is_bare_in_register =
            index > 0 && count == 1 && state->is_for_gpu && irk_string_is(entry.name, "llvm.inreg");
        if (is_on_pointer || is_bare_in_register ||
            (index != IN_A_STRUCT && says_how_to_pass(state, entry.name, type))) {
            /* All accesses go through the second pointer of a descriptor. */
            (LLVM(IsACallInst)(target) ? LLVM(AddCallSiteAttribute) : LLVM(AddAttributeAtIndex))(
                target, (unsigned)index + (count > 1),
                irk_llvm_attribute(state, irk_string_drop(entry.name, strlen("llvm.")), number));
        } else if (!irk_settle_parameter_attribute(state, op, entry)) {
            return false;
        }
    }
    return true;
}

bool irk_mark_prototype(irk_lowering *state, irk_prototype prototype, LLVMValueRef target) {
    irk_module *module = state->module;
    irk_attribute inputs = irk_use_attribute(state, prototype.op, "arg_attrs");
    irk_attribute results = irk_use_attribute(state, prototype.op, "res_attrs");
    bool is_going = true;
    int index = returns_through_pointer(state, prototype) ? 2 : 1;
    for (uint32_t i = 0; inputs.id && i < irk_type_input_count(module, prototype.type) && is_going; i++) {
        irk_type type = irk_type_input(module, prototype.type, i);
        LLVMTypeRef parameters[IRK_MAX_DESCRIPTOR_FIELDS];
        unsigned count = spread_input(state, prototype, type, parameters);
        is_going = mark_parameter(state, prototype.op, irk_array_element(module, inputs, i), type, target,
                                  index, count);
        index += (int)count;
    }
    uint32_t result_count = irk_type_result_count(module, prototype.type);
    for (uint32_t i = 0; i < result_count && is_going; i++) {
        is_going = mark_parameter(state, prototype.op, irk_array_element(module, results, i),
                                  irk_type_result(module, prototype.type, i), target,
                                  result_count > 1 ? IN_A_STRUCT : LLVMAttributeReturnIndex, 1);
    }
    return is_going;
}

LLVMValueRef irk_take_parameter(irk_lowering *state, irk_op function, irk_type type, unsigned *next) {
    if (takes_bare_pointer(state, function, type)) {
        return irk_descriptor_around(state, type, LLVM(GetParam)(state->function, (*next)++));
    }
    LLVMTypeRef lowered = irk_llvm_type(state, type);
    if (!irk_field_count(state, lowered)) {
        return LLVM(GetParam)(state->function, (*next)++);
    }
    LLVMValueRef descriptor = LLVM(GetPoison)(lowered);
    for (unsigned field = 0; field < irk_field_count(state, lowered); field++) {
        descriptor = BUILD(InsertValue, descriptor, LLVM(GetParam)(state->function, (*next)++), field);
    }
    return descriptor;
}

LLVMValueRef irk_call_function(irk_lowering *state, LLVMTypeRef type, LLVMValueRef callee,
                               const LLVMValueRef *values, uint32_t count) {
    LLVMValueRef *arguments = irk_lowering_scratch(state, LLVM(CountParamTypes)(type), sizeof(LLVMValueRef));
    unsigned next = 0;
    for (uint32_t i = 0; i < count && arguments; i++) {
        unsigned field_count = irk_field_count(state, LLVM(TypeOf)(values[i]));
        for (unsigned field = 0; field < IRK_MAX(field_count, 1U); field++) {
            arguments[next++] = field_count ? BUILD(ExtractValue, values[i], field) : values[i];
        }
    }
    return arguments ? BUILD(Call2, type, callee, arguments, next) : NULL;
}
