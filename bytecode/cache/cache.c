/* Opens a place, and keeps the settings. */
#include "bytecode/cache/store.h"
#include "ir/support/diagnostic.h"

#define DEFAULT_SIZE_LIMIT (5ULL << 30U)

enum {
    DEFAULT_TIMEOUT = 5000,
};

static const irk_protocol *protocol_of(irk_string url) {
    if (irk_string_starts_with(url, "redis://")) {
        return &irk_redis_protocol;
    }
    bool is_http = irk_string_starts_with(url, "http://") || irk_string_starts_with(url, "https://") ||
                   irk_string_starts_with(url, "s3://");
    return is_http ? &irk_http_protocol : NULL;
}

static const char *fault_of_url(const irk_store *server) {
    if (strchr(server->place, '@')) {
        return "must not hold credentials, which would show in process lists: give them in the environment";
    }
    if (!irk_server_address(server).size) {
        return "must name a host or a bucket";
    }
    return server->protocol ? NULL : "must start with redis://, http://, https:// or s3://";
}

static irk_status open_server(irk_cache *cache, irk_string url) {
    irk_store *server = &cache->server;
    server->place = irk_copy_string(cache->context, url);
    if (!server->place) {
        return IRK_NO_MEMORY;
    }
    irk_string address = irk_server_address(server);
    server->name = (irk_string){server->place, (size_t)(address.data - server->place) + address.size};
    server->protocol = protocol_of(url);
    if (server->protocol && server->protocol->missing) {
        return irk_error(cache->context, IRK_UNSUPPORTED, (irk_place){0},
                         "this irkit was built without %s and build it again", server->protocol->missing);
    }
    const char *fault = fault_of_url(server);
    return fault ? irk_error(cache->context, IRK_INVALID, (irk_place){0}, "the URL of a cache %s", fault)
                 : IRK_OK;
}

static irk_status open_directory(irk_cache *cache, irk_string path) {
    if (!path.size) {
        return irk_error(cache->context, IRK_INVALID, (irk_place){0}, "the directory of a cache has no name");
    }
    cache->directory.place = irk_copy_string(cache->context, path);
    cache->directory.name = (irk_string){cache->directory.place, path.size};
    cache->directory.protocol = &irk_directory_protocol;
    return cache->directory.place ? IRK_OK : IRK_NO_MEMORY;
}

static irk_status parse_place(irk_cache *cache, const char *place) {
    const char *scheme_end = strstr(place, "://");
    if (!scheme_end) {
        return open_directory(cache, irk_string_of(place));
    }
    const char *comma = memrchr(place, ',', (size_t)(scheme_end - place));
    irk_status status = comma ? open_directory(cache, (irk_string){place, (size_t)(comma - place)}) : IRK_OK;
    return status == IRK_OK ? open_server(cache, irk_string_of(comma ? comma + 1 : place)) : status;
}

irk_status irk_cache_open(irk_context *context, const char *place, irk_cache **cache) {
    *cache = irk_allocate(context, 1, sizeof **cache);
    if (!*cache) {
        return IRK_NO_MEMORY;
    }
    **cache = (irk_cache){.context = context,
                          .directory = {.cache = *cache},
                          .server = {.cache = *cache},
                          .size_limit = DEFAULT_SIZE_LIMIT,
                          .timeout = DEFAULT_TIMEOUT};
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
    if (cache->server.connection) {
        cache->server.protocol->disconnect(&cache->server);
    }
    irk_free(cache->context, cache->directory.place);
    irk_free(cache->context, cache->server.place);
    irk_free(cache->context, cache);
}

void irk_cache_set_size_limit(irk_cache *cache, uint64_t size) {
    cache->size_limit = size;
}

void irk_cache_set_timeout(irk_cache *cache, uint32_t milliseconds) {
    cache->timeout = IRK_MAX(milliseconds, 1U);
}

void irk_cache_set_read_only(irk_cache *cache, bool is_read_only) {
    cache->is_read_only = is_read_only;
}

void irk_cache_set_credentials(irk_cache *cache, const char *user, const char *secret) {
    cache->user = user;
    cache->secret = secret;
}
