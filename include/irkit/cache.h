/* A store for artifacts that many processes and machines can share. An entry is whole and under its own key,
 * or it is a miss. Its checksum is not cryptographic, so all who can write to a store must be trusted.
 *
 * A store that is full, read-only, down, slow or sends garbage costs a warning and a bounded wait. A cache
 * belongs to one thread at a time. */
#ifndef IRKIT_CACHE_H
#define IRKIT_CACHE_H

#include "irkit/context.h"

typedef struct irk_cache irk_cache;

/* Opens a place: a directory, `redis://HOST[:PORT][/DATABASE]`, `http(s)://HOST[:PORT][/PATH]`, or
 * `DIRECTORY,URL` for a directory in front of a server. Nothing is touched until the cache is used. Refuses a
 * URL that holds credentials. */
IRK_API irk_status irk_cache_open(irk_context *context, const char *place, irk_cache **cache);

/* Accepts NULL. */
IRK_API void irk_cache_destroy(irk_cache *cache);

/* The most bytes that a directory keeps before the least recently used entries go; 5 GiB by default. */
IRK_API void irk_cache_set_size_limit(irk_cache *cache, uint64_t size);

/* How long one request to a server may take in all; 5000 by default. A server that fails is not asked again.
 */
IRK_API void irk_cache_set_timeout(irk_cache *cache, uint32_t milliseconds);

/* A read-only cache changes nothing anywhere, and its `put` does nothing. */
IRK_API void irk_cache_set_read_only(irk_cache *cache, bool is_read_only);

/* For a server. `user` may be NULL: `secret` is then Redis's password or an HTTP bearer token. Both are
 * borrowed until the cache is destroyed, and appear in no diagnostic. */
IRK_API void irk_cache_set_credentials(irk_cache *cache, const char *user, const char *secret);

/* Hands the artifact to `sink` in one piece if there is a sound one. Any bytes can be a key, such as an
 * irk_hash's digits. Fails only if `sink` does or memory ran out. */
IRK_API irk_status irk_cache_get(irk_cache *cache, irk_string key, irk_sink *sink, void *user, bool *is_hit);

/* Stores an artifact, replacing any under that key. IRK_IO, after a warning, means that a store did not take
 * it; a build may go on. */
IRK_API irk_status irk_cache_put(irk_cache *cache, irk_string key, irk_string artifact);

typedef enum {
    IRK_CACHE_COUNT,
    IRK_CACHE_VERIFY,  /* Also reads each entry, and warns of the damaged ones. */
    IRK_CACHE_COLLECT, /* Deletes damaged entries, abandoned files of irkit's, and entries past the size
                          limit. */
} irk_cache_chore;

typedef struct {
    uint64_t entry_count; /* Afterwards. */
    uint64_t size;
    uint64_t damaged_count;
    uint64_t removed_count;
} irk_cache_census;

/* Goes through the place's directory. A server keeps its own house, so a place without one is
 * IRK_UNSUPPORTED. */
IRK_API irk_status irk_cache_inspect(irk_cache *cache, irk_cache_chore chore, irk_cache_census *census);

#endif
