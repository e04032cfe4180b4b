#include "ir/support/map.h"

#include "irkit/string_view.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A slot is free while its value is 0. */
struct irk_map_slot {
    uint64_t key;
    uint64_t value;
};

/* A slot is free while its key has no data. */
struct irk_string_map_slot {
    irk_string key;
    uint64_t hash;
    uint64_t value;
};

enum {
    FIRST_CAPACITY = 16,
};

uint64_t irk_hash_string(irk_string string) {
    return XXH3_64bits(string.data, string.size);
}

static bool is_crowded(uint32_t count, uint32_t capacity) {
    return count >= capacity / 2 + capacity / 8;
}

static size_t next_capacity(uint32_t capacity) {
    if (capacity > UINT32_MAX / 2) {
        return SIZE_MAX;
    }
    return capacity ? 2 * (size_t)capacity : FIRST_CAPACITY;
}

static uint32_t home_of(const irk_map *map, uint64_t key) {
    return (uint32_t)irk_hash_mix(key >> 32U, key) & (map->capacity - 1);
}

static struct irk_map_slot *find_slot(const irk_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->slots[at].value && map->slots[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

uint64_t irk_map_get(const irk_map *map, uint64_t key) {
    return map->count ? find_slot(map, key)->value : 0;
}

static bool grow_map(irk_context *context, irk_map *map) {
    size_t capacity = next_capacity(map->capacity);
    irk_map grown = {irk_allocate(context, capacity, sizeof *grown.slots), map->count, (uint32_t)capacity};
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value) {
            *find_slot(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    irk_free(context, map->slots);
    *map = grown;
    return true;
}

/* Closes the gap by shifting later keys back, so that no tombstones pile up. */
static void remove_key(irk_map *map, uint64_t key) {
    if (!irk_map_get(map, key)) {
        return;
    }
    uint32_t mask = map->capacity - 1;
    uint32_t gap = (uint32_t)(find_slot(map, key) - map->slots);
    for (uint32_t at = (gap + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) >= ((at - gap) & mask)) {
            map->slots[gap] = map->slots[at];
            gap = at;
        }
    }
    map->slots[gap].value = 0;
    map->count--;
}

bool irk_map_set(irk_context *context, irk_map *map, uint64_t key, uint64_t value) {
    if (!value) {
        remove_key(map, key);
        return true;
    }
    if (is_crowded(map->count, map->capacity) && !grow_map(context, map)) {
        return false;
    }
    struct irk_map_slot *slot = find_slot(map, key);
    map->count += !slot->value;
    *slot = (struct irk_map_slot){key, value};
    return true;
}

void irk_map_free(irk_context *context, irk_map *map) {
    irk_free(context, map->slots);
    *map = (irk_map){0};
}

static struct irk_string_map_slot *find_string_slot(const irk_string_map *map, irk_string key,
                                                    uint64_t hash) {
    for (uint32_t at = (uint32_t)hash;; at++) {
        struct irk_string_map_slot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->key.data || (slot->hash == hash && irk_string_equal(slot->key, key))) {
            return slot;
        }
    }
}

uint64_t irk_string_map_get(const irk_string_map *map, irk_string key) {
    return map->count ? find_string_slot(map, key, irk_hash_string(key))->value : 0;
}

static bool grow_string_map(irk_context *context, irk_string_map *map) {
    size_t capacity = next_capacity(map->capacity);
    irk_string_map grown = {irk_allocate(context, capacity, sizeof *grown.slots), map->count,
                            (uint32_t)capacity};
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key.data) {
            *find_string_slot(&grown, map->slots[i].key, map->slots[i].hash) = map->slots[i];
        }
    }
    irk_free(context, map->slots);
    *map = grown;
    return true;
}

bool irk_string_map_set(irk_context *context, irk_string_map *map, irk_string key, uint64_t value) {
    if (is_crowded(map->count, map->capacity) && !grow_string_map(context, map)) {
        return false;
    }
    uint64_t hash = irk_hash_string(key);
    struct irk_string_map_slot *slot = find_string_slot(map, key, hash);
    map->count += !slot->key.data;
    *slot = (struct irk_string_map_slot){key.data ? key : IRK_LITERAL(""), hash, value};
    return true;
}

void irk_string_map_free(irk_context *context, irk_string_map *map) {
    irk_free(context, map->slots);
    *map = (irk_string_map){0};
}
