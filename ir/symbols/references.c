#include "ir/symbols/references.h"

#include "ir/entries/parameters.h"

/* Attributes share their parts, so without this mark a search could take exponential time. */
static bool is_first_visit(irk_reference_finder *finder, irk_entry node) {
    return irk_map_get(&finder->last_search, node) != finder->search_count &&
           irk_map_set(finder->module->context, &finder->last_search, node, finder->search_count);
}

static bool add_found(irk_reference_finder *finder, irk_attribute reference) {
    return !is_first_visit(finder, reference.id) ||
           irk_vector_push(finder->module->context, &finder->found, reference);
}

static bool queue(irk_reference_finder *finder, const irk_node *node) {
    return !(node->holds & IRK_HOLDS_SYMBOL) ||
           irk_vector_push(finder->module->context, &finder->pending, node->id);
}

static bool search_node(irk_reference_finder *finder, const irk_node *node) {
    if (node->kind == IRK_ATTRIBUTE_SYMBOL_REF) {
        return irk_vector_push(finder->module->context, &finder->found, (irk_attribute){node->id});
    }
    bool is_whole = true;
    for (uint32_t i = node->child_count; i-- > 0 && is_whole;) {
        is_whole = queue(finder, irk_node_child(finder->module, node, i));
    }
    return is_whole;
}

static bool search_pending(irk_reference_finder *finder) {
    bool is_whole = true;
    while (is_whole && finder->pending.count) {
        irk_entry next = irk_vector_pop(&finder->pending);
        is_whole = !is_first_visit(finder, next) || search_node(finder, irk_resolve(finder->module, next));
    }
    return is_whole;
}

typedef void value_visitor(void *user, irk_value value);

/* Visits the values that the op defines: its results, and the arguments of its blocks. Those of a table are
 * left out, so that looking at it does not decode it. */
static void visit_values(irk_op op, value_visitor *visit, void *user) {
    for (uint32_t i = 0; i < irk_op_row_of(op)->result_count; i++) {
        visit(user, irk_op_result(op, i));
    }
    if (!irk_op_row_of(op)->structure || irk_op_is_symbol_table(op)) {
        return;
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                visit(user, irk_block_argument(block, i));
            }
        }
    }
}

/* A lack of memory shows in the module's status. */
static void note(irk_reference_finder *finder, const irk_node *node) {
    finder->holds |= node->holds;
    (void)queue(finder, node);
}

static void note_type(void *finder, irk_value value) {
    note(finder, irk_type_node(value.body->module, irk_value_type(value)));
}

/* The position of the slot in which the op names symbols by strings, or IRK_NO_SLOT. */
static uint32_t naming_slot(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    return row && row->symbols.names.kind == IRK_SLOT_PART ? row->symbols.names.position : IRK_NO_SLOT;
}

/* Strings, at any depth of a value, are found as the flat references that they stand for. */
static bool search_strings(irk_reference_finder *finder, irk_attribute value) {
    irk_module *module = finder->module;
    finder->pending.count = 0;
    bool is_whole = irk_vector_push(module->context, &finder->pending, value.id);
    while (is_whole && finder->pending.count) {
        const irk_node *node = irk_resolve(module, irk_vector_pop(&finder->pending));
        irk_string name = irk_node_string(module, node);
        if (name.data) {
            is_whole = add_found(finder, irk_symbol_ref_attribute(module, name));
        } else if (node->child_count && !(node->holds & IRK_HOLDS_SYMBOL) &&
                   is_first_visit(finder, node->id)) {
            for (uint32_t i = node->child_count; i-- > 0 && is_whole;) {
                is_whole = irk_vector_push(module->context, &finder->pending, node->children[i]);
            }
        }
    }
    return is_whole;
}

bool irk_find_references(irk_reference_finder *finder, irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    finder->found.count = finder->pending.count = finder->holds = 0;
    visit_values(op, note_type, finder);
    if (!row->properties && !row->attributes.id && !row->structure &&
        !(finder->holds & (IRK_HOLDS_SYMBOL | IRK_HOLDS_OPAQUE))) {
        return true;
    }
    note(finder, irk_attribute_node(finder->module, irk_op_discardable_attributes(op)));
    note(finder, irk_op_properties(op));
    finder->search_count++;
    if (!search_pending(finder) ||
        (naming_slot(op) != IRK_NO_SLOT && !search_strings(finder, irk_op_slot(op, naming_slot(op))))) {
        return false;
    }
    return !(finder->holds & IRK_HOLDS_OPAQUE) && !irk_op_has_opaque_properties(op) &&
           !irk_op_is_possible_symbol_table(op) && irk_module_status(finder->module) == IRK_OK;
}

void irk_reference_finder_free(irk_reference_finder *finder) {
    irk_context *context = finder->module->context;
    irk_vector_free(context, &finder->found);
    irk_vector_free(context, &finder->pending);
    irk_map_free(context, &finder->last_search);
}

const char *irk_why_uses_are_unknown(irk_op op) {
    if (irk_op_is_possible_symbol_table(op)) {
        return "has no definition and may be a symbol table";
    }
    return irk_op_has_opaque_properties(op) ? "has properties that irkit has no definition to read"
                                            : "has an attribute or a type that irkit has no codec to read";
}

static irk_entry rewrite_node(irk_entry_rewriter *entries, const irk_node *node) {
    irk_reference_rewriter *rewriter = (irk_reference_rewriter *)entries;
    if (!(node->holds & IRK_HOLDS_SYMBOL)) {
        return node->id;
    }
    return node->kind == IRK_ATTRIBUTE_SYMBOL_REF
               ? rewriter->replace(rewriter->user, (irk_attribute){node->id}).id
               : 0;
}

irk_reference_rewriter irk_reference_rewriter_start(irk_module *module, irk_reference_replacer *replace,
                                                    void *user) {
    return (irk_reference_rewriter){
        .entries = {.source = module, .target = module, .replace = rewrite_node},
        .replace = replace,
        .user = user,
    };
}

/* Stores the rewritten node in `*entry` if it differs, so that what is unchanged keeps its encoding. */
static void rewrite_into(irk_reference_rewriter *rewriter, const irk_node *node, irk_entry *entry) {
    if (node->holds & IRK_HOLDS_SYMBOL) {
        irk_entry rewritten = irk_entry_rewrite(&rewriter->entries, node->id);
        *entry = rewritten == node->id ? *entry : rewritten;
    }
}

static irk_entry rewrite_string(irk_entry_rewriter *entries, const irk_node *node) {
    const irk_reference_rewriter *rewriter = entries->user;
    irk_module *module = entries->target;
    irk_string name = irk_node_string(module, node);
    if (!name.data) {
        return node->holds & IRK_HOLDS_SYMBOL ? node->id : 0;
    }
    irk_attribute replacement = rewriter->replace(rewriter->user, irk_symbol_ref_attribute(module, name));
    return irk_string_like(module, node, irk_attribute_string(module, replacement)).id;
}

static bool rewrite_strings(irk_reference_rewriter *rewriter, irk_op op, uint32_t slot) {
    irk_module *module = irk_op_module(op);
    irk_attribute old = irk_op_slot(op, slot);
    irk_entry_rewriter strings = {
        .source = module, .target = module, .user = rewriter, .replace = rewrite_string};
    irk_attribute rewritten = {irk_entry_rewrite(&strings, old.id)};
    irk_entry_rewriter_free(&strings);
    return irk_attribute_equal(module, old, rewritten) ||
           irk_op_set_attribute(op, irk_op_kind_of(op)->definition->slots[slot].name, rewritten);
}

static void rewrite_type(void *rewriter, irk_value value) {
    irk_type type = irk_value_type(value);
    rewrite_into(rewriter, irk_type_node(value.body->module, type), &type.id);
    if (type.id && type.id != irk_value_type(value).id) {
        irk_value_set_type(value, type);
    }
}

bool irk_rewrite_references(irk_reference_rewriter *rewriter, irk_op op) {
    irk_module *module = irk_op_module(op);
    if (naming_slot(op) != IRK_NO_SLOT && !rewrite_strings(rewriter, op, naming_slot(op))) {
        return false;
    }
    visit_values(op, rewrite_type, rewriter);
    irk_op_attributes old = irk_op_attributes_of(op);
    irk_op_attributes rewritten = old;
    rewrite_into(rewriter, irk_op_properties(op), &rewritten.properties);
    rewrite_into(rewriter, irk_attribute_node(module, old.discardable), &rewritten.discardable.id);
    if (irk_module_status(module) != IRK_OK) {
        return false;
    }
    return (rewritten.properties == old.properties && rewritten.discardable.id == old.discardable.id) ||
           irk_op_set_attributes(op, rewritten);
}

void irk_reference_rewriter_free(irk_reference_rewriter *rewriter) {
    irk_entry_rewriter_free(&rewriter->entries);
}

irk_attribute irk_reference_with_name(irk_module *module, irk_attribute reference, uint32_t position,
                                      irk_attribute name) {
    const irk_node *node = irk_attribute_node(module, reference);
    irk_attribute_vector names = {0};
    irk_attribute renamed = {0};
    if (irk_vector_resize(module->context, &names, node->child_count)) {
        for (uint32_t i = 0; i < names.count; i++) {
            names.items[i] = i == position ? name : irk_node_attribute(node, i);
        }
        renamed = irk_nested_symbol_ref(module, names.items, names.count);
    }
    irk_vector_free(module->context, &names);
    return renamed;
}
