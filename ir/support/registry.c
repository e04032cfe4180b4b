#include "ir/support/registry.h"

#include "ir/support/size_limits.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64,
};

static bool grow(irk_context *context, irk_arena *arena, irk_registry *registry, uint32_t needed) {
    uint32_t capacity = IRK_MAX(registry->capacity ? 2 * registry->capacity : FIRST_CAPACITY, needed);
    void **grown = (void **)irk_arena_allocate(context, arena, capacity * sizeof *grown);
    if (!grown) {
        return false;
    }
    if (registry->capacity) {
        memcpy((void *)grown, (const void *)atomic_load(&registry->items),
               irk_registry_count(registry) * sizeof *grown);
    }
    registry->capacity = capacity;
    atomic_store_explicit(&registry->items, grown, memory_order_release);
    return true;
}

bool irk_registry_fill(irk_context *context, irk_arena *arena, irk_registry *registry, void *item,
                       uint32_t count) {
    uint32_t first = irk_registry_count(registry);
    if (count > IRK_MAX_TABLE_SIZE - first) {
        irk_out_of_memory(context);
        return false;
    }
    if (first + count > registry->capacity && !grow(context, arena, registry, first + count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_registry_set(registry, first + i, item);
    }
    atomic_store_explicit(&registry->count, first + count, memory_order_release);
    return true;
}

bool irk_registry_append(irk_context *context, irk_arena *arena, irk_registry *registry, void *item) {
    return irk_registry_fill(context, arena, registry, item, 1);
}
