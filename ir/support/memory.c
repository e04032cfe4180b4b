#include "irkit/memory.h"

#include "ir/support/compiler.h"
#include "ir/support/context.h"
#include "ir/support/diagnostic.h"
#include "ir/support/local_room.h"

#include <string.h>

struct irk_arena_chunk {
    struct irk_arena_chunk *previous;
    size_t size;
};

enum {
    FIRST_CHUNK_SIZE = 4096,
    LARGEST_CHUNK_SIZE = 1 << 20,
    /* So a lane can exceed the memory limit by this much for each other lane. */
    MOST_UNSETTLED = 1 << 18,
};

irk_status irk_out_of_memory(irk_context *context) {
    atomic_fetch_add(&context->failed_allocations, 1);
    irk_report_out_of_memory(context);
    return IRK_NO_MEMORY;
}

static size_t memory_used(const irk_context *context) {
    int64_t size = atomic_load(&context->memory_used);
    for (uint32_t i = 0; i < IRK_LANE_COUNT; i++) {
        size += atomic_load(&context->unsettled_memory[i].size);
    }
    return (size_t)IRK_MAX(size, 0);
}

size_t irk_memory_left(const irk_context *context) {
    size_t used = memory_used(context);
    return context->memory_limit - IRK_MIN(context->memory_limit, used);
}

/* Returns the memory in use, as far as this lane knows. */
static size_t account(irk_context *context, int64_t change) {
    _Atomic(int64_t) *own = &context->unsettled_memory[irk_current_lane].size;
    int64_t unsettled = atomic_fetch_add_explicit(own, change, memory_order_relaxed) + change;
    int64_t size = atomic_load_explicit(&context->memory_used, memory_order_relaxed) + unsettled;
    if (unsettled > MOST_UNSETTLED || unsettled < -MOST_UNSETTLED) {
        atomic_fetch_add(&context->memory_used, atomic_exchange(own, 0));
    }
    return (size_t)IRK_MAX(size, 0);
}

static void refund(irk_context *context, size_t size) {
    account(context, -(int64_t)size);
}

static bool charge(irk_context *context, size_t size) {
    if (account(context, (int64_t)size) <= context->memory_limit ||
        memory_used(context) <= context->memory_limit) {
        return true;
    }
    refund(context, size);
    return false;
}

static irk_block_header *resize(irk_context *context, irk_block_header *header, size_t new_size) {
    size_t old_size = header ? header->size : 0;
    size_t growth = new_size > old_size ? new_size - old_size : 0;
    if (!charge(context, growth)) {
        return NULL;
    }
    irk_block_header *resized = context->allocator(context->allocator_user, header, old_size, new_size);
    if (!resized) {
        refund(context, growth);
        return NULL;
    }
    if (new_size < old_size) {
        refund(context, old_size - new_size);
    }
    *resized = (irk_block_header){.size = new_size};
    return resized;
}

static irk_block_header *move_to_heap(irk_context *context, const irk_block_header *local, size_t new_size) {
    irk_block_header *moved = resize(context, NULL, new_size);
    if (moved) {
        memcpy(moved + 1, local + 1, IRK_MIN(local->size, new_size - sizeof *moved));
    }
    return moved;
}

void *irk_reallocate(irk_context *context, void *block, size_t count, size_t size) {
    size_t total = 0;
    irk_block_header *header = NULL;
    if (!__builtin_mul_overflow(count, size, &total) && total < SIZE_MAX / 4) {
        irk_block_header *old = block ? (irk_block_header *)block - 1 : NULL;
        /* A leak checker takes an empty block for lost, since its pointer lies behind it. */
        total = sizeof *header + IRK_MAX(total, (size_t)1);
        header = old && old->is_local ? move_to_heap(context, old, total) : resize(context, old, total);
    }
    if (!header) {
        irk_out_of_memory(context);
        return NULL;
    }
    return header + 1;
}

void *irk_allocate(irk_context *context, size_t count, size_t size) {
    void *block = irk_reallocate(context, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void irk_free(irk_context *context, void *block) {
    irk_block_header *header = block ? (irk_block_header *)block - 1 : NULL;
    if (header && !header->is_local) {
        refund(context, header->size);
        context->allocator(context->allocator_user, header, header->size, 0);
    }
}

static char *copy_with_terminator(char *copy, const void *data, size_t size) {
    if (!copy) {
        return NULL;
    }
    if (size) {
        memcpy(copy, data, size);
    }
    copy[size] = '\0';
    return copy;
}

char *irk_copy_string(irk_context *context, irk_string text) {
    return copy_with_terminator(irk_reallocate(context, NULL, text.size + 1, 1), text.data, text.size);
}

IRK_SELDOM bool add_chunk(irk_context *context, irk_arena *arena, size_t needed) {
    size_t size = arena->chunks ? IRK_MIN(2 * arena->chunks->size, LARGEST_CHUNK_SIZE) : FIRST_CHUNK_SIZE;
    size = IRK_MAX(size, needed);
    struct irk_arena_chunk *chunk = irk_reallocate(context, NULL, 1, sizeof *chunk + size);
    if (!chunk) {
        return false;
    }
    *chunk = (struct irk_arena_chunk){.previous = arena->chunks, .size = size};
    *arena = (irk_arena){.chunks = chunk, .next = (char *)(chunk + 1), .left = size};
    return true;
}

IRK_INLINED_ACROSS_FILES void *irk_arena_allocate(irk_context *context, irk_arena *arena, size_t size) {
    if (size >= SIZE_MAX / 4) {
        irk_out_of_memory(context);
        return NULL;
    }
    size = (size + 7) & ~(size_t)7;
    if ((size > arena->left || !arena->chunks) && !add_chunk(context, arena, size)) {
        return NULL;
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

void *irk_arena_copy(irk_context *context, irk_arena *arena, const void *data, size_t size) {
    return copy_with_terminator(irk_arena_allocate(context, arena, size + 1), data, size);
}

void irk_arena_free(irk_context *context, irk_arena *arena) {
    while (arena->chunks) {
        struct irk_arena_chunk *previous = arena->chunks->previous;
        irk_free(context, arena->chunks);
        arena->chunks = previous;
    }
    *arena = (irk_arena){0};
}
