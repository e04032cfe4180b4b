#include "ir/support/context.h"

#include "ir/support/size_limits.h"
#include "irkit/string_view.h"

#include <stdlib.h>
#include <unistd.h>

const char *irk_version(void) {
    return IRK_VERSION;
}

static void *system_allocator(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size) {
        return realloc(block, new_size);
    }
    free(block);
    return NULL;
}

static size_t half_of_the_machine(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (size_t)pages / 2 * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX / 2;
}

irk_context *irk_context_create_with(const irk_dialect *dialects, size_t dialect_count,
                                     irk_allocator *allocator, void *user) {
    allocator = allocator ? allocator : system_allocator;
    irk_context *context = allocator(user, NULL, 0, sizeof *context);
    if (!context) {
        return NULL;
    }
    *context = (irk_context){
        .allocator = allocator,
        .allocator_user = user,
        .memory_limit = half_of_the_machine(),
        .thread_count = 1,
        .dialects = dialects,
        .dialect_count = dialect_count,
        .handler_lock = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    return context;
}

void irk_context_destroy(irk_context *context) {
    if (!context) {
        return;
    }
    while (context->attachments) {
        irk_attachment *attachment = context->attachments;
        context->attachments = attachment->next;
        if (attachment->destroy) {
            attachment->destroy(context, attachment->object);
        }
        irk_free(context, attachment);
    }
    context->allocator(context->allocator_user, context, sizeof *context, 0);
}

void irk_context_set_memory_limit(irk_context *context, size_t size) {
    context->memory_limit = size;
}

void irk_context_set_thread_count(irk_context *context, uint32_t count) {
    context->thread_count = IRK_MIN(IRK_MAX(count, 1U), (uint32_t)IRK_MAX_THREADS);
}

void irk_context_set_handler(irk_context *context, irk_diagnostic_handler *handler, void *user) {
    context->handler = handler;
    context->handler_user = user;
}

void *irk_context_attachment(irk_context *context, const void *key, size_t size,
                             void (*destroy)(irk_context *context, void *object)) {
    pthread_mutex_lock(&context->lock);
    irk_attachment *attachment = context->attachments;
    while (attachment && attachment->key != key) {
        attachment = attachment->next;
    }
    if (!attachment) {
        attachment = irk_allocate(context, 1, sizeof *attachment + size);
        if (attachment) {
            *attachment = (irk_attachment){key, destroy, attachment + 1, context->attachments};
            context->attachments = attachment;
        }
    }
    pthread_mutex_unlock(&context->lock);
    return attachment ? attachment->object : NULL;
}

const irk_dialect *irk_dialect_find(const irk_context *context, irk_string name) {
    for (size_t i = 0; name.size && i < context->dialect_count; i++) {
        if (name.data[0] == context->dialects[i].name[0] && irk_string_is(name, context->dialects[i].name)) {
            return &context->dialects[i];
        }
    }
    return NULL;
}

const struct irk_hook_table *const *irk_dialect_tables(const irk_context *context, irk_string name) {
    static const struct irk_hook_table *const none[] = {NULL};
    const irk_dialect *dialect = irk_dialect_find(context, name);
    return dialect ? dialect->tables : none;
}

uint32_t irk_context_thread_count(const irk_context *context) {
    return context->thread_count;
}

void irk_context_set_page_releaser(irk_context *context, irk_page_releaser *release, void *user) {
    context->release_input = release;
    context->release_user = user;
}
