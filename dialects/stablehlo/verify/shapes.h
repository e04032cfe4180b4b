/* What the shape rules of StableHLO and CHLO are made of. The rules run only on ops for which
 * irk_hlo_is_checkable holds, so a set of dimensions fits a word. */
#ifndef IRK_DIALECTS_STABLEHLO_VERIFY_SHAPES_H
#define IRK_DIALECTS_STABLEHLO_VERIFY_SHAPES_H

#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"

/* False if a rank is too high, or irkit cannot read one of the op's types or inherent attributes. */
bool irk_hlo_is_checkable(irk_op op);

irk_shape irk_hlo_result(irk_op op, uint32_t position);
irk_shape irk_hlo_argument(irk_block block, uint32_t position);

/* The upper limit of a dynamic dimension, or IRK_DYNAMIC. */
int64_t irk_hlo_bound_at(irk_shape shape, uint32_t dimension);

static inline bool irk_hlo_is_static(irk_shape shape) {
    return shape.is_ranked && !irk_count_sizes(shape, IRK_DYNAMIC);
}

static inline bool irk_hlo_is_scalar(irk_shape shape) {
    return shape.node->kind == IRK_TYPE_TENSOR && !shape.rank;
}

/* Integers of a dense array, of dense elements or of a parameter that is a list. */
typedef struct {
    irk_module *module;
    const irk_node *node;
    uint64_t count;
    const char *name; /* For messages. */
} irk_hlo_list;

irk_hlo_list irk_hlo_list_of(irk_module *module, irk_attribute attribute, const char *name);
irk_hlo_list irk_hlo_slot(irk_op op, const char *name);

/* A parameter of the attribute in a slot. */
irk_hlo_list irk_hlo_field(irk_op op, const char *slot, const char *name);
int64_t irk_hlo_field_number(irk_op op, const char *slot, const char *name);

/* The integers of an operand. False unless it is a constant. */
bool irk_hlo_constant(irk_op op, uint32_t operand, irk_hlo_list *list);

/* 0 past the end. */
int64_t irk_hlo_at(irk_hlo_list list, uint64_t position);
int64_t irk_hlo_number(irk_op op, const char *slot);

static inline bool irk_hlo_has(irk_op op, const char *slot) {
    return irk_op_attribute(op, slot).id != 0;
}

typedef uint64_t irk_hlo_dimensions;

static inline bool irk_hlo_holds(irk_hlo_dimensions set, int64_t dimension) {
    return dimension >= 0 && dimension < IRK_MAX_CHECKED_RANK && ((set >> (uint64_t)dimension) & 1U);
}

/* The list has dimensions below `rank` that are not yet in `set`, and joins it. */
irk_status irk_hlo_take_dimensions(irk_op op, irk_hlo_list list, uint32_t rank, irk_hlo_dimensions *set);
irk_status irk_hlo_require_dimensions(irk_op op, irk_hlo_list list, uint32_t rank);
irk_status irk_hlo_require_sorted(irk_op op, irk_hlo_list list);
irk_status irk_hlo_require_length(irk_op op, irk_hlo_list list, uint64_t length);

/* The slot holds a dimension of the shape. */
irk_status irk_hlo_require_dimension(irk_op op, const char *slot, irk_shape shape);

/* Two dimensions may be equal at run time. */
irk_status irk_hlo_require_size(irk_op op, const char *what, int64_t found, int64_t expected);
irk_status irk_hlo_require_sizes(irk_op op, const char *what, irk_shape first, irk_shape second);

/* Types are compatible if their sizes may be equal, within their bounds, and their elements differ in no more
 * than scales and zero points. */
bool irk_hlo_are_compatible(irk_shape first, irk_shape second);
irk_status irk_hlo_require_compatible(irk_op op, const char *what, irk_shape first, irk_shape second);

/* The shape that a rule expects of a result. It starts zeroed. */
typedef struct {
    int64_t sizes[IRK_MAX_CHECKED_RANK];
    int64_t bounds[IRK_MAX_CHECKED_RANK];
    uint32_t rank; /* May exceed the arrays. */
} irk_hlo_expected;

void irk_hlo_expect_bounded(irk_hlo_expected *expected, int64_t size, int64_t bound);
void irk_hlo_expect_size(irk_hlo_expected *expected, int64_t size);
void irk_hlo_expect_dimension(irk_hlo_expected *expected, irk_shape shape, uint32_t dimension);

/* Appends the dimensions of the shape but for those in the set. */
void irk_hlo_expect_others(irk_hlo_expected *expected, irk_shape shape, irk_hlo_dimensions left_out);

/* `element` may be none. A result without a rank has any shape. */
irk_status irk_hlo_require_result(irk_op op, uint32_t position, const irk_hlo_expected *expected,
                                  irk_type element);
irk_status irk_hlo_require_result_like(irk_op op, uint32_t position, irk_shape model, irk_type element);

#endif
