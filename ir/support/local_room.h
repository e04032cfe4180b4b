/* Lets a vector start in memory of the caller's, usually on the stack, and move to the heap only if it
 * outgrows that. It is grown and freed like any other, but must not outlive its room. */
#ifndef IRK_IR_SUPPORT_LOCAL_ROOM_H
#define IRK_IR_SUPPORT_LOCAL_ROOM_H

#include "irkit/vector.h"

#include <stdalign.h>

/* Stands before each block. With the size, freeing can give it back to the budget. */
typedef struct {
    alignas(max_align_t) size_t size;
    bool is_local;
} irk_block_header;

/* Needs no initializer. */
#define IRK_LOCAL_ROOM(type, capacity)                                                                       \
    struct {                                                                                                 \
        irk_block_header header;                                                                             \
        type items[capacity]; /* NOLINT(bugprone-macro-parentheses): a type cannot stand in parentheses. */  \
    }

/* The initializer of an empty vector that lies in `room`. */
#define IRK_VECTOR_IN(room)                                                                                  \
    {irk_local_block(&(room).header, (room).items, sizeof(room).items), 0, IRK_COUNT_OF((room).items)}

static inline bool irk_block_is_local(const void *block) {
    return ((const irk_block_header *)block - 1)->is_local;
}

static inline void *irk_local_block(irk_block_header *header, void *items, size_t size) {
    *header = (irk_block_header){size, true};
    return items;
}

#endif
