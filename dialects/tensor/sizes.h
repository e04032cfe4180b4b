/* The sizes of ranked tensors and memrefs, followed back to where they were chosen. */
#ifndef IRK_DIALECTS_TENSOR_SIZES_H
#define IRK_DIALECTS_TENSOR_SIZES_H

#include "dialects/affine/builder.h"

/* A size, or the earliest value that is known to have it in the same dimension. */
typedef struct {
    irk_mixed_number size;
    irk_value shaped; /* None if `size` tells. */
} irk_size_origin;

/* Sees through casts, slices, allocations, the outputs of structured ops and what loops carry. */
irk_size_origin irk_trace_size(irk_value shaped, uint32_t dimension);

/* That size, with a `dim` op if it takes one. */
irk_mixed_number irk_build_size(const irk_builder *builder, irk_value shaped, uint32_t dimension);

/* Whether two indices are known to be equal; whether one is known to be a size. */
bool irk_same_index(irk_mixed_number left, irk_mixed_number right);
bool irk_is_size_of(irk_mixed_number index, irk_value shaped, uint32_t dimension);

/* Replaces a `tensor.dim` or a `memref.dim` by its size, or has it ask an earlier value. */
bool irk_resolve_dim(irk_op op);

/* What a value was before a cast that only forgot sizes or a layout; otherwise the value itself. */
irk_value irk_before_widening(irk_value value);

/* A `tensor.cast` or a `memref.cast`, unless the value has that type. */
irk_value irk_build_shape_cast(const irk_builder *builder, irk_value value, irk_type type);

/* Gives an op's result a type that knows more, and its users a cast back to the old one. */
bool irk_refine_result(irk_value result, irk_type type);

/* A ranked tensor or memref type with other sizes. */
irk_type irk_type_with_sizes(irk_module *module, irk_type type, const int64_t *sizes, uint32_t rank);

#endif
