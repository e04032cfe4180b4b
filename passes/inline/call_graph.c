#include "passes/inline/call_graph.h"

#include "passes/inline/call.h"

static irk_context *context_of(const irk_call_graph *graph) {
    return irk_op_context(graph->root);
}

/* Simplifying and inlining may bring new nodes, none of which counts as a function. */
static uint32_t function_of(const irk_call_graph *graph, uint32_t node) {
    return node < graph->function_of_node.count ? graph->function_of_node.items[node] : 0;
}

uint32_t irk_call_graph_callee(irk_call_graph *graph, uint32_t caller, irk_op op) {
    if (!irk_op_has_trait(op, IRK_TRAIT_CALL)) {
        return 0;
    }
    uint32_t node = graph->functions.items[caller].node;
    return function_of(graph,
                       irk_symbol_graph_resolve(&graph->symbols, node, irk_op_attribute(op, "callee")));
}

static void add_edge(irk_call_graph *graph, uint32_t from, uint32_t to) {
    if (to && !irk_call_graph_has_edge(graph, from, to) &&
        irk_map_set(context_of(graph), &graph->edges, irk_pair(from, to), 1)) {
        (void)irk_vector_push(context_of(graph), &graph->functions.items[from].edges, to);
    }
}

/* What is named from outside any function stays. */
static void count_use(irk_call_graph *graph, uint32_t function, irk_symbol_link link, int32_t change) {
    graph->has_unknown_uses = graph->has_unknown_uses || link.kind == IRK_LINK_UNKNOWN;
    irk_counted_use use = {link.kind == IRK_LINK_NAMES ? function_of(graph, link.target) : 0, change};
    irk_function *target = &graph->functions.items[use.function];
    if (!function) {
        target->is_discardable = false;
    } else if (target->is_discardable &&
               irk_vector_push(context_of(graph), &graph->functions.items[function].uses, use)) {
        target->use_count += change;
    }
}

void irk_call_graph_count_uses(irk_call_graph *graph, uint32_t function, irk_op op, int32_t change) {
    graph->links.count = 0;
    irk_symbol_graph_scan_op(&graph->symbols, graph->functions.items[function].node, op, &graph->links);
    for (uint32_t i = 0; i < graph->links.count; i++) {
        count_use(graph, function, graph->links.items[i], change);
    }
}

void irk_call_graph_release_uses(irk_call_graph *graph, uint32_t function) {
    irk_function *user = &graph->functions.items[function];
    while (user->uses.count) {
        irk_counted_use use = irk_vector_pop(&user->uses);
        graph->functions.items[use.function].use_count -= use.change;
    }
}

/* Every cycle of blocks has a branch to one that does not stand later. `left` has the blocks that were
 * passed. */
static bool branches_back(irk_op op, irk_map *left) {
    bool goes_back = irk_op_successor_count(op) &&
                     !irk_map_set(irk_op_context(op), left, IRK_HANDLE_KEY(irk_op_block(op)), 1);
    for (uint32_t i = 0; i < irk_op_successor_count(op); i++) {
        goes_back = goes_back || irk_map_get(left, IRK_HANDLE_KEY(irk_op_successor(op, i)));
    }
    return goes_back;
}

void irk_call_graph_survey(irk_call_graph *graph, uint32_t function) {
    irk_function *user = &graph->functions.items[function];

    irk_call_graph_release_uses(graph, function);
    user->facts = (irk_body_facts){0};
    irk_map left = {0};
    IRK_WALK_SCOPE(op, user->op) {
        irk_call_graph_count_uses(graph, function, op, 1);
        if (!IRK_SAME(op, user->op)) {
            irk_note_body_op(&user->facts, op);
            user->facts.may_loop = user->facts.may_loop || branches_back(op, &left);
        }
    }
    irk_map_free(context_of(graph), &left);
}

static bool add_function(irk_call_graph *graph, uint32_t node) {
    irk_op op = graph->symbols.nodes.items[node].op;
    irk_function function = {op, node, .is_discardable = irk_symbol_is_discardable(op, graph->root)};
    if (!irk_vector_push(context_of(graph), &graph->functions, function)) {
        return false;
    }
    graph->function_of_node.items[node] = graph->functions.count - 1;
    do {
        node = irk_symbol_graph_holder(&graph->symbols, node);
    } while (node && !function_of(graph, node));
    /* The outermost functions hang on the entry 0, where the search for components starts. */
    add_edge(graph, function_of(graph, node), graph->functions.count - 1);
    graph->functions.items[function_of(graph, node)].holds_functions = true;
    return true;
}

static bool list_functions(irk_call_graph *graph) {
    uint32_t count = graph->symbols.nodes.count;
    bool is_whole = irk_vector_push(context_of(graph), &graph->functions, (irk_function){0}) &&
                    irk_vector_resize(context_of(graph), &graph->function_of_node, count);
    for (uint32_t node = 1; node < count && is_whole; node++) {
        irk_op op = graph->symbols.nodes.items[node].op;
        if (irk_op_has_trait(op, IRK_TRAIT_FUNCTION | IRK_TRAIT_CALLABLE) && !irk_op_is_symbol_table(op) &&
            irk_op_entry_block(op, 0).index) {
            is_whole = add_function(graph, node);
        }
    }
    return is_whole;
}

static void count_other_uses(irk_call_graph *graph) {
    irk_symbol_graph *symbols = &graph->symbols;
    for (uint32_t node = 0; node < graph->function_of_node.count; node++) {
        if (!function_of(graph, node) && irk_symbol_graph_scan(symbols, node)) {
            IRK_FOR_EACH_LINK(i, symbols, node) {
                count_use(graph, 0, symbols->links.items[i], 1);
            }
        }
    }
}

static void add_calls(irk_call_graph *graph, uint32_t function) {
    irk_op root = graph->functions.items[function].op;
    IRK_WALK_SCOPE(op, root) {
        add_edge(graph, function, irk_call_graph_callee(graph, function, op));
    }
}

static void find_components(irk_call_graph *graph) {
    irk_context *context = context_of(graph);
    irk_digraph calls = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < graph->functions.count && is_whole; i++) {
        const irk_index_vector *edges = &graph->functions.items[i].edges;
        for (uint32_t j = 0; j < edges->count && is_whole; j++) {
            is_whole = irk_vector_push(context, &calls.targets, edges->items[j]);
        }
        is_whole = is_whole && irk_digraph_close_node(context, &calls);
    }
    if (is_whole) {
        irk_digraph_find_components(context, &calls, &graph->components);
    }
    irk_digraph_free(context, &calls);
}

irk_status irk_call_graph_build(irk_op root, irk_call_graph *graph) {
    *graph = (irk_call_graph){.root = root};
    if (irk_symbol_graph_start(&graph->symbols, root) && irk_symbol_graph_list(&graph->symbols) &&
        list_functions(graph)) {
        count_other_uses(graph);
        for (uint32_t i = 1; i < graph->functions.count; i++) {
            add_calls(graph, i);
            irk_call_graph_survey(graph, i);
        }
        find_components(graph);
    }
    return irk_module_status(irk_op_module(root));
}

void irk_call_graph_free(irk_call_graph *graph) {
    irk_context *context = context_of(graph);
    for (uint32_t i = 0; i < graph->functions.count; i++) {
        irk_vector_free(context, &graph->functions.items[i].edges);
        irk_vector_free(context, &graph->functions.items[i].uses);
    }
    irk_vector_free(context, &graph->functions);
    irk_digraph_free(context, &graph->components);
    irk_vector_free(context, &graph->function_of_node);
    irk_vector_free(context, &graph->links);
    irk_map_free(context, &graph->edges);
    irk_symbol_graph_free(&graph->symbols);
}
