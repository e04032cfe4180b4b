/* Names and visibilities of single ops, references as values, and the tables around an op. */
#include "ir/symbols/symbol.h"

#include "ir/entries/parameters.h"
#include "ir/ops/require.h"
#include "ir/support/characters.h"

static const char *const keywords[] = {
    [IRK_PUBLIC] = "public",
    [IRK_PRIVATE] = "private",
    [IRK_NESTED] = "nested",
};

static irk_string string_called(irk_op op, irk_string name) {
    irk_module *module = irk_op_module(op);
    return irk_node_string(module, irk_attribute_node(module, irk_op_find_attribute(op, name)));
}

/* The symbol's name if that is a string of its dialect's own; otherwise NULL. */
static const irk_node *foreign_name(irk_op symbol) {
    const irk_node *name =
        irk_attribute_node(irk_op_module(symbol), irk_op_attribute(symbol, IRK_SYMBOL_NAME));
    return name->definition && irk_node_string(irk_op_module(symbol), name).data ? name : NULL;
}

/* The string is of the same sort as the symbol's name. */
static bool set_string(irk_op op, irk_string name, irk_string text) {
    if (!irk_require_live_op(op)) {
        return false;
    }
    irk_module *module = irk_op_module(op);
    const irk_node *model = foreign_name(op);
    irk_attribute value = model ? irk_string_like(module, model, text) : irk_string_attribute(module, text);
    return value.id && irk_op_set_attribute(op, name, value);
}

irk_string irk_symbol_name(irk_op symbol) {
    return string_called(symbol, IRK_LITERAL(IRK_SYMBOL_NAME));
}

bool irk_symbol_set_name(irk_op symbol, irk_string name) {
    return set_string(symbol, IRK_LITERAL(IRK_SYMBOL_NAME), name);
}

bool irk_op_is_symbol(irk_op op) {
    return irk_symbol_name(op).data != NULL;
}

bool irk_op_is_defined_symbol(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_SYMBOL) ? irk_op_is_symbol(op) : foreign_name(op) != NULL;
}

bool irk_op_is_symbol_table(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE);
}

bool irk_op_is_possible_symbol_table(irk_op op) {
    return irk_op_region_count(op) == 1 && !irk_op_kind_of(op)->definition;
}

bool irk_symbol_is_declaration(irk_op symbol) {
    const irk_op_definition *row = irk_op_kind_of(symbol)->definition;
    if (!row || !row->symbols.content_count) {
        return (irk_op_has_trait(symbol, IRK_TRAIT_FUNCTION) || foreign_name(symbol)) &&
               !irk_op_entry_block(symbol, 0).index;
    }
    for (uint32_t i = 0; i < row->symbols.content_count; i++) {
        irk_part part = row->symbols.contents[i];
        if (part.kind == IRK_SLOT_PART ? irk_op_slot(symbol, part.position).id
                                       : irk_op_entry_block(symbol, part.position).index) {
            return false;
        }
    }
    return true;
}

irk_visibility irk_symbol_visibility(irk_op symbol) {
    irk_string keyword = string_called(symbol, IRK_LITERAL(IRK_SYMBOL_VISIBILITY));
    if (irk_string_is(keyword, keywords[IRK_PRIVATE])) {
        return IRK_PRIVATE;
    }
    return irk_string_is(keyword, keywords[IRK_NESTED]) ? IRK_NESTED : IRK_PUBLIC;
}

bool irk_symbol_set_visibility(irk_op symbol, irk_visibility visibility) {
    /* A dialect with strings of its own spells out every attribute. */
    if (visibility == IRK_PUBLIC && !foreign_name(symbol)) {
        return irk_op_set_attribute(symbol, IRK_LITERAL(IRK_SYMBOL_VISIBILITY), (irk_attribute){0});
    }
    return set_string(symbol, IRK_LITERAL(IRK_SYMBOL_VISIBILITY),
                      irk_string_of(irk_visibility_keyword(visibility)));
}

const char *irk_visibility_keyword(irk_visibility visibility) {
    return (size_t)visibility < IRK_COUNT_OF(keywords) ? keywords[visibility] : "";
}

irk_attribute irk_visibility_parse(irk_module *module, irk_string *text) {
    irk_string word = irk_between(text->data, irk_identifier_end(text->data, irk_string_end(*text)));
    for (size_t i = 0; i < IRK_COUNT_OF(keywords); i++) {
        if (irk_string_is(word, keywords[i])) {
            *text = irk_string_drop(*text, word.size);
            return irk_string_attribute(module, word);
        }
    }
    return (irk_attribute){0};
}

irk_attribute irk_symbol_reference(irk_module *module, const irk_string *names, uint32_t count) {
    irk_attribute_vector strings = {0};
    irk_attribute reference = {0};
    if (count && irk_vector_resize(module->context, &strings, count)) {
        for (uint32_t i = 0; i < count; i++) {
            strings.items[i] = irk_string_attribute(module, names[i]);
        }
        reference = irk_nested_symbol_ref(module, strings.items, count);
    }
    irk_vector_free(module->context, &strings);
    return reference;
}

uint32_t irk_symbol_reference_length(irk_module *module, irk_attribute reference) {
    const irk_node *node = irk_attribute_node(module, reference);
    return node->kind == IRK_ATTRIBUTE_SYMBOL_REF ? node->child_count : node->kind == IRK_ATTRIBUTE_STRING;
}

irk_string irk_symbol_reference_name(irk_module *module, irk_attribute reference, uint32_t position) {
    const irk_node *node = irk_attribute_node(module, reference);
    if (position >= irk_symbol_reference_length(module, reference)) {
        return IRK_LITERAL("");
    }
    return node->kind == IRK_ATTRIBUTE_STRING ? node->bytes : irk_node_child(module, node, position)->bytes;
}

irk_op irk_symbol_nearest_table(irk_op op) {
    while (op.index && !irk_op_is_symbol_table(op)) {
        if (irk_op_is_possible_symbol_table(op)) {
            return (irk_op){op.body, 0};
        }
        op = irk_op_parent(op);
    }
    return op;
}

/* Whether nothing from outside can name the symbols under this op. */
static bool seals_symbols(irk_op op) {
    return !irk_op_is_symbol_table(op) || !irk_op_is_symbol(op) || irk_symbol_visibility(op) == IRK_PRIVATE;
}

static bool is_sealed_under(irk_op table, irk_op root) {
    irk_op op = table;
    while (!seals_symbols(op) && !IRK_SAME(op, root)) {
        op = irk_op_parent(op);
    }
    return seals_symbols(op);
}

bool irk_symbol_is_discardable(irk_op symbol, irk_op root) {
    if (!irk_op_is_defined_symbol(symbol)) {
        return false;
    }
    irk_visibility visibility = irk_symbol_visibility(symbol);
    return visibility == IRK_PRIVATE ||
           (visibility == IRK_NESTED &&
            (!irk_op_parent(root).index || is_sealed_under(irk_op_parent(symbol), root)));
}

irk_status irk_require_symbol_table(irk_op op, const char *purpose) {
    return irk_op_is_symbol_table(op)
               ? IRK_OK
               : irk_op_error(op, IRK_INVALID, "is no symbol table, which %s needs", purpose);
}

irk_status irk_module_root_table(irk_module *module, irk_op *root) {
    *root = irk_module_root(module);
    if (irk_module_status(module) != IRK_OK || irk_op_is_symbol_table(*root)) {
        return irk_module_status(module);
    }
    return irk_error(module->context, IRK_INVALID, (irk_place){.file = irk_string_of(module->name)},
                     "the outermost op must be one symbol table, such as a 'builtin.module'");
}

void irk_symbol_walk_tables(irk_op root, bool are_all_uses_visible, irk_symbol_table_visitor *visitor,
                            void *user) {
    IRK_WALK_POST_ORDER(op, root) {
        if (irk_op_is_symbol_table(op)) {
            visitor(user, op, are_all_uses_visible || is_sealed_under(op, root));
        }
    }
}
