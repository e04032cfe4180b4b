/* Hash maps. They start zeroed and cannot be iterated, so that no result can depend on their order. */
#ifndef IRK_IR_SUPPORT_MAP_H
#define IRK_IR_SUPPORT_MAP_H

#include "irkit/vector.h"

/* Folds `value` into `hash`. For tables in memory only: the result may change between versions. */
static inline uint64_t irk_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

uint64_t irk_hash_string(irk_string string);

static inline uint64_t irk_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32U | low;
}

/* Maps any number but UINT64_MAX to a number. An absent key has the value 0. */
typedef struct {
    struct irk_map_slot *slots;
    uint32_t count;
    uint32_t capacity;
} irk_map;

uint64_t irk_map_get(const irk_map *map, uint64_t key);

/* False if memory ran out. Setting 0 removes the key, and cannot fail. */
bool irk_map_set(irk_context *context, irk_map *map, uint64_t key, uint64_t value);
void irk_map_free(irk_context *context, irk_map *map);

/* Maps borrowed strings to numbers. An absent key has the value 0. */
typedef struct {
    struct irk_string_map_slot *slots;
    uint32_t count;
    uint32_t capacity;
} irk_string_map;

uint64_t irk_string_map_get(const irk_string_map *map, irk_string key);
bool irk_string_map_set(irk_context *context, irk_string_map *map, irk_string key, uint64_t value);
void irk_string_map_free(irk_context *context, irk_string_map *map);

#endif
