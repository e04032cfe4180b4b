/* The layout of a context. */
#ifndef IRK_IR_SUPPORT_CONTEXT_H
#define IRK_IR_SUPPORT_CONTEXT_H

#include "ir/support/dialect.h"
#include "ir/support/lanes.h"
#include "irkit/memory.h"

#include <pthread.h>
#include <stdatomic.h>

/* Something that a layer above keeps in a context, such as registered passes. */
typedef struct irk_attachment {
    const void *key;
    void (*destroy)(irk_context *context, void *object);
    void *object;
    struct irk_attachment *next;
} irk_attachment;

struct irk_context {
    irk_allocator *allocator;
    void *allocator_user;
    size_t memory_limit;
    uint32_t thread_count;
    _Atomic(uint32_t) failed_allocations;
    uint32_t embedding_depth; /* Of the program that it serves, inside the strings of others. */

    const struct irk_upper_layers *upper;
    const irk_dialect *dialects;
    size_t dialect_count;

    irk_page_releaser *release_input; /* Optional. */
    void *release_user;

    irk_diagnostic_handler *handler;
    void *handler_user;
    pthread_mutex_t handler_lock;

    /* Guards `attachments`. Their owners may use it for their own state too. */
    pthread_mutex_t lock;
    irk_attachment *attachments;

    _Atomic(uint32_t) modules_created;
    /* A lane adds its part to the sum only now and then. It is negative if the lane has freed more. */
    _Atomic(int64_t) memory_used;
    struct {
        char padding[IRK_CACHE_LINE_SIZE];
        _Atomic(int64_t) size;
    } unsettled_memory[IRK_LANE_COUNT];
};

/* What the memory limit leaves. */
size_t irk_memory_left(const irk_context *context);

irk_context *irk_context_create_with(const irk_dialect *dialects, size_t dialect_count,
                                     irk_allocator *allocator, void *user);

/* Returns the object that is kept under `key`, the address of any constant, first allocating `size` zeroed
 * bytes for it if there is none. `destroy`, which may be NULL, frees what the object owns. NULL if memory ran
 * out. */
void *irk_context_attachment(irk_context *context, const void *key, size_t size,
                             void (*destroy)(irk_context *context, void *object));

#endif
