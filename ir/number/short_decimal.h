/* The quick way from a decimal literal to a float, for those of few digits and of a usual size. */
#ifndef IRK_IR_NUMBER_SHORT_DECIMAL_H
#define IRK_IR_NUMBER_SHORT_DECIMAL_H

#include "ir/number/float_layout.h"

enum {
    IRK_MAX_SHORT_EXPONENT = 27,
};

extern const uint64_t irk_powers_of_five[IRK_MAX_SHORT_EXPONENT + 1];

/* The bits of the f64 that is nearest to `digits * 10^exponent`. The limit holds for both signs. */
uint64_t irk_double_of_short_decimal(uint64_t digits, int exponent);

/* Rounds the bits of a finite f64 that is not negative to another format, and adds the sign. False, to leave
 * it to irk_float_encode, near the ends of the format's range and for formats that are wider. */
bool irk_narrow_usual_double(const irk_float_layout *layout, uint64_t magnitude, bool is_negative,
                             uint64_t *bits);

#endif
