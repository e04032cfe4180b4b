/* Makes vector types from the dimensions of others. */
#ifndef IRK_DIALECTS_VECTOR_SHAPE_H
#define IRK_DIALECTS_VECTOR_SHAPE_H

#include "ir/entries/type.h"

/* Starts as `{.module = module}`. */
typedef struct {
    irk_module *module;
    irk_number_vector sizes;
    IRK_VECTOR(bool) scalable;
    bool failed;
} irk_vector_shape;

void irk_vector_shape_add(irk_vector_shape *shape, int64_t size, bool is_scalable);

/* Adds the dimensions of a vector type from `first` up to `end`. */
void irk_vector_shape_copy(irk_vector_shape *shape, const irk_node *vector, uint32_t first, uint32_t end);

/* Makes the type and frees the shape. None if memory ran out. */
irk_type irk_vector_shape_finish(irk_vector_shape *shape, irk_type element);

#endif
