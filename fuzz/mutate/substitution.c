/* Changes a type or an attribute along all its uses. A new type spreads from one value to the ops that define
 * and use it, through their other values and their regions, and between symbols and their users. */
#include "fuzz/mutate/mutation.h"
#include "ir/entries/parameters.h"
#include "ir/entries/rewrite.h"
#include "ir/ops/uses.h"
#include "irkit/symbols.h"

enum {
    /* They keep the cost of a change constant, but for a search of the ops for each symbol. */
    MOST_OPS_REACHED = 192,
    MOST_SYMBOLS_REACHED = 6,
};

typedef enum {
    ELEMENT,
    SIZE,
    MEMORY_SPACE,
} aspect;

typedef struct {
    irk_mutation *mutation;
    aspect changes;
    irk_type old_element;
    irk_type new_element;
    int64_t old_size;
    int64_t new_size;
    irk_attribute old_space;
    irk_attribute new_space;

    irk_entry_rewriter rewriter;
    irk_op_vector reached;
    irk_map is_reached;
    irk_string symbols[MOST_SYMBOLS_REACHED];
    uint32_t symbol_count;
    bool has_failed;
} substitution;

static irk_entry reshape(substitution *change, const irk_node *node) {
    irk_module *module = change->mutation->module;
    irk_outline outline = irk_outline_of(module, (irk_type){node->id});
    bool is_memref = node->kind == IRK_TYPE_MEMREF || node->kind == IRK_TYPE_UNRANKED_MEMREF;
    bool is_changed = change->changes == MEMORY_SPACE && is_memref &&
                      irk_attribute_equal(module, outline.space, change->old_space);
    outline.space = is_changed ? change->new_space : outline.space;
    for (uint32_t i = 0; i < outline.rank && change->changes == SIZE; i++) {
        is_changed |= outline.sizes[i] == change->old_size;
        outline.sizes[i] = outline.sizes[i] == change->old_size ? change->new_size : outline.sizes[i];
    }
    irk_type type = is_changed ? irk_outline_type(module, &outline) : (irk_type){node->id};
    /* An outline has no room for a tensor's encoding. */
    change->has_failed |= !type.id || (is_changed && !is_memref && irk_node_attribute(node, 1).id);
    return type.id ? type.id : node->id;
}

/* Numbers keep their types: most are positions and counts. */
static irk_entry replace_node(irk_entry_rewriter *rewriter, const irk_node *node) {
    substitution *change = rewriter->user;
    irk_module *module = rewriter->source;
    if (irk_node_is_shaped(node) && change->changes != ELEMENT) {
        return reshape(change, node);
    }
    if (change->changes == ELEMENT && irk_node_is_type(node) &&
        irk_type_equal(module, (irk_type){node->id}, change->old_element)) {
        return change->new_element.id;
    }
    change->has_failed |= node->kind == IRK_TYPE_COMPLEX && change->changes == ELEMENT &&
                          irk_type_kind(module, change->new_element) == IRK_TYPE_INDEX;
    bool may_hold_types = (irk_node_is_type(node) && !irk_node_is_text(node) && !irk_node_is_opaque(node)) ||
                          node->kind == IRK_ATTRIBUTE_TYPE || node->kind == IRK_LIST;
    return may_hold_types ? 0 : node->id;
}

/* Gives 0 for an entry that stays as it is. */
static irk_entry substitute(substitution *change, irk_entry entry) {
    irk_module *module = change->mutation->module;
    irk_entry result = entry ? irk_entry_rewrite(&change->rewriter, entry) : 0;
    return result && irk_resolve(module, result) != irk_resolve(module, entry) ? result : 0;
}

static void reach(substitution *change, irk_op op) {
    irk_context *context = change->mutation->module->context;
    if (op.index && !irk_map_get(&change->is_reached, IRK_HANDLE_KEY(op))) {
        change->has_failed |= change->reached.count == MOST_OPS_REACHED ||
                              !irk_map_set(context, &change->is_reached, IRK_HANDLE_KEY(op), 1) ||
                              !irk_vector_push(context, &change->reached, op);
    }
}

static void change_value(substitution *change, irk_value value) {
    irk_type type = {change->has_failed ? 0 : substitute(change, irk_value_type(value).id)};
    if (!type.id) {
        return;
    }
    irk_value_set_type(value, type);
    irk_op definition = irk_value_defining_op(value);
    reach(change, definition.index ? definition : irk_block_parent(irk_value_block(value)));
    IRK_FOR_EACH_USE(use, value) {
        reach(change, irk_use_op(use));
    }
}

static void change_arguments(substitution *change, irk_block block) {
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        change_value(change, irk_block_argument(block, i));
    }
}

/* The name of the symbol that the op is, or that one of its slots refers to; or an empty one. */
static irk_string symbol_of(irk_op op) {
    irk_module *module = irk_op_module(op);
    if (irk_op_has_trait(op, IRK_TRAIT_SYMBOL)) {
        return irk_symbol_name(op);
    }
    const irk_node *slots = irk_op_properties(op);
    for (uint32_t i = 0; (slots->holds & IRK_HOLDS_SYMBOL) && i < slots->child_count; i++) {
        if (irk_node_child(module, slots, i)->kind == IRK_ATTRIBUTE_SYMBOL_REF) {
            return irk_attribute_string(module, irk_node_attribute(slots, i));
        }
    }
    return (irk_string){0};
}

static void reach_by_symbol(substitution *change, irk_string name) {
    for (uint32_t i = 0; i < change->symbol_count; i++) {
        name.size = irk_string_equal(change->symbols[i], name) ? 0 : name.size;
    }
    change->has_failed |= name.size && change->symbol_count == MOST_SYMBOLS_REACHED;
    if (!name.size || change->has_failed) {
        return;
    }
    change->symbols[change->symbol_count++] = name;
    const irk_op_vector *ops = &change->mutation->ops;
    for (uint32_t i = 0; i < ops->count; i++) {
        if (irk_string_equal(symbol_of(ops->items[i]), name)) {
            reach(change, ops->items[i]);
        }
    }
}

static void change_slots(substitution *change, irk_op op) {
    irk_mutation *mutation = change->mutation;
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    for (uint32_t i = 0; i < row->slot_count; i++) {
        irk_attribute old = irk_op_slot(op, i);
        irk_attribute value = {substitute(change, old.id)};
        bool is_data = (row->traits & (IRK_TRAIT_CONSTANT | IRK_TRAIT_SYMBOL)) && !row->slots[i].value_type;
        irk_type type = {
            value.id || !is_data ? 0 : substitute(change, irk_attribute_type(mutation->module, old).id)};
        if (type.id) {
            value = irk_random_constant(mutation->module, &mutation->choices, type);
            change->has_failed |= !value.id;
        }
        if (value.id) {
            irk_op_set_attribute(op, row->slots[i].name, value);
        }
    }
}

static bool admits_types(const irk_catalog *catalog, irk_op op) {
    bool (*admits)(irk_module *, irk_type) = catalog->book->admits;
    bool does = true;
    for (uint32_t i = 0; admits && i < irk_op_operand_count(op); i++) {
        does = does && admits(irk_op_module(op), irk_op_operand_type(op, i));
    }
    for (uint32_t i = 0; admits && i < irk_op_result_count(op); i++) {
        does = does && admits(irk_op_module(op), irk_op_result_type(op, i));
    }
    return does;
}

static void change_op(substitution *change, irk_op op) {
    const irk_catalog *catalog = irk_op_catalog(op);
    if (!catalog || !catalog->has_rules || irk_op_has_opaque_properties(op) ||
        (catalog->book->is_closed && change->changes == ELEMENT &&
         !catalog->book->admits(irk_op_module(op), change->new_element))) {
        change->has_failed = true;
        return;
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        change_value(change, irk_op_operand(op, i));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        change_value(change, irk_op_result(op, i));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            change_arguments(change, block);
            reach(change,
                  irk_op_has_trait(op, IRK_TRAIT_NO_TERMINATOR) ? (irk_op){0} : irk_block_last_op(block));
        }
    }
    if (irk_op_has_trait(op, IRK_TRAIT_TERMINATOR)) {
        reach(change, irk_op_parent(op));
    }
    change_slots(change, op);
    reach_by_symbol(change, symbol_of(op));
    change->has_failed |= !admits_types(catalog, op);
}

static irk_type other_element(irk_mutation *mutation, irk_type element) {
    static const irk_float_format formats[] = {IRK_F16, IRK_BF16, IRK_F32, IRK_F64, IRK_F128, IRK_F8E5M2};
    static const uint32_t widths[] = {1, 4, 7, 8, 16, 32, 33, 64, 128};
    irk_module *module = mutation->module;
    irk_entry_kind kind = irk_type_kind(module, element);
    if (kind == IRK_TYPE_FLOAT) {
        return irk_float_type(module, IRK_CHOOSE_FROM(&mutation->choices, formats));
    }
    if (kind != IRK_TYPE_INTEGER) {
        return (irk_type){0};
    }
    return irk_one_in(&mutation->choices, 8)
               ? irk_index_type(module)
               : irk_integer_type(module, IRK_CHOOSE_FROM(&mutation->choices, widths), IRK_SIGNLESS);
}

static bool choose_change(substitution *change, irk_type type) {
    static const int64_t sizes[] = {IRK_DYNAMIC, IRK_DYNAMIC, 0, 1, 1, 2, 3, 4, 7, 8, 16, 33};
    irk_mutation *mutation = change->mutation;
    irk_outline outline = irk_outline_of(mutation->module, type);
    if (outline.kind == IRK_TYPE_MEMREF && irk_one_in(&mutation->choices, 4)) {
        change->changes = MEMORY_SPACE;
        change->old_space = outline.space;
        change->new_space.id =
            outline.space.id ? 0 : irk_number_value(mutation->module, 1 + irk_choose(&mutation->choices, 3));
        return true;
    }
    if (outline.rank && irk_one_in(&mutation->choices, 2)) {
        change->changes = SIZE;
        change->old_size = outline.sizes[irk_choose(&mutation->choices, outline.rank)];
        change->new_size = IRK_CHOOSE_FROM(&mutation->choices, sizes);
        return true;
    }
    change->changes = ELEMENT;
    change->old_element = irk_type_element(mutation->module, outline.element);
    change->new_element = other_element(mutation, change->old_element);
    return change->new_element.id && !irk_type_is_integer(mutation->module, change->old_element, 1);
}

bool irk_try_change_type(irk_mutation *mutation, irk_op op) {
    irk_module *module = mutation->module;
    irk_value value = irk_op_result_count(op) ? irk_op_result(op, 0) : irk_op_operand(op, 0);
    substitution change = {.mutation = mutation};
    if (!value.index || mutation->release != IRK_NEWEST_RELEASE || module->stored_form ||
        !choose_change(&change, irk_value_type(value))) {
        return false;
    }
    change.rewriter =
        (irk_entry_rewriter){.source = module, .target = module, .user = &change, .replace = replace_node};
    change_value(&change, value);
    for (uint32_t i = 0; i < change.reached.count && !change.has_failed; i++) {
        change_op(&change, change.reached.items[i]);
    }
    bool is_made = change.reached.count && !change.has_failed;
    irk_entry_rewriter_free(&change.rewriter);
    irk_vector_free(module->context, &change.reached);
    irk_map_free(module->context, &change.is_reached);
    return is_made;
}

/* The other ops of its kind and body that have the same attribute follow. */
bool irk_try_change_attribute(irk_mutation *mutation, irk_op op) {
    irk_module *module = mutation->module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (!mutation->draws_from_rows || !irk_op_kind_slot_count(kind) ||
        !irk_catalog_is_trusted(irk_op_catalog(op)) || irk_op_has_opaque_properties(op)) {
        return false;
    }
    uint32_t position = irk_choose(&mutation->choices, kind->definition->slot_count);
    irk_string name = kind->definition->slots[position].name;
    irk_attribute old = irk_op_slot(op, position);
    irk_row_state state = {.repertoire = &mutation->repertoire};
    irk_generator generator = irk_mutation_generator(mutation, op);
    irk_rows_start(&generator, &state);
    irk_attribute value = irk_redraw_slot(&generator, op, position);
    irk_rows_stop(&generator);
    irk_mutation_end_generator(mutation, &generator);
    if (!value.id || irk_attribute_equal(module, old, value)) {
        return false;
    }
    for (uint32_t i = 0; i < mutation->ops.count && old.id; i++) {
        irk_op other = mutation->ops.items[i];
        if (other.body == op.body && irk_op_kind_of(other) == kind &&
            irk_attribute_equal(module, irk_op_slot(other, position), old)) {
            irk_op_set_attribute(other, name, value);
        }
    }
    return irk_op_set_attribute(op, name, value);
}
