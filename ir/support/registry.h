/* An append-only list of pointers that other threads may read while one appends under a lock. */
#ifndef IRK_IR_SUPPORT_REGISTRY_H
#define IRK_IR_SUPPORT_REGISTRY_H

#include "irkit/memory.h"

#include <stdatomic.h>

/* Starts zeroed. */
typedef struct {
    _Atomic(void **) items;
    _Atomic(uint32_t) count;
    uint32_t capacity;
} irk_registry;

/* The list grows inside `arena`, where outgrown copies stay for the readers that still hold them. */
bool irk_registry_append(irk_context *context, irk_arena *arena, irk_registry *registry, void *item);

/* Appends `item` that many times. */
bool irk_registry_fill(irk_context *context, irk_arena *arena, irk_registry *registry, void *item,
                       uint32_t count);

/* Replaces an item that no other thread knows of yet. The list must not outgrow its capacity meanwhile. */
static inline void irk_registry_set(irk_registry *registry, uint32_t index, void *item) {
    atomic_load_explicit(&registry->items, memory_order_relaxed)[index] = item;
}

static inline void *irk_registry_get(const irk_registry *registry, uint32_t index) {
    return atomic_load_explicit(&registry->items, memory_order_acquire)[index];
}

static inline uint32_t irk_registry_count(const irk_registry *registry) {
    return atomic_load_explicit(&registry->count, memory_order_acquire);
}

#endif
