/* Dictionary attributes, which are kept sorted by name. */
#include "ir/entries/attribute.h"
#include "ir/support/local_room.h"

#include <stdlib.h>

enum {
    USUAL_ENTRY_COUNT = 16,
};

typedef struct {
    irk_named_attribute entry;
    uint32_t position;
} numbered_entry;

static int compare_entries(const void *left_entry, const void *right_entry) {
    const numbered_entry *left = left_entry;
    const numbered_entry *right = right_entry;
    int order = irk_string_compare(left->entry.name, right->entry.name);
    return order ? order : (left->position > right->position) - (left->position < right->position);
}

static irk_attribute intern_sorted(irk_module *module, const numbered_entry *sorted, uint32_t count) {
    IRK_LOCAL_ROOM(uint32_t, 2 * USUAL_ENTRY_COUNT) room;
    irk_index_vector children = IRK_VECTOR_IN(room);
    if (!irk_vector_reserve(module->context, &children, 2 * (uint64_t)count)) {
        return (irk_attribute){0};
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_named_attribute entry = sorted[i].entry;
        if (entry.value.id && (i + 1 == count || !irk_string_equal(entry.name, sorted[i + 1].entry.name))) {
            children.items[children.count++] = irk_string_attribute(module, entry.name).id;
            children.items[children.count++] = entry.value.id;
        }
    }
    irk_node key = {
        .kind = IRK_ATTRIBUTE_DICTIONARY, .children = children.items, .child_count = children.count};
    irk_attribute dictionary = {irk_intern_parts(module, &key, 0)};
    irk_vector_free(module->context, &children);
    return dictionary;
}

static void sort_entries(numbered_entry *entries, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (compare_entries(&entries[i - 1], &entries[i]) > 0) {
            qsort(entries, count, sizeof *entries, compare_entries);
            return;
        }
    }
}

/* The entries of `base`, which may be none, and then `entries`. */
static irk_attribute extend(irk_module *module, irk_attribute base, const irk_named_attribute *entries,
                            uint32_t count) {
    uint32_t base_count = irk_attribute_count(module, base);
    uint32_t total = base_count + count;
    IRK_LOCAL_ROOM(numbered_entry, USUAL_ENTRY_COUNT) room;
    IRK_VECTOR(numbered_entry) all = IRK_VECTOR_IN(room);
    if (!irk_vector_reserve(module->context, &all, total)) {
        return (irk_attribute){0};
    }
    for (uint32_t i = 0; i < total; i++) {
        all.items[i] = (numbered_entry){
            i < base_count ? irk_dictionary_entry(module, base, i) : entries[i - base_count], i};
    }
    sort_entries(all.items, total);
    irk_attribute dictionary = intern_sorted(module, all.items, total);
    irk_vector_free(module->context, &all);
    return dictionary;
}

irk_attribute irk_dictionary_attribute(irk_module *module, const irk_named_attribute *entries,
                                       uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i].value.id && !irk_is_attribute(module, entries[i].value)) {
            return (irk_attribute){0};
        }
    }
    return extend(module, (irk_attribute){0}, entries, count);
}

irk_attribute irk_dictionary_set(irk_module *module, irk_attribute dictionary, irk_string name,
                                 irk_attribute value) {
    irk_attribute changed = extend(module, dictionary, &(irk_named_attribute){name, value}, 1);
    return irk_attribute_count(module, changed) ? changed : (irk_attribute){0};
}

irk_named_attribute irk_dictionary_entry(irk_module *module, irk_attribute dictionary, uint32_t position) {
    const irk_node *node = irk_attribute_node(module, dictionary);
    if (node->kind != IRK_ATTRIBUTE_DICTIONARY || position >= node->child_count / 2) {
        return (irk_named_attribute){IRK_LITERAL(""), {0}};
    }
    return (irk_named_attribute){irk_node_child(module, node, 2 * position)->bytes,
                                 irk_node_attribute(node, 2 * position + 1)};
}

irk_attribute irk_dictionary_find(irk_module *module, irk_attribute dictionary, irk_string name) {
    const irk_node *node = irk_attribute_node(module, dictionary);
    uint32_t low = 0;
    uint32_t high = node->kind == IRK_ATTRIBUTE_DICTIONARY ? node->child_count / 2 : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = irk_string_compare(name, irk_node_child(module, node, 2 * middle)->bytes);
        if (order == 0) {
            return irk_node_attribute(node, 2 * middle + 1);
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return (irk_attribute){0};
}
