/* The stored form of a chunk: its bytes, or one zstd frame of them. Its name is their digest, and so its
 * checksum. */
#ifndef IRK_BYTECODE_CACHE_CHUNK_H
#define IRK_BYTECODE_CACHE_CHUNK_H

#include "bytecode/cache/store.h"

/* Starts as `{.context = context}`. */
typedef struct {
    irk_context *context;
    struct ZSTD_CCtx_s *encoder;
    struct ZSTD_DCtx_s *decoder;
} irk_chunk_codec;

void irk_chunk_codec_free(irk_chunk_codec *codec);

/* A request for a chunk, which takes no more than a chunk can have. */
irk_request irk_chunk_request(irk_digest name, irk_buffer *received);

/* Returns the form to store, which is `content` or lies in `room`. */
irk_string irk_chunk_pack(irk_chunk_codec *codec, irk_string content, irk_buffer *room);

/* Returns the content, which is `stored` or lies in `room`. Its data is NULL if the chunk is damaged or
 * memory ran out. */
irk_string irk_chunk_open(irk_chunk_codec *codec, irk_digest name, irk_string stored, irk_buffer *room);

/* A key for an irk_map. Two chunks with one key cost a miss at worst. */
static inline uint64_t irk_chunk_key(irk_digest name) {
    uint64_t key = 0;
    memcpy(&key, name.bytes, sizeof key);
    return key >> 1U;
}

#endif
