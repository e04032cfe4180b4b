#include "ir/support/string_list.h"

#include "ir/support/map.h"
#include "irkit/string_view.h"

enum {
    FIRST_SLOT_COUNT = 32,
};

static bool is_crowded(uint32_t count, size_t slot_count) {
    return count >= slot_count / 2 + slot_count / 8;
}

static bool grow(irk_context *context, irk_string_list *list) {
    size_t count = FIRST_SLOT_COUNT;
    while (is_crowded(list->all.count, count)) {
        count *= 2;
    }
    uint64_t *slots = irk_allocate(context, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < list->slot_count; i++) {
        size_t at = (list->slots[i] >> 32U) & (count - 1);
        while (list->slots[i] && slots[at]) {
            at = (at + 1) & (count - 1);
        }
        slots[at] |= list->slots[i];
    }
    irk_free(context, list->slots);
    list->slots = slots;
    list->slot_count = count;
    return true;
}

static uint64_t *find_slot(const irk_string_list *list, irk_string string, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint64_t *slot = &list->slots[at & (list->slot_count - 1)];
        if (!*slot ||
            (*slot >> 32U == hash && irk_string_equal(list->all.items[(uint32_t)*slot - 1], string))) {
            return slot;
        }
    }
}

uint32_t irk_string_list_add(irk_context *context, irk_string_list *list, irk_string string,
                             irk_arena *arena) {
    if (is_crowded(list->all.count, list->slot_count) && !grow(context, list)) {
        return 0;
    }
    while (list->hashed_count < list->all.count) {
        irk_string item = list->all.items[list->hashed_count++];
        uint32_t hash = (uint32_t)irk_hash_string(item);
        *find_slot(list, item, hash) = irk_pair(hash, list->hashed_count);
    }
    uint32_t hash = (uint32_t)irk_hash_string(string);
    uint64_t *slot = find_slot(list, string, hash);
    if (!*slot) {
        string.data = arena ? irk_arena_copy(context, arena, string.data, string.size) : string.data;
        if ((arena && !string.data) || !irk_vector_push(context, &list->all, string)) {
            return 0;
        }
        *slot = irk_pair(hash, ++list->hashed_count);
    }
    return (uint32_t)*slot - 1;
}

void irk_string_list_free(irk_context *context, irk_string_list *list) {
    irk_vector_free(context, &list->all);
    irk_free(context, list->slots);
    *list = (irk_string_list){0};
}
