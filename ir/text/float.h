/* Floats of every format to and from decimal. As in MLIR, a decimal literal stands for the nearest f64, which
 * is then rounded to its type; but f80 and f128, which hold more, are rounded once. Bits are two words, the
 * low one first. */
#ifndef IRK_IR_TEXT_FLOAT_H
#define IRK_IR_TEXT_FLOAT_H

#include "ir/entries/type.h"
#include "irkit/buffer.h"

/* Reads `digits.digits` with an optional exponent. False if the format has no negative numbers. */
bool irk_float_read_decimal(irk_float_format format, irk_string literal, bool is_negative, uint64_t bits[2]);

/* Appends a literal that reads back as exactly these bits: MLIR's decimal if there is one, and otherwise
 * hexadecimal. Returns whether it is decimal. */
bool irk_float_spell(irk_float_format format, const uint64_t bits[2], irk_buffer *out);

#endif
