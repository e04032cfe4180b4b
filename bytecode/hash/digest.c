#include "bytecode/hash/digest.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

irk_digest irk_digest_of(irk_string bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data, bytes.size));
    irk_digest digest;
    memcpy(digest.bytes, canonical.digest, IRK_DIGEST_SIZE);
    return digest;
}

void irk_digest_spell(irk_digest digest, char hex[IRK_DIGEST_HEX_SIZE + 1]) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < IRK_DIGEST_SIZE; i++) {
        hex[2 * i] = digits[digest.bytes[i] >> 4U];
        hex[2 * i + 1] = digits[digest.bytes[i] & 0xFU];
    }
    hex[IRK_DIGEST_HEX_SIZE] = '\0';
}

irk_digest irk_digest_take(irk_buffer *stream, size_t start) {
    irk_digest digest = irk_digest_of(irk_string_drop(irk_buffer_string(stream), start));
    stream->size = IRK_MIN(stream->size, start);
    return digest;
}

static int compare_digests(const void *left, const void *right) {
    return memcmp(left, right, IRK_DIGEST_SIZE);
}

void irk_digests_sort(irk_buffer *stream, size_t start) {
    if (stream->size > start) {
        qsort(stream->data + start, (stream->size - start) / IRK_DIGEST_SIZE, IRK_DIGEST_SIZE,
              compare_digests);
    }
}
