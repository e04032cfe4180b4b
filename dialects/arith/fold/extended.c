/* The ops that also give a carry, or the upper half of a product. */
#include "dialects/arith/fold/rows.h"
#include "ir/ops/uses.h"

static bool compute_upper(const void *user, const irk_element *operands, irk_element *result) {
    const irk_arith_row *row = user;
    irk_bits left = operands[0].bits;
    irk_bits right = operands[1].bits;
    if (row->operation == IRK_MULTIPLY) {
        return irk_bits_compute(IRK_MULTIPLY_HIGH, row->is_signed, left, right, result->bits);
    }
    /* The highest position where the bits agree decides: ones carry, and zeros stop a carry. */
    uint32_t position = left.width;
    while (position && irk_bits_test(left, position - 1) != irk_bits_test(right, position - 1)) {
        position--;
    }
    irk_bits_set(result->bits, position && irk_bits_test(left, position - 1));
    return true;
}

static bool fold_to_pair(irk_op op, irk_value lower, irk_value upper) {
    irk_value values[] = {lower, upper};
    return irk_fold_to_values(op, values, 2);
}

bool irk_fold_extended(irk_op op) {
    const irk_arith_row *row = irk_arith_row_of(op);
    irk_value right = irk_op_operand(op, 1);
    uint32_t facts = irk_constant_facts(right);
    irk_type upper_type = irk_op_result_type(op, 1);
    if (facts & row->absorbing) {
        return fold_to_pair(op, right, right);
    }
    if (facts & row->neutral) {
        irk_value zero = irk_arith_constant(op, irk_uniform_attribute(op.body, upper_type, 0));
        return fold_to_pair(op, irk_op_operand(op, 0), zero);
    }
    if ((facts | irk_constant_facts(irk_op_operand(op, 0))) & IRK_IS_POISON) {
        irk_value lower = irk_arith_poison(op, irk_op_result_type(op, 0));
        return fold_to_pair(op, lower, irk_arith_poison(op, upper_type));
    }
    irk_attribute lower =
        facts ? irk_map_elements(op, irk_op_result_type(op, 0), irk_compute_binary, row) : (irk_attribute){0};
    irk_attribute upper = lower.id ? irk_map_elements(op, upper_type, compute_upper, row) : lower;
    if (!upper.id) {
        return false;
    }
    irk_value lower_value = irk_arith_constant(op, lower);
    return fold_to_pair(op, lower_value, irk_arith_constant(op, upper));
}

/* The upper half of x * 1 is the sign of x. In i1 there is no 1, and nothing extends to index. */
static bool extend_sign(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_value left = irk_op_operand(op, 0);
    irk_type type = irk_value_type(left);
    if (!irk_operand_is(op, 1, IRK_IS_ONE) || irk_element_width(left) == 1 ||
        irk_type_kind(module, irk_type_element(module, type)) == IRK_TYPE_INDEX) {
        return false;
    }
    irk_value zero = irk_arith_constant(op, irk_uniform_attribute(op.body, type, 0));
    irk_value is_negative = irk_arith_compare(op, (irk_comparison){IRK_IF_LESS, true}, left, zero);
    return fold_to_pair(op, left, irk_arith_cast(op, IRK_EXTSI, is_negative, type));
}

bool irk_canonicalize_extended(irk_op op) {
    const irk_arith_row *row = irk_arith_row_of(op);
    if (irk_value_is_used(irk_op_result(op, 1))) {
        return row->is_signed && extend_sign(op);
    }
    irk_arith_code code = row->operation == IRK_ADD ? IRK_ADDI : IRK_MULI;
    irk_value values[] = {irk_arith_binary(op, code, irk_op_operand(op, 0), irk_op_operand(op, 1), 0),
                          {op.body, 0}};
    return irk_op_replace(op, values, 2);
}
