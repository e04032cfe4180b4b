#include "dialects/arith/fold/rows.h"
#include "ir/entries/type.h"

enum {
    CONDITION,
    IF_TRUE,
    IF_FALSE,
};

static bool compute_selection(const void *user, const irk_element *operands, irk_element *result) {
    (void)user;
    irk_bits_resize(result->bits, operands[operands[CONDITION].bits.words[0] ? IF_TRUE : IF_FALSE].bits,
                    false);
    return true;
}

/* Where the condition compares the two choices for equality, one of them is right either way. */
static bool fold_equality_test(irk_op op) {
    irk_op cmpi = irk_arith_source(op, CONDITION, IRK_CMPI);
    if (!(irk_operands_match(cmpi, 0, op, IF_TRUE) && irk_operands_match(cmpi, 1, op, IF_FALSE)) &&
        !(irk_operands_match(cmpi, 1, op, IF_TRUE) && irk_operands_match(cmpi, 0, op, IF_FALSE))) {
        return false;
    }
    uint32_t orders = irk_comparison_of(cmpi).orders;
    return (orders == IRK_IF_EQUAL || orders == IRK_IF_UNEQUAL) &&
           irk_fold_to_value(op, irk_op_operand(op, orders == IRK_IF_EQUAL ? IF_FALSE : IF_TRUE));
}

bool irk_fold_select(irk_op op) {
    uint32_t condition = irk_constant_facts(irk_op_operand(op, CONDITION));
    uint32_t if_true = irk_constant_facts(irk_op_operand(op, IF_TRUE));
    uint32_t if_false = irk_constant_facts(irk_op_operand(op, IF_FALSE));
    if (irk_operands_match(op, IF_TRUE, op, IF_FALSE) || (condition & IRK_IS_ONE)) {
        return irk_fold_to_value(op, irk_op_operand(op, IF_TRUE));
    }
    if ((condition & IRK_IS_ZERO) || (if_true & IRK_IS_POISON)) {
        return irk_fold_to_value(op, irk_op_operand(op, IF_FALSE));
    }
    if (if_false & IRK_IS_POISON) {
        return irk_fold_to_value(op, irk_op_operand(op, IF_TRUE));
    }
    if ((if_true & IRK_IS_ONE) && (if_false & IRK_IS_ZERO) &&
        irk_type_is_integer(irk_op_module(op), irk_op_result_type(op, 0), 1)) {
        return irk_fold_to_value(op, irk_op_operand(op, CONDITION));
    }
    return fold_equality_test(op) || ((condition & if_true & if_false & IRK_IS_NUMBERS) &&
                                      irk_fold_elements(op, compute_selection, NULL));
}

static bool skip_repeated_choice(irk_op op, uint32_t side) {
    irk_op inner = irk_arith_source(op, side, IRK_SELECT);
    return irk_operands_match(inner, CONDITION, op, CONDITION) &&
           !irk_operands_match(inner, side, op, side) &&
           irk_op_set_operand(op, side, irk_op_operand(inner, side));
}

static bool skip_negation(irk_op op) {
    irk_op negation = irk_arith_source(op, CONDITION, IRK_XORI);
    irk_value operands[] = {irk_op_operand(negation, 0), irk_op_operand(op, IF_FALSE),
                            irk_op_operand(op, IF_TRUE)};
    return negation.index && irk_operand_is(negation, 1, IRK_IS_SCALAR | IRK_IS_ONE) &&
           irk_op_set_operands(op, operands, 3);
}

/* A choice between 0 and 1 is the condition, or its negation, extended. */
static bool use_condition(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type type = irk_op_result_type(op, 0);
    bool is_negated = irk_operand_is(op, IF_TRUE, IRK_IS_ZERO);
    if (!irk_operand_is(op, is_negated ? IF_FALSE : IF_TRUE, IRK_IS_ONE) ||
        !irk_operand_is(op, is_negated ? IF_TRUE : IF_FALSE, IRK_IS_ZERO) ||
        irk_type_kind(module, type) != IRK_TYPE_INTEGER ||
        !irk_type_is_integer(module, type, irk_type_width(module, type))) {
        return false;
    }
    irk_value bit = irk_op_operand(op, CONDITION);
    if (is_negated) {
        bit =
            irk_arith_binary(op, IRK_XORI, bit, irk_arith_constant(op, irk_bool_attribute(module, true)), 0);
    }
    return irk_fold_to_value(
        op, irk_type_width(module, type) == 1 ? bit : irk_arith_cast(op, IRK_EXTUI, bit, type));
}

bool irk_canonicalize_select(irk_op op) {
    return skip_repeated_choice(op, IF_FALSE) || skip_repeated_choice(op, IF_TRUE) || skip_negation(op) ||
           use_condition(op);
}
