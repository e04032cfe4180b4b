/* Casts. One between floats folds only if it loses nothing, as in MLIR, so no rounding mode can matter. */
#include "dialects/arith/fold/rows.h"
#include "ir/entries/type.h"

static bool store_exactly(irk_element *result, irk_float value) {
    irk_uint128 bits = 0;
    bool is_exact = irk_float_encode(result->format, value, &bits) == IRK_ENCODED_EXACTLY;
    irk_bits_set(result->bits, bits);
    return is_exact;
}

static bool compute_conversion(const void *user, const irk_element *operands, irk_element *result) {
    bool is_signed = ((const irk_arith_row *)user)->is_signed;
    if (operands->is_float) {
        irk_float value = irk_element_float(operands);
        return result->is_float ? store_exactly(result, value)
                                : irk_float_to_integer(value, is_signed, result->bits);
    }
    if (!result->is_float) {
        irk_bits_resize(result->bits, operands->bits, is_signed);
        return true;
    }
    irk_uint128 bits = 0;
    irk_float_encoding encoding =
        irk_float_encode(result->format, irk_float_of_integer(operands->bits, is_signed), &bits);
    irk_bits_set(result->bits, bits);
    return encoding != IRK_NOT_ENCODED;
}

bool irk_fold_conversion(irk_op op) {
    return irk_fold_elements(op, compute_conversion, irk_arith_row_of(op));
}

/* What the operand was before a cast of this code; none if it is no such cast. */
static irk_value before_cast(irk_op op, irk_arith_code code) {
    irk_op cast = irk_arith_source(op, 0, code);
    irk_value source = irk_op_operand(cast, 0);
    return source.index == irk_op_operand(op, 0).index ? (irk_value){op.body, 0} : source;
}

static bool bypass(irk_op op, irk_value source) {
    return source.index && irk_op_set_operand(op, 0, source);
}

static bool has_result_type(irk_op op, irk_value value) {
    return irk_type_equal(irk_op_module(op), irk_value_type(value), irk_op_result_type(op, 0));
}

static uint32_t result_width(irk_op op) {
    return irk_element_width(irk_op_result(op, 0));
}

static bool cast_instead(irk_op op, irk_arith_code code, irk_value source) {
    return source.index && irk_fold_to_value(op, irk_arith_cast(op, code, source, irk_op_result_type(op, 0)));
}

bool irk_fold_extension(irk_op op) {
    return bypass(op, before_cast(op, irk_arith_code_of(op))) || irk_fold_conversion(op);
}

bool irk_canonicalize_extsi(irk_op op) {
    return cast_instead(op, IRK_EXTUI, before_cast(op, IRK_EXTUI));
}

/* Undoes an extension that lost nothing, where the result is no wider than its source. */
static bool undo_extension(irk_op op, irk_value source) {
    if (has_result_type(op, source)) {
        return irk_fold_to_value(op, source);
    }
    return irk_element_width(source) > result_width(op) && bypass(op, source);
}

static bool keep_overflow_flags(irk_op op, uint32_t kept) {
    uint32_t flags = irk_overflow_flags(op);
    return !(flags & ~kept) || irk_op_set_attribute(op, IRK_LITERAL("overflowFlags"),
                                                    irk_overflow_attribute(irk_op_module(op), flags & kept));
}

bool irk_fold_trunci(irk_op op) {
    irk_op inner = irk_arith_source(op, 0, IRK_TRUNCI);
    if (bypass(op, before_cast(op, IRK_TRUNCI))) {
        return keep_overflow_flags(op, irk_overflow_flags(inner));
    }
    return undo_extension(op, before_cast(op, IRK_EXTUI)) || undo_extension(op, before_cast(op, IRK_EXTSI)) ||
           irk_fold_conversion(op);
}

static bool extend_less(irk_op op, irk_arith_code extension) {
    irk_value source = before_cast(op, extension);
    return irk_element_width(source) < result_width(op) && cast_instead(op, extension, source);
}

/* Copies of the sign that are cut off again need not be made. Without them the number no longer fits as a
 * signed one. */
static bool shift_without_sign(irk_op op) {
    irk_op shift = irk_arith_source(op, 0, IRK_SHRSI);
    irk_element amount;
    bool is_cut_off = irk_element_open_constant(irk_op_operand(shift, 1), &amount) &&
                      irk_bits_length(amount.bits) <= 32 &&
                      amount.bits.words[0] + result_width(op) == amount.bits.width;
    irk_element_close(irk_op_module(op), &amount);
    if (!is_cut_off) {
        return false;
    }
    irk_value shifted =
        irk_arith_binary(op, IRK_SHRUI, irk_op_operand(shift, 0), irk_op_operand(shift, 1), 0);
    return irk_op_set_attribute(irk_value_defining_op(shifted), IRK_LITERAL("isExact"),
                                irk_op_attribute(shift, "isExact")) &&
           bypass(op, shifted) && keep_overflow_flags(op, IRK_NO_UNSIGNED_WRAP);
}

bool irk_canonicalize_trunci(irk_op op) {
    return extend_less(op, IRK_EXTSI) || extend_less(op, IRK_EXTUI) || shift_without_sign(op);
}

static irk_float_format format_of(irk_value value) {
    irk_module *module = value.body->module;
    return (irk_float_format)irk_type_node(module, irk_type_element(module, irk_value_type(value)))
        ->numbers[0];
}

bool irk_fold_extf(irk_op op) {
    irk_op inner = irk_arith_source(op, 0, IRK_TRUNCF);
    if (inner.index && has_result_type(op, irk_op_operand(inner, 0)) && irk_has_fast_math(op, "contract") &&
        irk_has_fast_math(inner, "contract")) {
        return irk_fold_to_value(op, irk_op_operand(inner, 0));
    }
    return irk_fold_conversion(op);
}

bool irk_fold_truncf(irk_op op) {
    irk_value source = before_cast(op, IRK_EXTF);
    return (source.index && irk_float_format_holds(format_of(irk_op_operand(op, 0)), format_of(source)) &&
            undo_extension(op, source)) ||
           irk_fold_conversion(op);
}

/* Rounding twice may differ from rounding once, so the first conversion must be exact. */
bool irk_canonicalize_truncf(irk_op op) {
    irk_op inner = irk_value_defining_op(irk_op_operand(op, 0));
    irk_arith_code code = irk_arith_code_of(inner);
    if ((code != IRK_SITOFP && code != IRK_UITOFP) || irk_op_attribute(op, "roundingmode").id) {
        return false;
    }
    const irk_float_layout *layout = irk_float_layout_of(format_of(irk_op_operand(op, 0)));
    uint32_t magnitude_width = irk_element_width(irk_op_operand(inner, 0)) - (code == IRK_SITOFP);
    return magnitude_width <= layout->precision && (int32_t)magnitude_width <= layout->bias &&
           cast_instead(op, code, irk_op_operand(inner, 0));
}

/* A scale of another type is first cut down to its exponent, in a way that the op leaves open. */
static bool compute_scaling(const void *user, const irk_element *operands, irk_element *result) {
    irk_float value = irk_float_compute(((const irk_arith_row *)user)->operation,
                                        irk_element_float(&operands[0]), irk_element_float(&operands[1]));
    return operands[1].format == IRK_F8E8M0FNU && store_exactly(result, value);
}

bool irk_fold_scaling(irk_op op) {
    return irk_fold_elements(op, compute_scaling, irk_arith_row_of(op));
}

/* A round trip through a narrower type loses bits, so it stays. */
bool irk_canonicalize_index_cast(irk_op op) {
    irk_arith_code code = irk_arith_code_of(op);
    irk_value source = before_cast(op, code);
    if (source.index && has_result_type(op, source) &&
        irk_element_width(irk_op_operand(op, 0)) >= result_width(op)) {
        return irk_fold_to_value(op, source);
    }
    return bypass(op, before_cast(op, code == IRK_INDEX_CAST ? IRK_EXTSI : IRK_EXTUI));
}

static bool copy_bits(const void *user, const irk_element *operands, irk_element *result) {
    (void)user;
    irk_bits_resize(result->bits, operands->bits, false);
    return true;
}

bool irk_fold_bitcast(irk_op op) {
    return irk_fold_elements(op, copy_bits, NULL);
}

bool irk_canonicalize_bitcast(irk_op op) {
    return bypass(op, before_cast(op, IRK_BITCAST));
}
