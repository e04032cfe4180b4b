/* A cache server that takes plain GET and PUT: nginx's WebDAV, a Bazel-style remote cache, or with signatures
 * S3. */
#include "bytecode/cache/store.h"

#ifdef IRK_CURL_LIBRARY

#include "bytecode/cache/patience.h"
#include "bytecode/cache/s3.h"
#include "ir/support/late_library.h"

#include <poll.h>

#define CURL_DISABLE_TYPECHECK /* Its macros would hide the functions. */
#include <curl/curl.h>
#undef curl_easy_getinfo
#undef curl_easy_setopt
#undef curl_multi_setopt

#define CURL_FUNCTIONS(X)                                                                                    \
    X(curl_easy_cleanup)                                                                                     \
    X(curl_easy_getinfo)                                                                                     \
    X(curl_easy_init)                                                                                        \
    X(curl_easy_setopt)                                                                                      \
    X(curl_easy_strerror)                                                                                    \
    X(curl_global_cleanup)                                                                                   \
    X(curl_global_init)                                                                                      \
    X(curl_multi_add_handle)                                                                                 \
    X(curl_multi_cleanup)                                                                                    \
    X(curl_multi_info_read)                                                                                  \
    X(curl_multi_init)                                                                                       \
    X(curl_multi_perform)                                                                                    \
    X(curl_multi_poll)                                                                                       \
    X(curl_multi_remove_handle) X(curl_multi_setopt) X(curl_slist_append) X(curl_slist_free_all)

/* Bazel-style caches want names of 64 hex digits. These spell "irkit-entry-v1" and "irkit-chunk-v2". */
static const char *const name_prefixes[] = {
    [IRK_OBJECT_ENTRY] = "69726b69742d656e7472792d76310000",
    [IRK_OBJECT_CHUNK] = "69726b69742d6368756e6b2d76320000",
};

enum {
    HTTP_OK = 200,
    HTTP_REDIRECT = 300,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_REQUEST_TIMEOUT = 408,
    HTTP_GONE = 410,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
    HTTP_BAD_GATEWAY = 502,
    HTTP_GATEWAY_TIMEOUT = 504,

    MOST_CONNECTIONS = 16,
    MOST_ATTEMPTS = 4,
    FIRST_PAUSE_MILLISECONDS = 50,
    MOST_REMARK_SIZE = 1 << 16,
};

typedef struct {
    CURL_FUNCTIONS(IRK_LATE_POINTER)
    CURLM *pool;
    struct curl_slist *headers;
    irk_s3_access s3; /* It has no keys for another server. */
} connection;

typedef struct {
    const connection *curl;
    irk_request *request;
    bool is_put;
    CURL *handle;
    irk_buffer remark; /* A body that is not the object. */
    bool has_received; /* Some of the object, which cannot be taken back for another attempt. */
    bool is_cut_off;   /* By irkit. */
    bool is_settled;
} transfer;

static bool add_header(connection *curl, const char *header) {
    struct curl_slist *headers = curl->curl_slist_append(curl->headers, header);
    curl->headers = headers ? headers : curl->headers;
    return headers;
}

/* Objects carry their own checksums, so S3 need not sign them. */
static bool add_headers(connection *curl) {
    return add_header(curl, "Content-Type: application/octet-stream") &&
           (!curl->s3.key_id || add_header(curl, "x-amz-content-sha256: UNSIGNED-PAYLOAD")) &&
           (!curl->s3.token_header.size || add_header(curl, irk_buffer_text(&curl->s3.token_header)));
}

static bool start_curl(connection *curl) {
    if (curl->curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        return false;
    }
    curl->pool = curl->curl_multi_init();
    return curl->pool && add_headers(curl) &&
           curl->curl_multi_setopt(curl->pool, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)MOST_CONNECTIONS) ==
               CURLM_OK &&
           curl->curl_multi_setopt(curl->pool, CURLMOPT_MAXCONNECTS, (long)MOST_CONNECTIONS) == CURLM_OK;
}

static bool set_up(irk_store *server) {
    static const char *const names[] = {CURL_FUNCTIONS(IRK_LATE_NAME) NULL};
    irk_context *context = server->cache->context;
    connection *curl = server->connection = irk_allocate(context, 1, sizeof *curl);
    const char *problem = curl ? NULL : "out of memory";
    if (curl && irk_string_starts_with(server->name, "s3://")) {
        problem = irk_s3_access_find(context, server->place, &curl->s3);
    }
    if (problem) {
        return irk_server_fault(server, "%s", problem);
    }
    problem = irk_late_library_load(IRK_CURL_LIBRARY, names, curl);
    return (!problem && start_curl(curl)) ||
           irk_server_fault(server, "it needs libcurl (Debian: libcurl4): %s",
                            problem ? problem : "it does not start");
}

static void disconnect(irk_store *server) {
    connection *curl = server->connection;
    if (curl->pool) {
        curl->curl_multi_cleanup(curl->pool);
        curl->curl_slist_free_all(curl->headers);
        curl->curl_global_cleanup();
    }
    irk_s3_access_free(&curl->s3);
    irk_free(server->cache->context, curl);
}

static long status_of(const transfer *moving) {
    long status = 0;
    moving->curl->curl_easy_getinfo(moving->handle, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool is_success(long status) {
    return status >= HTTP_OK && status < HTTP_REDIRECT;
}

static size_t receive(char *data, size_t one, size_t size, void *user) {
    transfer *moving = user;
    irk_request *request = moving->request;
    (void)one;
    if (!moving->is_put && is_success(status_of(moving))) {
        moving->has_received = true;
        moving->is_cut_off = !irk_buffer_sink(request->received, data, size) || !request->wants_more(request);
    } else {
        moving->is_cut_off =
            !irk_buffer_sink(&moving->remark, data, size) || moving->remark.size > MOST_REMARK_SIZE;
    }
    return moving->is_cut_off ? 0 : size;
}

#define SET(option, value) (curl->curl_easy_setopt(handle, CURLOPT_##option, value) == CURLE_OK)

static bool set_credentials(const irk_cache *cache, connection *curl, CURL *handle) {
    if (curl->s3.key_id) {
        return SET(AWS_SIGV4, irk_buffer_text(&curl->s3.signing)) && SET(USERNAME, curl->s3.key_id) &&
               SET(PASSWORD, curl->s3.secret_key);
    }
    if (cache->user) {
        return SET(USERNAME, cache->user) && SET(PASSWORD, cache->secret);
    }
    return !cache->secret || (SET(HTTPAUTH, CURLAUTH_BEARER) && SET(XOAUTH2_BEARER, cache->secret));
}

/* The command `curl` reads these variables, but its library does not. */
static bool set_authorities(const connection *curl, CURL *handle) {
    const char *file = curl->s3.key_id ? irk_environment("AWS_CA_BUNDLE") : NULL;
    file = file ? file : irk_environment("SSL_CERT_FILE");
    const char *folder = irk_environment("SSL_CERT_DIR");
    return (!file || SET(CAINFO, file)) && (!folder || SET(CAPATH, folder));
}

static bool set_url(const irk_store *server, connection *curl, CURL *handle, const irk_request *request) {
    const char *base = curl->s3.key_id ? irk_buffer_text(&curl->s3.url) : server->place;
    size_t path_end = strcspn(base, "?#");
    char hex[IRK_DIGEST_HEX_SIZE + 1];
    irk_digest_spell(request->name, hex);
    irk_buffer url = {.context = server->cache->context};
    irk_buffer_format(&url, "%.*s%s%s%s%s", (int)path_end, base,
                      path_end && base[path_end - 1] == '/' ? "" : "/", name_prefixes[request->kind], hex,
                      base + path_end);
    bool is_set = path_end && SET(URL, irk_buffer_text(&url)) && !url.failed;
    irk_buffer_free(&url);
    return is_set;
}

/* A body that is given as fields can be sent again, which libcurl does by itself if it finds an idle
 * connection closed. Some servers never send `100 Continue`; removing the header that asks for it would spoil
 * the signatures of libcurl 7.88. */
static bool set_body(const connection *curl, CURL *handle, irk_string body) {
    return SET(CUSTOMREQUEST, "PUT") && SET(POSTFIELDSIZE_LARGE, (curl_off_t)body.size) &&
           SET(POSTFIELDS, body.data) && SET(EXPECT_100_TIMEOUT_MS, 1L);
}

/* Redirects are not followed, so credentials go to the named server alone. */
static bool start_transfer(const irk_store *server, transfer *moving) {
    connection *curl = server->connection;
    CURL *handle = moving->handle = curl->curl_easy_init();
    moving->remark.size = 0;
    moving->is_cut_off = false;
    return handle && set_url(server, curl, handle, moving->request) && SET(NOSIGNAL, 1L) &&
           SET(USERAGENT, "irkit/" IRK_VERSION) && SET(HTTPHEADER, curl->headers) &&
           SET(WRITEFUNCTION, receive) && SET(WRITEDATA, moving) && SET(PRIVATE, moving) &&
           set_credentials(server->cache, curl, handle) && set_authorities(curl, handle) &&
           (!moving->is_put || set_body(curl, handle, moving->request->sent)) &&
           curl->curl_multi_add_handle(curl->pool, handle) == CURLM_OK;
}

static bool may_pass(const transfer *moving, CURLcode result) {
    if (result != CURLE_OK) {
        return result == CURLE_GOT_NOTHING || result == CURLE_SEND_ERROR || result == CURLE_RECV_ERROR ||
               result == CURLE_PARTIAL_FILE || result == CURLE_HTTP2 || result == CURLE_HTTP2_STREAM;
    }
    long status = status_of(moving);
    return status == HTTP_REQUEST_TIMEOUT || status == HTTP_TOO_MANY_REQUESTS ||
           status == HTTP_SERVER_ERROR || (status >= HTTP_BAD_GATEWAY && status <= HTTP_GATEWAY_TIMEOUT) ||
           irk_s3_is_passing_error(irk_buffer_string(&moving->remark));
}

/* Settles a finished transfer, or leaves it for another attempt. False after a fault. An object store says
 * 403 of a missing key to those who may not list the keys. */
static bool judge(irk_store *server, transfer *moving, CURLcode result, bool is_last_attempt) {
    irk_request *request = moving->request;
    long status = status_of(moving);
    const char *lasting_error = irk_s3_lasting_error(irk_buffer_string(&moving->remark));
    bool is_miss = !moving->is_put && !lasting_error &&
                   (status == HTTP_NOT_FOUND || status == HTTP_FORBIDDEN || status == HTTP_GONE);
    result = moving->is_cut_off ? CURLE_OK : result;
    moving->is_settled = result == CURLE_OK && (is_success(status) || is_miss);
    request->is_found = moving->is_settled && !is_miss;
    if (moving->is_settled) {
        return true;
    }
    if (!is_last_attempt && may_pass(moving, result) &&
        (!moving->has_received || request->kind == IRK_OBJECT_CHUNK)) {
        if (moving->has_received) {
            request->received->size = 0;
        }
        return true;
    }
    if (result != CURLE_OK) {
        return irk_server_fault(server, "%s", moving->curl->curl_easy_strerror(result));
    }
    return irk_server_fault(server, "it answers %s with the status %ld%s%s", moving->is_put ? "PUT" : "GET",
                            status, lasting_error ? ", " : "", lasting_error ? lasting_error : "");
}

static uint64_t moved_size(const connection *curl, const transfer *transfers, size_t count) {
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++) {
        curl_off_t received = 0;
        curl_off_t sent = 0;
        if (transfers[i].handle) {
            curl->curl_easy_getinfo(transfers[i].handle, CURLINFO_SIZE_DOWNLOAD_T, &received);
            curl->curl_easy_getinfo(transfers[i].handle, CURLINFO_SIZE_UPLOAD_T, &sent);
        }
        size += (uint64_t)(received + sent);
    }
    return size;
}

static bool judge_finished(irk_store *server, irk_patience *patience, bool is_last_attempt) {
    const connection *curl = server->connection;
    const CURLMsg *message = NULL;
    while ((message = curl->curl_multi_info_read(curl->pool, &(int){0})) != NULL) {
        char *moving = NULL;
        curl->curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &moving);
        irk_patience_note_answer(patience);
        if (!judge(server, (transfer *)moving, message->data.result, is_last_attempt)) {
            return false;
        }
    }
    return true;
}

static bool await_transfers(irk_store *server, const transfer *transfers, size_t count,
                            bool is_last_attempt) {
    const connection *curl = server->connection;
    irk_patience patience = irk_patience_start(server->cache->timeout);
    uint64_t noted_size = 0;
    int running_count = 0;
    while (curl->curl_multi_perform(curl->pool, &running_count) == CURLM_OK) {
        uint64_t size = moved_size(curl, transfers, count);
        if (size > noted_size) {
            irk_patience_note_bytes(&patience, size - noted_size);
        }
        noted_size = size;
        bool is_going = judge_finished(server, &patience, is_last_attempt);
        if (!is_going || !running_count) {
            return is_going;
        }
        int left = irk_patience_left(&patience);
        if (!left) {
            return irk_server_fault(server, "%s", curl->curl_easy_strerror(CURLE_OPERATION_TIMEDOUT));
        }
        if (curl->curl_multi_poll(curl->pool, NULL, 0, left, NULL) != CURLM_OK) {
            break;
        }
    }
    return irk_server_fault(server, "libcurl fails");
}

/* Runs the transfers that are not settled, side by side. */
static bool attempt(irk_store *server, transfer *transfers, size_t count, bool is_last) {
    const connection *curl = server->connection;
    bool is_going = true;
    for (size_t i = 0; i < count && is_going; i++) {
        is_going = transfers[i].is_settled || start_transfer(server, &transfers[i]) ||
                   irk_server_fault(server, "libcurl refuses the request");
    }
    is_going = is_going && await_transfers(server, transfers, count, is_last);
    for (size_t i = 0; i < count; i++) {
        if (transfers[i].handle) {
            curl->curl_multi_remove_handle(curl->pool, transfers[i].handle);
            curl->curl_easy_cleanup(transfers[i].handle);
        }
        transfers[i].handle = NULL;
        irk_buffer_free(&transfers[i].remark);
    }
    return is_going;
}

static bool are_settled(const transfer *transfers, size_t count) {
    while (count && transfers[count - 1].is_settled) {
        count--;
    }
    return !count;
}

static bool serve(irk_store *server, irk_request *requests, size_t count, bool is_put) {
    if (!server->connection && !set_up(server)) {
        return false;
    }
    transfer transfers[IRK_BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        transfers[i] = (transfer){.curl = server->connection,
                                  .request = &requests[i],
                                  .is_put = is_put,
                                  .remark = {.context = server->cache->context}};
    }
    for (unsigned number = 1; attempt(server, transfers, count, number == MOST_ATTEMPTS); number++) {
        if (are_settled(transfers, count)) {
            return true;
        }
        poll(NULL, 0, FIRST_PAUSE_MILLISECONDS << (number - 1));
    }
    return false;
}

static bool fetch(irk_store *server, irk_request *requests, size_t count) {
    return serve(server, requests, count, false);
}

static bool keep(irk_store *server, irk_request *requests, size_t count) {
    return serve(server, requests, count, true);
}

const irk_protocol irk_http_protocol = {.fetch = fetch, .keep = keep, .disconnect = disconnect};

#else

const irk_protocol irk_http_protocol = {.missing = "libcurl: install libcurl4-openssl-dev"};

#endif
