#include "dialects/vector/shape.h"

void irk_vector_shape_add(irk_vector_shape *shape, int64_t size, bool is_scalable) {
    irk_context *context = shape->module->context;
    shape->failed = shape->failed || !irk_vector_push(context, &shape->sizes, size) ||
                    !irk_vector_push(context, &shape->scalable, is_scalable);
}

void irk_vector_shape_copy(irk_vector_shape *shape, const irk_node *vector, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end && i < vector->number_count; i++) {
        irk_vector_shape_add(shape, vector->numbers[i], i < vector->bytes.size && vector->bytes.data[i]);
    }
}

irk_type irk_vector_shape_finish(irk_vector_shape *shape, irk_type element) {
    irk_type type = {0};
    if (!shape->failed) {
        type = irk_scalable_vector_type(shape->module, shape->sizes.items, shape->scalable.items,
                                        shape->sizes.count, element);
    }
    irk_vector_free(shape->module->context, &shape->sizes);
    irk_vector_free(shape->module->context, &shape->scalable);
    return type;
}
