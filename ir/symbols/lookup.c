/* Lookups, and the collection of indexes that makes them quick. */
#include "ir/symbols/symbol.h"

struct irk_symbol_tables {
    irk_context *context;
    _Atomic(irk_symbol_table *) first; /* Of `indexes`. Most lookups are for it, and take no lock. */
    char padding[IRK_CACHE_LINE_SIZE];
    pthread_mutex_t lock;
    irk_map positions; /* From a table op to its place in `indexes`, counted from 1. */
    IRK_VECTOR(irk_symbol_table *) indexes;
};

irk_symbol_tables *irk_symbol_tables_create(irk_context *context) {
    irk_symbol_tables *tables = irk_allocate(context, 1, sizeof *tables);
    if (tables) {
        tables->context = context;
        pthread_mutex_init(&tables->lock, NULL);
    }
    return tables;
}

void irk_symbol_tables_destroy(irk_symbol_tables *tables) {
    if (!tables) {
        return;
    }
    for (uint32_t i = 0; i < tables->indexes.count; i++) {
        irk_symbol_table_destroy(tables->indexes.items[i]);
    }
    irk_vector_free(tables->context, &tables->indexes);
    irk_map_free(tables->context, &tables->positions);
    pthread_mutex_destroy(&tables->lock);
    irk_free(tables->context, tables);
}

static irk_symbol_table *find_or_build(irk_symbol_tables *tables, irk_op table) {
    uint64_t position = irk_map_get(&tables->positions, IRK_HANDLE_KEY(table));
    if (!position) {
        position = tables->indexes.count + 1ULL;
        if (!irk_vector_push(tables->context, &tables->indexes, NULL) ||
            !irk_map_set(tables->context, &tables->positions, IRK_HANDLE_KEY(table), position)) {
            return NULL;
        }
    }
    irk_symbol_table **index = &tables->indexes.items[position - 1];
    if (!*index) {
        *index = irk_symbol_table_create(table);
        atomic_store(&tables->first, tables->indexes.items[0]);
    }
    /* A table op of another module may have the same key. */
    return *index && irk_symbol_table_op(*index).body == table.body ? *index : NULL;
}

irk_symbol_table *irk_symbol_tables_get(irk_symbol_tables *tables, irk_op table) {
    irk_symbol_table *first = atomic_load(&tables->first);
    if (first && IRK_SAME(irk_symbol_table_op(first), table)) {
        return first;
    }
    pthread_mutex_lock(&tables->lock);
    irk_symbol_table *index = find_or_build(tables, table);
    pthread_mutex_unlock(&tables->lock);
    return index;
}

void irk_symbol_tables_invalidate(irk_symbol_tables *tables, irk_op table) {
    pthread_mutex_lock(&tables->lock);
    uint64_t position = irk_map_get(&tables->positions, IRK_HANDLE_KEY(table));
    if (position) {
        irk_symbol_table *stale = tables->indexes.items[position - 1];
        tables->indexes.items[position - 1] = NULL;
        atomic_store(&tables->first, tables->indexes.items[0]);
        irk_symbol_table_destroy(stale);
    }
    pthread_mutex_unlock(&tables->lock);
}

irk_op irk_symbol_lookup_name(irk_symbol_tables *tables, irk_op table, irk_string name) {
    const irk_symbol_table *index = tables && table.index ? irk_symbol_tables_get(tables, table) : NULL;
    if (index) {
        return irk_symbol_table_lookup(index, name);
    }
    IRK_FOR_EACH_OP(op, irk_op_entry_block(table, 0)) {
        irk_string own = irk_symbol_name(op);
        if (own.data && irk_string_equal(own, name)) {
            return op;
        }
    }
    return (irk_op){table.body, 0};
}

static irk_op step(irk_symbol_tables *tables, irk_op table, irk_attribute reference, uint32_t position) {
    if (position && !irk_op_is_symbol_table(table)) {
        return (irk_op){table.body, 0};
    }
    irk_string name = irk_symbol_reference_name(irk_op_module(table), reference, position);
    return irk_symbol_lookup_name(tables, table, name);
}

irk_op irk_symbol_lookup(irk_symbol_tables *tables, irk_op table, irk_attribute reference) {
    uint32_t length = table.body ? irk_symbol_reference_length(irk_op_module(table), reference) : 0;
    irk_op op = {table.body, length ? table.index : 0};
    for (uint32_t i = 0; i < length && op.index; i++) {
        op = step(tables, op, reference, i);
    }
    return op;
}

irk_op irk_symbol_lookup_from(irk_symbol_tables *tables, irk_op from, irk_attribute reference) {
    return irk_symbol_lookup(tables, irk_symbol_nearest_table(from), reference);
}

uint32_t irk_symbol_lookup_steps(irk_symbol_tables *tables, irk_op table, irk_attribute reference,
                                 irk_op *steps) {
    uint32_t length = table.body ? irk_symbol_reference_length(irk_op_module(table), reference) : 0;
    for (uint32_t i = 0; i < length; i++) {
        table = step(tables, table, reference, i);
        if (!table.index) {
            return i;
        }
        steps[i] = table;
    }
    return length;
}
