#include "bytecode/cache/chunker.h"

#include "ir/support/compiler.h"
#include "irkit/memory.h"

enum {
    /* Each step shifts the hash by one bit, so a byte is forgotten after this many. */
    WINDOW_SIZE = 64,
    /* A cut needs this many zeros at the top of the hash. */
    RARITY = 14,
};

/* The gears are the outputs of SplitMix64 from the seed 0. */
void irk_chunker_start(irk_chunker *chunker) {
    for (size_t i = 0; i < IRK_COUNT_OF(chunker->gears); i++) {
        uint64_t gear = (i + 1) * 0x9E3779B97F4A7C15U;
        gear = (gear ^ (gear >> 30U)) * 0xBF58476D1CE4E5B9U;
        gear = (gear ^ (gear >> 27U)) * 0x94D049BB133111EBU;
        chunker->gears[i] = gear ^ (gear >> 31U);
    }
    chunker->hash = 0;
    chunker->size = 0;
}

/* Where in the next bytes the chunk reaches this size. */
static size_t position_of(const irk_chunker *chunker, irk_string bytes, size_t size) {
    return size > chunker->size ? IRK_MIN(size - chunker->size, bytes.size) : 0;
}

size_t irk_chunker_advance(irk_chunker *chunker, irk_string bytes) {
    const uint8_t *data = (const uint8_t *)bytes.data;
    uint64_t hash = chunker->hash;
    size_t at = position_of(chunker, bytes, IRK_MIN_CHUNK_SIZE - WINDOW_SIZE);
    for (size_t end = position_of(chunker, bytes, IRK_MIN_CHUNK_SIZE - 1); at < end; at++) {
        hash = (hash << 1U) + chunker->gears[data[at]];
    }
    for (size_t end = position_of(chunker, bytes, IRK_MAX_CHUNK_SIZE); at < end; at++) {
        hash = (hash << 1U) + chunker->gears[data[at]];
        if (IRK_UNLIKELY(hash < UINT64_C(1) << (64U - RARITY))) {
            chunker->size = 0;
            return at + 1;
        }
    }
    chunker->hash = hash;
    chunker->size = (chunker->size + at) % IRK_MAX_CHUNK_SIZE;
    return at;
}
