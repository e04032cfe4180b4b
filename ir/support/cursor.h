/* Reads binary input. The first error wins and keeps its offset; it also ends the cursor, so that all later
 * reads give 0. Check once per record, and before a decoded number sizes or indexes anything. */
#ifndef IRK_IR_SUPPORT_CURSOR_H
#define IRK_IR_SUPPORT_CURSOR_H

#include "ir/support/compiler.h"
#include "ir/support/size_limits.h"
#include "ir/support/varint.h"

typedef struct {
    irk_status status;
    size_t offset;
    char cause[160];
} irk_read_error;

/* `position` and `end` are offsets in `file`, so a cursor over one section reports true places. */
typedef struct {
    const uint8_t *file;
    size_t position;
    size_t end;
    irk_read_error *error;
} irk_cursor;

static inline bool irk_cursor_ok(const irk_cursor *cursor) {
    return cursor->error->status == IRK_OK;
}

static inline size_t irk_cursor_left(const irk_cursor *cursor) {
    return cursor->end - cursor->position;
}

/* Whether there is more to read. */
static inline bool irk_cursor_continues(const irk_cursor *cursor) {
    return irk_cursor_ok(cursor) && irk_cursor_left(cursor) > 0;
}

/* Records an error at `offset`. Always returns false. */
bool irk_cursor_fail(irk_cursor *cursor, irk_status status, size_t offset, const char *format, ...)
    IRK_PRINTF(4, 5);

/* Records that memory ran out, which the allocator has reported. Always returns false. */
bool irk_cursor_out_of_memory(irk_cursor *cursor);

/* Fails unless the cursor is at the end of `what`. */
bool irk_cursor_finish(irk_cursor *cursor, const char *what);

/* Borrows the next `size` bytes; empty on failure. */
irk_string irk_read_bytes(irk_cursor *cursor, uint64_t size);

/* Steps over `size` bytes and returns a cursor over them. */
irk_cursor irk_read_span(irk_cursor *cursor, uint64_t size);

uint64_t irk_read_varint_slowly(irk_cursor *cursor);

static inline uint8_t irk_read_byte(irk_cursor *cursor) {
    if (IRK_UNLIKELY(cursor->position == cursor->end)) {
        irk_read_bytes(cursor, 1);
        return 0;
    }
    return cursor->file[cursor->position++];
}

IRK_ALWAYS_INLINE uint64_t irk_read_varint(irk_cursor *cursor) {
    uint64_t word = 0;
    if (IRK_UNLIKELY(irk_cursor_left(cursor) < sizeof word || !cursor->file[cursor->position])) {
        return irk_read_varint_slowly(cursor);
    }
    memcpy(&word, cursor->file + cursor->position, sizeof word);
    unsigned size = (unsigned)__builtin_ctzll(word) + 1;
    cursor->position += size;
    return word << (64 - 8 * size) >> (64 - 7 * size);
}

/* The same for a number that mostly takes one byte. What follows then need not wait for its size. */
IRK_ALWAYS_INLINE uint64_t irk_read_short_varint(irk_cursor *cursor) {
    if (IRK_UNLIKELY(cursor->position == cursor->end || !(cursor->file[cursor->position] & 1U))) {
        return irk_read_varint(cursor);
    }
    return cursor->file[cursor->position++] >> 1U;
}

IRK_ALWAYS_INLINE uint64_t irk_read_flagged(irk_cursor *cursor, bool *flag) {
    uint64_t value = irk_read_varint(cursor);
    *flag = value & 1U;
    return value >> 1U;
}

static inline int64_t irk_read_signed(irk_cursor *cursor) {
    uint64_t value = irk_read_varint(cursor);
    return (int64_t)(value >> 1U ^ (0 - (value & 1U)));
}

/* A size, then the bytes. */
static inline irk_string irk_read_blob(irk_cursor *cursor) {
    return irk_read_bytes(cursor, irk_read_varint(cursor));
}

uint32_t irk_cursor_refuse_count(irk_cursor *cursor, size_t offset, uint64_t count, const char *what);
uint32_t irk_cursor_refuse_index(irk_cursor *cursor, size_t offset, uint64_t index, uint64_t count,
                                 const char *what);

/* Accepts a count, read at `offset`, of things that take at least a byte each of what is left; else gives 0.
 */
IRK_ALWAYS_INLINE uint32_t irk_check_count(irk_cursor *cursor, size_t offset, uint64_t count,
                                           const char *what) {
    if (IRK_UNLIKELY(count > irk_cursor_left(cursor) || count > IRK_MAX_TABLE_SIZE)) {
        return irk_cursor_refuse_count(cursor, offset, count, what);
    }
    return (uint32_t)count;
}

/* Accepts an index, read at `offset`, into a table of `count` rows; else gives 0. */
IRK_ALWAYS_INLINE uint32_t irk_check_index(irk_cursor *cursor, size_t offset, uint64_t index, uint32_t count,
                                           const char *what) {
    if (IRK_UNLIKELY(index >= count)) {
        return irk_cursor_refuse_index(cursor, offset, index, count, what);
    }
    return (uint32_t)index;
}

IRK_ALWAYS_INLINE uint32_t irk_read_count(irk_cursor *cursor, const char *what) {
    size_t offset = cursor->position;
    return irk_check_count(cursor, offset, irk_read_short_varint(cursor), what);
}

IRK_ALWAYS_INLINE uint32_t irk_read_index(irk_cursor *cursor, uint32_t count, const char *what) {
    size_t offset = cursor->position;
    return irk_check_index(cursor, offset, irk_read_varint(cursor), count, what);
}

#endif
