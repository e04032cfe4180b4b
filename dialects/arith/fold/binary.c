/* Ops with two operands and a result of one type, and negf. */
#include "dialects/arith/fold/rows.h"
#include "ir/entries/type.h"

static bool store_float(irk_element *result, irk_float value) {
    irk_uint128 bits = 0;
    bool is_encoded = irk_float_encode(result->format, value, &bits) != IRK_NOT_ENCODED;
    irk_bits_set(result->bits, bits);
    return is_encoded;
}

bool irk_compute_binary(const void *user, const irk_element *operands, irk_element *result) {
    const irk_arith_row *row = user;
    if (!result->is_float) {
        return irk_bits_compute(row->operation, row->is_signed, operands[0].bits, operands[1].bits,
                                result->bits);
    }
    return store_float(result, irk_float_compute(row->operation, irk_element_float(&operands[0]),
                                                 irk_element_float(&operands[1])));
}

static bool may_fold_elements(uint32_t left_facts, uint32_t right_facts) {
    return (left_facts & right_facts & IRK_IS_NUMBERS) || ((left_facts | right_facts) & IRK_IS_POISON);
}

/* An op whose flags promise no wrap and that does wrap is poison, so the wrapped value will do for it too. */
bool irk_fold_binary(irk_op op) {
    const irk_arith_row *row = irk_arith_row_of(op);
    irk_value left = irk_op_operand(op, 0);
    irk_value right = irk_op_operand(op, 1);
    uint32_t facts = irk_constant_facts(right);
    bool are_same = left.index == right.index;
    if ((facts & row->neutral) || (are_same && row->is_idempotent)) {
        return irk_fold_to_value(op, left);
    }
    if (facts & row->absorbing) {
        return irk_fold_to_value(op, right);
    }
    if (((facts & row->annihilating) || (are_same && row->cancels_itself)) && irk_fold_to_number(op, 0)) {
        return true;
    }
    return (row->fold_chain && row->fold_chain(op)) || (may_fold_elements(irk_constant_facts(left), facts) &&
                                                        irk_fold_elements(op, irk_compute_binary, row));
}

/* If operand `side` of `op` is `a code b` and its other operand is one of the two, gives the remaining one.
 */
static irk_value cancel(irk_op op, uint32_t side, irk_arith_code code) {
    irk_op inner = irk_arith_source(op, side, code);
    if (irk_operands_match(inner, 1, op, 1 - side)) {
        return irk_op_operand(inner, 0);
    }
    bool commutes = code != IRK_SUBI;
    return commutes && irk_operands_match(inner, 0, op, 1 - side) ? irk_op_operand(inner, 1)
                                                                  : (irk_value){op.body, 0};
}

static bool fold_cancelled(irk_op op, uint32_t side, irk_arith_code code) {
    irk_value remaining = cancel(op, side, code);
    return remaining.index && irk_fold_to_value(op, remaining);
}

bool irk_fold_addi_chain(irk_op op) {
    return fold_cancelled(op, 0, IRK_SUBI) || fold_cancelled(op, 1, IRK_SUBI);
}

bool irk_fold_subi_chain(irk_op op) {
    return fold_cancelled(op, 0, IRK_ADDI);
}

bool irk_fold_xori_chain(irk_op op) {
    return fold_cancelled(op, 0, IRK_XORI) || fold_cancelled(op, 1, IRK_XORI);
}

bool irk_fold_division_chain(irk_op op) {
    irk_op product = irk_arith_source(op, 0, IRK_MULI);
    uint32_t needed = irk_arith_row_of(op)->is_signed ? IRK_NO_SIGNED_WRAP : IRK_NO_UNSIGNED_WRAP;
    return product.index && (irk_overflow_flags(product) & needed) && fold_cancelled(op, 0, IRK_MULI);
}

/* The constant of all ones, if one operand is the complement of the other. */
static irk_value complement_mask(irk_op op) {
    for (uint32_t side = 0; side < 2; side++) {
        irk_value mask = cancel(op, side, IRK_XORI);
        if (mask.index && (irk_constant_facts(mask) & IRK_IS_ALL_ONES)) {
            return mask;
        }
    }
    return (irk_value){op.body, 0};
}

bool irk_fold_andi_chain(irk_op op) {
    for (uint32_t side = 0; side < 2; side++) {
        if (cancel(op, side, IRK_ANDI).index) {
            return irk_fold_to_value(op, irk_op_operand(op, side));
        }
    }
    return complement_mask(op).index && irk_fold_to_number(op, 0);
}

bool irk_fold_ori_chain(irk_op op) {
    return irk_fold_to_value(op, complement_mask(op));
}

bool irk_fold_mulf_by_zero(irk_op op) {
    irk_value right = irk_op_operand(op, 1);
    return (irk_constant_facts(right) & (IRK_IS_ZERO | IRK_IS_NEGATIVE_ZERO)) &&
           irk_has_fast_math(op, "nnan") && irk_has_fast_math(op, "nsz") && irk_fold_to_value(op, right);
}

/* Only the sign changes, so a signalling NaN stays one. */
static bool compute_negation(const void *user, const irk_element *operands, irk_element *result) {
    (void)user;
    irk_float value = irk_element_float(&operands[0]);
    if (irk_float_layout_of(result->format)->specials == IRK_IEEE_SPECIALS) {
        irk_bits_set(result->bits,
                     irk_bits_get(operands[0].bits) ^ (irk_uint128)1 << (result->bits.width - 1));
        return true;
    }
    value.is_negative = !value.is_negative;
    return store_float(result, value);
}

bool irk_fold_negf(irk_op op) {
    return irk_fold_to_value(op, irk_op_operand(irk_arith_source(op, 0, IRK_NEGF), 0)) ||
           irk_fold_elements(op, compute_negation, NULL);
}

/* (-a) * (-b) and (-a) / (-b). */
bool irk_drop_negations(irk_op op) {
    irk_value operands[] = {irk_op_operand(irk_arith_source(op, 0, IRK_NEGF), 0),
                            irk_op_operand(irk_arith_source(op, 1, IRK_NEGF), 0)};
    return operands[0].index && operands[1].index && irk_op_set_operands(op, operands, 2);
}

/* A bitwise op on two like extensions is the extension of one on their sources. */
bool irk_narrow_bitwise(irk_op op) {
    irk_op first = irk_value_defining_op(irk_op_operand(op, 0));
    irk_arith_code extension = irk_arith_code_of(first);
    if (extension != IRK_EXTUI && extension != IRK_EXTSI) {
        return false;
    }
    irk_value left = irk_op_operand(first, 0);
    irk_value right = irk_op_operand(irk_arith_source(op, 1, extension), 0);
    if (!irk_type_equal(irk_op_module(op), irk_value_type(left), irk_value_type(right))) {
        return false;
    }
    irk_value narrow = irk_arith_binary(op, irk_arith_code_of(op), left, right, 0);
    return irk_fold_to_value(op, irk_arith_cast(op, extension, narrow, irk_op_result_type(op, 0)));
}

bool irk_canonicalize_xori(irk_op op) {
    irk_op cmpi = irk_arith_source(op, 0, IRK_CMPI);
    if (!cmpi.index || !irk_operand_is(op, 1, IRK_IS_SCALAR | IRK_IS_ONE)) {
        return irk_narrow_bitwise(op);
    }
    irk_comparison opposite = irk_comparison_of(cmpi);
    opposite.orders ^= IRK_IF_ORDERED;
    return irk_fold_to_value(
        op, irk_arith_compare(op, opposite, irk_op_operand(cmpi, 0), irk_op_operand(cmpi, 1)));
}
