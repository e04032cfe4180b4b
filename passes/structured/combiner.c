#include "passes/structured/combiner.h"

#include "dialects/arith/fold/rows.h"
#include "ir/entries/parameters.h"
#include "ir/ops/uses.h"

static const char *const kinds[IRK_ARITH_CODE_COUNT] = {
    [IRK_ADDI] = "add",          [IRK_ADDF] = "add",        [IRK_MULI] = "mul",
    [IRK_MULF] = "mul",          [IRK_ANDI] = "and",        [IRK_ORI] = "or",
    [IRK_XORI] = "xor",          [IRK_MAXSI] = "maxsi",     [IRK_MAXUI] = "maxui",
    [IRK_MINSI] = "minsi",       [IRK_MINUI] = "minui",     [IRK_MAXIMUMF] = "maximumf",
    [IRK_MINIMUMF] = "minimumf", [IRK_MAXNUMF] = "maxnumf", [IRK_MINNUMF] = "minnumf",
};

const char *irk_find_combiner(const irk_structured *view, uint32_t operand, irk_combiner *combiner) {
    irk_value old = irk_block_argument(view->body, operand);
    irk_value yielded = irk_yielded_for(view, operand);
    irk_op op = irk_value_defining_op(yielded);
    if (!irk_value_has_one_use(old) || !IRK_SAME(irk_use_op(irk_value_first_use(old)), op) ||
        !irk_value_has_one_use(yielded)) {
        return "the body does not reduce an output by one op, whose operand and result it uses for nothing "
               "else";
    }
    *combiner = (irk_combiner){op, irk_op_operand(op, IRK_SAME(irk_op_operand(op, 0), old)),
                               kinds[irk_arith_code_of(op)]};
    return combiner->kind ? NULL
                          : "the op that reduces an output is not known to be associative and commutative";
}

static bool set_float(irk_element *element, uint32_t neutral) {
    irk_float value = {.category = IRK_FLOAT_INFINITE,
                       .is_negative = neutral == IRK_IS_LEAST || neutral == IRK_IS_NEGATIVE_ZERO};
    if (neutral == IRK_IS_NEGATIVE_ZERO) {
        value.category = IRK_FLOAT_ZERO;
    } else if (neutral != IRK_IS_LEAST && neutral != IRK_IS_GREATEST) {
        value.category = neutral == IRK_IS_NAN ? IRK_FLOAT_NAN : IRK_FLOAT_FINITE;
        value.significand = IRK_FLOAT_TOP_BIT;
    }
    irk_uint128 bits = 0;
    bool is_encoded = irk_float_encode(element->format, value, &bits) != IRK_NOT_ENCODED;
    irk_bits_set(element->bits, bits);
    return is_encoded && irk_element_float(element).category == value.category;
}

static bool set_integer(irk_bits bits, uint32_t neutral) {
    if (!bits.width) {
        return false;
    }
    memset(bits.words, neutral & (IRK_IS_ALL_ONES | IRK_IS_GREATEST) ? 0xFF : 0,
           irk_word_count(bits.width) * sizeof *bits.words);
    bits.words[0] |= neutral == IRK_IS_ONE;
    if (neutral & (IRK_IS_LEAST | IRK_IS_GREATEST)) {
        bits.words[(bits.width - 1) / 64] ^= 1ULL << ((bits.width - 1) % 64);
    }
    irk_bits_trim(bits);
    return true;
}

irk_attribute irk_neutral_element(const irk_combiner *combiner) {
    irk_module *module = irk_op_module(combiner->op);
    irk_type type = irk_op_result_type(combiner->op, 0);
    uint32_t neutral = irk_arith_row_of(combiner->op)->neutral;
    irk_element element;
    bool exists = irk_element_open(combiner->op.body, type, &element) &&
                  irk_type_equal(module, type, irk_type_element(module, type)) &&
                  (element.is_float ? set_float(&element, neutral) : set_integer(element.bits, neutral));
    irk_attribute constant = exists ? irk_element_attribute(module, type, &element) : (irk_attribute){0};
    irk_element_close(module, &element);
    return constant;
}

void irk_relax_combiner(const irk_combiner *combiner) {
    irk_op op = combiner->op;
    irk_module *module = irk_op_module(op);
    if (irk_overflow_flags(op)) {
        irk_op_set_attribute(op, IRK_LITERAL("overflowFlags"), irk_overflow_attribute(module, 0));
    }
    if (irk_has_fast_math(op, "nnan") || irk_has_fast_math(op, "ninf")) {
        irk_op_set_attribute(
            op, IRK_LITERAL("fastmath"),
            (irk_attribute){IRK_BUILD_ENTRY(module, "#arith.fastmath", irk_number_value(module, 0))});
    }
}
