#include "passes/symbols/graph.h"

#include "ir/symbols/references.h"

typedef struct {
    irk_symbol_graph *graph;
    irk_symbol_tables *indexes;
    irk_reference_finder finder;
    irk_map positions; /* From an op to its node. */
    irk_map edges;     /* Pairs of a node and a target, or of a node and the id of an unresolved reference. */
    irk_op_vector tables;
} builder;

static bool add_node(builder *state, irk_op op) {
    irk_symbol_graph *graph = state->graph;
    return irk_map_set(graph->context, &state->positions, IRK_HANDLE_KEY(op), graph->nodes.count) &&
           irk_vector_push(graph->context, &graph->nodes, (irk_symbol_node){.op = op});
}

static bool list_symbols(builder *state, irk_op root) {
    bool is_whole = true;
    for (irk_op op = root; op.index && is_whole; op = irk_walk_next_pre_order(op, root)) {
        if (IRK_SAME(op, root) || (irk_op_is_symbol_table(irk_op_parent(op)) && irk_op_is_symbol(op))) {
            is_whole = add_node(state, op);
        }
        if (is_whole && irk_op_is_symbol_table(op)) {
            is_whole = irk_vector_push(state->graph->context, &state->tables, op);
        }
    }
    return is_whole;
}

static uint32_t node_of(const builder *state, irk_op op) {
    return op.index ? (uint32_t)irk_map_get(&state->positions, IRK_HANDLE_KEY(op)) : 0;
}

static uint32_t node_around(const builder *state, irk_op op) {
    while (op.index && !node_of(state, op)) {
        op = irk_op_parent(op);
    }
    return node_of(state, op);
}

static bool add_edge(builder *state, uint32_t from, irk_op table, irk_attribute reference) {
    irk_symbol_graph *graph = state->graph;
    uint32_t to = node_of(state, irk_symbol_lookup(state->indexes, table, reference));
    /* The ids of nodes lie above all positions, so the two kinds of key stay apart. */
    uint64_t key = irk_pair(from, to ? to : reference.id);
    if (irk_map_get(&state->edges, key)) {
        return true;
    }
    irk_symbol_node *source = &graph->nodes.items[from];
    graph->nodes.items[to].user_count += to != 0;
    return irk_map_set(graph->context, &state->edges, key, 1) &&
           (to ? irk_vector_push(graph->context, &source->targets, to)
               : irk_vector_push(graph->context, &source->unresolved, reference));
}

static bool add_edges_from(builder *state, irk_op table, irk_op top) {
    uint32_t from = node_around(state, top);
    IRK_WALK_SCOPE(op, top) {
        if (!irk_find_references(&state->finder, op)) {
            state->graph->nodes.items[from].has_unknown_uses = true;
            state->graph->has_unknown_uses = true;
        }
        for (uint32_t i = 0; i < state->finder.found.count; i++) {
            if (!add_edge(state, from, table, state->finder.found.items[i])) {
                return false;
            }
        }
    }
    return true;
}

irk_status irk_symbol_graph_build(irk_op root, irk_symbol_graph *graph) {
    irk_module *module = irk_op_module(root);
    *graph = (irk_symbol_graph){.context = module->context};
    builder state = {
        .graph = graph, .indexes = irk_symbol_tables_create(module->context), .finder = {.module = module}};
    bool is_whole = state.indexes && list_symbols(&state, root);
    for (uint32_t i = 0; i < state.tables.count; i++) {
        IRK_FOR_EACH_OP(op, irk_op_entry_block(state.tables.items[i], 0)) {
            is_whole = is_whole && add_edges_from(&state, state.tables.items[i], op);
        }
    }
    irk_symbol_tables_destroy(state.indexes);
    irk_reference_finder_free(&state.finder);
    irk_map_free(module->context, &state.positions);
    irk_map_free(module->context, &state.edges);
    irk_vector_free(module->context, &state.tables);
    return irk_module_status(module);
}

void irk_symbol_graph_free(irk_symbol_graph *graph) {
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        irk_vector_free(graph->context, &graph->nodes.items[i].targets);
        irk_vector_free(graph->context, &graph->nodes.items[i].unresolved);
    }
    irk_vector_free(graph->context, &graph->nodes);
}

void irk_symbol_graph_spell(const irk_symbol_graph *graph, uint32_t node, irk_buffer *out) {
    irk_op_vector path = {0};
    irk_op op = graph->nodes.items[node].op;
    while (!IRK_SAME(op, graph->nodes.items[0].op) && irk_vector_push(graph->context, &path, op)) {
        op = irk_op_parent(op);
    }
    while (path.count) {
        irk_string name = irk_symbol_name(irk_vector_pop(&path));
        irk_buffer_append_text(out, name.data ? "@" : "?");
        if (name.data) {
            irk_symbol_spell_name(out, name);
        }
        irk_buffer_append_text(out, path.count ? "::" : "");
    }
    irk_vector_free(graph->context, &path);
}
