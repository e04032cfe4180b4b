/* XXH3-128 digests, and the streams of bytes that they are taken of. */
#ifndef IRK_BYTECODE_HASH_DIGEST_H
#define IRK_BYTECODE_HASH_DIGEST_H

#include "ir/support/varint.h"

enum {
    IRK_DIGEST_SIZE = 16,
    IRK_DIGEST_HEX_SIZE = 2 * IRK_DIGEST_SIZE,
};

/* In xxHash's canonical order, as `xxh128sum` prints it. */
typedef struct {
    uint8_t bytes[IRK_DIGEST_SIZE];
} irk_digest;

irk_digest irk_digest_of(irk_string bytes);

/* Writes the digits and a NUL. */
void irk_digest_spell(irk_digest digest, char hex[IRK_DIGEST_HEX_SIZE + 1]);

static inline void irk_write_digest(irk_buffer *stream, irk_digest digest) {
    irk_buffer_append(stream, digest.bytes, IRK_DIGEST_SIZE);
}

/* Returns the digest of what stands in the stream from `start` on, and takes that out. */
irk_digest irk_digest_take(irk_buffer *stream, size_t start);

/* Sorts the digests that stand in the stream from `start` on, so that their order no longer matters. */
void irk_digests_sort(irk_buffer *stream, size_t start);

#endif
