/* A small cache in front of the parser's maps, for the short names that make up most of a program. A hit
 * costs two loads and two comparisons, where a map hashes the name and compares it in memory. */
#ifndef IRK_IR_TEXT_PARSE_CACHE_H
#define IRK_IR_TEXT_PARSE_CACHE_H

#include "ir/entries/entry.h"
#include "ir/support/string_view.h"

enum {
    IRK_CACHE_BITS = 11,
};

/* Which map a name belongs to. */
typedef enum {
    IRK_CACHED_NAME = 1,
    IRK_CACHED_OP,
    IRK_CACHED_SPELLING,
} irk_cached_map;

typedef struct {
    uint64_t words[2];
    uint32_t tag; /* The size and the map. */
    uint32_t value;
} irk_cache_slot;

typedef struct {
    irk_cache_slot names[1U << IRK_CACHE_BITS];
    /* Small nodes that were interned lately, so that finding them again takes no lock. */
    const irk_node *nodes[1U << IRK_CACHE_BITS];
} irk_parser_cache;

/* As irk_string_map_get, for a map whose values fit 32 bits and never change. `name` lies in text that may be
 * read up to `end`. `cache` may be NULL. */
static inline uint32_t irk_cached_get(irk_parser_cache *cache, irk_cached_map which,
                                      const irk_string_map *map, irk_string name, const char *end) {
    __uint128_t bytes = 0;
    if (!cache || name.size - 1 >= sizeof bytes || (size_t)(end - name.data) < sizeof bytes) {
        return (uint32_t)irk_string_map_get(map, name);
    }
    memcpy(&bytes, name.data, sizeof bytes);
    bytes <<= 8 * (sizeof bytes - name.size);
    irk_cache_slot key = {{(uint64_t)bytes, (uint64_t)(bytes >> 64U)}, (uint32_t)name.size << 2U | which, 0};
    uint64_t hash = irk_hash_mix(irk_hash_mix(key.words[1] >> 32U, key.words[0]), key.words[1]);
    irk_cache_slot *slot = &cache->names[hash >> (64U - IRK_CACHE_BITS)];
    if (slot->words[0] != key.words[0] || slot->words[1] != key.words[1] || slot->tag != key.tag ||
        !slot->value) {
        key.value = (uint32_t)irk_string_map_get(map, name);
        *slot = key;
    }
    return slot->value;
}

#endif
