/* A store for artifacts that many processes and machines can share. An entry is whole and under its own key,
 * or it is a miss. Its checksum is not cryptographic, so all who can write to a store must be trusted.
 *
 * A store that is full, read-only, down, slow or sends garbage costs a bounded wait and a warning, which it
 * gives once. A cache belongs to one thread at a time. */
#ifndef IRKIT_CACHE_H
#define IRKIT_CACHE_H

#include "irkit/context.h"

typedef struct irk_cache irk_cache;

/* Opens a place: a directory, `redis://HOST[:PORT][/DATABASE]`, `http(s)://HOST[:PORT][/PATH]`,
 * `s3://BUCKET[/PREFIX]`, or `DIRECTORY,URL` for a directory in front of a server. Nothing is touched until
 * the cache is used. Refuses a URL that holds credentials. The AWS_ and SSL_CERT_ variables that
 * docs/cache.md lists are read from the environment. */
IRK_API irk_status irk_cache_open(irk_context *context, const char *place, irk_cache **cache);

/* Accepts NULL. */
IRK_API void irk_cache_destroy(irk_cache *cache);

/* The most bytes that a directory keeps before the least recently used entries go; 5 GiB by default. */
IRK_API void irk_cache_set_size_limit(irk_cache *cache, uint64_t size);

/* How long a server may stall; 5000 by default. A server that fails is not asked again. */
IRK_API void irk_cache_set_timeout(irk_cache *cache, uint32_t milliseconds);

/* A read-only cache changes nothing anywhere, and its `put` does nothing. */
IRK_API void irk_cache_set_read_only(irk_cache *cache, bool is_read_only);

/* For Redis or HTTP. `user` may be NULL: `secret` is then Redis's password or an HTTP bearer token. Both are
 * borrowed until the cache is destroyed, and appear in no diagnostic. */
IRK_API void irk_cache_set_credentials(irk_cache *cache, const char *user, const char *secret);

/* Hands the artifact to `sink` in one piece if there is a sound one. Any bytes can be a key, such as an
 * irk_hash's digits. Fails only if `sink` does or memory ran out. */
IRK_API irk_status irk_cache_get(irk_cache *cache, irk_string key, irk_sink *sink, void *user, bool *is_hit);

/* The same in many pieces, with a few megabytes of memory. The rest of an artifact may turn out to be lost or
 * damaged when `sink` has had some of it: unless `*is_hit` is set, throw away what it got. */
IRK_API irk_status irk_cache_get_pieces(irk_cache *cache, irk_string key, irk_sink *sink, void *user,
                                        bool *is_hit);

/* Stores an artifact, replacing any under that key. IRK_IO, after a warning, means that a store did not take
 * it; a build may go on. */
IRK_API irk_status irk_cache_put(irk_cache *cache, irk_string key, irk_string artifact);

/* Stores an artifact that comes in pieces, with a few megabytes of memory. It borrows the cache. */
typedef struct irk_cache_writer irk_cache_writer;

IRK_API irk_status irk_cache_writer_create(irk_cache *cache, irk_cache_writer **writer);

/* An irk_sink whose `user` is a writer. False once no store takes the artifact any more. */
IRK_API bool irk_cache_writer_sink(void *writer, const void *data, size_t size);

/* Makes the artifact appear under `key`; call it once. The status is as for irk_cache_put, and `*is_stored`
 * says whether any store took it. */
IRK_API irk_status irk_cache_writer_commit(irk_cache_writer *writer, irk_string key, bool *is_stored);

/* Without a commit no entry changes. Accepts NULL. */
IRK_API void irk_cache_writer_destroy(irk_cache_writer *writer);

typedef enum {
    IRK_CACHE_COUNT,
    IRK_CACHE_VERIFY,  /* Also reads each entry and chunk, and warns of the damaged ones. */
    IRK_CACHE_COLLECT, /* Deletes damaged entries, abandoned files of irkit's, and entries past the size
                          limit. */
} irk_cache_chore;

typedef struct {
    uint64_t entry_count; /* Afterwards. */
    uint64_t size;        /* Of entries and chunks. */
    uint64_t damaged_count;
    uint64_t removed_count;
} irk_cache_census;

/* Goes through the place's directory. A server keeps its own house, so a place without one is
 * IRK_UNSUPPORTED. A directory that is not there is empty, but verifying it is IRK_IO. */
IRK_API irk_status irk_cache_inspect(irk_cache *cache, irk_cache_chore chore, irk_cache_census *census);

#endif
