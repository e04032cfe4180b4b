/* Local search by threshold accepting: move a node, and keep the move unless it costs more than a threshold
 * that falls to 0. Moves that change nothing are kept too, since most gains lie behind several of them. */
#include "passes/amdgpu/search.h"

enum {
    FIRST_THRESHOLD = 40,
    /* A small graph is explored long before the effort is spent. */
    MOVES_PER_PAIR = 40,
    /* Loads times nodes. */
    HOISTING_EFFORT = 40 * 1000,
};

/* Positions in an order, both included. */
typedef struct {
    uint32_t low;
    uint32_t high;
} stretch;

/* Writes into `trial` the stretch of `current` with the node at one end moved to the other, in the direction
 * of `side`. What it depends on in that direction goes along, so every move is legal. Returns whether
 * anything changed. */
static bool drag(irk_search *search, stretch moved, irk_side side) {
    irk_graph *graph = search->graph;
    uint32_t *marks = graph->marks[side];
    uint32_t stamp = ++graph->stamps[side];
    uint32_t step = side == IRK_AFTER ? 1U : UINT32_MAX;
    uint32_t from = side == IRK_AFTER ? moved.low : moved.high;
    uint32_t to = from;
    uint32_t length = moved.high - moved.low + 1;
    uint32_t dragged = 0;
    marks[search->current[from]] = stamp;
    for (uint32_t i = 0; i < length; i++, from += step) {
        uint32_t node = search->current[from];
        if (marks[node] != stamp) {
            search->trial[to] = node;
            to += step;
            continue;
        }
        search->ready[dragged++] = node;
        IRK_FOR_EACH_EDGE(edge, graph, node, side) {
            marks[edge->ends[side]] = stamp;
        }
    }
    for (uint32_t i = 0; i < dragged; i++, to += step) {
        search->trial[to] = search->ready[i];
    }
    return dragged < length;
}

/* Short stretches are the likeliest, but every scale gets its turn. */
static stretch draw_stretch(irk_search *search) {
    uint32_t count = search->graph->nodes.count;
    uint32_t scales = 32 - (uint32_t)__builtin_clz(count);
    uint32_t reach = 2U << irk_search_random(search, 1 + irk_search_random(search, scales));
    uint32_t distance = 1 + irk_search_random(search, IRK_MIN(reach, count - 1));
    uint32_t low = irk_search_random(search, count - distance);
    return (stretch){low, low + distance};
}

static void copy_stretch(uint32_t *to, const uint32_t *from, stretch part) {
    memcpy(to + part.low, from + part.low, (part.high - part.low + 1) * sizeof *to);
}

/* The cost of `trial`; or, with less work, any number above `limit`. */
static int64_t estimate_trial(irk_search *search, int64_t limit) {
    int64_t cost = irk_cycles_cost(irk_model_estimate(search->model, search->trial));
    if (cost + irk_registers_cost(search, (irk_register_use){.peak = search->pressure.on_entry}) > limit) {
        return limit + 1;
    }
    irk_register_use use = irk_pressure_measure(&search->pressure, search->trial, search->budget);
    return cost + irk_registers_cost(search, use);
}

/* Moves the node at `position` up as far as it goes for free, in steps that halve. */
static void hoist(irk_search *search, uint32_t position, irk_rating *rating) {
    uint32_t node = search->current[position];
    for (uint32_t step = position; step > 0; step = IRK_MIN(step / 2, position)) {
        stretch moved = {position - step, position};
        drag(search, moved, IRK_BEFORE);
        irk_rating trial = irk_search_rate(search, search->trial);
        if (irk_cycles_cost(trial.cycles) > irk_cycles_cost(rating->cycles) ||
            trial.registers.excess > rating->registers.excess) {
            copy_stretch(search->trial, search->current, moved);
            continue;
        }
        copy_stretch(search->current, search->trial, moved);
        *rating = trial;
        while (search->current[position] != node) {
            position--;
        }
    }
}

irk_rating irk_order_hoist_loads(irk_search *search, uint32_t *order) {
    const irk_graph *graph = search->graph;
    irk_rating rating = irk_search_rate(search, order);
    irk_search_copy(search, search->current, order);
    irk_search_copy(search, search->trial, order);
    uint32_t loads_left = HOISTING_EFFORT / (graph->nodes.count + 1);
    for (uint32_t position = 0; position < graph->nodes.count && loads_left; position++) {
        if (irk_graph_is(graph, search->current[position], IRK_CLASS_VMEM_READ)) {
            hoist(search, position, &rating);
            loads_left--;
        }
    }
    irk_search_copy(search, order, search->current);
    return rating;
}

irk_rating irk_order_anneal(irk_search *search, uint64_t effort, uint32_t *order) {
    uint64_t count = search->graph->nodes.count;
    irk_rating best = irk_search_rate(search, order);
    uint64_t moves = count > 1 ? IRK_MIN(effort / (2 * count), MOVES_PER_PAIR * count * count) : 0;
    irk_search_copy(search, search->current, order);
    irk_search_copy(search, search->trial, order);
    int64_t cost = estimate_trial(search, INT64_MAX);
    for (uint64_t move = 0; move < moves; move++) {
        stretch moved = draw_stretch(search);
        if (!drag(search, moved, (irk_side)irk_search_random(search, 2))) {
            continue;
        }
        uint32_t threshold = (uint32_t)(FIRST_THRESHOLD * (moves - move) / moves);
        int64_t limit = cost + irk_search_random(search, irk_search_random(search, threshold + 1) + 1);
        int64_t trial_cost = estimate_trial(search, limit);
        if (trial_cost > limit) {
            copy_stretch(search->trial, search->current, moved);
            continue;
        }
        copy_stretch(search->current, search->trial, moved);
        if (trial_cost < cost && trial_cost < best.cost) {
            irk_rating rating = irk_search_rate(search, search->current);
            trial_cost = IRK_MAX(trial_cost, rating.cost);
            if (rating.cost < best.cost) {
                best = rating;
                irk_search_copy(search, order, search->current);
            }
        }
        cost = trial_cost;
    }
    return best;
}
