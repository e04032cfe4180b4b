/* The rules that all symbols and all tables follow. */
#include "ir/entries/parameters.h"
#include "ir/symbols/symbol.h"

static bool forbids_public_declarations(irk_op symbol) {
    const irk_op_definition *row = irk_op_kind_of(symbol)->definition;
    return row && row->symbols.has_private_declarations;
}

static bool has_valid_visibility(irk_op symbol) {
    irk_attribute attribute = irk_op_attribute(symbol, IRK_SYMBOL_VISIBILITY);
    const irk_node *node = irk_attribute_node(irk_op_module(symbol), attribute);
    return !attribute.id || irk_symbol_visibility(symbol) != IRK_PUBLIC ||
           (node->definition && irk_node_string(irk_op_module(symbol), node).data) ||
           (node->kind == IRK_ATTRIBUTE_STRING && irk_string_is(node->bytes, "public"));
}

static bool may_go_unnamed(const irk_op_kind *kind) {
    uint32_t slot = irk_slot_find(kind, IRK_LITERAL(IRK_SYMBOL_NAME));
    return slot != IRK_NO_SLOT && kind->definition->slots[slot].encoding == IRK_SLOT_OPTIONAL;
}

irk_status irk_symbol_verify(irk_op symbol) {
    if (!irk_op_is_symbol(symbol)) {
        if (!irk_op_attribute(symbol, IRK_SYMBOL_NAME).id && may_go_unnamed(irk_op_kind_of(symbol))) {
            return IRK_OK;
        }
        return irk_op_error(symbol, IRK_INVALID, "requires string attribute '" IRK_SYMBOL_NAME "'");
    }
    if (!has_valid_visibility(symbol)) {
        return irk_op_error(symbol, IRK_INVALID,
                            "needs a '" IRK_SYMBOL_VISIBILITY "' of \"public\", \"private\" or \"nested\"");
    }
    if (forbids_public_declarations(symbol) && irk_symbol_visibility(symbol) == IRK_PUBLIC &&
        irk_symbol_is_declaration(symbol)) {
        return irk_op_error(symbol, IRK_INVALID, "is a declaration and cannot be public; mark it private");
    }
    irk_op parent = irk_op_parent(symbol);
    if (irk_op_kind_of(parent)->definition && !irk_op_is_symbol_table(parent)) {
        return irk_op_error(symbol, IRK_INVALID, "is a symbol, but its parent '%.*s' is no symbol table",
                            IRK_SPELL(irk_op_name(parent)));
    }
    return IRK_OK;
}

static irk_status verify_names(const irk_symbol_table *index) {
    IRK_FOR_EACH_OP(op, irk_op_entry_block(irk_symbol_table_op(index), 0)) {
        irk_string name = irk_symbol_name(op);
        irk_op first = name.data ? irk_symbol_table_lookup(index, name) : op;
        if (!IRK_SAME(first, op)) {
            irk_diagnostic *error =
                irk_diagnostic_create(irk_op_context(op), IRK_ERROR, irk_place_of_op(op),
                                      "redefinition of symbol named '%.*s'", IRK_SPELL(name));
            irk_diagnostic_add_note(error, irk_place_of_op(first), "the first definition is here");
            irk_diagnostic_emit_in(op.body, error);
            return IRK_INVALID;
        }
    }
    return IRK_OK;
}

/* An index that is not new may have missed edits. */
static irk_status verify_table(irk_symbol_tables *tables, irk_op table, bool is_index_new) {
    irk_block block = irk_op_entry_block(table, 0);
    if (irk_op_region_count(table) != 1 || !block.index || irk_block_next(block).index) {
        return irk_op_error(table, IRK_INVALID, "is a symbol table and must have one region with one block");
    }
    irk_symbol_table *kept = tables ? irk_symbol_tables_get(tables, table) : NULL;
    irk_symbol_table *index = kept ? kept : irk_symbol_table_create(table);
    irk_status status = index ? IRK_OK : IRK_NO_MEMORY;
    if (index && (!is_index_new || irk_symbol_table_had_repeated_names(index))) {
        status = verify_names(index);
    }
    if (!kept) {
        irk_symbol_table_destroy(index);
    }
    return status;
}

irk_status irk_symbol_table_verify(irk_symbol_tables *tables, irk_op table) {
    return verify_table(tables, table, !tables);
}

irk_status irk_symbol_table_index_and_verify(irk_symbol_tables *tables, irk_op table) {
    return verify_table(tables, table, true);
}
