/* What the parser met lately. Programs repeat few names, types and strings, and finding one here costs a few
 * comparisons in memory that stays near, where a map or the module would be searched. */
#ifndef IRK_IR_TEXT_PARSE_CACHE_H
#define IRK_IR_TEXT_PARSE_CACHE_H

#include "ir/entries/entry.h"
#include "ir/text/parse/scan.h"

enum {
    IRK_CACHE_BITS = 10,
};

typedef struct {
    uint64_t words[2];
    uint32_t tag; /* The size and the map. */
    uint32_t value;
} irk_recent_key;

typedef struct {
    uint64_t summary; /* A short text itself, or else its hash. */
    const char *text;
    uint32_t size;
    irk_entry entry; /* 0 if it has not been met. */
} irk_recent_text;

typedef struct {
    uint64_t hash;
    const irk_node *node;
} irk_recent_node;

typedef struct {
    irk_recent_key keys[1U << IRK_CACHE_BITS];
    irk_recent_text types[1U << IRK_CACHE_BITS];
    irk_recent_text strings[1U << (IRK_CACHE_BITS - 2)];
    irk_recent_node
        nodes[1U << (IRK_CACHE_BITS + 1)]; /* Small ones, so that finding them again takes no lock. */
} irk_parser_cache;

/* As irk_string_map_get, for a map in the parser's tables whose values fit 32 bits and never change. `key`
 * lies in text that may be read up to `end`. `cache` may be NULL. */
static inline uint32_t irk_cached_get(irk_parser_cache *cache, const irk_string_map *map, irk_string key,
                                      const char *end) {
    const irk_lanes positions = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (!cache || key.size > sizeof positions) {
        return (uint32_t)irk_string_map_get(map, key);
    }
    irk_lanes bytes = irk_load_lanes(key.data, end) & (irk_lanes)(positions < (uint8_t)key.size);
    irk_recent_key wanted = {.tag = (uint32_t)((uintptr_t)map << 8U | key.size)};
    memcpy(wanted.words, &bytes, sizeof bytes);
    uint64_t hash =
        irk_hash_mix(wanted.words[0] + wanted.tag, wanted.words[1] << 4U | wanted.words[1] >> 60U);
    irk_recent_key *slot = &cache->keys[hash >> (64U - IRK_CACHE_BITS)];
    if (slot->words[0] != wanted.words[0] || slot->words[1] != wanted.words[1] || slot->tag != wanted.tag ||
        !slot->value) {
        wanted.value = (uint32_t)irk_string_map_get(map, key);
        *slot = wanted;
    }
    return slot->value;
}

/* The slot for `text` among `count`, a power of two, which has no entry unless it is that text's. The text is
 * not empty, shorter than 4 GiB, and lives as long as the slots. It may be read up to `end`. */
static inline irk_recent_text *irk_recall_text(irk_recent_text *slots, size_t count, irk_string text,
                                               const char *end) {
    uint64_t summary = 0;
    bool is_short = text.size <= sizeof summary;
    if (is_short && (size_t)(end - text.data) >= sizeof summary) {
        memcpy(&summary, text.data, sizeof summary);
        summary &= UINT64_MAX >> (8 * (sizeof summary - text.size));
    } else if (is_short) {
        memcpy(&summary, text.data, text.size);
    } else {
        summary = irk_hash_string(text);
    }
    irk_recent_text *slot = &slots[(irk_hash_mix(summary >> 32U, summary) >> 40U) & (count - 1)];
    if (slot->summary != summary || slot->size != text.size ||
        (!is_short && memcmp(slot->text, text.data, text.size) != 0)) {
        *slot = (irk_recent_text){summary, text.data, (uint32_t)text.size, 0};
    }
    return slot;
}

#endif
