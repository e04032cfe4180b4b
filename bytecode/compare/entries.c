/* Compares attributes and types of two modules. */
#include "bytecode/compare/comparison.h"

#include "ir/entries/codec.h"

bool irk_pair_up(irk_comparison *comparison, irk_pairing *pairing, uint64_t left, uint64_t right) {
    irk_context *context = comparison->modules[0]->context;
    uint64_t partner = irk_map_get(&pairing->partners[0], left);
    if (partner || irk_map_get(&pairing->partners[1], right)) {
        return partner == right + 1;
    }
    return irk_map_set(context, &pairing->partners[0], left, right + 1) &&
           irk_map_set(context, &pairing->partners[1], right, left + 1);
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

/* Compares the newest pair of nodes, and queues those of their children. A pair counts as equal from then on:
 * if it is not, the whole comparison ends. */
static bool compare_next(irk_comparison *comparison) {
    irk_context *context = comparison->modules[0]->context;
    uint64_t pair = irk_vector_pop(&comparison->pending);
    const irk_node *left = irk_resolve(comparison->modules[0], (irk_entry)(pair >> 32U));
    const irk_node *right = irk_resolve(comparison->modules[1], (irk_entry)pair);
    if (!left->id || !right->id || irk_map_get(&comparison->equal_nodes, left->id) == right->id) {
        return !left->id == !right->id;
    }
    bool match = contents_match(comparison, left, right);
    for (uint32_t i = 0; i < left->child_count && match; i++) {
        match =
            irk_vector_push(context, &comparison->pending, irk_pair(left->children[i], right->children[i]));
    }
    return match && irk_map_set(context, &comparison->equal_nodes, left->id, right->id);
}

bool irk_entries_match(irk_comparison *comparison, irk_entry left, irk_entry right) {
    comparison->pending.count = 0;
    bool match =
        irk_vector_push(comparison->modules[0]->context, &comparison->pending, irk_pair(left, right));
    while (match && comparison->pending.count) {
        match = compare_next(comparison);
    }
    return match;
}
