#include "ir/support/diagnostic.h"

#include "ir/support/context.h"

#include <stdio.h>

struct irk_diagnostic {
    irk_context *context;
    irk_severity severity;
    uint32_t line;
    uint32_t column;
    uint64_t offset;
    const char *message;
    const char *file;
    const char *op_name;
    const char *source_line;
    char *storage; /* Holds the four strings. */
    irk_diagnostic *next_note;
    irk_diagnostic *next_queued;
};

irk_severity irk_diagnostic_severity(const irk_diagnostic *diagnostic) {
    return diagnostic->severity;
}

const char *irk_diagnostic_message(const irk_diagnostic *diagnostic) {
    return diagnostic->message;
}

const char *irk_diagnostic_file(const irk_diagnostic *diagnostic) {
    return diagnostic->file;
}

uint32_t irk_diagnostic_line(const irk_diagnostic *diagnostic) {
    return diagnostic->line;
}

uint32_t irk_diagnostic_column(const irk_diagnostic *diagnostic) {
    return diagnostic->column;
}

uint64_t irk_diagnostic_offset(const irk_diagnostic *diagnostic) {
    return diagnostic->offset;
}

const char *irk_diagnostic_op_name(const irk_diagnostic *diagnostic) {
    return diagnostic->op_name;
}

const char *irk_diagnostic_source_line(const irk_diagnostic *diagnostic) {
    return diagnostic->source_line;
}

const irk_diagnostic *irk_diagnostic_next_note(const irk_diagnostic *diagnostic) {
    return diagnostic->next_note;
}

static size_t store_string(irk_buffer *storage, irk_string string) {
    size_t start = storage->size;
    irk_buffer_append_string(storage, string);
    irk_buffer_append_byte(storage, 0);
    return start;
}

irk_diagnostic *irk_diagnostic_create_list(irk_context *context, irk_severity severity, irk_place place,
                                           const char *format, va_list arguments) {
    irk_buffer storage = {.context = context};
    size_t file = store_string(&storage, place.file);
    size_t op_name = store_string(&storage, place.op_name);
    size_t source_line = store_string(&storage, place.source_line);
    size_t message = storage.size;
    irk_buffer_format_list(&storage, format, arguments);
    irk_buffer_append_byte(&storage, 0);
    irk_diagnostic *diagnostic = storage.failed ? NULL : irk_allocate(context, 1, sizeof *diagnostic);
    if (!diagnostic) {
        irk_buffer_free(&storage);
        return NULL;
    }
    *diagnostic = (irk_diagnostic){
        .context = context,
        .severity = severity,
        .line = place.line,
        .column = place.column,
        .offset = place.has_offset ? place.offset : IRK_NO_OFFSET,
        .message = storage.data + message,
        .file = storage.data + file,
        .op_name = storage.data + op_name,
        .source_line = storage.data + source_line,
        .storage = storage.data,
    };
    return diagnostic;
}

irk_diagnostic *irk_diagnostic_create(irk_context *context, irk_severity severity, irk_place place,
                                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    irk_diagnostic *diagnostic = irk_diagnostic_create_list(context, severity, place, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void irk_diagnostic_add_note(irk_diagnostic *diagnostic, irk_place place, const char *format, ...) {
    if (!diagnostic) {
        return;
    }
    while (diagnostic->next_note) {
        diagnostic = diagnostic->next_note;
    }
    va_list arguments;
    va_start(arguments, format);
    diagnostic->next_note =
        irk_diagnostic_create_list(diagnostic->context, IRK_NOTE, place, format, arguments);
    va_end(arguments);
}

void irk_diagnostic_destroy(irk_diagnostic *diagnostic) {
    while (diagnostic) {
        irk_diagnostic *note = diagnostic->next_note;
        irk_free(diagnostic->context, diagnostic->storage);
        irk_free(diagnostic->context, diagnostic);
        diagnostic = note;
    }
}

static void call_handler(const irk_diagnostic *diagnostic) {
    irk_context *context = diagnostic->context;
    if (context->handler) {
        pthread_mutex_lock(&context->handler_lock);
        context->handler(context->handler_user, diagnostic);
        pthread_mutex_unlock(&context->handler_lock);
    }
}

void irk_diagnostic_emit(irk_diagnostic *diagnostic) {
    if (diagnostic) {
        call_handler(diagnostic);
        irk_diagnostic_destroy(diagnostic);
    }
}

void irk_diagnostic_queue_add(irk_diagnostic_queue *queue, irk_diagnostic *diagnostic) {
    if (diagnostic) {
        *(queue->first ? &queue->last->next_queued : &queue->first) = diagnostic;
        queue->last = diagnostic;
    }
}

irk_diagnostic *irk_diagnostic_queue_take(irk_diagnostic_queue *queue) {
    irk_diagnostic *oldest = queue->first;
    if (oldest) {
        queue->first = oldest->next_queued;
        oldest->next_queued = NULL;
    }
    return oldest;
}

irk_status irk_error(irk_context *context, irk_status status, irk_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    irk_diagnostic_emit(irk_diagnostic_create_list(context, IRK_ERROR, place, format, arguments));
    va_end(arguments);
    return status;
}

void irk_report(irk_context *context, irk_severity severity, irk_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    irk_diagnostic_emit(irk_diagnostic_create_list(context, severity, place, format, arguments));
    va_end(arguments);
}

irk_status irk_report_read_error(irk_context *context, const char *name, const irk_read_error *error) {
    if (error->status == IRK_OK || error->status == IRK_NO_MEMORY) {
        return error->status;
    }
    irk_place place = {.file = irk_string_of(name), .has_offset = true, .offset = error->offset};
    return irk_error(context, error->status, place, "%s", error->cause);
}

void irk_report_out_of_memory(irk_context *context) {
    char message[96];
    (void)snprintf(message, sizeof message, "out of memory; the memory limit is %zu bytes",
                   context->memory_limit);
    call_handler(&(irk_diagnostic){.context = context,
                                   .severity = IRK_ERROR,
                                   .offset = IRK_NO_OFFSET,
                                   .message = message,
                                   .file = "",
                                   .op_name = "",
                                   .source_line = ""});
}
