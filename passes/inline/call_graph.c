#include "passes/inline/call_graph.h"

#include "passes/inline/call.h"

static irk_context *context_of(const irk_call_graph *graph) {
    return irk_op_context(graph->root);
}

static uint32_t function_of(const irk_call_graph *graph, irk_op op) {
    return op.index ? (uint32_t)irk_map_get(&graph->positions, IRK_HANDLE_KEY(op)) : 0;
}

static uint32_t resolve(irk_call_graph *graph, irk_op table, irk_attribute reference) {
    return function_of(graph, irk_symbol_lookup(graph->indexes, table, reference));
}

uint32_t irk_call_graph_callee(irk_call_graph *graph, uint32_t caller, irk_op op) {
    if (!irk_op_has_trait(op, IRK_TRAIT_CALL)) {
        return 0;
    }
    return resolve(graph, irk_op_parent(graph->functions.items[caller].op), irk_op_attribute(op, "callee"));
}

static void add_edge(irk_call_graph *graph, uint32_t from, uint32_t to) {
    if (to && !irk_call_graph_has_edge(graph, from, to) &&
        irk_map_set(context_of(graph), &graph->edges, irk_pair(from, to), 1)) {
        (void)irk_vector_push(context_of(graph), &graph->functions.items[from].edges, to);
    }
}

static void count_uses_in(irk_call_graph *graph, irk_op table, uint32_t function, irk_op op, int32_t change) {
    if (!irk_find_references(&graph->finder, op)) {
        graph->has_unknown_uses = true;
    }
    for (uint32_t i = 0; i < graph->finder.found.count; i++) {
        irk_counted_use use = {resolve(graph, table, graph->finder.found.items[i]), change};
        irk_function *target = &graph->functions.items[use.function];
        if (!function) {
            target->is_discardable = false;
        } else if (target->is_discardable &&
                   irk_vector_push(context_of(graph), &graph->functions.items[function].uses, use)) {
            target->use_count += change;
        }
    }
}

void irk_call_graph_count_uses(irk_call_graph *graph, uint32_t function, irk_op op, int32_t change) {
    count_uses_in(graph, irk_op_parent(graph->functions.items[function].op), function, op, change);
}

void irk_call_graph_release_uses(irk_call_graph *graph, uint32_t function) {
    irk_function *user = &graph->functions.items[function];
    while (user->uses.count) {
        irk_counted_use use = irk_vector_pop(&user->uses);
        graph->functions.items[use.function].use_count -= use.change;
    }
}

void irk_call_graph_survey(irk_call_graph *graph, uint32_t function) {
    irk_function *user = &graph->functions.items[function];
    irk_op table = irk_op_parent(user->op);
    irk_call_graph_release_uses(graph, function);
    user->facts = (irk_body_facts){0};
    IRK_WALK_SCOPE(op, user->op) {
        count_uses_in(graph, table, function, op, 1);
        if (!IRK_SAME(op, user->op)) {
            irk_note_body_op(&user->facts, op);
        }
    }
}

static bool add_function(irk_call_graph *graph, irk_op op) {
    uint32_t added = graph->functions.count;
    irk_function function = {.op = op, .is_discardable = irk_symbol_is_discardable(op, graph->root)};
    if (!irk_vector_push(context_of(graph), &graph->functions, function) ||
        !irk_map_set(context_of(graph), &graph->positions, IRK_HANDLE_KEY(op), added)) {
        return false;
    }
    irk_op outer = irk_op_parent(op);
    while (outer.index && !function_of(graph, outer)) {
        outer = irk_op_parent(outer);
    }
    /* The outermost functions hang on the entry 0, where the search for components starts. */
    add_edge(graph, function_of(graph, outer), added);
    graph->functions.items[function_of(graph, outer)].holds_functions = true;
    return true;
}

/* Lists the functions, and the other ops that stand directly in a table. */
static bool list_functions(irk_call_graph *graph, irk_op_vector *others) {
    irk_op root = graph->root;
    bool is_whole = irk_vector_push(context_of(graph), &graph->functions, (irk_function){0});
    for (irk_op op = irk_walk_next_pre_order(root, root); op.index && is_whole;
         op = irk_walk_next_pre_order(op, root)) {
        if (!irk_op_is_symbol_table(irk_op_parent(op))) {
            continue;
        }
        bool is_function = irk_op_has_trait(op, IRK_TRAIT_FUNCTION | IRK_TRAIT_CALLABLE) &&
                           !irk_op_is_symbol_table(op) && irk_op_entry_block(op, 0).index;
        is_whole = is_function ? add_function(graph, op) : irk_vector_push(context_of(graph), others, op);
    }
    return is_whole;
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
    irk_module *module = irk_op_module(root);
    *graph = (irk_call_graph){
        .root = root, .indexes = irk_symbol_tables_create(module->context), .finder = {.module = module}};
    irk_op_vector others = {0};
    if (graph->indexes && list_functions(graph, &others)) {
        for (uint32_t i = 0; i < others.count; i++) {
            IRK_WALK_SCOPE(op, others.items[i]) {
                count_uses_in(graph, irk_op_parent(others.items[i]), 0, op, 1);
            }
        }
        for (uint32_t i = 1; i < graph->functions.count; i++) {
            add_calls(graph, i);
            irk_call_graph_survey(graph, i);
        }
        find_components(graph);
    }
    irk_vector_free(module->context, &others);
    return irk_module_status(module);
}

void irk_call_graph_free(irk_call_graph *graph) {
    irk_context *context = context_of(graph);
    for (uint32_t i = 0; i < graph->functions.count; i++) {
        irk_vector_free(context, &graph->functions.items[i].edges);
        irk_vector_free(context, &graph->functions.items[i].uses);
    }
    irk_vector_free(context, &graph->functions);
    irk_digraph_free(context, &graph->components);
    irk_map_free(context, &graph->positions);
    irk_map_free(context, &graph->edges);
    irk_reference_finder_free(&graph->finder);
    irk_symbol_tables_destroy(graph->indexes);
}
