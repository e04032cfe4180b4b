/* The layout of a cache, and the stores behind it. A store moves sealed entries and knows nothing of their
 * content. */
#ifndef IRK_BYTECODE_CACHE_STORE_H
#define IRK_BYTECODE_CACHE_STORE_H

#include "bytecode/hash/digest.h"
#include "irkit/cache.h"

typedef enum {
    IRK_STORE_DONE,
    IRK_STORE_MISS,
    IRK_STORE_FAULT, /* A warning has said why. */
} irk_store_result;

typedef struct {
    const char *missing; /* If irkit was built without the library for it: which, and what to install. */
    irk_store_result (*fetch)(irk_cache *cache, const char *name, irk_buffer *entry);
    irk_store_result (*keep)(irk_cache *cache, const char *name, irk_string entry);
    void (*disconnect)(irk_cache *cache);
} irk_server_protocol;

struct irk_cache {
    irk_context *context;
    char *directory; /* Either may be NULL. */
    char *url;
    const irk_server_protocol *protocol;
    void *connection;
    bool has_server_failed;

    uint64_t size_limit;
    uint32_t timeout;
    bool is_read_only;
    const char *user;
    const char *secret;
};

extern const irk_server_protocol irk_redis_protocol;
extern const irk_server_protocol irk_http_protocol;

/* `name` is the hex digest of a key. */
irk_store_result irk_directory_fetch(irk_cache *cache, const char *name, irk_buffer *entry);
irk_store_result irk_directory_keep(irk_cache *cache, const char *name, irk_string entry);

/* Warns about `place`. Returns IRK_STORE_FAULT. */
irk_store_result irk_cache_warn(const irk_cache *cache, irk_string place, const char *format, ...)
    IRK_PRINTF(3, 4);

/* Warns that the server is given up on. It is named without the URL's path, which may hold a secret. */
irk_store_result irk_server_fault(irk_cache *cache, const char *format, ...) IRK_PRINTF(2, 3);

/* The `HOST[:PORT]` of the URL. */
irk_string irk_server_address(const irk_cache *cache);

#endif
