#include "passes/driver/pattern_set.h"

#include "ir/ops/body.h"

irk_pattern_set *irk_pattern_set_create(irk_context *context) {
    irk_pattern_set *set = irk_allocate(context, 1, sizeof *set);
    if (set) {
        set->context = context;
    }
    return set;
}

void irk_pattern_set_destroy(irk_pattern_set *set) {
    if (!set) {
        return;
    }
    for (uint32_t i = 0; i < set->entries.count; i++) {
        irk_free(set->context, set->entries.items[i].op_name);
    }
    irk_vector_free(set->context, &set->entries);
    irk_free(set->context, set);
}

irk_status irk_pattern_set_add(irk_pattern_set *set, const char *op_name, uint32_t benefit,
                               irk_pattern *pattern, void *user) {
    char *name = op_name ? irk_copy_string(set->context, irk_string_of(op_name)) : NULL;
    if ((op_name && !name) || !irk_vector_reserve(set->context, &set->entries, 1U)) {
        irk_free(set->context, name);
        return IRK_NO_MEMORY;
    }
    uint32_t at = set->entries.count++;
    for (; at > 0 && set->entries.items[at - 1].benefit < benefit; at--) {
        set->entries.items[at] = set->entries.items[at - 1];
    }
    set->entries.items[at] = (irk_pattern_entry){name, benefit, pattern, user};
    return IRK_OK;
}

void irk_pattern_set_add_canonicalizations(irk_pattern_set *set) {
    set->has_canonicalizations = true;
}

static bool index_kind(const irk_pattern_set *set, irk_pattern_index *index, const irk_op_kind *kind) {
    if (!irk_vector_resize(set->context, &index->starts, IRK_MAX(index->starts.count, kind->index + 1)) ||
        !irk_vector_reserve(set->context, &index->entries, set->entries.count + 1)) {
        return false;
    }
    index->starts.items[kind->index] = index->entries.count + 1;
    for (uint32_t i = 0; i < set->entries.count; i++) {
        const char *name = set->entries.items[i].op_name;
        if (!name || irk_string_is(kind->name, name)) {
            index->entries.items[index->entries.count++] = i + 1;
        }
    }
    index->entries.items[index->entries.count++] = 0;
    return true;
}

bool irk_pattern_set_apply(const irk_pattern_set *set, irk_pattern_index *index, irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    bool is_indexed = kind->index < index->starts.count && index->starts.items[kind->index];
    if (!is_indexed && !index_kind(set, index, kind)) {
        return false;
    }
    for (const uint32_t *at = &index->entries.items[index->starts.items[kind->index] - 1];
         *at && !op.body->has_failed_pattern; at++) {
        const irk_pattern_entry *entry = &set->entries.items[*at - 1];
        if (entry->rewrite(entry->user, op)) {
            return true;
        }
    }
    return false;
}

void irk_pattern_index_free(irk_context *context, irk_pattern_index *index) {
    irk_vector_free(context, &index->starts);
    irk_vector_free(context, &index->entries);
}
