/* Rules on shapes, slices and reshapes that memref, tensor, vector and the GPU dialects share. */
#ifndef IRK_DIALECTS_COMMON_SHAPE_RULES_H
#define IRK_DIALECTS_COMMON_SHAPE_RULES_H

#include "dialects/common/rules.h"

enum {
    /* Rules that need a number for each dimension pass over types of a higher rank. */
    IRK_MAX_CHECKED_RANK = 64,
};

/* A type taken apart. A scalar or an unranked type has the rank 0, and a scalar is its own element. */
typedef struct {
    irk_module *module;
    irk_type type;
    irk_type element; /* The id of a node, so that equal ones have equal ids. */
    const irk_node *node;
    uint32_t rank;
    bool is_ranked;
} irk_shape;

irk_shape irk_shape_of(irk_module *module, irk_type type);
irk_shape irk_operand_shape(irk_op op, uint32_t position);
irk_shape irk_result_shape(irk_op op);

/* Of the first value of an operand or result group; its type is none if the group is empty. */
irk_shape irk_named_shape(irk_op op, const char *name);

/* 0 for a dimension that the type does not have. */
static inline int64_t irk_size_at(irk_shape shape, uint32_t dimension) {
    return dimension < shape.rank ? shape.node->numbers[dimension] : 0;
}

static inline bool irk_is_scalable_at(irk_shape shape, uint32_t dimension) {
    return dimension < shape.node->bytes.size && shape.is_ranked && shape.node->bytes.data[dimension];
}

static inline bool irk_is_vector(irk_shape shape) {
    return shape.node->kind == IRK_TYPE_VECTOR;
}

/* Whether two dimensions have one size, and are both scalable or both fixed. */
bool irk_same_dimension(irk_shape left, uint32_t left_dimension, irk_shape right, uint32_t right_dimension);
bool irk_same_sizes(irk_shape left, irk_shape right);

/* Whether they may be equal at run time. */
bool irk_compatible_sizes(irk_shape left, irk_shape right);
uint32_t irk_count_sizes(irk_shape shape, int64_t size);
uint32_t irk_count_scalable(irk_shape shape);

static inline bool irk_may_be_equal(int64_t left, int64_t right) {
    return left == right || left == IRK_DYNAMIC || right == IRK_DYNAMIC;
}

/* Arithmetic in which IRK_DYNAMIC spreads, except that a product with 0 is 0. It wraps on overflow. */
int64_t irk_size_sum(int64_t left, int64_t right);
int64_t irk_size_product(int64_t left, int64_t right);

/* A dense array of integers, or an array of integer attributes. */
typedef struct {
    irk_module *module;
    irk_attribute array;
    uint32_t count;
} irk_integers;

irk_integers irk_integers_of(irk_module *module, irk_attribute array);
irk_integers irk_op_integers(irk_op op, const char *name);

static inline int64_t irk_integer_at(irk_integers list, uint32_t position) {
    return irk_array_integer(list.module, list.array, position);
}

uint32_t irk_count_dynamic(irk_integers list);

irk_status irk_require_of_shapes(irk_op op, bool holds, const char *cause, irk_shape first, irk_shape second);
irk_status irk_require_same_element(irk_op op, irk_shape first, irk_shape second);

/* The operand group has a value for each dimension; for each dynamic dimension. */
irk_status irk_require_indices(irk_op op, const char *group, irk_shape shape);
irk_status irk_require_dynamic_sizes(irk_op op, const char *group, irk_shape shape);

/* A list of `count` numbers, where the operand group has a value for each one that is IRK_DYNAMIC. */
irk_status irk_require_mixed_list(irk_op op, const char *attribute, const char *group, uint32_t count);

/* The static parts of an op's offsets, sizes and strides. */
typedef struct {
    irk_integers offsets;
    irk_integers sizes;
    irk_integers strides;
} irk_slice;

irk_slice irk_slice_of(irk_op op);
irk_status irk_require_slice_lists(irk_op op, uint32_t offset_count, uint32_t rank);

/* The op's slice lies inside `whole`, and `part` has its sizes but for some that are 1. */
irk_status irk_require_slice(irk_op op, irk_shape whole, irk_shape part);

/* The op's `reassociation` cuts the dimensions of `expanded` into runs, one for each of `collapsed`. */
irk_status irk_require_reassociation(irk_op op, irk_shape collapsed, irk_shape expanded);

/* The second operand has a size for each dimension of the result, if that is ranked. */
irk_status irk_require_shape_operand(irk_op op);

/* The memory space of a memref, or none. */
irk_attribute irk_memory_space(irk_shape memref);
bool irk_has_identity_layout(irk_shape memref);

/* The `dynamicSizes` and `symbolOperands` of an op that allocates its first result. */
irk_status irk_verify_allocation(irk_op op);

typedef struct {
    int64_t offset;
    int64_t strides[IRK_MAX_CHECKED_RANK];
} irk_layout;

/* False if the type is no ranked memref, its layout is not strided, or its rank is too high to check. */
bool irk_layout_of(irk_shape memref, irk_layout *layout);

#endif
