/* cmpi and cmpf. */
#include "dialects/arith/fold/rows.h"
#include "ir/entries/type.h"

enum {
    AT_MOST = IRK_IF_LESS | IRK_IF_EQUAL,
    AT_LEAST = IRK_IF_GREATER | IRK_IF_EQUAL,
    FIRST_UNORDERED_PREDICATE = 8,
};

/* Both by the number of the predicate. */
static const irk_comparison integer_predicates[] = {
    {IRK_IF_EQUAL, false},   {IRK_IF_UNEQUAL, false}, {IRK_IF_LESS, true},  {AT_MOST, true},
    {IRK_IF_GREATER, true},  {AT_LEAST, true},        {IRK_IF_LESS, false}, {AT_MOST, false},
    {IRK_IF_GREATER, false}, {AT_LEAST, false},
};

static const uint8_t float_predicates[] = {
    0,
    IRK_IF_EQUAL,
    IRK_IF_GREATER,
    AT_LEAST,
    IRK_IF_LESS,
    AT_MOST,
    IRK_IF_UNEQUAL,
    IRK_IF_ORDERED,
    IRK_IF_EQUAL,
    IRK_IF_GREATER,
    AT_LEAST,
    IRK_IF_LESS,
    AT_MOST,
    IRK_IF_UNEQUAL,
    0,
    IRK_IF_ORDERED,
};

irk_comparison irk_comparison_of(irk_op cmpi) {
    return integer_predicates[(uint64_t)irk_op_integer(cmpi, "predicate", 0) %
                              IRK_COUNT_OF(integer_predicates)];
}

static irk_comparison float_comparison_of(irk_op cmpf) {
    uint64_t predicate = (uint64_t)irk_op_integer(cmpf, "predicate", 0) % IRK_COUNT_OF(float_predicates);
    return (irk_comparison){float_predicates[predicate] |
                                (predicate >= FIRST_UNORDERED_PREDICATE ? IRK_IF_UNORDERED : 0U),
                            false};
}

static bool is_equality(irk_comparison comparison) {
    return comparison.orders == IRK_IF_EQUAL || comparison.orders == IRK_IF_UNEQUAL;
}

static irk_attribute predicate_attribute(irk_module *module, irk_comparison wanted) {
    uint32_t predicate = 0;
    while (predicate + 1 < IRK_COUNT_OF(integer_predicates) &&
           (integer_predicates[predicate].orders != wanted.orders ||
            (integer_predicates[predicate].is_signed != wanted.is_signed && !is_equality(wanted)))) {
        predicate++;
    }
    return irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), predicate);
}

irk_value irk_arith_compare(irk_op place, irk_comparison comparison, irk_value left, irk_value right) {
    irk_module *module = irk_op_module(place);
    irk_builder builder = irk_builder_before(place);
    irk_type type =
        irk_type_with_element(module, irk_value_type(left), irk_integer_type(module, 1, IRK_SIGNLESS));
    return irk_build_value(
        &builder, "arith.cmpi",
        (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(type),
                       IRK_ATTRIBUTES(IRK_NAMED("predicate", predicate_attribute(module, comparison)))});
}

static bool compute_comparison(const void *user, const irk_element *operands, irk_element *result) {
    const irk_comparison *comparison = user;
    irk_float_order order =
        operands->is_float
            ? irk_float_compare(irk_element_float(&operands[0]), irk_element_float(&operands[1]))
            : (irk_float_order)(IRK_EQUAL +
                                irk_bits_compare(operands[0].bits, operands[1].bits, comparison->is_signed));
    irk_bits_set(result->bits, comparison->orders >> order & 1U);
    return true;
}

static bool mirror(irk_op op, irk_comparison comparison) {
    irk_value operands[] = {irk_op_operand(op, 1), irk_op_operand(op, 0)};
    comparison.orders ^= is_equality(comparison) ? 0 : IRK_IF_UNEQUAL;
    return irk_op_set_operands(op, operands, 2) &&
           irk_op_set_attribute(op, IRK_LITERAL("predicate"),
                                predicate_attribute(irk_op_module(op), comparison));
}

/* The i1 that a comparison with a constant merely repeats, or none. */
static irk_value tested_bit(irk_op op, irk_comparison comparison, uint32_t right_facts) {
    irk_value left = irk_op_operand(op, 0);
    irk_arith_code code = irk_arith_code_of(irk_value_defining_op(left));
    bool is_test = comparison.orders == IRK_IF_EQUAL && (right_facts & IRK_IS_ONE);
    if (comparison.orders == IRK_IF_UNEQUAL && (right_facts & IRK_IS_ZERO)) {
        is_test = true;
        left = code == IRK_EXTSI || code == IRK_EXTUI ? irk_op_operand(irk_value_defining_op(left), 0) : left;
    }
    return is_test && irk_element_width(left) == 1 ? left : (irk_value){op.body, 0};
}

bool irk_fold_cmpi(irk_op op) {
    if (irk_operands_match(op, 0, op, 1)) {
        return irk_fold_to_number(op, (irk_comparison_of(op).orders & IRK_IF_EQUAL) != 0);
    }
    uint32_t left = irk_constant_facts(irk_op_operand(op, 0));
    uint32_t right = irk_constant_facts(irk_op_operand(op, 1));
    if (!left && !right) {
        return false;
    }
    irk_comparison comparison = irk_comparison_of(op);
    if (!right) {
        return mirror(op, comparison);
    }
    return irk_fold_to_value(op, tested_bit(op, comparison, right)) ||
           ((left & IRK_IS_NUMBERS) && irk_fold_elements(op, compute_comparison, &comparison));
}

/* Extending both sides alike does not change whether they are equal. */
bool irk_canonicalize_cmpi(irk_op op) {
    irk_op first = irk_value_defining_op(irk_op_operand(op, 0));
    irk_arith_code code = irk_arith_code_of(first);
    if (code != IRK_EXTSI && code != IRK_EXTUI) {
        return false;
    }
    irk_value sources[] = {irk_op_operand(first, 0), irk_op_operand(irk_arith_source(op, 1, code), 0)};
    return irk_type_equal(irk_op_module(op), irk_value_type(sources[0]), irk_value_type(sources[1])) &&
           is_equality(irk_comparison_of(op)) && irk_op_set_operands(op, sources, 2);
}

bool irk_fold_cmpf(irk_op op) {
    uint32_t left = irk_constant_facts(irk_op_operand(op, 0));
    uint32_t right = irk_constant_facts(irk_op_operand(op, 1));
    if (!left && !right) {
        return false;
    }
    irk_comparison comparison = float_comparison_of(op);
    if (((left | right) & IRK_IS_NAN) && ((left | right) & IRK_IS_SCALAR)) {
        return irk_fold_to_number(op, (comparison.orders & IRK_IF_UNORDERED) != 0);
    }
    return (left & right & IRK_IS_NUMBERS) && irk_fold_elements(op, compute_comparison, &comparison);
}

/* Whether an integer compares with the bound as its rounded value does. Rounding keeps the order and is exact
 * for small numbers, so only a bound among the large integers is in doubt. */
static bool is_rounding_harmless(irk_float bound, const irk_float_layout *layout, int32_t magnitude_width) {
    if (layout->specials != IRK_IEEE_SPECIALS || bound.category == IRK_FLOAT_NAN) {
        return false;
    }
    if (bound.category == IRK_FLOAT_INFINITE) {
        return magnitude_width <= layout->bias;
    }
    return magnitude_width <= layout->precision || bound.exponent < layout->precision ||
           bound.exponent > magnitude_width;
}

/* Whether every integer of the type lies on one side of the bound, given the bound cut to an integer. */
static bool is_past_all(irk_float bound, irk_bits cut, bool is_signed) {
    uint32_t ones_at_end = bound.is_negative ? is_signed : cut.width - is_signed;
    return irk_bits_count_ones(cut) == ones_at_end &&
           (!is_signed || irk_bits_is_negative(cut) == bound.is_negative);
}

static bool compare_as_integers(irk_op op, irk_value integer, bool is_signed, irk_float bound,
                                irk_element *cut) {
    uint32_t orders = float_comparison_of(op).orders & IRK_IF_ORDERED;
    bool fits = irk_float_to_integer(bound, is_signed, cut->bits);
    bool is_whole = fits && irk_float_compare(irk_float_of_integer(cut->bits, is_signed), bound) == IRK_EQUAL;
    /* The bound lies further from zero than what it was cut to. */
    uint32_t toward_zero = bound.is_negative ? IRK_IF_GREATER : IRK_IF_LESS;
    if (!is_whole && (!fits || is_past_all(bound, cut->bits, is_signed))) {
        return irk_fold_to_number(op, (orders & toward_zero) != 0);
    }
    if (!is_whole) {
        orders = (orders & IRK_IF_UNEQUAL) | (orders & toward_zero ? IRK_IF_EQUAL : 0);
    }
    if (!orders || orders == IRK_IF_ORDERED) {
        return irk_fold_to_number(op, orders != 0);
    }
    irk_value constant =
        irk_arith_constant(op, irk_element_attribute(irk_op_module(op), irk_value_type(integer), cut));
    return irk_fold_to_value(op,
                             irk_arith_compare(op, (irk_comparison){orders, is_signed}, integer, constant));
}

/* A converted integer against a constant. */
bool irk_canonicalize_cmpf(irk_op op) {
    irk_op conversion = irk_value_defining_op(irk_op_operand(op, 0));
    irk_arith_code code = irk_arith_code_of(conversion);
    if ((code != IRK_SITOFP && code != IRK_UITOFP) || !irk_operand_is(op, 1, IRK_IS_SCALAR)) {
        return false;
    }
    irk_value integer = irk_op_operand(conversion, 0);
    bool is_signed = code == IRK_SITOFP;
    irk_element bound;
    irk_element cut;
    bool is_open = irk_element_open_constant(irk_op_operand(op, 1), &bound);
    is_open &= irk_element_open(op.body, irk_value_type(integer), &cut);
    bool is_done = is_open && cut.bits.width &&
                   is_rounding_harmless(irk_element_float(&bound), irk_float_layout_of(bound.format),
                                        (int32_t)cut.bits.width - is_signed) &&
                   compare_as_integers(op, integer, is_signed, irk_element_float(&bound), &cut);
    irk_element_close(irk_op_module(op), &cut);
    irk_element_close(irk_op_module(op), &bound);
    return is_done;
}
