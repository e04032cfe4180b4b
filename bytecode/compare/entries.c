/* Compares attributes and types of two modules. */
#include "bytecode/compare/comparison.h"

#include "ir/entries/codec.h"

enum {
    EQUAL = 1,
    DIFFERENT
};

bool irk_pair_up(irk_comparison *comparison, irk_pairing *pairing, uint64_t left, uint64_t right) {
    irk_context *context = comparison->modules[0]->context;
    uint64_t partner = irk_map_get(&pairing->partners[0], left);
    if (partner || irk_map_get(&pairing->partners[1], right)) {
        pairing->has_conflict |= partner != right + 1;
        return partner == right + 1;
    }
    return irk_map_set(context, &pairing->partners[0], left, right + 1) &&
           irk_map_set(context, &pairing->partners[1], right, left + 1);
}

void irk_pairing_clear(irk_context *context, irk_pairing *pairing) {
    irk_map_free(context, &pairing->partners[0]);
    irk_map_free(context, &pairing->partners[1]);
    pairing->has_conflict = false;
}

/* Tables agree if one file only appended to those of the other. */
static bool tables_agree(const irk_file *left, const irk_file *right) {
    bool agree = true;
    for (uint32_t i = 0; i < IRK_MIN(left->strings.count, right->strings.count) && agree; i++) {
        agree = irk_string_equal(left->strings.items[i], right->strings.items[i]);
    }
    for (uint32_t i = 0; i < IRK_MIN(left->attribute_count, right->attribute_count) && agree; i++) {
        agree = irk_string_equal(irk_file_entry_bytes(left, i), irk_file_entry_bytes(right, i));
    }
    for (uint32_t i = 0; i < IRK_MIN(left->type_count, right->type_count) && agree; i++) {
        agree = irk_string_equal(irk_file_entry_bytes(left, left->attribute_count + i),
                                 irk_file_entry_bytes(right, right->attribute_count + i));
    }
    return agree;
}

bool irk_unreadable_bytes_match(irk_comparison *comparison, irk_string left, irk_string right) {
    if (!comparison->has_compared_tables) {
        comparison->tables_agree = tables_agree(&comparison->modules[0]->file, &comparison->modules[1]->file);
        comparison->has_compared_tables = true;
    }
    comparison->met_unreadable = comparison->met_unreadable || !comparison->tables_agree;
    return comparison->tables_agree && irk_string_equal(left, right);
}

/* Equal as they are written, but for the numbers of their `distinct` attributes. */
static bool texts_match(const irk_comparison *comparison, const irk_node *left, const irk_node *right) {
    for (uint32_t i = 0; i < left->child_count; i++) {
        bool is_numbered = irk_node_child(comparison->modules[0], left, i)->holds & IRK_HOLDS_DISTINCT;
        if (!irk_string_equal(irk_text_before_part(left, i), irk_text_before_part(right, i)) ||
            !(is_numbered || irk_string_equal(irk_text_of_part(left, i), irk_text_of_part(right, i)))) {
            return false;
        }
    }
    return irk_string_equal(irk_text_before_part(left, left->child_count),
                            irk_text_before_part(right, right->child_count));
}

/* All but their children. */
static bool contents_match(irk_comparison *comparison, const irk_node *left, const irk_node *right) {
    irk_module *const *modules = comparison->modules;
    if (left->kind != right->kind || left->child_count != right->child_count ||
        left->number_count != right->number_count) {
        return false;
    }
    if (left->definition || right->definition) {
        return left->definition && right->definition &&
               irk_string_equal(left->definition->name, right->definition->name);
    }
    if (irk_node_is_text(left)) {
        return texts_match(comparison, left, right);
    }
    if (irk_node_is_opaque(left)) {
        return irk_string_equal(irk_node_dialect(modules[0], left), irk_node_dialect(modules[1], right)) &&
               irk_unreadable_bytes_match(comparison, left->bytes, right->bytes);
    }
    if (left->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        return irk_resources_match(&modules[0]->resources.items[left->numbers[0]],
                                   &modules[1]->resources.items[right->numbers[0]]);
    }
    return irk_string_equal(left->bytes, right->bytes) &&
           (!left->number_count ||
            memcmp(left->numbers, right->numbers, left->number_count * sizeof *left->numbers) == 0) &&
           (!left->identity || irk_pair_up(comparison, &comparison->identities, left->id, right->id));
}

/* Each pair is compared once. The recursion is at most IRK_MAX_ENTRY_DEPTH deep. */
bool irk_entries_match(irk_comparison *comparison, irk_entry left_entry, irk_entry right_entry) {
    const irk_node *left = irk_resolve(comparison->modules[0], left_entry);
    const irk_node *right = irk_resolve(comparison->modules[1], right_entry);
    if (!left->id || !right->id) {
        return !left->id == !right->id;
    }
    uint64_t pair = irk_pair(left->id, right->id);
    uint64_t verdict = irk_map_get(&comparison->verdicts, pair);
    if (verdict) {
        return verdict == EQUAL;
    }
    bool match = contents_match(comparison, left, right);
    for (uint32_t i = 0; i < left->child_count && match; i++) {
        match = irk_entries_match(comparison, left->children[i], right->children[i]);
    }
    return irk_map_set(comparison->modules[0]->context, &comparison->verdicts, pair,
                       match ? EQUAL : DIFFERENT) &&
           match;
}
