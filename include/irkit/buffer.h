/* A growing run of bytes or text. It goes quiet after its first failure, so check `failed` once at the end.
 */
#ifndef IRKIT_BUFFER_H
#define IRKIT_BUFFER_H

#include "irkit/memory.h"
#include "irkit/string_view.h"

#include <stdarg.h>

#define IRK_PRINTF(format_position, first_position)                                                          \
    __attribute__((format(printf, format_position, first_position)))

/* Starts as `{.context = context}`. */
typedef struct {
    irk_context *context;
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} irk_buffer;

/* The slow half of irk_buffer_reserve. */
IRK_API bool irk_buffer_grow(irk_buffer *buffer, size_t extra);

/* Makes room for `extra` bytes at `data + size`. */
static inline bool irk_buffer_reserve(irk_buffer *buffer, size_t extra) {
    return extra <= buffer->capacity - buffer->size || irk_buffer_grow(buffer, extra);
}

static inline void irk_buffer_append(irk_buffer *buffer, const void *data, size_t size) {
    if (size && irk_buffer_reserve(buffer, size)) {
        memcpy(buffer->data + buffer->size, data, size);
        buffer->size += size;
    }
}

static inline void irk_buffer_append_byte(irk_buffer *buffer, uint8_t byte) {
    irk_buffer_append(buffer, &byte, 1);
}

static inline void irk_buffer_append_string(irk_buffer *buffer, irk_string string) {
    irk_buffer_append(buffer, string.data, string.size);
}

static inline void irk_buffer_append_text(irk_buffer *buffer, const char *text) {
    irk_buffer_append(buffer, text, strlen(text));
}

static inline irk_string irk_buffer_string(const irk_buffer *buffer) {
    irk_string content = {buffer->data ? buffer->data : "", buffer->size};
    return content;
}

IRK_API void irk_buffer_format(irk_buffer *buffer, const char *format, ...) IRK_PRINTF(2, 3);
IRK_API void irk_buffer_format_list(irk_buffer *buffer, const char *format, va_list arguments)
    IRK_PRINTF(2, 0);

/* Returns the content as a C string, valid until the buffer next changes; "" after a failure. */
IRK_API const char *irk_buffer_text(irk_buffer *buffer);

/* An irk_sink whose `user` is a buffer. */
IRK_API bool irk_buffer_sink(void *buffer, const void *data, size_t size);

/* Frees the bytes and leaves the buffer empty. */
IRK_API void irk_buffer_free(irk_buffer *buffer);

#endif
