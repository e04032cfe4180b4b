/* List scheduling: of the nodes whose predecessors have issued, take the best, until none is left. */
#include "passes/amdgpu/search.h"

enum {
    /* Only this many of the most urgent ready nodes are weighed, which bounds the cost of a step. */
    WINDOW = 64,
};

/* The choices that set one try apart from another. */
typedef struct {
    int32_t patience;    /* How many cycles of urgency are worth one cycle of waiting. */
    int32_t spare;       /* The registers that only the most urgent node may take. */
    int32_t load_lead;   /* How long before the iteration's end a global load is due. */
    int32_t store_lead;  /* How much earlier than it has to be an LDS store is due. */
    int32_t filler_lead; /* The same for arithmetic that leads to no MFMA. */
    int32_t mfma_pace;   /* How far apart MFMAs are due, in quarters of the time that they take. */
    bool chains_first;   /* Whether MFMAs are due chain by chain, rather than in source order. */
} priorities;

typedef struct {
    irk_search *search;
    uint32_t count; /* In `search->ready`, which is sorted so that the most urgent node is last. */
} ready_list;

static bool is_more_urgent(const irk_search *search, uint32_t left, uint32_t right) {
    int32_t lead = search->deadlines[right] - search->deadlines[left];
    return lead > 0 || (lead == 0 && left < right);
}

static void make_ready(ready_list *list, uint32_t node) {
    uint32_t *ready = list->search->ready;
    uint32_t low = 0;
    uint32_t high = list->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (is_more_urgent(list->search, node, ready[middle])) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    memmove(ready + low + 1, ready + low, (list->count++ - low) * sizeof *ready);
    ready[low] = node;
}

static ready_list start_list(irk_search *search) {
    const irk_graph *graph = search->graph;
    ready_list list = {.search = search};
    memset(search->counts, 0, graph->nodes.count * sizeof *search->counts);
    for (uint32_t i = 1; i < graph->edges.count; i++) {
        search->counts[graph->edges.items[i].ends[IRK_AFTER]]++;
    }
    for (uint32_t node = graph->nodes.count; node-- > 0;) {
        if (!search->counts[node]) {
            make_ready(&list, node);
        }
    }
    return list;
}

/* The ready node that `rank` others are more urgent than. */
static uint32_t peek(const ready_list *list, uint32_t rank) {
    return list->search->ready[list->count - 1 - rank];
}

static uint32_t take(ready_list *list, uint32_t rank) {
    irk_search *search = list->search;
    uint32_t node = peek(list, rank);
    uint32_t *place = search->ready + (--list->count - rank);
    memmove(place, place + 1, rank * sizeof *place);
    IRK_FOR_EACH_EDGE(edge, search->graph, node, IRK_AFTER) {
        if (--search->counts[edge->ends[IRK_AFTER]] == 0) {
            make_ready(list, edge->ends[IRK_AFTER]);
        }
    }
    return node;
}

static void order_by_deadline(irk_search *search, uint32_t *order) {
    ready_list list = start_list(search);
    while (list.count) {
        *order++ = take(&list, 0);
    }
}

void irk_order_like_source(irk_search *search, uint32_t *order) {
    memset(search->deadlines, 0, search->graph->nodes.count * sizeof *search->deadlines);
    order_by_deadline(search, order);
}

/* Makes each MFMA due at `deadlines`, and all else no sooner than something needs it. */
static void order_on_demand(irk_search *search, const uint32_t *source, uint32_t *order) {
    const irk_graph *graph = search->graph;
    for (uint32_t i = graph->nodes.count; i-- > 0;) {
        uint32_t node = source[i];
        int32_t *deadline = &search->deadlines[node];
        *deadline = irk_graph_is(graph, node, IRK_CLASS_MFMA) ? *deadline : INT32_MAX / 2;
        IRK_FOR_EACH_EDGE(edge, graph, node, IRK_AFTER) {
            *deadline = IRK_MIN(*deadline, search->deadlines[edge->ends[IRK_AFTER]]);
        }
    }
    order_by_deadline(search, order);
}

/* Makes an MFMA due with the first of its chain, so that each accumulator is finished in turn. */
static void order_by_chain(irk_search *search, const uint32_t *source, uint32_t *order) {
    const irk_graph *graph = search->graph;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        uint32_t node = source[i];
        search->deadlines[node] = (int32_t)i;
        IRK_FOR_EACH_EDGE(edge, graph, node, IRK_BEFORE) {
            uint32_t previous = edge->ends[IRK_BEFORE];
            if (edge->kind == IRK_EDGE_VALUE && irk_graph_is(graph, previous, IRK_CLASS_MFMA)) {
                search->deadlines[node] = search->deadlines[previous];
            }
        }
    }
    order_on_demand(search, source, order);
}

void irk_order_frugally(irk_search *search, uint32_t *order) {
    irk_order_like_source(search, search->current);
    for (uint32_t i = 0; i < search->graph->nodes.count; i++) {
        search->deadlines[search->current[i]] = (int32_t)i;
    }
    order_on_demand(search, search->current, order);
    irk_pressure_reset(&search->pressure);
    ready_list list = start_list(search);
    while (list.count) {
        uint32_t rank = 0;
        while (rank < IRK_MIN(list.count, WINDOW) &&
               irk_pressure_growth(&search->pressure, peek(&list, rank)) > 0) {
            rank++;
        }
        *order = take(&list, rank < IRK_MIN(list.count, WINDOW) ? rank : 0);
        irk_pressure_issue(&search->pressure, *order++);
    }
}

static int32_t lead_of(const irk_graph *graph, uint32_t node, const priorities *choices) {
    if (irk_graph_is(graph, node, IRK_CLASS_VMEM_READ)) {
        return choices->load_lead;
    }
    return irk_graph_is(graph, node, IRK_CLASS_VALU) ? choices->filler_lead : 0;
}

/* The latest start of each node that does not delay the iteration's end, which is at 0. MFMAs queue for
 * their pipe in the order of `base`. */
static void set_deadlines(irk_search *search, const uint32_t *base, const priorities *choices) {
    const irk_graph *graph = search->graph;
    int32_t next_mfma = 0;
    for (uint32_t i = graph->nodes.count; i-- > 0;) {
        uint32_t node = base[i];
        int32_t busy = irk_model_busy(search->model, node);
        int32_t deadline = -lead_of(graph, node, choices);
        IRK_FOR_EACH_EDGE(edge, graph, node, IRK_AFTER) {
            uint32_t next = edge->ends[IRK_AFTER];
            bool needs_result = edge->kind == IRK_EDGE_VALUE ||
                                (irk_graph_is(graph, node, IRK_CLASS_DS) &&
                                 irk_graph_instruction(graph, next)->unit == IRK_UNIT_BARRIER);
            int32_t latency = needs_result ? irk_model_latency(search->model, node) : 1;
            deadline = IRK_MIN(deadline, search->deadlines[next] - latency);
        }
        if (irk_graph_is(graph, node, IRK_CLASS_MFMA)) {
            deadline = IRK_MIN(deadline, next_mfma - busy * choices->mfma_pace / 4);
            next_mfma = deadline;
        }
        search->deadlines[node] =
            deadline - (irk_graph_is(graph, node, IRK_CLASS_DS_WRITE) ? choices->store_lead : 0);
    }
}

static uint32_t choose(const ready_list *list, const priorities *choices) {
    const irk_search *search = list->search;
    int32_t room = search->budget - choices->spare - search->pressure.live;
    int64_t least = INT64_MAX;
    uint32_t best = 0;
    for (uint32_t rank = 0; rank < IRK_MIN(list->count, WINDOW); rank++) {
        uint32_t node = peek(list, rank);
        if (rank && irk_pressure_growth(&search->pressure, node) > IRK_MAX(room, 0)) {
            continue;
        }
        int64_t cost = (int64_t)choices->patience * irk_model_earliest(search->model, node) +
                       (int64_t)IRK_TIMING_COUNT * search->deadlines[node];
        if (cost < least) {
            least = cost;
            best = rank;
        }
    }
    return best;
}

/* Fills `search->trial` with an iteration that follows two of `previous`, so that it meets the loads that are
 * in flight in the steady state. */
static void schedule_once(irk_search *search, const uint32_t *previous, const priorities *choices) {
    irk_order_like_source(search, search->trial);
    if (choices->chains_first) {
        order_by_chain(search, search->trial, search->current);
    }
    set_deadlines(search, choices->chains_first ? search->current : search->trial, choices);
    irk_model_warm_up(search->model, previous, 2);
    irk_pressure_reset(&search->pressure);
    ready_list list = start_list(search);
    for (uint32_t i = 0; list.count; i++) {
        uint32_t node = take(&list, choose(&list, choices));
        irk_model_issue(search->model, node);
        irk_pressure_issue(&search->pressure, node);
        search->trial[i] = node;
    }
}

static int32_t draw(irk_search *search, int32_t bound) {
    return (int32_t)irk_search_random(search, (uint32_t)bound + 1);
}

static priorities draw_priorities(irk_search *search, int32_t cycles) {
    enum {
        PATIENCE_STEPS = 8,
        MOST_SPARE = 32,
    };
    priorities choices;
    choices.patience = (int32_t)(2U << irk_search_random(search, PATIENCE_STEPS));
    choices.spare = draw(search, MOST_SPARE);
    choices.load_lead = draw(search, draw(search, cycles));
    choices.store_lead = draw(search, draw(search, cycles / 4));
    choices.filler_lead = draw(search, draw(search, cycles / 2));
    choices.mfma_pace = 4 + draw(search, draw(search, 8));
    choices.chains_first = draw(search, 3) == 0;
    return choices;
}

irk_rating irk_order_by_list(irk_search *search, uint32_t tries, uint32_t *order) {
    irk_order_like_source(search, order);
    irk_rating best = irk_search_rate(search, order);
    priorities choices = {.patience = 256, .spare = 8, .mfma_pace = 4};
    for (uint32_t i = 0; i < tries; i++) {
        schedule_once(search, order, &choices);
        irk_rating rating = irk_search_rate(search, search->trial);
        if (rating.cost < best.cost) {
            best = rating;
            irk_search_copy(search, order, search->trial);
        }
        choices = draw_priorities(search, best.cycles.under[IRK_EXPECTED_TIMING]);
    }
    return best;
}
