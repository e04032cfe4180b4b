#include "irkit/buffer.h"

#include <stdio.h>

enum {
    FIRST_CAPACITY = 128,
};

bool irk_buffer_grow(irk_buffer *buffer, size_t extra) {
    if (buffer->failed) {
        return false;
    }
    size_t needed = extra < SIZE_MAX - buffer->size ? buffer->size + extra : SIZE_MAX;
    size_t capacity = IRK_MAX(needed, FIRST_CAPACITY + buffer->capacity + buffer->capacity / 2);
    char *data = irk_reallocate(buffer->context, buffer->data, capacity, 1);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void irk_buffer_format_list(irk_buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size > 0 && irk_buffer_reserve(buffer, (size_t)size + 1)) {
        buffer->size += (size_t)vsnprintf(buffer->data + buffer->size, (size_t)size + 1, format, arguments);
    }
}

void irk_buffer_format(irk_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

const char *irk_buffer_text(irk_buffer *buffer) {
    if (buffer->failed || !irk_buffer_reserve(buffer, 1)) {
        return "";
    }
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

bool irk_buffer_sink(void *buffer, const void *data, size_t size) {
    irk_buffer *target = buffer;
    irk_buffer_append(target, data, size);
    return !target->failed;
}

void irk_buffer_free(irk_buffer *buffer) {
    irk_free(buffer->context, buffer->data);
    *buffer = (irk_buffer){.context = buffer->context};
}
