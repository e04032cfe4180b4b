#include "ir/support/registry.h"

#include "ir/support/size_limits.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64,
};

bool irk_registry_append(irk_context *context, irk_arena *arena, irk_registry *registry, void *item) {
    uint32_t count = irk_registry_count(registry);
    void **items = atomic_load_explicit(&registry->items, memory_order_relaxed);
    if (count == IRK_MAX_TABLE_SIZE) {
        irk_out_of_memory(context);
        return false;
    }
    if (count == registry->capacity) {
        uint32_t capacity = count ? 2 * count : FIRST_CAPACITY;
        void **grown = (void **)irk_arena_allocate(context, arena, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        if (count) {
            memcpy((void *)grown, (const void *)items, count * sizeof *grown);
        }
        items = grown;
        registry->capacity = capacity;
        atomic_store_explicit(&registry->items, items, memory_order_release);
    }
    items[count] = item;
    atomic_store_explicit(&registry->count, count + 1, memory_order_release);
    return true;
}
