/* The index of one table op. */
#include "ir/symbols/symbol.h"
#include "irkit/edit.h"

#include <inttypes.h>

enum {
    NODES_BEFORE_PROPERTIES = 4,
};

struct irk_symbol_table {
    irk_op op;
    irk_block block;
    irk_string_map symbols; /* To the op's index in the block's body. */
    uint64_t next_suffix;
    bool hides_names;
    bool had_repeated_names;
};

static bool add_entry(irk_symbol_table *table, irk_op symbol) {
    return irk_string_map_set(irk_op_context(symbol), &table->symbols, irk_symbol_name(symbol), symbol.index);
}

/* Rows mostly follow the order of the block. A name is made shortly before the properties that hold it. */
static void prefetch_later_name(irk_op op) {
    op.index += IRK_PREFETCH_DISTANCE;
    uint32_t properties = op.index < op.body->rows.ops.count ? irk_op_row_of(op)->properties : 0;
    for (uint32_t back = 0; back < NODES_BEFORE_PROPERTIES && properties; back++) {
        irk_prefetch_node(irk_op_module(op), properties - back);
    }
}

irk_symbol_table *irk_symbol_table_create(irk_op table) {
    if (!table.body) {
        return NULL;
    }
    irk_symbol_table *index = irk_allocate(irk_op_context(table), 1, sizeof *index);
    if (!index) {
        return NULL;
    }
    index->op = table;
    index->block = irk_op_entry_block(table, 0);
    IRK_FOR_EACH_OP(op, index->block) {
        prefetch_later_name(op);
        irk_string name = irk_symbol_name(op);
        index->hides_names = index->hides_names || (!name.data && irk_op_has_opaque_properties(op));
        bool is_repeated = name.data && irk_string_map_get(&index->symbols, name);
        index->had_repeated_names |= is_repeated;
        if (name.data && !is_repeated &&
            !irk_string_map_set(irk_op_context(op), &index->symbols, name, op.index)) {
            irk_symbol_table_destroy(index);
            return NULL;
        }
    }
    return index;
}

void irk_symbol_table_destroy(irk_symbol_table *table) {
    if (table) {
        irk_string_map_free(irk_op_context(table->op), &table->symbols);
        irk_free(irk_op_context(table->op), table);
    }
}

irk_op irk_symbol_table_op(const irk_symbol_table *table) {
    return table->op;
}

bool irk_symbol_table_hides_names(const irk_symbol_table *table) {
    return table->hides_names;
}

bool irk_symbol_table_had_repeated_names(const irk_symbol_table *table) {
    return table->had_repeated_names;
}

irk_op irk_symbol_table_lookup(const irk_symbol_table *table, irk_string name) {
    return (irk_op){table->block.body, (uint32_t)irk_string_map_get(&table->symbols, name)};
}

static bool is_taken(const irk_symbol_table *const *tables, uint32_t count, irk_string name) {
    for (uint32_t i = 0; i < count; i++) {
        if (irk_symbol_table_lookup(tables[i], name).index) {
            return true;
        }
    }
    return false;
}

/* The first `name_N` from `*suffix` on that no table has; its data is NULL if memory ran out. */
static irk_string free_name(const irk_symbol_table *table, irk_string name, uint64_t *suffix,
                            const irk_symbol_table *const *others, uint32_t other_count) {
    irk_module *module = irk_op_module(table->op);
    irk_buffer candidate = {.context = module->context};
    do {
        candidate.size = 0;
        irk_buffer_append_string(&candidate, name);
        irk_buffer_format(&candidate, "_%" PRIu64, (*suffix)++);
    } while (!candidate.failed && (is_taken(&table, 1, irk_buffer_string(&candidate)) ||
                                   is_taken(others, other_count, irk_buffer_string(&candidate))));
    irk_string kept = {0};
    if (!candidate.failed) {
        kept = irk_module_keep_string(module, irk_buffer_string(&candidate));
    }
    irk_buffer_free(&candidate);
    return kept;
}

static irk_status place(irk_symbol_table *table, irk_op *symbol, irk_op before) {
    if (IRK_SAME(irk_op_block(*symbol), table->block) && table->block.index) {
        return IRK_OK;
    }
    if (irk_op_block(*symbol).index) {
        return irk_op_error(*symbol, IRK_INVALID, "cannot enter a symbol table: it has another parent");
    }
    if (!table->block.index || (before.index && !IRK_SAME(irk_op_block(before), table->block))) {
        return irk_op_error(*symbol, IRK_INVALID, "cannot be placed: the position is not in the table");
    }
    irk_op last = irk_block_last_op(table->block);
    if (!before.index && irk_op_has_trait(last, IRK_TRAIT_TERMINATOR)) {
        before = last;
    }
    *symbol = irk_op_move(*symbol, before.index ? irk_before(before) : irk_at_end(table->block), NULL);
    return irk_module_status(irk_op_module(table->op));
}

irk_status irk_symbol_table_insert(irk_symbol_table *table, irk_op *symbol, irk_op before,
                                   irk_string *final_name) {
    if (!irk_op_is_symbol(*symbol)) {
        return irk_op_error(*symbol, IRK_INVALID, "cannot enter a symbol table: it has no name");
    }
    irk_status status = place(table, symbol, before);
    if (status != IRK_OK) {
        return status;
    }
    irk_op holder = irk_symbol_table_lookup(table, irk_symbol_name(*symbol));
    if (holder.index && !IRK_SAME(holder, *symbol)) {
        irk_string name = free_name(table, irk_symbol_name(*symbol), &table->next_suffix, NULL, 0);
        if (!name.data || !irk_symbol_set_name(*symbol, name)) {
            return IRK_NO_MEMORY;
        }
    }
    if (final_name) {
        *final_name = irk_symbol_name(*symbol);
    }
    return add_entry(table, *symbol) ? IRK_OK : IRK_NO_MEMORY;
}

void irk_symbol_table_remove(irk_symbol_table *table, irk_op symbol) {
    irk_string name = irk_symbol_name(symbol);
    if (name.data && IRK_SAME(irk_symbol_table_lookup(table, name), symbol)) {
        irk_string_map_set(irk_op_context(symbol), &table->symbols, name, 0);
    }
}

bool irk_symbol_table_erase(irk_symbol_table *table, irk_op symbol) {
    irk_symbol_table_remove(table, symbol);
    return irk_op_erase(symbol);
}

irk_status irk_symbol_table_rename(irk_symbol_table *table, irk_op symbol, irk_string name) {
    if (!irk_op_is_symbol(symbol) || !IRK_SAME(irk_op_block(symbol), table->block)) {
        return irk_op_error(symbol, IRK_INVALID, "cannot be renamed: it is no symbol of the table");
    }
    if (irk_symbol_table_lookup(table, name).index) {
        return irk_op_error(symbol, IRK_INVALID, "cannot be renamed: the name '%.*s' is taken",
                            IRK_SPELL(name));
    }
    irk_status status = irk_symbol_replace_uses(symbol, name, irk_within_op(table->op));
    if (status != IRK_OK) {
        return status;
    }
    irk_symbol_table_remove(table, symbol);
    return irk_symbol_set_name(symbol, name) && add_entry(table, symbol) ? IRK_OK : IRK_NO_MEMORY;
}

irk_status irk_symbol_table_rename_to_unique(irk_symbol_table *table, irk_op symbol,
                                             const irk_symbol_table *const *others, uint32_t other_count) {
    uint64_t suffix = 0;
    irk_string name = free_name(table, irk_symbol_name(symbol), &suffix, others, other_count);
    return name.data ? irk_symbol_table_rename(table, symbol, name) : IRK_NO_MEMORY;
}
