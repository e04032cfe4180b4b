/* Runs a function with LLVM's JIT. A wrapper with the arguments built in stores each result in 8 bytes. */
#include "irkit/symbols.h"
#include "passes/llvm/compile.h"
#include "passes/llvm/functions.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define WRAPPER "irkit.entry"

typedef union {
    int64_t integer;
    double real;
} slot;

static bool is_float(const irk_lowering *state, irk_type type) {
    return irk_type_kind(state->module, type) == IRK_TYPE_FLOAT;
}

static bool fits_slot(irk_lowering *state, irk_op function, irk_type type) {
    uint32_t width = irk_type_width(state->module, type);
    return (width && width <= 64 && irk_require_native_float(state, function, type)) ||
           irk_refuse(state, function,
                      "a function that is run takes and returns only numbers of up to 64 bits");
}

/* An integer may be given signed or unsigned. */
static LLVMValueRef parse_integer(irk_lowering *state, irk_type type, const char *text) {
    uint32_t width = irk_type_width(state->module, type);
    char *end = NULL;
    int base = strstr(text, "0x") ? 16 : 10;
    errno = 0;
    int64_t value = text[0] == '-' ? strtoll(text, &end, base) : (int64_t)strtoull(text, &end, base);
    bool fits =
        width == 64 || (text[0] == '-' ? value >= -(1LL << (width - 1)) : (uint64_t)value >> width == 0);
    return *text && !*end && !errno && fits ? irk_llvm_number(state, irk_llvm_type(state, type), value)
                                            : NULL;
}

static LLVMValueRef parse_argument(irk_lowering *state, irk_op function, irk_type type, const char *text) {
    LLVMValueRef value = NULL;
    if (is_float(state, type)) {
        char *end = NULL;
        double real = irk_type_width(state->module, type) == 32 ? strtof(text, &end) : strtod(text, &end);
        value = *text && !*end ? LLVM(ConstReal)(irk_llvm_type(state, type), real) : NULL;
    } else {
        value = parse_integer(state, type, text);
    }
    if (!value) {
        state->status = irk_op_error(function, IRK_INVALID, "cannot take '%s' as %s of %u bits", text,
                                     is_float(state, type) ? "a float" : "an integer",
                                     irk_type_width(state->module, type));
    }
    return value;
}

static bool is_unsigned(const irk_lowering *state, irk_type type) {
    const irk_node *node = irk_type_node(state->module, type);
    return node->kind == IRK_TYPE_INTEGER && (node->numbers[0] == 1 || node->numbers[1] == IRK_UNSIGNED);
}

static bool store_results(irk_lowering *state, irk_op function, irk_type signature, LLVMValueRef call) {
    uint32_t count = irk_type_result_count(state->module, signature);
    for (uint32_t i = 0; i < count; i++) {
        irk_type type = irk_type_result(state->module, signature, i);
        if (!fits_slot(state, function, type)) {
            return false;
        }
        LLVMValueRef value = count > 1 ? BUILD(ExtractValue, call, i) : call;
        value = is_float(state, type)
                    ? BUILD(FPCast, value, LLVM(DoubleTypeInContext)(state->context))
                    : BUILD(IntCast2, value, irk_llvm_integer(state, 64), !is_unsigned(state, type));
        LLVMValueRef position = irk_i64(state, i);
        LLVM(BuildStore)(state->builder, value,
                         BUILD(GEP2, LLVM(TypeOf)(value), LLVM(GetParam)(state->function, 0), &position, 1));
    }
    return LLVM(BuildRet)(state->builder, NULL) != NULL;
}

static bool add_wrapper(irk_lowering *state, irk_op function, irk_type signature, char *const *texts,
                        uint32_t count) {
    if (count != irk_type_input_count(state->module, signature)) {
        state->status = irk_op_error(function, IRK_INVALID, "takes %u arguments, not %u",
                                     irk_type_input_count(state->module, signature), count);
    }
    LLVMValueRef *arguments = irk_lowering_scratch(state, count, sizeof(LLVMValueRef));
    for (uint32_t i = 0; i < count && state->status == IRK_OK; i++) {
        irk_type type = irk_type_input(state->module, signature, i);
        arguments[i] =
            fits_slot(state, function, type) ? parse_argument(state, function, type, texts[i]) : NULL;
    }
    if (state->status != IRK_OK) {
        return false;
    }
    LLVMTypeRef pointer = LLVM(PointerTypeInContext)(state->context, 0);
    LLVMValueRef callee = irk_lowered_symbol(state, irk_symbol_name(function), true);
    state->function =
        irk_add_function(state, function, IRK_LITERAL(WRAPPER),
                         LLVM(FunctionType)(LLVM(VoidTypeInContext)(state->context), &pointer, 1, false));
    if (!state->function) {
        return false;
    }
    LLVM(PositionBuilderAtEnd)(state->builder, irk_add_block(state));
    return store_results(state, function, signature,
                         BUILD(Call2, LLVM(GlobalGetValueType)(callee), callee, arguments, count));
}

/* Compiled code calls the C library, and libgcc for what the processor lacks. */
static bool offer_libraries(irk_lowering *state, LLVMOrcJITDylibRef library) {
    static const char *const names[] = {"libm.so.6", "libgcc_s.so.1"};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        LLVMOrcDefinitionGeneratorRef generator = NULL;
        if (!irk_llvm_check(state, LLVM(OrcCreateDynamicLibrarySearchGeneratorForPath)(&generator, names[i],
                                                                                       '\0', NULL, NULL))) {
            return false;
        }
        LLVM(OrcJITDylibAddGenerator)(library, generator);
    }
    return true;
}

static void call_wrapper(irk_lowering *state, slot *results) {
    LLVMMemoryBufferRef object = NULL;
    LLVMOrcLLJITRef jit = NULL;
    LLVMOrcExecutorAddress address = 0;
    if (!irk_llvm_check(state, LLVM(OrcCreateLLJIT)(&jit, NULL))) {
        return;
    }
    LLVMOrcJITDylibRef library = LLVM(OrcLLJITGetMainJITDylib)(jit);
    if (offer_libraries(state, library) && irk_lowering_emit(state, LLVMObjectFile, &object) == IRK_OK &&
        irk_llvm_check(state, LLVM(OrcLLJITAddObjectFile)(jit, library, object)) &&
        irk_llvm_check(state, LLVM(OrcLLJITLookup)(jit, &address, WRAPPER))) {
        ((void (*)(slot *))(uintptr_t)address)(results);
    }
    irk_llvm_check(state, LLVM(OrcDisposeLLJIT)(jit));
}

/* With the fewest digits that read back as the same value. */
static void print_float(double value, bool is_single, irk_buffer *out) {
    char text[32];
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        bool is_short_integer = strstr(text, "e+") && value > -1e15 && value < 1e15;
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == value && !is_short_integer) {
            break;
        }
    }
    irk_buffer_format(out, "%s\n", text);
}

static void run(irk_lowering *state, irk_op function, char *const *arguments, uint32_t count,
                irk_buffer *out) {
    irk_type signature = irk_attribute_type(state->module, irk_op_attribute(function, "function_type"));
    uint32_t result_count = irk_type_result_count(state->module, signature);
    slot *results = irk_lowering_scratch(state, result_count, sizeof *results);
    if (results && add_wrapper(state, function, signature, arguments, count)) {
        call_wrapper(state, results);
    }
    for (uint32_t i = 0; i < result_count && results && state->status == IRK_OK; i++) {
        irk_type type = irk_type_result(state->module, signature, i);
        if (is_float(state, type)) {
            print_float(results[i].real, irk_type_width(state->module, type) <= 32, out);
        } else {
            irk_buffer_format(out, is_unsigned(state, type) ? "%" PRIu64 "\n" : "%" PRId64 "\n",
                              results[i].integer);
        }
    }
}

irk_status irk_execute(irk_module *module, const char *entry, char *const *arguments, uint32_t argument_count,
                       irk_buffer *out) {
    irk_op function = irk_symbol_lookup_name(NULL, irk_module_root(module), irk_string_of(entry));
    if (!irk_op_is(function, "func.func") || !irk_op_entry_block(function, 0).index) {
        return irk_error(module->context, IRK_INVALID, (irk_place){.file = irk_string_of(module->name)},
                         "the module defines no function @%s", entry);
    }
    irk_lowering state;
    irk_status status = irk_lowering_start(&state, module, "native", IRK_HOST_SIDE);
    if (status == IRK_OK) {
        state.is_whole_program = true;
        status = irk_lower_module(&state);
    }
    if (status == IRK_OK) {
        run(&state, function, arguments, argument_count, out);
        status = state.status;
    }
    irk_lowering_end(&state);
    return status;
}
