#include "ir/support/cursor.h"

#include "ir/support/compiler.h"

#include <inttypes.h>
#include <stdio.h>

bool irk_cursor_fail(irk_cursor *cursor, irk_status status, size_t offset, const char *format, ...) {
    if (irk_cursor_ok(cursor)) {
        cursor->error->status = status;
        cursor->error->offset = offset;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cursor->error->cause, sizeof cursor->error->cause, format, arguments);
        va_end(arguments);
    }
    cursor->position = cursor->end;
    return false;
}

bool irk_cursor_out_of_memory(irk_cursor *cursor) {
    return irk_cursor_fail(cursor, IRK_NO_MEMORY, cursor->position, "out of memory");
}

bool irk_cursor_finish(irk_cursor *cursor, const char *what) {
    if (irk_cursor_left(cursor)) {
        irk_cursor_fail(cursor, IRK_MALFORMED, cursor->position, "%zu stray bytes at the end of %s",
                        irk_cursor_left(cursor), what);
    }
    return irk_cursor_ok(cursor);
}

irk_string irk_read_bytes(irk_cursor *cursor, uint64_t size) {
    if (size > irk_cursor_left(cursor)) {
        irk_cursor_fail(cursor, IRK_TRUNCATED, cursor->position,
                        "the data is cut short: %" PRIu64 " bytes are needed and %zu remain", size,
                        irk_cursor_left(cursor));
        return IRK_LITERAL("");
    }
    cursor->position += size;
    return (irk_string){(const char *)cursor->file + cursor->position - size, size};
}

irk_cursor irk_read_span(irk_cursor *cursor, uint64_t size) {
    size_t taken = irk_read_bytes(cursor, size).size;
    return (irk_cursor){cursor->file, cursor->position - taken, cursor->position, cursor->error};
}

IRK_SELDOM uint64_t read_varint_bytewise(irk_cursor *cursor) {
    uint64_t head = irk_read_byte(cursor);
    if (head & 1U) {
        return head >> 1U;
    }
    unsigned tail_size = head ? (unsigned)__builtin_ctzll(head) : 8;
    if (IRK_UNLIKELY(tail_size > irk_cursor_left(cursor))) {
        irk_read_bytes(cursor, tail_size);
        return 0;
    }
    uint64_t tail = 0;
    for (unsigned i = 0; i < tail_size; i++) {
        tail |= (uint64_t)cursor->file[cursor->position + i] << (8 * i);
    }
    cursor->position += tail_size;
    return head ? (tail << 8U | head) >> (tail_size + 1) : tail;
}

/* Most entries are shorter than a word, so this loads the word that ends where the cursor does. */
uint64_t irk_read_varint_slowly(irk_cursor *cursor) {
    uint64_t word = 0;
    size_t left = irk_cursor_left(cursor);
    if (left && left < sizeof word && cursor->end >= sizeof word) {
        memcpy(&word, cursor->file + cursor->end - sizeof word, sizeof word);
        word >>= 8 * (sizeof word - left);
    }
    unsigned size = (unsigned)__builtin_ctzll(word | 1ULL << 63U) + 1;
    if (size > left || size >= sizeof word) {
        return read_varint_bytewise(cursor);
    }
    cursor->position += size;
    return word << (64 - 8 * size) >> (64 - 7 * size);
}

uint32_t irk_cursor_refuse_count(irk_cursor *cursor, size_t offset, uint64_t count, const char *what) {
    if (count > irk_cursor_left(cursor)) {
        irk_cursor_fail(cursor, IRK_TRUNCATED, offset,
                        "%" PRIu64 " %s cannot fit in the %zu bytes that remain", count, what,
                        irk_cursor_left(cursor));
    } else {
        irk_cursor_fail(cursor, IRK_LIMIT, offset, "%" PRIu64 " %s are more than the limit of %d", count,
                        what, IRK_MAX_TABLE_SIZE);
    }
    return 0;
}

uint32_t irk_cursor_refuse_index(irk_cursor *cursor, size_t offset, uint64_t index, uint64_t count,
                                 const char *what) {
    irk_cursor_fail(cursor, IRK_MALFORMED, offset, "%s index %" PRIu64 " is out of range: there are %" PRIu64,
                    what, index, count);
    return 0;
}
