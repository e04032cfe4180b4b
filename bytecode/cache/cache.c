/* Puts a directory and a server together, and lets only sound entries through. */
#include "bytecode/cache/entry.h"
#include "bytecode/cache/store.h"
#include "ir/support/diagnostic.h"

#define DEFAULT_SIZE_LIMIT (5ULL << 30U)

enum {
    DEFAULT_TIMEOUT = 5000,
};

irk_store_result irk_cache_warn(const irk_cache *cache, irk_string place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    irk_diagnostic_emit(irk_diagnostic_create_list(cache->context, IRK_WARNING, (irk_place){.file = place},
                                                   format, arguments));
    va_end(arguments);
    return IRK_STORE_FAULT;
}

irk_string irk_server_address(const irk_cache *cache) {
    const char *start = strstr(cache->url, "://") + strlen("://");
    return (irk_string){start, strcspn(start, "/?#")};
}

static irk_string server_name(const irk_cache *cache) {
    irk_string address = irk_server_address(cache);
    return (irk_string){cache->url, (size_t)(address.data - cache->url) + address.size};
}

irk_store_result irk_server_fault(irk_cache *cache, const char *format, ...) {
    irk_buffer cause = {.context = cache->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&cause, format, arguments);
    va_end(arguments);
    irk_cache_warn(cache, server_name(cache), "going on without the cache server: %s",
                   irk_buffer_text(&cause));
    irk_buffer_free(&cause);
    cache->has_server_failed = true;
    return IRK_STORE_FAULT;
}

static irk_status choose_protocol(irk_cache *cache) {
    irk_string url = irk_string_of(cache->url);
    const char *problem = NULL;
    if (irk_string_starts_with(url, "redis://")) {
        cache->protocol = &irk_redis_protocol;
    } else if (irk_string_starts_with(url, "http://") || irk_string_starts_with(url, "https://")) {
        cache->protocol = &irk_http_protocol;
    } else {
        problem = "must start with redis://, http:// or https://";
    }
    if (cache->protocol && cache->protocol->missing) {
        return irk_error(cache->context, IRK_UNSUPPORTED, (irk_place){0},
                         "this irkit was built without %s and build it again", cache->protocol->missing);
    }
    if (strchr(cache->url, '@')) {
        problem =
            "must not hold credentials, which would show in process lists: give them in the environment";
    } else if (!irk_server_address(cache).size) {
        problem = "must name a host";
    }
    return problem ? irk_error(cache->context, IRK_INVALID, (irk_place){0}, "the URL of a cache %s", problem)
                   : IRK_OK;
}

static irk_status parse_place(irk_cache *cache, const char *place) {
    const char *scheme_end = strstr(place, "://");
    const char *comma = scheme_end ? memrchr(place, ',', (size_t)(scheme_end - place)) : NULL;
    irk_string directory = {place, comma ? (size_t)(comma - place) : strlen(place)};
    if (!scheme_end || comma) {
        if (!directory.size) {
            return irk_error(cache->context, IRK_INVALID, (irk_place){0},
                             "the directory of a cache has no name");
        }
        cache->directory = irk_copy_string(cache->context, directory);
        if (!cache->directory) {
            return IRK_NO_MEMORY;
        }
    }
    if (!scheme_end) {
        return IRK_OK;
    }
    cache->url = irk_copy_string(cache->context, irk_string_of(comma ? comma + 1 : place));
    return cache->url ? choose_protocol(cache) : IRK_NO_MEMORY;
}

irk_status irk_cache_open(irk_context *context, const char *place, irk_cache **cache) {
    *cache = irk_allocate(context, 1, sizeof **cache);
    if (!*cache) {
        return IRK_NO_MEMORY;
    }
    **cache = (irk_cache){.context = context, .size_limit = DEFAULT_SIZE_LIMIT, .timeout = DEFAULT_TIMEOUT};
    irk_status status = parse_place(*cache, place);
    if (status != IRK_OK) {
        irk_cache_destroy(*cache);
        *cache = NULL;
    }
    return status;
}

void irk_cache_destroy(irk_cache *cache) {
    if (!cache) {
        return;
    }
    if (cache->connection) {
        cache->protocol->disconnect(cache);
    }
    irk_free(cache->context, cache->directory);
    irk_free(cache->context, cache->url);
    irk_free(cache->context, cache);
}

void irk_cache_set_size_limit(irk_cache *cache, uint64_t size) {
    cache->size_limit = size;
}

void irk_cache_set_timeout(irk_cache *cache, uint32_t milliseconds) {
    cache->timeout = IRK_MAX(milliseconds, 1U); /* To libcurl, 0 would mean no limit. */
}

void irk_cache_set_read_only(irk_cache *cache, bool is_read_only) {
    cache->is_read_only = is_read_only;
}

void irk_cache_set_credentials(irk_cache *cache, const char *user, const char *secret) {
    cache->user = user;
    cache->secret = secret;
}

static bool has_server(const irk_cache *cache) {
    return cache->protocol && !cache->has_server_failed;
}

/* Opens an entry that a store gave. */
static bool accept_entry(irk_cache *cache, irk_string place, const char *name, irk_string entry,
                         irk_buffer *artifact) {
    irk_entry_state state = irk_cache_entry_check(name, entry);
    artifact->size = 0;
    irk_status status = state == IRK_ENTRY_SOUND ? irk_cache_entry_open(entry, artifact) : IRK_MALFORMED;
    if (status != IRK_OK && status != IRK_NO_MEMORY && state != IRK_ENTRY_NEWER) {
        irk_cache_warn(cache, place, "the cache entry %s is damaged, and counts as a miss", name);
    }
    return status == IRK_OK;
}

static bool find_artifact(irk_cache *cache, const char *name, irk_buffer *entry, irk_buffer *artifact) {
    if (cache->directory && irk_directory_fetch(cache, name, entry) == IRK_STORE_DONE &&
        accept_entry(cache, irk_string_of(cache->directory), name, irk_buffer_string(entry), artifact)) {
        return true;
    }
    entry->size = 0;
    if (!has_server(cache) || cache->protocol->fetch(cache, name, entry) != IRK_STORE_DONE ||
        !accept_entry(cache, server_name(cache), name, irk_buffer_string(entry), artifact)) {
        return false;
    }
    if (cache->directory && !cache->is_read_only) {
        irk_directory_keep(cache, name, irk_buffer_string(entry));
    }
    return true;
}

irk_status irk_cache_get(irk_cache *cache, irk_string key, irk_sink *sink, void *user, bool *is_hit) {
    char name[IRK_DIGEST_HEX_SIZE + 1];
    irk_digest_spell(irk_digest_of(key), name);
    irk_buffer entry = {.context = cache->context};
    irk_buffer artifact = {.context = cache->context};
    *is_hit = find_artifact(cache, name, &entry, &artifact);
    irk_status status = !*is_hit && (entry.failed || artifact.failed) ? IRK_NO_MEMORY : IRK_OK;
    irk_buffer_free(&entry);
    if (*is_hit && !sink(user, artifact.data, artifact.size)) {
        status = IRK_IO;
    }
    irk_buffer_free(&artifact);
    return status;
}

irk_status irk_cache_put(irk_cache *cache, irk_string key, irk_string artifact) {
    if (cache->is_read_only) {
        return IRK_OK;
    }
    char name[IRK_DIGEST_HEX_SIZE + 1];
    irk_digest_spell(irk_digest_of(key), name);
    irk_buffer entry = {.context = cache->context};
    irk_status status = irk_cache_entry_seal(name, artifact, &entry);
    if (status == IRK_OK) {
        irk_string sealed = irk_buffer_string(&entry);
        bool is_kept_here = !cache->directory || irk_directory_keep(cache, name, sealed) == IRK_STORE_DONE;
        bool is_kept_there =
            !cache->protocol ||
            (has_server(cache) && cache->protocol->keep(cache, name, sealed) == IRK_STORE_DONE);
        status = is_kept_here && is_kept_there ? IRK_OK : IRK_IO;
    }
    irk_buffer_free(&entry);
    return status;
}
