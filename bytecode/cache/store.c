#include "bytecode/cache/store.h"

#include "ir/support/diagnostic.h"

#include <stdlib.h>

static bool is_usable(const irk_store *store) {
    return store->protocol && !store->is_given_up;
}

bool irk_store_fetch(irk_store *store, irk_request *requests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        requests[i].received->size = 0;
        requests[i].is_found = false;
    }
    return is_usable(store) && (!count || store->protocol->fetch(store, requests, count));
}

bool irk_store_keep(irk_store *store, irk_request *requests, size_t count) {
    return is_usable(store) && (!count || store->protocol->keep(store, requests, count));
}

bool irk_store_warn(irk_store *store, const char *format, ...) {
    if (!store->has_warned) {
        va_list arguments;
        va_start(arguments, format);
        irk_diagnostic_emit(irk_diagnostic_create_list(store->cache->context, IRK_WARNING,
                                                       (irk_place){.file = store->name}, format, arguments));
        va_end(arguments);
    }
    store->has_warned = true;
    return false;
}

bool irk_server_fault(irk_store *server, const char *format, ...) {
    irk_buffer cause = {.context = server->cache->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&cause, format, arguments);
    va_end(arguments);
    irk_store_warn(server, "going on without the cache server: %s", irk_buffer_text(&cause));
    irk_buffer_free(&cause);
    server->is_given_up = true;
    return false;
}

irk_string irk_server_address(const irk_store *server) {
    const char *start = strstr(server->place, "://") + strlen("://");
    return (irk_string){start, strcspn(start, "/?#")};
}

const char *irk_environment(const char *name) {
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}
