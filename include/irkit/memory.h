/* All of irkit's memory comes from here, through the context's allocator and against its budget. A failure is
 * reported once, here, so callers only pass on NULL or IRK_NO_MEMORY. */
#ifndef IRKIT_MEMORY_H
#define IRKIT_MEMORY_H

#include "irkit/context.h"

#define IRK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define IRK_MIN(left, right) ((left) < (right) ? (left) : (right))
#define IRK_MAX(left, right) ((left) > (right) ? (left) : (right))

/* Resizes `block`, which may be NULL, to `count * size` bytes. On failure the old block stays. */
IRK_API void *irk_reallocate(irk_context *context, void *block, size_t count, size_t size);

/* Allocates `count * size` zeroed bytes. */
IRK_API void *irk_allocate(irk_context *context, size_t count, size_t size);

/* Accepts NULL. */
IRK_API void irk_free(irk_context *context, void *block);

/* Returns a NUL-terminated copy. */
IRK_API char *irk_copy_string(irk_context *context, irk_string text);

/* Reports a request that was refused before it reached the allocator. Returns IRK_NO_MEMORY. */
IRK_API irk_status irk_out_of_memory(irk_context *context);

/* Many small blocks that never move and are freed together. Starts zeroed. */
typedef struct {
    struct irk_arena_chunk *chunks;
    char *next;
    size_t left;
} irk_arena;

/* Returns `size` uninitialised bytes aligned to 8. */
IRK_API void *irk_arena_allocate(irk_context *context, irk_arena *arena, size_t size);

/* Returns a copy that is followed by a NUL. */
IRK_API void *irk_arena_copy(irk_context *context, irk_arena *arena, const void *data, size_t size);
IRK_API void irk_arena_free(irk_context *context, irk_arena *arena);

#endif
