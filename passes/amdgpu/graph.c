#include "passes/amdgpu/graph.h"

void *irk_graph_allocate(irk_graph *graph, size_t count, size_t size) {
    size_t total = (count + 1) * size;
    void *block = graph->failed ? NULL : irk_arena_allocate(graph->context, &graph->arena, total);
    graph->failed = block == NULL;
    return block ? memset(block, 0, total) : NULL;
}

irk_status irk_graph_build(irk_graph *graph, irk_op loop, const irk_machine *machine) {
    *graph = (irk_graph){
        .context = irk_op_context(loop),
        .machine = machine,
        .loop = loop,
        .block = irk_op_entry_block(loop, 0),
    };
    irk_graph_push(graph, &graph->edges, (irk_dependence){0});
    irk_graph_read_block(graph);
    graph->marks[IRK_BEFORE] = irk_graph_new_order(graph);
    graph->marks[IRK_AFTER] = irk_graph_new_order(graph);
    graph->pending = irk_graph_new_order(graph);
    if (!graph->failed) {
        irk_graph_order_effects(graph);
    }
    return graph->failed ? IRK_NO_MEMORY : irk_module_status(irk_op_module(loop));
}

void irk_graph_free(irk_graph *graph) {
    irk_vector_free(graph->context, &graph->nodes);
    irk_vector_free(graph->context, &graph->edges);
    irk_vector_free(graph->context, &graph->hints);
    irk_vector_free(graph->context, &graph->ranges);
    irk_vector_free(graph->context, &graph->reads);
    irk_arena_free(graph->context, &graph->arena);
}

void irk_graph_add_edge(irk_graph *graph, uint32_t from, uint32_t to, irk_edge_kind kind) {
    if (from == IRK_NO_NODE || from == to || graph->failed) {
        return;
    }
    uint32_t *first_before = &graph->nodes.items[to].first_edges[IRK_BEFORE];
    uint32_t *first_after = &graph->nodes.items[from].first_edges[IRK_AFTER];
    if (*first_after && graph->edges.items[*first_after].ends[IRK_AFTER] == to) {
        return;
    }
    irk_graph_push(graph, &graph->edges, (irk_dependence){{from, to}, {*first_before, *first_after}, kind});
    if (!graph->failed) {
        *first_before = graph->edges.count - 1;
        *first_after = graph->edges.count - 1;
        graph->backward_edges += from > to;
    }
}

void irk_graph_try_edge(irk_graph *graph, uint32_t from, uint32_t to, irk_edge_kind kind) {
    if (from > to || graph->backward_edges) {
        irk_graph_mark(graph, to, IRK_AFTER);
        if (irk_graph_is_marked(graph, from, IRK_AFTER)) {
            return;
        }
    }
    irk_graph_add_edge(graph, from, to, kind);
}

void irk_graph_drop_edges(irk_graph *graph, uint32_t count) {
    while (graph->edges.count > count) {
        irk_dependence edge = irk_vector_pop(&graph->edges);
        graph->nodes.items[edge.ends[IRK_AFTER]].first_edges[IRK_BEFORE] = edge.next[IRK_BEFORE];
        graph->nodes.items[edge.ends[IRK_BEFORE]].first_edges[IRK_AFTER] = edge.next[IRK_AFTER];
        graph->backward_edges -= edge.ends[IRK_BEFORE] > edge.ends[IRK_AFTER];
    }
}

void irk_graph_mark(irk_graph *graph, uint32_t node, irk_side side) {
    graph->stamps[side]++;
    irk_graph_mark_more(graph, node, side);
}

void irk_graph_mark_more(irk_graph *graph, uint32_t node, irk_side side) {
    uint32_t *marks = graph->marks[side];
    uint32_t stamp = graph->stamps[side];
    uint32_t count = marks[node] != stamp;
    marks[node] = stamp;
    graph->pending[0] = node;
    while (count) {
        uint32_t reached = graph->pending[--count];
        IRK_FOR_EACH_EDGE(edge, graph, reached, side) {
            uint32_t neighbour = edge->ends[side];
            if (marks[neighbour] != stamp) {
                marks[neighbour] = stamp;
                graph->pending[count++] = neighbour;
            }
        }
    }
}

void irk_graph_prefer_reloads(irk_graph *graph) {
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const irk_graph_node *reader = &graph->nodes.items[node];
        for (uint32_t i = 0; i < reader->read_count; i++) {
            const irk_range *range = &graph->ranges.items[graph->reads.items[reader->first_read + i]];
            if (range->writer == IRK_NO_NODE && range->producer != IRK_NO_NODE) {
                irk_graph_try_edge(graph, node, range->producer, IRK_EDGE_RELOAD);
            }
        }
    }
}

void irk_graph_prefer_load_order(irk_graph *graph) {
    uint32_t previous = IRK_NO_NODE;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (irk_graph_is(graph, node, IRK_CLASS_VMEM_READ)) {
            if (previous != IRK_NO_NODE) {
                irk_graph_try_edge(graph, previous, node, IRK_EDGE_WISH);
            }
            previous = node;
        }
    }
}

irk_op irk_kernel_of(irk_op op) {
    while (irk_op_parent(op).index && !irk_op_has_trait(op, IRK_TRAIT_FUNCTION)) {
        op = irk_op_parent(op);
    }
    return op;
}

bool irk_list_used_values(irk_op op, irk_value_vector *values) {
    for (irk_op inner = op; inner.index; inner = irk_walk_next_in_body(inner, op)) {
        for (uint32_t i = 0; i < irk_op_operand_count(inner); i++) {
            irk_value value = irk_op_operand(inner, i);
            if (value.body == op.body && !irk_vector_push(irk_op_context(op), values, value)) {
                return false;
            }
        }
    }
    return true;
}
