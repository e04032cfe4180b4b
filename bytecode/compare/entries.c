/* Compares attributes and types of two modules. */
#include "bytecode/compare/comparison.h"

#include "ir/entries/codec.h"
#include "ir/entries/resource.h"
#include "ir/text/printer.h"

#include <ctype.h>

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

bool irk_resources_match(const irk_resource *left, const irk_resource *right) {
    return irk_string_equal(left->group, right->group) && irk_string_equal(left->key, right->key) &&
           left->has_value == right->has_value &&
           (!left->has_value || (left->kind == right->kind &&
                                 (left->kind != IRK_RESOURCE_BLOB || left->alignment == right->alignment) &&
                                 irk_string_equal(left->value, right->value)));
}

static bool named_resources_match(const irk_comparison *comparison, irk_string text) {
    const irk_resource_vector *resources = &comparison->modules[0]->resources;
    for (uint32_t i = 0; i < resources->count; i++) {
        const irk_resource *resource = &resources->items[i];
        if (!irk_resource_is_named_in(resource, text)) {
            continue;
        }
        uint32_t other = irk_resource_find(comparison->modules[1], resource->group, resource->key);
        if (other == IRK_NO_RESOURCE ||
            !irk_resources_match(resource, &comparison->modules[1]->resources.items[other])) {
            return false;
        }
    }
    return true;
}

static bool is_text(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_TEXT || node->kind == IRK_TYPE_TEXT;
}

static bool is_record(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_RECORD || node->kind == IRK_TYPE_RECORD;
}

static bool spellings_match(const irk_comparison *comparison, const irk_node *left, const irk_node *right) {
    irk_buffer texts[] = {{.context = comparison->modules[0]->context},
                          {.context = comparison->modules[1]->context}};
    irk_spell_entry(comparison->modules[0], left->id, &texts[0]);
    irk_spell_entry(comparison->modules[1], right->id, &texts[1]);
    bool match = irk_string_equal(irk_buffer_string(&texts[0]), irk_buffer_string(&texts[1]));
    irk_buffer_free(&texts[0]);
    irk_buffer_free(&texts[1]);
    return match;
}

/* The next `distinct[N]`: returns the text up to its number, and leaves what follows the number. */
static irk_string take_distinct(irk_string *rest, uint64_t *number) {
    const irk_string keyword = IRK_LITERAL("distinct[");
    const char *found = memmem(rest->data, rest->size, keyword.data, keyword.size);
    irk_string before = {rest->data, found ? (size_t)(found - rest->data) + keyword.size : rest->size};
    *rest = irk_string_drop(*rest, before.size);
    for (*number = 0; rest->size && isdigit((unsigned char)rest->data[0]);
         *rest = irk_string_drop(*rest, 1)) {
        *number = (10 * *number + (uint64_t)(rest->data[0] - '0')) & UINT32_MAX;
    }
    return before;
}

/* Equal but for the numbers of their `distinct` attributes, which must correspond. */
static bool texts_match(irk_comparison *comparison, irk_string left, irk_string right) {
    irk_pairing numbers = {0};
    bool match = true;
    while (match && (left.size || right.size)) {
        uint64_t pair[2] = {0};
        match = irk_string_equal(take_distinct(&left, &pair[0]), take_distinct(&right, &pair[1])) &&
                (!left.size || irk_pair_up(comparison, &numbers, pair[0], pair[1]));
    }
    irk_map_free(comparison->modules[0]->context, &numbers.partners[0]);
    irk_map_free(comparison->modules[0]->context, &numbers.partners[1]);
    return match;
}

/* All but their children. */
static bool contents_match(irk_comparison *comparison, const irk_node *left, const irk_node *right) {
    irk_module *const *modules = comparison->modules;
    if (left->kind != right->kind || left->child_count != right->child_count ||
        left->number_count != right->number_count ||
        !irk_string_equal(irk_node_dialect(modules[0], left), irk_node_dialect(modules[1], right))) {
        return false;
    }
    if (left->kind == IRK_ATTRIBUTE_OPAQUE || left->kind == IRK_TYPE_OPAQUE) {
        return irk_unreadable_bytes_match(comparison, left->bytes, right->bytes);
    }
    if (left->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        return irk_resources_match(&modules[0]->resources.items[left->numbers[0]],
                                   &modules[1]->resources.items[right->numbers[0]]);
    }
    bool numbers_distincts = is_text(left) && (left->holds & IRK_HOLDS_DISTINCT);
    return (numbers_distincts ? texts_match(comparison, left->bytes, right->bytes)
                              : irk_string_equal(left->bytes, right->bytes)) &&
           (!left->number_count ||
            memcmp(left->numbers, right->numbers, left->number_count * sizeof *left->numbers) == 0) &&
           (!is_text(left) || !(left->holds & IRK_HOLDS_RESOURCE) ||
            named_resources_match(comparison, left->bytes)) &&
           (!(left->identity || right->identity) ||
            irk_pair_up(comparison, &comparison->identities, left->id, right->id));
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
    bool is_mixed = (is_text(left) && is_record(right)) || (is_record(left) && is_text(right));
    bool match =
        is_mixed ? spellings_match(comparison, left, right) : contents_match(comparison, left, right);
    for (uint32_t i = 0; i < left->child_count && match && !is_mixed; i++) {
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
