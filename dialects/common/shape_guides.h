/* What the guides of several dialects with shaped types share. */
#ifndef IRK_DIALECTS_COMMON_SHAPE_GUIDES_H
#define IRK_DIALECTS_COMMON_SHAPE_GUIDES_H

#include "dialects/common/guide.h"

typedef struct {
    int64_t offsets[IRK_MOST_DRAWN_RANK];
    int64_t strides[IRK_MOST_DRAWN_RANK];
    bool is_dropped[IRK_MOST_DRAWN_RANK];
    irk_outline part; /* With the layout of the whole. */
} irk_drawn_slice;

/* Gives the offsets, sizes and strides of a part of `whole`. */
irk_drawn_slice irk_give_slice(irk_sketch *sketch, const irk_outline *whole);

/* Give all parts of the ops of these names, for tensors or for memrefs. */
void irk_give_collapse_shape(irk_sketch *sketch, irk_entry_kind kind);
void irk_give_expand_shape(irk_sketch *sketch, irk_entry_kind kind);
void irk_give_cast(irk_sketch *sketch, irk_entry_kind kind);

/* For the op `dim`. Older releases refuse a constant index that is out of range. */
irk_drawing irk_give_dimension;

/* The outline with its dimensions in this order, and without one of them. */
irk_outline irk_outline_permuted(const irk_outline *outline, const int64_t *order);
irk_outline irk_outline_without(const irk_outline *outline, uint32_t dimension);

/* Lists some of the numbers below `count` in order, at least `least` of them, and returns how many. */
uint32_t irk_draw_subset(irk_sketch *sketch, uint32_t count, uint32_t least, int64_t *chosen);

/* The outline without the listed dimensions, which are in order. */
irk_outline irk_outline_reduced(const irk_outline *outline, const int64_t *dimensions, uint32_t count);

/* A map whose results are the listed dimensions; a negative one stands for the constant 0. */
irk_attribute irk_map_to_dimensions(irk_module *module, uint32_t dimension_count, const int64_t *results,
                                    uint32_t result_count);

/* So many times `index`, followed by `rest` unless that is NULL. */
irk_type_list irk_indices_and(irk_module *module, uint32_t count, const irk_type_list *rest);

static inline irk_type_list irk_one_type(irk_type type) {
    return (irk_type_list){{type}, 1};
}

#endif
