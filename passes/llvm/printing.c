/* vector.print, through the host's printf and in the layout of MLIR's runner. */
#include "passes/llvm/vector.h"

static bool print_with(irk_lowering *state, irk_op op, const char *format, LLVMValueRef value) {
    LLVMValueRef arguments[] = {BUILD(GlobalString, format), value};
    return irk_call_library(state, op, "printf", irk_llvm_integer(state, 32), arguments, 2, 1) != NULL;
}

static bool print_text(irk_lowering *state, irk_op op, const char *text) {
    return print_with(state, op, "%s", BUILD(GlobalString, text));
}

static bool print_scalar(irk_lowering *state, irk_op op, LLVMValueRef value) {
    irk_type type = irk_type_element(state->module, irk_op_operand_type(op, 0));
    const irk_node *node = irk_type_node(state->module, type);
    uint32_t width = irk_type_width(state->module, type);
    if (!width || width > 64 || !irk_require_native_float(state, op, type)) {
        return false;
    }
    if (node->kind == IRK_TYPE_FLOAT) {
        return print_with(state, op, "%g", BUILD(FPCast, value, LLVM(DoubleTypeInContext)(state->context)));
    }
    bool is_signed = node->kind == IRK_TYPE_INTEGER && node->numbers[1] != IRK_UNSIGNED && width > 1;
    return print_with(state, op, is_signed ? "%lld" : "%llu",
                      BUILD(IntCast2, value, irk_llvm_integer(state, 64), is_signed));
}

/* Opens or closes a parenthesis for each dimension that has a boundary at this flat position. */
static bool print_boundaries(irk_lowering *state, irk_op op, const irk_flat_shape *shape, int64_t position,
                             const char *text) {
    bool is_going = shape->rank || print_text(state, op, text);
    for (uint32_t i = 0; i < shape->rank && is_going; i++) {
        is_going = position % (shape->strides[i] * shape->sizes[i]) || print_text(state, op, text);
    }
    return is_going;
}

static bool print_value(irk_lowering *state, irk_op op) {
    irk_flat_shape shape = irk_flat_shape_of(state, irk_op_operand(op, 0));
    LLVMValueRef value = irk_lowered_operand(state, op, 0);
    if (!shape.is_vector) {
        return print_scalar(state, op, value);
    }
    bool is_going = true;
    for (int64_t i = 0; i < shape.count && is_going; i++) {
        is_going = (!i || print_text(state, op, ", ")) && print_boundaries(state, op, &shape, i, "( ") &&
                   print_scalar(state, op, BUILD(ExtractElement, value, irk_i64(state, i))) &&
                   print_boundaries(state, op, &shape, i + 1, " )");
    }
    return is_going;
}

static bool lower_print(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static const char *const marks[][2] = {
        {"newline", "\n"}, {"comma", ", "}, {"open", "( "}, {"close", " )"}};
    (void)row;
    irk_attribute literal = irk_use_attribute(state, op, "stringLiteral");
    irk_use_attribute(state, op, "punctuation"); /* As in MLIR, a string has none. */
    irk_buffer text = {.context = state->module->context};
    irk_buffer_append_string(&text, irk_attribute_string(state->module, literal));
    for (size_t i = 0; i < IRK_COUNT_OF(marks) && !literal.id; i++) {
        irk_buffer_append_text(&text, irk_use_case(state, op, "punctuation", marks[i][0]) ? marks[i][1] : "");
    }
    bool is_done = (!irk_op_operand_count(op) || print_value(state, op)) &&
                   print_text(state, op, irk_buffer_text(&text));
    irk_buffer_free(&text);
    return is_done;
}

const irk_op_lowering irk_lower_printing[] = {
    {.name = "vector.print", .lower = lower_print},
    {0},
};
