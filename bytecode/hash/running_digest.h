/* The XXH3-128 of bytes that come in pieces. */
#ifndef IRK_BYTECODE_HASH_RUNNING_DIGEST_H
#define IRK_BYTECODE_HASH_RUNNING_DIGEST_H

#include "bytecode/hash/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* It is aligned more strictly than allocated memory is, so it lives on the stack. */
typedef XXH3_state_t irk_running_digest;

static inline void irk_running_digest_start(irk_running_digest *running) {
    XXH3_INITSTATE(running);
    XXH3_128bits_reset(running);
}

/* An irk_sink whose `user` is a running digest. */
static inline bool irk_running_digest_sink(void *running, const void *data, size_t size) {
    return XXH3_128bits_update(running, data, size) == XXH_OK;
}

/* What irk_digest_of gives for all the pieces as one. */
static inline irk_digest irk_running_digest_result(const irk_running_digest *running) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(running));
    irk_digest digest;
    memcpy(digest.bytes, canonical.digest, IRK_DIGEST_SIZE);
    return digest;
}

#endif
