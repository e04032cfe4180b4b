/* Growable arrays. A vector starts zeroed. One with items but no capacity borrows them, say from the stack,
 * and copies them when it first grows. The macros evaluate `vector` more than once. */
#ifndef IRKIT_VECTOR_H
#define IRKIT_VECTOR_H

#include "irkit/memory.h"

#define IRK_VECTOR(type) struct IRK_VECTOR_FIELDS(type)

#define IRK_VECTOR_FIELDS(type)                                                                              \
    {                                                                                                        \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot stand in parentheses. */           \
        uint32_t count;                                                                                      \
        uint32_t capacity;                                                                                   \
    }

typedef IRK_VECTOR(uint32_t) irk_index_vector;
typedef IRK_VECTOR(int64_t) irk_number_vector;

/* Makes room for `extra` more items. False if memory ran out. */
#define irk_vector_reserve(context, vector, extra)                                                           \
    ((uint64_t)(vector)->count + (extra) <= (vector)->capacity ||                                            \
     irk_vector_grow(context, vector, sizeof *(vector)->items, extra))

/* Appends one item. False if memory ran out. The item must not point into the vector. */
#define irk_vector_push(context, vector, ...)                                                                \
    (irk_vector_reserve(context, vector, 1U) &&                                                              \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true))

/* Sets the count; new items are zeroed. False if memory ran out. */
#define irk_vector_resize(context, vector, new_count)                                                        \
    irk_vector_resize_bytes(context, vector, sizeof *(vector)->items, new_count)

/* Makes `copy`, whose old items are ignored, an owning copy of `vector`. False if memory ran out. */
#define irk_vector_copy(context, copy, vector)                                                               \
    (*(copy) = *(vector), (copy)->capacity = 0, irk_vector_grow(context, copy, sizeof *(copy)->items, 0))

#define irk_vector_pop(vector) ((vector)->items[--(vector)->count])
#define irk_vector_last(vector) (&(vector)->items[(vector)->count - 1])

/* Gives back the capacity that is not in use. */
#define irk_vector_trim(context, vector) irk_vector_trim_bytes(context, vector, sizeof *(vector)->items)

/* Frees the items and leaves the vector empty. */
IRK_API void irk_vector_free(irk_context *context, void *vector);

/* For the macros above. */
IRK_API bool irk_vector_grow(irk_context *context, void *vector, size_t item_size, uint64_t extra);
IRK_API bool irk_vector_resize_bytes(irk_context *context, void *vector, size_t item_size, uint64_t count);
IRK_API void irk_vector_trim_bytes(irk_context *context, void *vector, size_t item_size);

#endif
