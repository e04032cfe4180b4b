/* Cuts a stream where a rolling hash of its last 64 bytes has a rare value, so that an insertion moves no
 * other cut. Changing anything here keeps old entries readable, but ends their sharing with new ones. */
#ifndef IRK_BYTECODE_CACHE_CHUNKER_H
#define IRK_BYTECODE_CACHE_CHUNKER_H

#include "irkit/context.h"

enum {
    /* Chunks have 40 KiB on average. An edit costs a whole chunk, and each chunk costs a file or a request.
     */
    IRK_MIN_CHUNK_SIZE = 24 << 10,
    IRK_MAX_CHUNK_SIZE = 128 << 10,
};

typedef struct {
    uint64_t gears[UINT8_MAX + 1];
    uint64_t hash;
    size_t size; /* Of the chunk so far; 0 right after a cut. */
} irk_chunker;

void irk_chunker_start(irk_chunker *chunker);

/* Returns how many of the next bytes belong to the present chunk. */
size_t irk_chunker_advance(irk_chunker *chunker, irk_string bytes);

#endif
