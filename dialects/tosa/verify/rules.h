/* The rules of tosa's ops. */
#ifndef IRK_DIALECTS_TOSA_VERIFY_RULES_H
#define IRK_DIALECTS_TOSA_VERIFY_RULES_H

#include "dialects/tosa/verify/sizes.h"
#include "ir/entries/parameters.h"
#include "ir/verify/checks.h"

/* values.c */
/* The dense elements behind an operand, if a constant gives it. */
typedef struct {
    irk_module *module;
    const irk_node *elements;
    int64_t count; /* 0 if it is no constant. */
} irk_tosa_constant;

irk_tosa_constant irk_tosa_constant_in(irk_module *module, irk_attribute attribute);
irk_tosa_constant irk_tosa_constant_of(irk_op op, const char *operand);
/* An integer, sign-extended; for a float, whether it is not zero. */
int64_t irk_tosa_constant_at(irk_tosa_constant constant, int64_t position);

/* One element type, if both are plain numbers or quantized with one scale. */
irk_status irk_tosa_require_like_elements(irk_op op, irk_shape first, irk_shape second);
irk_status irk_tosa_require_compatible(irk_op op, irk_shape first, irk_shape second);
irk_status irk_tosa_require_axis(irk_op op, irk_shape shape);
/* `letters` has a word for each of the first operands, with a capital for each dimension. Those with one
 * letter have one size. `sizes` has room for each capital, and gets what is known of it. */
enum {
    IRK_TOSA_LETTER_COUNT = 'Z' - 'A' + 1,
};
irk_status irk_tosa_require_sizes(irk_op op, const char *letters, int64_t *sizes);
/* The zero point has the element type that stores `value`, and is 0 unless that has 8 bits. */
irk_status irk_tosa_require_zero_point(irk_op op, const char *value, const char *zero_point);

/* elementwise.c */
irk_status irk_tosa_verify_broadcast(irk_op op);
irk_status irk_tosa_verify_select(irk_op op);
irk_status irk_tosa_verify_multiply(irk_op op);
irk_status irk_tosa_verify_negate(irk_op op);
irk_status irk_tosa_verify_clamp(irk_op op);
irk_status irk_tosa_verify_table(irk_op op);
irk_status irk_tosa_verify_rescale(irk_op op);
irk_status irk_tosa_verify_cast_from_blocks(irk_op op);
irk_status irk_tosa_verify_cast_to_blocks(irk_op op);

/* windows.c */
irk_status irk_tosa_verify_convolution(irk_op op);
irk_status irk_tosa_verify_average_pool(irk_op op);
irk_status irk_tosa_verify_maximum_pool(irk_op op);
irk_status irk_tosa_verify_matmul(irk_op op);
irk_status irk_tosa_verify_scaled_matmul(irk_op op);
irk_status irk_tosa_verify_fourier(irk_op op);

/* movement.c */
irk_status irk_tosa_verify_shape_operands(irk_op op);
irk_status irk_tosa_verify_concat(irk_op op);
irk_status irk_tosa_verify_pad(irk_op op);
irk_status irk_tosa_verify_reshape(irk_op op);
irk_status irk_tosa_verify_resize(irk_op op);
irk_status irk_tosa_verify_reverse(irk_op op);
irk_status irk_tosa_verify_slice(irk_op op);
irk_status irk_tosa_verify_tile(irk_op op);
irk_status irk_tosa_verify_transpose(irk_op op);
irk_status irk_tosa_verify_gather(irk_op op);
irk_status irk_tosa_verify_scatter(irk_op op);

#endif
