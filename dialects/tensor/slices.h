/* Slices of tensors and memrefs: `extract_slice`, `insert_slice`, `parallel_insert_slice` and `subview`. */
#ifndef IRK_DIALECTS_TENSOR_SLICES_H
#define IRK_DIALECTS_TENSOR_SLICES_H

#include "dialects/tensor/sizes.h"
#include "ir/analysis/structured.h"

/* Which elements a slice has. Only the first `rank` entries are set. */
typedef struct {
    uint32_t rank;
    irk_mixed_number offsets[IRK_MAX_LOOPS];
    irk_mixed_number sizes[IRK_MAX_LOOPS];
    irk_mixed_number strides[IRK_MAX_LOOPS];
} irk_box;

/* Whether it is a `tensor.extract_slice` or a `memref.subview`. */
bool irk_op_is_slice(irk_op op);

/* Reads one of the four ops as it is written. False if its rank is too high. */
bool irk_box_of(irk_op op, irk_box *box);

/* Whether both are known to have the same elements; whether all strides are 1. */
bool irk_same_box(const irk_box *left, const irk_box *right);
bool irk_box_is_dense(const irk_box *box);

/* Whether a value is a ranked tensor, or a memref with strides, and of a rank that a box can have. */
bool irk_can_slice(irk_value whole);

/* The dimensions of size 1 that `part`, the type of the op's slice, leaves out. */
uint64_t irk_dropped_dimensions(irk_op op, const irk_box *box, irk_type part);

/* The slice of a value that can be sliced, without the dimensions in `dropped`. */
irk_value irk_build_slice(const irk_builder *builder, irk_value whole, const irk_box *box, uint64_t dropped);

/* A `tensor.insert_slice`, or at the end of an `scf.forall.in_parallel` its parallel form. */
irk_op irk_build_insertion(const irk_builder *builder, irk_value part, irk_value whole, const irk_box *box);

/* Turns a box within the slice `outer` into one within what that is a slice of. `*dropped` goes along. */
bool irk_compose_boxes(const irk_builder *builder, irk_op outer, irk_box *box, uint64_t *dropped);

/* Simplifications of a slice. The first replaces one of everything by its source. The second moves constants
 * into its lists and passes over a cast of its source. The third merges it with the slice that it is taken
 * from. */
bool irk_fold_whole_slice(irk_op op);
bool irk_canonicalize_slice(irk_op op);
bool irk_merge_slices(irk_op op);

/* The second for the two insertions. */
bool irk_canonicalize_insertion(irk_op op);

#endif
