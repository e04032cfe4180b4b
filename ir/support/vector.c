#include "irkit/vector.h"
#include "ir/support/local_room.h"

#include <string.h>

/* Every vector has this layout. It is copied in and out, so that no pointer is read as another type. */
typedef IRK_VECTOR(char) any_vector;

static any_vector load(const void *vector) {
    any_vector loaded;
    memcpy(&loaded, vector, sizeof loaded);
    return loaded;
}

static void store(void *vector, any_vector stored) {
    memcpy(vector, &stored, sizeof stored);
}

bool irk_vector_grow(irk_context *context, void *vector, size_t item_size, uint64_t extra) {
    any_vector old = load(vector);
    if (extra > (uint64_t)INT32_MAX - old.count) {
        irk_out_of_memory(context);
        return false;
    }
    uint64_t capacity = IRK_MAX(old.count + extra, 4 + (uint64_t)old.capacity * 3 / 2);
    char *items = irk_reallocate(context, old.capacity ? old.items : NULL, capacity, item_size);
    if (!items) {
        return false;
    }
    if (!old.capacity && old.count) {
        memcpy(items, old.items, old.count * item_size);
    }
    store(vector, (any_vector){.items = items, .count = old.count, .capacity = (uint32_t)capacity});
    return true;
}

bool irk_vector_resize_bytes(irk_context *context, void *vector, size_t item_size, uint64_t count) {
    any_vector resized = load(vector);
    if (count > resized.count) {
        if (count > resized.capacity && !irk_vector_grow(context, vector, item_size, count - resized.count)) {
            return false;
        }
        resized = load(vector);
        memset(resized.items + resized.count * item_size, 0, (count - resized.count) * item_size);
    }
    resized.count = (uint32_t)count;
    store(vector, resized);
    return true;
}

void irk_vector_trim_bytes(irk_context *context, void *vector, size_t item_size) {
    any_vector old = load(vector);
    if (old.capacity <= old.count || !old.count || irk_block_is_local(old.items)) {
        return;
    }
    char *items = irk_reallocate(context, old.items, old.count, item_size);
    if (items) {
        store(vector, (any_vector){.items = items, .count = old.count, .capacity = old.count});
    }
}

void irk_vector_free(irk_context *context, void *vector) {
    any_vector old = load(vector);
    if (old.capacity && !irk_block_is_local(old.items)) {
        irk_free(context, old.items);
    }
    store(vector, (any_vector){0});
}
