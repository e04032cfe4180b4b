#include "passes/symbols/liveness.h"

#include "ir/symbols/uses.h"

enum {
    LIVE = 1U << 0U,
    WHOLE = 1U << 1U, /* A table all of whose ops are live. */
};

static bool has_mark(const irk_liveness *state, uint32_t node, uint32_t mark) {
    return node < state->marks.count && (state->marks.items[node] & mark);
}

/* A failure here, as everywhere below, is left in the module's status. */
static bool add_mark(irk_liveness *state, uint32_t node, uint32_t mark) {
    if (has_mark(state, node, mark) ||
        (node >= state->marks.count &&
         !irk_vector_resize(state->graph.context, &state->marks, state->graph.nodes.count))) {
        return false;
    }
    state->marks.items[node] |= mark;
    return true;
}

static void keep(irk_liveness *state, uint32_t node) {
    if (add_mark(state, node, LIVE)) {
        (void)irk_vector_push(state->graph.context, &state->pending, node);
    }
}

static irk_op next_under_tables(irk_op op, irk_op root) {
    return irk_op_is_symbol_table(op) ? irk_walk_next_pre_order(op, root) : irk_walk_skip(op, root);
}

/* Keeps all that a path of names can reach from the table. */
static void keep_whole(irk_liveness *state, irk_op table) {
    for (irk_op op = next_under_tables(table, table); op.index; op = next_under_tables(op, table)) {
        keep(state, irk_symbol_graph_node(&state->graph, op));
    }
}

static void keep_target(irk_liveness *state, uint32_t node) {
    irk_op symbol = state->graph.nodes.items[node].op;
    keep(state, node);
    if (state->keeps_named_tables_whole && irk_op_is_symbol_table(symbol) && add_mark(state, node, WHOLE)) {
        keep_whole(state, symbol);
    }
}

/* The table in which the op's references are resolved. */
static irk_op table_around(const irk_liveness *state, irk_op op) {
    while (!IRK_SAME(op, state->root)) {
        op = irk_op_parent(op);
        if (irk_op_is_symbol_table(op)) {
            break;
        }
    }
    return op;
}

static irk_status note_obstacle(irk_liveness *state, irk_op op) {
    if (state->refuses_possible_tables && irk_op_is_possible_symbol_table(op) &&
        !irk_op_kind_of(op)->is_registered) {
        return irk_refuse_unknown_uses(op);
    }
    irk_op table = table_around(state, op);
    if (!irk_map_get(&state->obstructed, IRK_HANDLE_KEY(table)) &&
        irk_map_set(state->graph.context, &state->obstructed, IRK_HANDLE_KEY(table), 1)) {
        (void)irk_vector_push(state->graph.context, &state->obstacles, op);
    }
    return IRK_OK;
}

static irk_status follow(irk_liveness *state, uint32_t node) {
    irk_symbol_graph *graph = &state->graph;
    irk_status status = IRK_OK;
    irk_symbol_graph_scan(graph, node);
    IRK_FOR_EACH_LINK(i, graph, node) {
        irk_symbol_link link = graph->links.items[i];
        if (link.kind == IRK_LINK_UNKNOWN) {
            status = status == IRK_OK ? note_obstacle(state, link.op) : status;
        } else if (link.kind == IRK_LINK_NAMES) {
            keep_target(state, link.target);
        } else if (link.kind != IRK_LINK_HOLDS || state->is_root(state, graph->nodes.items[link.target].op)) {
            keep(state, link.target);
        }
    }
    return status == IRK_OK ? irk_module_status(irk_op_module(state->root)) : status;
}

static bool holds_dead_ops(irk_liveness *state, irk_op table) {
    irk_op op = next_under_tables(table, table);
    while (op.index && has_mark(state, irk_symbol_graph_node(&state->graph, op), LIVE)) {
        op = next_under_tables(op, table);
    }
    return op.index != 0;
}

static void keep_what_it_might_name(irk_liveness *state, irk_op obstacle) {
    irk_op table = table_around(state, obstacle);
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
    for (uint32_t i = 0; i < state->graph.links.count; i++) {
        irk_symbol_link link = state->graph.links.items[i];
        if (link.kind == IRK_LINK_HOLDS && !has_mark(state, link.target, LIVE)) {
            has_erased = irk_op_erase(state->graph.nodes.items[link.target].op);
        }
    }
    if (has_erased) {
        irk_module *module = irk_op_module(state->root);
        pthread_mutex_lock(&module->lock); /* Nested tables may be swept on several threads. */
        module->drops_unused_entries = true;
        pthread_mutex_unlock(&module->lock);
    }
}

static void keep_given(irk_liveness *state, const irk_op *kept, uint32_t kept_count) {
    keep(state, 0);
    for (uint32_t i = 0; i < kept_count; i++) {
        uint32_t node = irk_symbol_graph_node(&state->graph, kept[i]);
        keep_target(state, node);
        while (node) {
            node = irk_symbol_graph_holder(&state->graph, node);
            keep(state, node);
        }
    }
}

irk_status irk_erase_dead_symbols(irk_liveness *liveness, const irk_op *kept, uint32_t kept_count) {
    irk_module *module = irk_op_module(liveness->root);
    irk_status status = IRK_NO_MEMORY;
    if (irk_symbol_graph_start(&liveness->graph, liveness->root)) {
        keep_given(liveness, kept, kept_count);
        status = propagate(liveness);
    }
    if (status == IRK_OK) {
        sweep(liveness);
    }
    irk_symbol_graph_free(&liveness->graph);
    irk_map_free(module->context, &liveness->obstructed);
    irk_vector_free(module->context, &liveness->marks);
    irk_vector_free(module->context, &liveness->pending);
    irk_vector_free(module->context, &liveness->obstacles);
    return status == IRK_OK ? irk_module_status(module) : status;
}
