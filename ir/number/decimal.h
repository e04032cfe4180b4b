/* Decimal literals as floats that are rounded once, however wide their format. */
#ifndef IRK_IR_NUMBER_DECIMAL_H
#define IRK_IR_NUMBER_DECIMAL_H

#include "ir/number/float.h"

/* The value of `digits * 10^exponent`, where `digits` may have one point among them. */
irk_float irk_float_of_decimal(irk_string digits, int64_t exponent, bool is_negative);

#endif
