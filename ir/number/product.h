/* Multiplication and division for integer.c and float.c: native up to 128 bits, by libtommath beyond. */
#ifndef IRK_IR_NUMBER_PRODUCT_H
#define IRK_IR_NUMBER_PRODUCT_H

#include "ir/number/integer.h"

/* The upper half of an unsigned product. */
irk_uint128 irk_high_product(irk_uint128 left, irk_uint128 right);

/* Both return false if the numbers are too large to work on. */
bool irk_bits_multiply(bool is_high, bool is_signed, irk_bits left, irk_bits right, irk_bits result);

/* Gives the remainder, or the quotient rounded toward zero and wrapped. `right` is not zero. */
bool irk_bits_divide(bool is_remainder, bool is_signed, irk_bits left, irk_bits right, irk_bits result,
                     bool *is_exact);

#endif
