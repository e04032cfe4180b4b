/* The layout of a cache, and the stores behind it. A store moves objects and knows nothing of their content.
 */
#ifndef IRK_BYTECODE_CACHE_STORE_H
#define IRK_BYTECODE_CACHE_STORE_H

#include "bytecode/hash/digest.h"
#include "irkit/cache.h"

enum {
    /* Chunks move in batches, so that a distant server is not waited for once for each. */
    IRK_BATCH_SIZE = 32,
};

typedef enum {
    IRK_OBJECT_ENTRY, /* Named by the digest of its key. */
    IRK_OBJECT_CHUNK, /* Named by the digest of its content. */
} irk_object_kind;

/* An object on its way from or to a store. */
typedef struct irk_request {
    irk_object_kind kind;
    irk_digest name;
    irk_string sent;

    irk_buffer *received;
    /* Runs whenever `received` has grown, and may take bytes out of it. False ends the transfer, which is no
     * fault of the store's. */
    bool (*wants_more)(struct irk_request *request);
    void *user;
    bool renews; /* The object counts as used now. */
    bool is_found;
} irk_request;

typedef struct irk_store irk_store;

/* The first two serve up to IRK_BATCH_SIZE requests, and return false after a warning. */
typedef struct {
    bool (*fetch)(irk_store *store, irk_request *requests, size_t count);
    bool (*keep)(irk_store *store, irk_request *requests, size_t count);
    void (*disconnect)(irk_store *store);
    const char *missing; /* If irkit was built without the library for it: which, and what to install. */
} irk_protocol;

struct irk_store {
    irk_cache *cache;
    const irk_protocol *protocol; /* NULL if the cache has no such store. */
    char *place;
    irk_string name; /* For messages: without a URL's path, which may hold a secret. */
    void *connection;
    bool has_warned;
    bool is_given_up;
};

struct irk_cache {
    irk_context *context;
    irk_store directory;
    irk_store server;

    uint64_t size_limit;
    uint32_t timeout;
    bool is_read_only;
    const char *user;
    const char *secret;
};

extern const irk_protocol irk_directory_protocol;
extern const irk_protocol irk_redis_protocol;
extern const irk_protocol irk_http_protocol;

/* Both are false for a store that is not there, or was given up on. */
bool irk_store_fetch(irk_store *store, irk_request *requests, size_t count);
bool irk_store_keep(irk_store *store, irk_request *requests, size_t count);

/* Only a store's first warning is given. Returns false. */
bool irk_store_warn(irk_store *store, const char *format, ...) IRK_PRINTF(2, 3);

/* Warns that the server is given up on. Returns false. */
bool irk_server_fault(irk_store *server, const char *format, ...) IRK_PRINTF(2, 3);

/* The `HOST[:PORT]` of the URL, or its bucket. */
irk_string irk_server_address(const irk_store *server);

/* NULL if the variable is unset or empty. */
const char *irk_environment(const char *name);

#endif
