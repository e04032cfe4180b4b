#include "passes/symbols/liveness.h"

#include "ir/symbols/uses.h"

enum {
    LIVE = 1U << 0U,
    WHOLE = 1U << 1U, /* A table all of whose ops are live. */
    HAS_OBSTACLE = 1U << 2U,
};

static uint64_t marks_of(const irk_liveness *state, irk_op op) {
    return irk_map_get(&state->marks, IRK_HANDLE_KEY(op));
}

/* A failure here, as everywhere below, is left in the module's status. */
static bool add_mark(irk_liveness *state, irk_op op, uint64_t mark) {
    uint64_t marks = marks_of(state, op);
    return !(marks & mark) &&
           irk_map_set(irk_op_context(op), &state->marks, IRK_HANDLE_KEY(op), marks | mark);
}

static void keep(irk_liveness *state, irk_op op) {
    if (add_mark(state, op, LIVE)) {
        (void)irk_vector_push(irk_op_context(op), &state->pending, op);
    }
}

static irk_op next_under_tables(irk_op op, irk_op root) {
    return irk_op_is_symbol_table(op) ? irk_walk_next_pre_order(op, root) : irk_walk_skip(op, root);
}

/* Keeps all that a path of names can reach from the table. */
static void keep_whole(irk_liveness *state, irk_op table) {
    if (!add_mark(state, table, WHOLE)) {
        return;
    }
    for (irk_op op = next_under_tables(table, table); op.index; op = next_under_tables(op, table)) {
        keep(state, op);
    }
}

static void keep_target(irk_liveness *state, irk_op symbol) {
    keep(state, symbol);
    if (state->keeps_named_tables_whole && irk_op_is_symbol_table(symbol)) {
        keep_whole(state, symbol);
    }
}

static void keep_referenced(irk_liveness *state, irk_op table, irk_attribute reference) {
    uint32_t length = irk_symbol_reference_length(irk_op_module(table), reference);
    if (!length || !irk_vector_resize(irk_op_context(table), &state->steps, length)) {
        return;
    }
    uint32_t resolved = irk_symbol_lookup_steps(state->indexes, table, reference, state->steps.items);
    if (resolved < length &&
        !(resolved && irk_op_is_possible_symbol_table(state->steps.items[resolved - 1]))) {
        return;
    }
    for (uint32_t i = 0; i + 1 < resolved; i++) {
        keep(state, state->steps.items[i]);
    }
    keep_target(state, state->steps.items[resolved - 1]);
}

/* An op in a table that is not isolated may use the results of its siblings. */
static void keep_operands(irk_liveness *state, irk_op op, irk_block table_block) {
    for (uint32_t i = 0; op.body == table_block.body && i < irk_op_operand_count(op); i++) {
        irk_op definition = irk_value_defining_op(irk_op_operand(op, i));
        if (definition.index && IRK_SAME(irk_op_block(definition), table_block)) {
            keep(state, definition);
        }
    }
}

static void open_table(irk_liveness *state, irk_op table) {
    (void)irk_vector_push(irk_op_context(table), &state->tables, table);
    IRK_FOR_EACH_OP(op, irk_op_entry_block(table, 0)) {
        if (state->is_root(state, op)) {
            keep(state, op);
        }
    }
}

static irk_status follow(irk_liveness *state, irk_op live) {
    irk_op table = irk_op_parent(live);
    IRK_WALK_SCOPE(op, live) {
        if (!irk_find_references(&state->finder, op)) {
            if (state->refuses_possible_tables && irk_op_is_possible_symbol_table(op) &&
                !irk_op_kind_of(op)->is_registered) {
                return irk_refuse_unknown_uses(op);
            }
            if (add_mark(state, table, HAS_OBSTACLE)) {
                (void)irk_vector_push(irk_op_context(op), &state->obstacles, op);
            }
        }
        for (uint32_t i = 0; i < state->finder.found.count; i++) {
            keep_referenced(state, table, state->finder.found.items[i]);
        }
        keep_operands(state, op, irk_op_block(live));
        if (irk_op_is_symbol_table(op)) {
            open_table(state, op);
        }
    }
    return irk_module_status(irk_op_module(live));
}

static bool holds_dead_ops(const irk_liveness *state, irk_op table) {
    irk_op op = next_under_tables(table, table);
    while (op.index && (marks_of(state, op) & LIVE)) {
        op = next_under_tables(op, table);
    }
    return op.index != 0;
}

static void keep_what_it_might_name(irk_liveness *state, irk_op obstacle) {
    irk_op table = irk_op_parent(obstacle);
    while (!irk_op_is_symbol_table(table)) {
        table = irk_op_parent(table);
    }
    if (holds_dead_ops(state, table)) {
        irk_op_report(obstacle, IRK_WARNING, "all symbols are kept, since '%.*s' %s",
                      IRK_SPELL(irk_op_name(obstacle)), irk_why_uses_are_unknown(obstacle));
        keep_whole(state, table);
    }
}

/* Obstacles come last, so that there is no warning where all is live anyway. */
static irk_status propagate(irk_liveness *state) {
    irk_status status = irk_module_status(irk_op_module(state->root));
    while (status == IRK_OK && (state->pending.count || state->obstacles.count)) {
        if (state->pending.count) {
            status = follow(state, irk_vector_pop(&state->pending));
        } else {
            keep_what_it_might_name(state, irk_vector_pop(&state->obstacles));
        }
    }
    return status == IRK_OK ? irk_module_status(irk_op_module(state->root)) : status;
}

static void sweep(const irk_liveness *state) {
    bool has_erased = false;
    for (uint32_t i = 0; i < state->tables.count; i++) {
        irk_op next = irk_block_first_op(irk_op_entry_block(state->tables.items[i], 0));
        while (next.index) {
            irk_op op = next;
            next = irk_op_next(op);
            if (!(marks_of(state, op) & LIVE)) {
                has_erased = irk_op_erase(op);
            }
        }
    }
    if (has_erased) {
        irk_module *module = irk_op_module(state->root);
        pthread_mutex_lock(&module->lock); /* Nested tables may be swept on several threads. */
        module->drops_unused_entries = true;
        pthread_mutex_unlock(&module->lock);
    }
}

irk_status irk_erase_dead_symbols(irk_liveness *liveness, const irk_op *kept, uint32_t kept_count) {
    irk_module *module = irk_op_module(liveness->root);
    liveness->indexes = irk_symbol_tables_create(module->context);
    liveness->finder.module = module;
    open_table(liveness, liveness->root);
    for (uint32_t i = 0; i < kept_count; i++) {
        keep_target(liveness, kept[i]);
        for (irk_op op = irk_op_parent(kept[i]); !IRK_SAME(op, liveness->root); op = irk_op_parent(op)) {
            keep(liveness, op);
        }
    }
    irk_status status = propagate(liveness);
    if (status == IRK_OK) {
        sweep(liveness);
    }
    irk_symbol_tables_destroy(liveness->indexes);
    irk_reference_finder_free(&liveness->finder);
    irk_map_free(module->context, &liveness->marks);
    irk_vector_free(module->context, &liveness->pending);
    irk_vector_free(module->context, &liveness->steps);
    irk_vector_free(module->context, &liveness->tables);
    irk_vector_free(module->context, &liveness->obstacles);
    return status == IRK_OK ? irk_module_status(module) : status;
}
