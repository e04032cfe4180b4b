/* Orders aliases as mlir-opt does: the least nested first, then types before attributes, then by stem, then
 * by first use. They fall into few groups, so only those are compared. */
#include "ir/text/print/internal.h"

#include <stdlib.h>

typedef struct {
    uint32_t depth;
    bool is_type;
    irk_string stem;
    uint32_t count;
    uint32_t next_position;
    uint32_t next_number;
} group;

typedef IRK_VECTOR(group) group_vector;

static int compare_groups(const void *left_index, const void *right_index, void *groups) {
    const group *left = (const group *)groups + *(const uint32_t *)left_index;
    const group *right = (const group *)groups + *(const uint32_t *)right_index;
    if (left->depth != right->depth) {
        return left->depth < right->depth ? -1 : 1;
    }
    return left->is_type != right->is_type ? right->is_type - left->is_type
                                           : irk_string_compare(left->stem, right->stem);
}

/* Leaves the index of its group in each row's `number`. */
static bool form_groups(irk_context *context, irk_aliases *aliases, group_vector *groups) {
    irk_string_map stems = {0};
    irk_map positions = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < aliases->order.count && is_whole; i++) {
        struct irk_alias *row = &aliases->rows.items[aliases->order.items[i]];
        is_whole = irk_string_map_get(&stems, row->stem) ||
                   irk_string_map_set(context, &stems, row->stem, stems.count + 1ULL);
        uint64_t key =
            irk_pair((uint32_t)irk_string_map_get(&stems, row->stem), row->depth << 1U | row->is_type);
        if (is_whole && !irk_map_get(&positions, key)) {
            is_whole =
                irk_vector_push(context, groups,
                                (group){.depth = row->depth, .is_type = row->is_type, .stem = row->stem}) &&
                irk_map_set(context, &positions, key, groups->count);
        }
        if (is_whole) {
            row->number = (uint32_t)irk_map_get(&positions, key) - 1;
            groups->items[row->number].count++;
        }
    }
    irk_string_map_free(context, &stems);
    irk_map_free(context, &positions);
    return is_whole;
}

static bool place_groups(irk_context *context, group_vector *groups) {
    irk_index_vector sorted = {0};
    irk_string_map counts = {0};
    bool is_whole = irk_vector_resize(context, &sorted, groups->count);
    for (uint32_t i = 0; i < sorted.count; i++) {
        sorted.items[i] = i;
    }
    if (sorted.count) {
        qsort_r(sorted.items, sorted.count, sizeof *sorted.items, compare_groups, groups->items);
    }
    for (uint32_t i = 0, position = 0; i < sorted.count && is_whole; i++) {
        group *placed = &groups->items[sorted.items[i]];
        placed->next_position = position;
        placed->next_number = (uint32_t)irk_string_map_get(&counts, placed->stem);
        position += placed->count;
        is_whole = irk_string_map_set(context, &counts, placed->stem, placed->next_number + placed->count);
    }
    irk_vector_free(context, &sorted);
    irk_string_map_free(context, &counts);
    return is_whole;
}

bool irk_aliases_sort(irk_context *context, irk_aliases *aliases) {
    group_vector groups = {0};
    irk_index_vector order = {0};
    bool is_whole = form_groups(context, aliases, &groups) && place_groups(context, &groups) &&
                    irk_vector_resize(context, &order, aliases->order.count);
    for (uint32_t i = 0; i < order.count; i++) {
        struct irk_alias *row = &aliases->rows.items[aliases->order.items[i]];
        group *own = &groups.items[row->number];
        row->number = own->next_number++;
        order.items[own->next_position++] = aliases->order.items[i];
    }
    irk_vector_free(context, &groups);
    irk_vector_free(context, &aliases->order);
    aliases->order = order;
    return is_whole;
}
