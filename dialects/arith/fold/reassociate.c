/* Merges the constants of two additions, subtractions or multiplications that follow each other. */
#include "dialects/arith/fold/rows.h"

/* An op seen as `±variable ± constant`, or as `variable * constant`. */
typedef struct {
    irk_op op; /* None if it is not of that form. */
    irk_value variable;
    irk_value constant;
    bool negates_variable;
    bool negates_constant;
} term;

static term term_of(irk_op op, bool is_subtraction) {
    irk_value left = irk_op_operand(op, 0);
    irk_value right = irk_op_operand(op, 1);
    if (irk_constant_facts(right) & IRK_IS_SCALAR) {
        return (term){op, left, right, false, is_subtraction};
    }
    if (is_subtraction && (irk_constant_facts(left) & IRK_IS_SCALAR)) {
        return (term){op, right, left, true, false};
    }
    return (term){0};
}

/* The overflow flags that an operation on these numbers would break. */
static uint32_t wraps_of(irk_operation operation, irk_bits left, irk_bits right, irk_bits result) {
    bool is_left_negative = irk_bits_is_negative(left);
    bool is_right_negative = irk_bits_is_negative(right) != (operation == IRK_SUBTRACT);
    bool wraps_signed =
        is_left_negative == is_right_negative && irk_bits_is_negative(result) != is_left_negative;
    bool wraps_unsigned = irk_bits_compare(operation == IRK_ADD ? result : left, right, false) < 0;
    return (wraps_signed ? IRK_NO_SIGNED_WRAP : 0) | (wraps_unsigned ? IRK_NO_UNSIGNED_WRAP : 0);
}

/* If the unsigned product wraps, the ops were poison for all but 0, so that flag is never broken. */
static uint32_t product_wraps_of(irk_bits left, irk_bits right, irk_bits result) {
    uint32_t fill_count = irk_bits_is_negative(result) ? result.width : 0;
    bool fits = irk_bits_compute(IRK_MULTIPLY_HIGH, true, left, right, result) &&
                irk_bits_count_ones(result) == fill_count;
    return fits ? 0 : IRK_NO_SIGNED_WRAP;
}

/* Creates the constant `left operation right`; none if that fails. */
static irk_value combine(irk_op place, irk_operation operation, irk_value left, irk_value right,
                         uint32_t *wraps) {
    irk_module *module = irk_op_module(place);
    irk_type type = irk_value_type(left);
    irk_element first;
    irk_element second;
    irk_element result;
    bool is_open = irk_element_open_constant(left, &first);
    is_open &= irk_element_open_constant(right, &second);
    is_open &= irk_element_open(place.body, type, &result);
    irk_attribute value = {0};
    if (is_open && irk_bits_compute(operation, false, first.bits, second.bits, result.bits)) {
        value = irk_element_attribute(module, type, &result);
        *wraps = operation == IRK_MULTIPLY ? product_wraps_of(first.bits, second.bits, result.bits)
                                           : wraps_of(operation, first.bits, second.bits, result.bits);
    }
    irk_element_close(module, &result);
    irk_element_close(module, &second);
    irk_element_close(module, &first);
    return irk_arith_constant(place, value);
}

/* The merged op keeps a flag of both if it computes the same exact number, or if they were always poison. */
static bool merge_terms(term outer, term inner) {
    bool negates_variable = inner.negates_variable != outer.negates_variable;
    bool negates_inner = inner.negates_constant != outer.negates_variable;
    bool is_sum = negates_inner == outer.negates_constant;
    bool subtracts_sum = is_sum && negates_inner;
    uint32_t wraps = 0;
    irk_value constant =
        combine(outer.op, is_sum ? IRK_ADD : IRK_SUBTRACT, negates_inner ? outer.constant : inner.constant,
                negates_inner ? inner.constant : outer.constant, &wraps);
    if (!constant.index) {
        return false;
    }
    bool was_always_poison = is_sum != negates_variable;
    wraps &= was_always_poison ? IRK_NO_SIGNED_WRAP : wraps;
    uint32_t flags = irk_overflow_flags(outer.op) & irk_overflow_flags(inner.op) & ~wraps;
    irk_arith_code code = negates_variable || subtracts_sum ? IRK_SUBI : IRK_ADDI;
    return irk_fold_to_value(outer.op,
                             irk_arith_binary(outer.op, code, negates_variable ? constant : inner.variable,
                                              negates_variable ? inner.variable : constant, flags));
}

static bool comes_from_sum(irk_value value) {
    irk_arith_code code = irk_arith_code_of(irk_value_defining_op(value));
    return code == IRK_ADDI || code == IRK_SUBI;
}

static bool merge_sums(irk_op op, bool is_subtraction) {
    bool follows_sum = comes_from_sum(irk_op_operand(op, 0)) || comes_from_sum(irk_op_operand(op, 1));
    term outer = follows_sum ? term_of(op, is_subtraction) : (term){0};
    if (!outer.op.index || !comes_from_sum(outer.variable)) {
        return false;
    }
    irk_op source = irk_value_defining_op(outer.variable);
    term inner = term_of(source, irk_arith_code_of(source) == IRK_SUBI);
    return inner.op.index && source.index != op.index && merge_terms(outer, inner);
}

/* a + b * -1 */
static bool subtract_negation(irk_op op, uint32_t side) {
    irk_op product = irk_arith_source(op, side, IRK_MULI);
    return product.index && irk_operand_is(product, 1, IRK_IS_ALL_ONES) &&
           irk_fold_to_value(op, irk_arith_binary(op, IRK_SUBI, irk_op_operand(op, 1 - side),
                                                  irk_op_operand(product, 0), 0));
}

bool irk_canonicalize_addi(irk_op op) {
    return merge_sums(op, false) || subtract_negation(op, 1) || subtract_negation(op, 0);
}

/* (a - b) - a */
static bool negate_subtrahend(irk_op op) {
    irk_op inner = irk_arith_source(op, 0, IRK_SUBI);
    if (!irk_operands_match(inner, 0, op, 1)) {
        return false;
    }
    irk_value zero = irk_arith_constant(op, irk_uniform_attribute(op.body, irk_op_result_type(op, 0), 0));
    uint32_t flags = irk_overflow_flags(op) & irk_overflow_flags(inner);
    return zero.index &&
           irk_fold_to_value(op, irk_arith_binary(op, IRK_SUBI, zero, irk_op_operand(inner, 1), flags));
}

bool irk_canonicalize_subi(irk_op op) {
    return merge_sums(op, true) || negate_subtrahend(op);
}

bool irk_canonicalize_muli(irk_op op) {
    irk_op inner = irk_arith_source(op, 0, IRK_MULI);
    if (!inner.index || inner.index == op.index || !irk_operand_is(op, 1, IRK_IS_SCALAR) ||
        !irk_operand_is(inner, 1, IRK_IS_SCALAR)) {
        return false;
    }
    uint32_t wraps = 0;
    irk_value factor = combine(op, IRK_MULTIPLY, irk_op_operand(inner, 1), irk_op_operand(op, 1), &wraps);
    uint32_t flags = irk_overflow_flags(op) & irk_overflow_flags(inner) & ~wraps;
    return factor.index &&
           irk_fold_to_value(op, irk_arith_binary(op, IRK_MULI, irk_op_operand(inner, 0), factor, flags));
}
