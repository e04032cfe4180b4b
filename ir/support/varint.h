/* MLIR's prefix varints: the low zero bits of the first byte count the bytes that follow. */
#ifndef IRK_IR_SUPPORT_VARINT_H
#define IRK_IR_SUPPORT_VARINT_H

#include "ir/support/compiler.h"
#include "irkit/buffer.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers and dense data are copied as they are");

enum {
    IRK_MAX_VARINT_SIZE = 9,
    IRK_SHORT_VARINT_END = 128, /* The numbers below take one byte. */
};

static inline uint8_t irk_short_varint(unsigned value) {
    return (uint8_t)(value << 1U | 1U);
}

static inline size_t irk_varint_size(uint64_t value) {
    unsigned top_bit = 63U ^ (unsigned)__builtin_clzll(value | 1U);
    return top_bit >= 56 ? IRK_MAX_VARINT_SIZE : 1 + (top_bit * 37 >> 8U); /* That divides by 7. */
}

/* Writes at `out`, which must have IRK_MAX_VARINT_SIZE bytes of room. Returns the end of the number. */
IRK_ALWAYS_INLINE char *irk_put_varint(char *out, uint64_t value) {
    size_t size = irk_varint_size(value);
    if (IRK_UNLIKELY(size == IRK_MAX_VARINT_SIZE)) {
        out[0] = 0;
        memcpy(out + 1, &value, sizeof value);
    } else {
        uint64_t encoded = (value << 1U | 1U) << (size - 1);
        memcpy(out, &encoded, sizeof encoded);
    }
    return out + size;
}

/* The same for a number that mostly takes one byte. */
IRK_ALWAYS_INLINE char *irk_put_short_varint(char *out, uint64_t value) {
    if (IRK_UNLIKELY(value >= IRK_SHORT_VARINT_END)) {
        return irk_put_varint(out, value);
    }
    *out = (char)irk_short_varint((unsigned)value);
    return out + 1;
}

static inline void irk_write_varint(irk_buffer *buffer, uint64_t value) {
    if (irk_buffer_reserve(buffer, IRK_MAX_VARINT_SIZE)) {
        buffer->size = (size_t)(irk_put_varint(buffer->data + buffer->size, value) - buffer->data);
    }
}

static inline void irk_write_flagged(irk_buffer *buffer, uint64_t value, bool flag) {
    irk_write_varint(buffer, value << 1U | flag);
}

static inline void irk_write_signed(irk_buffer *buffer, int64_t value) {
    irk_write_varint(buffer, (uint64_t)value << 1U ^ (value < 0 ? UINT64_MAX : 0));
}

/* A size, then the bytes. */
static inline void irk_write_blob(irk_buffer *buffer, irk_string bytes) {
    irk_write_varint(buffer, bytes.size);
    irk_buffer_append_string(buffer, bytes);
}

#endif
