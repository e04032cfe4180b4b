/* Floats of every builtin format, computed in software so that no result depends on the host. */
#ifndef IRK_IR_NUMBER_FLOAT_H
#define IRK_IR_NUMBER_FLOAT_H

#include "ir/number/integer.h"
#include "irkit/attribute.h"

/* In the order of their magnitudes. */
typedef enum {
    IRK_FLOAT_ZERO,
    IRK_FLOAT_FINITE,
    IRK_FLOAT_INFINITE,
    IRK_FLOAT_NAN,
} irk_float_class;

/* A float apart from its format. A finite one is `significand * 2^(exponent - 127)` with the top bit set; in
 * a result the lowest bit also stands for all that was cut off, which is enough to round it once. A NaN has
 * its payload at the top, starting with the bit that makes it quiet. */
typedef struct {
    irk_uint128 significand;
    int32_t exponent;
    irk_float_class category;
    bool is_negative;
} irk_float;

#define IRK_FLOAT_TOP_BIT ((irk_uint128)1 << 127U)

irk_float irk_float_decode(irk_float_format format, irk_uint128 bits);

typedef enum {
    IRK_ENCODED_EXACTLY,
    IRK_ENCODED_ROUNDED,
    IRK_NOT_ENCODED, /* The format has nothing like it: no NaN, no zero or no sign. */
} irk_float_encoding;

/* Rounds to the nearest float, ties to even. What is too large becomes infinite, or else NaN, or else the
 * largest number. */
irk_float_encoding irk_float_encode(irk_float_format format, irk_float value, irk_uint128 *bits);

/* Whether every value of `source` is a value of `target`. */
bool irk_float_format_holds(irk_float_format target, irk_float_format source);

/* For decoded operands, and the operations that arith has for floats. */
irk_float irk_float_compute(irk_operation operation, irk_float left, irk_float right);

typedef enum {
    IRK_LESS,
    IRK_EQUAL,
    IRK_GREATER,
    IRK_UNORDERED,
} irk_float_order;

irk_float_order irk_float_compare(irk_float left, irk_float right);

/* `bits` is changed on the way, and restored. */
irk_float irk_float_of_integer(irk_bits bits, bool is_signed);

/* Rounds toward zero. False for NaN and for what does not fit. */
bool irk_float_to_integer(irk_float value, bool is_signed, irk_bits result);

/* Sets the lowest bit of the result if any one is shifted out. */
static inline irk_uint128 irk_shift_keeping_trace(irk_uint128 value, uint32_t distance) {
    if (distance >= 128) {
        return value != 0;
    }
    return value >> distance | ((value >> distance) << distance != value);
}

/* A finite or zero float from a significand whose top bit need not be set. */
irk_float irk_float_normalize(bool is_negative, irk_uint128 significand, int32_t exponent);

#endif
