/* Positions in the flat form of a vector. */
#ifndef IRK_PASSES_LLVM_VECTOR_H
#define IRK_PASSES_LLVM_VECTOR_H

#include "passes/llvm/lower.h"

/* A scalar has the rank 0 and one element. */
typedef struct {
    bool is_vector;
    uint32_t rank;
    int64_t count;
    int64_t sizes[IRK_MAX_COMPILED_RANK];
    int64_t strides[IRK_MAX_COMPILED_RANK];
} irk_flat_shape;

irk_flat_shape irk_flat_shape_of(const irk_lowering *state, irk_value value);

/* The index in one dimension of the element at a flat position. */
static inline int64_t irk_coordinate(const irk_flat_shape *shape, int64_t position, uint32_t dimension) {
    return position / shape->strides[dimension] % shape->sizes[dimension];
}

/* A constant vector of i64 with each element's index in one dimension. NULL if memory ran out. */
LLVMValueRef irk_coordinates(irk_lowering *state, const irk_flat_shape *shape, uint32_t dimension);

#endif
