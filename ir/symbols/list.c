/* Lists symbols from their graph. */
#include "irkit/symbol_list.h"

#include "ir/ops/require.h"
#include "ir/symbols/graph.h"
#include "ir/symbols/symbol.h"

typedef struct {
    irk_symbol_list *list;
    irk_symbol_graph graph;
    uint32_t *positions; /* For each node, that of its symbol or of the closest one around it. */
    irk_map seen;        /* Pairs of a symbol and a target, or of a symbol and an undefined reference. */
    irk_buffer text;
} lister;

static const char *take_text(lister *state) {
    const char *kept =
        irk_arena_copy(state->list->context, &state->list->strings, state->text.data, state->text.size);
    state->text.size = 0;
    return kept;
}

static bool add_node(lister *state, uint32_t node) {
    irk_op op = state->graph.nodes.items[node].op;
    if (node && !irk_op_is_symbol(op)) {
        state->positions[node] = state->positions[irk_symbol_graph_holder(&state->graph, node)];
        return true;
    }
    state->positions[node] = state->list->symbols.count;
    if (node) {
        irk_symbol_graph_spell(&state->graph, node, &state->text);
    }
    return irk_vector_push(state->list->context, &state->list->symbols,
                           (irk_listed_symbol){.op = op, .path = take_text(state)});
}

static void add_link(lister *state, uint32_t from, irk_symbol_link link) {
    irk_symbol_list *list = state->list;
    irk_listed_symbol *source = &list->symbols.items[from];
    source->has_unknown_uses = source->has_unknown_uses || link.kind == IRK_LINK_UNKNOWN;
    list->has_unknown_uses = list->has_unknown_uses || source->has_unknown_uses;
    /* The ids of references lie above all nodes, so the two kinds of key stay apart. */
    uint64_t key = irk_pair(from, link.target ? link.target : link.reference.id);
    if ((link.kind != IRK_LINK_NAMES && link.kind != IRK_LINK_DANGLES) || irk_map_get(&state->seen, key) ||
        !irk_map_set(list->context, &state->seen, key, 1)) {
        return;
    }
    if (link.target) {
        list->symbols.items[state->positions[link.target]].user_count++;
        (void)irk_vector_push(list->context, &source->targets, state->positions[link.target]);
    } else {
        irk_symbol_spell_reference(&state->text, irk_op_module(link.op), link.reference);
        (void)irk_vector_push(list->context, &source->undefined, take_text(state));
    }
}

irk_status irk_list_symbols(irk_op table, irk_symbol_list *list) {
    if (irk_check_root(table, "list the symbols of") != IRK_OK ||
        irk_require_symbol_table(table, "a list of symbols") != IRK_OK) {
        *list = (irk_symbol_list){0};
        return IRK_INVALID;
    }
    irk_context *context = irk_op_context(table);
    *list = (irk_symbol_list){.context = context};
    lister state = {.list = list, .text.context = context};
    irk_symbol_graph *graph = &state.graph;
    if (irk_symbol_graph_start(graph, table) && irk_symbol_graph_complete(graph)) {
        state.positions = irk_allocate(context, graph->nodes.count, sizeof *state.positions);
    }
    bool is_whole = state.positions != NULL;
    for (uint32_t node = 0; is_whole && node < graph->nodes.count; node++) {
        is_whole = add_node(&state, node);
    }
    for (uint32_t node = 0; is_whole && node < graph->nodes.count; node++) {
        IRK_FOR_EACH_LINK(i, graph, node) {
            add_link(&state, state.positions[node], graph->links.items[i]);
        }
    }
    irk_free(context, state.positions);
    irk_map_free(context, &state.seen);
    irk_buffer_free(&state.text);
    irk_symbol_graph_free(graph);
    return irk_module_status(irk_op_module(table));
}

void irk_symbol_list_free(irk_symbol_list *list) {
    for (uint32_t i = 0; i < list->symbols.count; i++) {
        irk_vector_free(list->context, &list->symbols.items[i].targets);
        irk_vector_free(list->context, &list->symbols.items[i].undefined);
    }
    irk_vector_free(list->context, &list->symbols);
    irk_arena_free(list->context, &list->strings);
}
