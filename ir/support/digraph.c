#include "ir/support/digraph.h"

#define FINISHED UINT32_MAX

/* Tarjan's algorithm, with the path kept in the nodes. */
typedef struct {
    uint32_t order; /* From 1, once visited. */
    uint32_t lowest;
    uint32_t next_edge;
    uint32_t parent;
} node_state;

typedef struct {
    irk_context *context;
    const irk_digraph *graph;
    irk_digraph *components;
    node_state *nodes;
    irk_index_vector open; /* Visited, and in no component yet. */
    uint32_t visited_count;
} search;

static void visit(search *state, uint32_t node, uint32_t parent) {
    uint32_t order = ++state->visited_count;
    state->nodes[node] = (node_state){order, order, irk_digraph_first_edge(state->graph, node), parent};
    state->open.items[state->open.count++] = node;
}

static void close_component(search *state, uint32_t root) {
    irk_digraph *components = state->components;
    for (uint32_t member = FINISHED; member != root;) {
        member = irk_vector_pop(&state->open);
        state->nodes[member].order = FINISHED;
        components->targets.items[components->targets.count++] = member;
    }
    components->ends.items[components->ends.count++] = components->targets.count;
}

static void search_from(search *state, uint32_t root) {
    visit(state, root, FINISHED);
    for (uint32_t node = root; node != FINISHED;) {
        node_state *current = &state->nodes[node];
        if (current->next_edge < state->graph->ends.items[node]) {
            uint32_t target = state->graph->targets.items[current->next_edge++];
            if (state->nodes[target].order) {
                current->lowest = IRK_MIN(current->lowest, state->nodes[target].order);
            } else {
                visit(state, target, node);
                node = target;
            }
            continue;
        }
        if (current->lowest == current->order) {
            close_component(state, node);
        } else {
            node_state *parent = &state->nodes[current->parent];
            parent->lowest = IRK_MIN(parent->lowest, current->lowest);
        }
        node = current->parent;
    }
}

bool irk_digraph_find_components(irk_context *context, const irk_digraph *graph, irk_digraph *components) {
    uint32_t count = graph->ends.count;
    search state = {context, graph, components, irk_allocate(context, count, sizeof *state.nodes), {0}, 0};
    bool has_room = state.nodes && irk_vector_reserve(context, &state.open, count) &&
                    irk_vector_reserve(context, &components->ends, count) &&
                    irk_vector_reserve(context, &components->targets, count);
    for (uint32_t node = 0; node < count && has_room; node++) {
        if (!state.nodes[node].order) {
            search_from(&state, node);
        }
    }
    irk_free(context, state.nodes);
    irk_vector_free(context, &state.open);
    return has_room;
}

void irk_digraph_free(irk_context *context, irk_digraph *graph) {
    irk_vector_free(context, &graph->ends);
    irk_vector_free(context, &graph->targets);
}
