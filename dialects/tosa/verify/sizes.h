/* The arithmetic on sizes that both the verifier and the inference of result types need. */
#ifndef IRK_DIALECTS_TOSA_VERIFY_SIZES_H
#define IRK_DIALECTS_TOSA_VERIFY_SIZES_H

#include "dialects/common/shape_rules.h"

enum {
    IRK_TOSA_BLOCK_SIZE = 32,
};

/* IRK_DYNAMIC for a dimension that the type may not have. */
static inline int64_t irk_tosa_size(irk_shape shape, int64_t dimension) {
    return dimension >= 0 && dimension < shape.rank ? irk_size_at(shape, (uint32_t)dimension) : IRK_DYNAMIC;
}

/* The size that two broadcast to. If both are known and neither is 1, they must be equal for that. */
int64_t irk_tosa_broadcast(int64_t left, int64_t right);

/* How many sizes a !tosa.shape has. */
int64_t irk_tosa_shape_length(irk_shape shape);

/* The type that stores a quantized element; any other is its own. */
irk_type irk_tosa_storage(irk_shape shape);

/* One spatial dimension of a convolution or a pooling. */
typedef struct {
    int64_t input;
    int64_t kernel;
    int64_t before;
    int64_t after;
    int64_t stride;
    int64_t dilation;
    bool is_transposed;
} irk_tosa_window;

/* What tells all of them. A pooling has a kernel among its slots, and no weight. */
typedef struct {
    const irk_op_kind *kind;
    const irk_node *slots;
    irk_shape input;
    irk_shape weight;
} irk_tosa_windows;

irk_tosa_window irk_tosa_window_at(const irk_tosa_windows *windows, uint32_t position);

/* The size of the output, which is IRK_DYNAMIC if it is not known. False if the strides do not end exactly
 * at the end of the input. */
bool irk_tosa_window_count(irk_tosa_window window, int64_t *count);

#endif
