/* The fields of each of MLIR's float formats. */
#ifndef IRK_IR_NUMBER_FLOAT_LAYOUT_H
#define IRK_IR_NUMBER_FLOAT_LAYOUT_H

#include "irkit/attribute.h"

/* What the largest exponent of a float format stands for. */
typedef enum {
    IRK_IEEE_SPECIALS,     /* Infinities and NaNs. */
    IRK_NAN_ALL_ONES,      /* Numbers, but for the NaN whose fraction is all ones. */
    IRK_NAN_NEGATIVE_ZERO, /* Numbers; the one NaN takes the place of -0. */
    IRK_FINITE_ONLY,       /* Numbers; there is no NaN. */
} irk_float_specials;

typedef struct {
    const char *name;
    uint8_t width;
    uint8_t exponent_bits;
    uint8_t precision; /* With the leading bit, which only f80 stores. */
    uint8_t first_release;
    int16_t bias;
    irk_float_specials specials;
} irk_float_layout;

enum {
    IRK_FLOAT_FORMAT_COUNT = IRK_F4E2M1FN + 1,
};

const irk_float_layout *irk_float_layout_of(irk_float_format format);
bool irk_float_format_find(irk_string name, irk_float_format *format);

#endif
