/* A cache server that takes plain GET and PUT, such as nginx's WebDAV or a Bazel-style remote cache. */
#include "bytecode/cache/store.h"

#ifdef IRK_CURL_LIBRARY

#include "ir/support/late_library.h"
#include "ir/support/size_limits.h"

#define CURL_DISABLE_TYPECHECK /* Its macros would hide the functions. */
#include <curl/curl.h>
#undef curl_easy_getinfo
#undef curl_easy_setopt

#define CURL_FUNCTIONS(X)                                                                                    \
    X(curl_easy_cleanup)                                                                                     \
    X(curl_easy_getinfo)                                                                                     \
    X(curl_easy_init)                                                                                        \
    X(curl_easy_perform)                                                                                     \
    X(curl_easy_reset)                                                                                       \
    X(curl_easy_setopt)                                                                                      \
    X(curl_easy_strerror)

/* Bazel-style caches want names of 64 hex digits. These 32 spell "irkit-entry-v1" and keep ours apart. */
#define NAME_PREFIX "69726b69742d656e7472792d76310000"

enum {
    HTTP_OK = 200,
    HTTP_REDIRECT = 300,
    HTTP_NOT_FOUND = 404,
};

typedef struct {
    CURL_FUNCTIONS(IRK_LATE_POINTER)
    CURL *handle;
} connection;

static connection *connect_once(irk_cache *cache) {
    static const char *const names[] = {CURL_FUNCTIONS(IRK_LATE_NAME) NULL};
    if (cache->connection) {
        return cache->connection;
    }
    connection *curl = irk_allocate(cache->context, 1, sizeof *curl);
    const char *problem = curl ? irk_late_library_load(IRK_CURL_LIBRARY, names, curl) : "out of memory";
    if (!problem) {
        curl->handle = curl->curl_easy_init();
        problem = curl->handle ? NULL : "it does not start";
    }
    if (problem) {
        irk_server_fault(cache, "it needs libcurl (Debian: libcurl4): %s", problem);
        irk_free(cache->context, curl);
        return NULL;
    }
    cache->connection = curl;
    return curl;
}

static void disconnect(irk_cache *cache) {
    connection *curl = cache->connection;
    curl->curl_easy_cleanup(curl->handle);
    irk_free(cache->context, curl);
}

/* Without a buffer the answer's body is dropped. */
static size_t receive(char *data, size_t one, size_t size, void *entry) {
    const irk_buffer *buffer = entry;
    (void)one;
    if (buffer && buffer->size + size > IRK_MAX_REMOTE_ENTRY_SIZE) {
        return 0;
    }
    return !buffer || irk_buffer_sink(entry, data, size) ? size : 0;
}

static void set_credentials(const irk_cache *cache, const connection *curl) {
    if (cache->user) {
        curl->curl_easy_setopt(curl->handle, CURLOPT_USERNAME, cache->user);
        curl->curl_easy_setopt(curl->handle, CURLOPT_PASSWORD, cache->secret);
    } else if (cache->secret) {
        curl->curl_easy_setopt(curl->handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl->curl_easy_setopt(curl->handle, CURLOPT_XOAUTH2_BEARER, cache->secret);
    }
}

/* Redirects are not followed, so credentials go to the named server alone. */
static void prepare(irk_cache *cache, const connection *curl, const char *name, irk_buffer *entry) {
    size_t path_end = strcspn(cache->url, "?#");
    irk_buffer url = {.context = cache->context};
    irk_buffer_format(&url, "%.*s%s" NAME_PREFIX "%s%s", (int)path_end, cache->url,
                      cache->url[path_end - 1] == '/' ? "" : "/", name, cache->url + path_end);
    curl->curl_easy_reset(curl->handle);
    curl->curl_easy_setopt(curl->handle, CURLOPT_URL, irk_buffer_text(&url));
    curl->curl_easy_setopt(curl->handle, CURLOPT_TIMEOUT_MS, (long)cache->timeout);
    curl->curl_easy_setopt(curl->handle, CURLOPT_NOSIGNAL, 1L);
    curl->curl_easy_setopt(curl->handle, CURLOPT_USERAGENT, "irkit/" IRK_VERSION);
    curl->curl_easy_setopt(curl->handle, CURLOPT_WRITEFUNCTION, receive);
    curl->curl_easy_setopt(curl->handle, CURLOPT_WRITEDATA, entry);
    set_credentials(cache, curl);
    irk_buffer_free(&url);
}

static irk_store_result perform(irk_cache *cache, const connection *curl, bool is_put) {
    CURLcode result = curl->curl_easy_perform(curl->handle);
    if (result != CURLE_OK) {
        return irk_server_fault(cache, "%s", curl->curl_easy_strerror(result));
    }
    long code = 0;
    curl->curl_easy_getinfo(curl->handle, CURLINFO_RESPONSE_CODE, &code);
    if (code >= HTTP_OK && code < HTTP_REDIRECT) {
        return IRK_STORE_DONE;
    }
    if (code == HTTP_NOT_FOUND && !is_put) {
        return IRK_STORE_MISS;
    }
    return irk_server_fault(cache, "it answers %s with the status %ld", is_put ? "PUT" : "GET", code);
}

static irk_store_result fetch(irk_cache *cache, const char *name, irk_buffer *entry) {
    const connection *curl = connect_once(cache);
    if (!curl) {
        return IRK_STORE_FAULT;
    }
    prepare(cache, curl, name, entry);
    return perform(cache, curl, false);
}

static size_t send_next(char *room, size_t one, size_t room_size, void *unsent) {
    irk_string *rest = unsent;
    (void)one;
    size_t size = IRK_MIN(room_size, rest->size);
    memcpy(room, rest->data, size);
    *rest = irk_string_drop(*rest, size);
    return size;
}

static irk_store_result keep(irk_cache *cache, const char *name, irk_string entry) {
    const connection *curl = connect_once(cache);
    if (!curl) {
        return IRK_STORE_FAULT;
    }
    prepare(cache, curl, name, NULL);
    curl->curl_easy_setopt(curl->handle, CURLOPT_UPLOAD, 1L);
    curl->curl_easy_setopt(curl->handle, CURLOPT_INFILESIZE_LARGE, (curl_off_t)entry.size);
    curl->curl_easy_setopt(curl->handle, CURLOPT_READFUNCTION, send_next);
    curl->curl_easy_setopt(curl->handle, CURLOPT_READDATA, &entry);
    return perform(cache, curl, true);
}

const irk_server_protocol irk_http_protocol = {.fetch = fetch, .keep = keep, .disconnect = disconnect};

#else

const irk_server_protocol irk_http_protocol = {.missing = "libcurl: install libcurl4-openssl-dev"};

#endif
