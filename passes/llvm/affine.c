/* The ops of affine that only compute an index. */
#include "ir/entries/affine.h"
#include "passes/llvm/lower.h"

/* A divisor is positive, or the result is undefined. */
static LLVMValueRef floor_quotient(irk_lowering *state, LLVMValueRef dividend, LLVMValueRef divisor) {
    LLVMValueRef sign = BUILD(BinOp, LLVMAShr, dividend, irk_i64(state, 63));
    return BUILD(Xor, BUILD(UDiv, BUILD(Xor, dividend, sign), divisor), sign);
}

static LLVMValueRef combine(irk_lowering *state, const irk_affine *map, irk_affine_term term,
                            LLVMValueRef *values) {
    LLVMValueRef left = values[term.left];
    LLVMValueRef right = values[term.right];
    if (term.kind == IRK_AFFINE_ADD || term.kind == IRK_AFFINE_MUL) {
        return BUILD(BinOp, term.kind == IRK_AFFINE_ADD ? LLVMAdd : LLVMMul, left, right);
    }
    irk_affine_term divisor = map->terms[term.right];
    uint64_t size = divisor.kind == IRK_AFFINE_CONSTANT && divisor.left > 0 ? (uint64_t)divisor.left : 0;
    bool is_power_of_two = size && !(size & (size - 1));
    if (term.kind == IRK_AFFINE_MOD && is_power_of_two) {
        return BUILD(And, left, irk_i64(state, divisor.left - 1));
    }
    LLVMValueRef quotient = is_power_of_two
                                ? BUILD(BinOp, LLVMAShr, left, irk_i64(state, __builtin_ctzll(size)))
                                : floor_quotient(state, left, right);
    if (term.kind == IRK_AFFINE_FLOOR_DIV) {
        return quotient;
    }
    LLVMValueRef rest = BUILD(Sub, left, BUILD(Mul, quotient, right));
    if (term.kind == IRK_AFFINE_MOD) {
        return rest;
    }
    return BUILD(Add, quotient,
                 BUILD(ZExt, BUILD(ICmp, LLVMIntNE, rest, irk_i64(state, 0)), LLVM(TypeOf)(rest)));
}

static LLVMValueRef evaluate(irk_lowering *state, irk_op op, const irk_affine *map, irk_affine_term term,
                             LLVMValueRef *values) {
    switch (term.kind) {
    case IRK_AFFINE_CONSTANT:
        return irk_i64(state, term.left);
    case IRK_AFFINE_DIMENSION:
        return irk_lowered_operand(state, op, (uint32_t)term.left);
    case IRK_AFFINE_SYMBOL:
        return irk_lowered_operand(state, op, map->dimension_count + (uint32_t)term.left);
    default:
        return combine(state, map, term, values);
    }
}

/* `callee` picks one of two results. */
static bool lower_map(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    irk_affine map = irk_affine_of(state->module, irk_use_attribute(state, op, "map"));
    LLVMValueRef *values = irk_lowering_scratch(state, map.term_count, sizeof(LLVMValueRef));
    if (!values || !map.result_count || map.dimension_count + map.symbol_count != irk_op_operand_count(op)) {
        return false;
    }
    for (uint32_t i = 0; i < map.term_count; i++) {
        values[i] = evaluate(state, op, &map, map.terms[i], values);
    }
    LLVMValueRef result = values[map.results[0].term];
    for (uint32_t i = 1; i < map.result_count && row->callee; i++) {
        result = irk_call_overloaded(state, op, row->callee,
                                     (LLVMValueRef[]){result, values[map.results[i].term]}, 2);
    }
    return irk_define(state, op, result);
}

/* The first result takes what is left, so the basis may lack its size. */
static bool lower_delinearize(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_attribute basis = irk_use_attribute(state, op, "static_basis");
    uint32_t position = irk_attribute_count(state->module, basis);
    uint32_t operand = irk_op_operand_count(op);
    LLVMValueRef rest = irk_lowered_operand(state, op, 0);
    for (uint32_t i = irk_op_result_count(op); i > 1; i--) {
        int64_t number = irk_array_integer(state->module, basis, --position);
        LLVMValueRef size =
            number == IRK_DYNAMIC ? irk_lowered_operand(state, op, --operand) : irk_i64(state, number);
        LLVMValueRef quotient = floor_quotient(state, rest, size);
        if (!irk_define_result(state, op, i - 1, BUILD(Sub, rest, BUILD(Mul, quotient, size)))) {
            return false;
        }
        rest = quotient;
    }
    return irk_define(state, op, rest);
}

const irk_op_lowering irk_lower_affine[] = {
    {.name = "affine.apply", .lower = lower_map},
    {.name = "affine.delinearize_index", .lower = lower_delinearize},
    {.name = "affine.min", .lower = lower_map, .callee = "smin"},
    {.name = "affine.max", .lower = lower_map, .callee = "smax"},
    {0},
};
