/* The edges that memory, barriers and fences ask for.
 *
 * Each is a conflict over a resource that any number of nodes may share, but that a node which claims it has
 * to itself. Edges to the last claim and the sharers since then imply all the others. */
#include "ir/analysis/overlap.h"
#include "passes/amdgpu/graph.h"

enum {
    /* Accesses to further memory count as accesses to all of their spaces, which is safe. */
    MOST_PLACES = 64,
    SPACE_COUNT = 3,
    CLASS_BITS = 11,
};

typedef struct {
    uint32_t claimant; /* Counted from 1, so that a resource starts zeroed. */
    irk_index_vector sharers;
} resource;

/* Memory that the loop accesses. Of two places that may overlap, the one that overlaps more also uses the
 * other's resource, so that two narrow ones are not ordered just because a wide one covers both. */
typedef struct {
    irk_access whole;
    uint64_t overlaps; /* A bit for each place. */
    resource own;
} place;

typedef struct {
    irk_graph *graph;
    uint32_t node;
    resource everything;
    place places[MOST_PLACES]; /* The first stand for each set of spaces. */
    uint32_t place_count;
    resource barriers;  /* Shared by all stores, since any barrier may publish them. */
    irk_spaces tallied; /* A wait counts the accesses to these, so they keep their order. */
    resource tallies[SPACE_COUNT];
    resource classes[CLASS_BITS];
} tracker;

static void share(tracker *state, resource *target) {
    irk_graph_add_edge(state->graph, target->claimant - 1, state->node, IRK_EDGE_EFFECT);
    irk_graph_push(state->graph, &target->sharers, state->node);
}

static void claim(tracker *state, resource *target) {
    irk_graph_add_edge(state->graph, target->claimant - 1, state->node, IRK_EDGE_EFFECT);
    while (target->sharers.count) {
        irk_graph_add_edge(state->graph, irk_vector_pop(&target->sharers), state->node, IRK_EDGE_EFFECT);
    }
    target->claimant = state->node + 1;
}

static void access_resource(tracker *state, resource *target, bool writes) {
    (writes ? claim : share)(state, target);
}

static const irk_instances any_lanes = {.spans_threads = true};

/* Indices prove nothing, since those of another lane differ. */
static irk_access whole_access(irk_op op, const irk_access_fact *fact) {
    irk_access access = irk_gpu_access_of(op, fact);
    access.footprint = NULL;
    return access;
}

/* The place of all memory in these spaces. */
static uint32_t place_of_spaces(irk_spaces spaces) {
    return (spaces & IRK_ANY_MEMORY ? spaces & IRK_ANY_MEMORY : IRK_ANY_MEMORY) - 1;
}

static uint32_t find_place(tracker *state, const irk_access *access) {
    for (uint32_t i = IRK_ANY_MEMORY; i < state->place_count; i++) {
        const irk_access *known = &state->places[i].whole;
        if (IRK_SAME(known->memory, access->memory) && known->root.spaces == access->root.spaces) {
            return i;
        }
    }
    if (state->place_count == MOST_PLACES) {
        return place_of_spaces(access->root.spaces);
    }
    state->places[state->place_count].whole = *access;
    return state->place_count++;
}

static void list_places(tracker *state) {
    for (irk_spaces spaces = 1; spaces <= IRK_ANY_MEMORY; spaces++) {
        state->places[state->place_count++].whole.root.spaces = spaces;
    }
    IRK_WALK_PRE_ORDER(op, state->graph->loop) {
        const irk_op_facts *facts = irk_op_facts_of(op);
        for (uint32_t i = 0; i < facts->access_count && irk_op_only_accesses(op); i++) {
            irk_access access = whole_access(op, &facts->accesses[i]);
            find_place(state, &access);
        }
    }
}

static void compare_places(tracker *state) {
    irk_overlap_cache cache = {0};
    for (uint32_t i = 0; i < state->place_count; i++) {
        for (uint32_t j = 0; j <= i; j++) {
            if (i == j ||
                irk_may_overlap(&cache, &state->places[i].whole, &state->places[j].whole, &any_lanes)) {
                state->places[i].overlaps |= 1ULL << j;
                state->places[j].overlaps |= 1ULL << i;
            }
        }
    }
    irk_overlap_cache_free(state->graph->context, &cache);
}

/* The places of whole spaces use all that they overlap, so that barriers can claim them. */
static bool uses_resource_of(const tracker *state, uint32_t user, uint32_t other) {
    uint64_t overlaps = state->places[user].overlaps;
    if (!(overlaps >> other & 1U) || user < IRK_ANY_MEMORY || other < IRK_ANY_MEMORY) {
        return (overlaps >> other & 1U) && user < IRK_ANY_MEMORY;
    }
    int lead = __builtin_popcountll(overlaps) - __builtin_popcountll(state->places[other].overlaps);
    return lead > 0 || (lead == 0 && user >= other);
}

static void access_place(tracker *state, uint32_t position, bool writes) {
    for (uint32_t i = 0; i < state->place_count; i++) {
        if (uses_resource_of(state, position, i)) {
            access_resource(state, &state->places[i].own, writes);
        }
    }
}

/* A wait anywhere in the kernel may count the loop's accesses. */
static irk_spaces find_tallied_spaces(irk_op kernel) {
    irk_spaces spaces = 0;
    IRK_WALK_PRE_ORDER(op, kernel) {
        const irk_op_facts *facts = irk_op_facts_of(op);
        for (const irk_tally *tally = facts->tallies; tally < facts->tallies + facts->tally_count; tally++) {
            irk_attribute count = irk_op_part_attribute(op, tally->count);
            spaces |=
                !tally->count.kind || irk_attribute_integer(irk_op_module(op), count) ? tally->spaces : 0;
        }
    }
    return spaces;
}

static void order_accesses(tracker *state, irk_op op) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    irk_spaces counted = 0;
    for (uint32_t i = 0; i < facts->access_count; i++) {
        irk_access access = whole_access(op, &facts->accesses[i]);
        access_place(state, find_place(state, &access), access.writes);
        if (access.writes) {
            share(state, &state->barriers);
        }
        counted |= access.root.spaces & state->tallied;
    }
    for (uint32_t i = 0; i < SPACE_COUNT; i++) {
        if (counted >> i & 1U) {
            claim(state, &state->tallies[i]);
        }
    }
}

/* The bit of the most specific class, which is the highest. */
static uint32_t narrowest_class(uint32_t classes) {
    return classes ? 31 - (uint32_t)__builtin_clz(classes) : 0;
}

static void order_schedule_barrier(tracker *state, uint32_t mask) {
    static const uint32_t wider[CLASS_BITS] = {
        [1] = IRK_CLASS_ALU,  [2] = IRK_CLASS_ALU, [3] = IRK_CLASS_ALU, [5] = IRK_CLASS_VMEM,
        [6] = IRK_CLASS_VMEM, [8] = IRK_CLASS_DS,  [9] = IRK_CLASS_DS,  [10] = IRK_CLASS_ALU,
    };
    /* No op has ALU as its narrowest class, so its resource serves the ops that have no class. */
    claim(state, &state->classes[0]);
    for (uint32_t bit = 1; bit < CLASS_BITS; bit++) {
        if (!(mask & (1U << bit | wider[bit]))) {
            claim(state, &state->classes[bit]);
        }
    }
}

static void order_flat_op(tracker *state, const irk_instruction *instruction) {
    uint32_t passing = 0;
    if (irk_op_is_pin(instruction->op, &passing)) {
        order_schedule_barrier(state, passing);
        return;
    }
    share(state, &state->classes[narrowest_class(instruction->classes)]);
    if (irk_instruction_is_access(instruction)) {
        order_accesses(state, instruction->op);
    } else if (instruction->role == IRK_ROLE_BARRIER) {
        claim(state, &state->barriers);
        access_place(state, place_of_spaces(irk_op_facts_of(instruction->op)->barrier), true);
    }
}

static void order_node(tracker *state, const irk_instruction *instruction) {
    access_resource(state, &state->everything, instruction->role == IRK_ROLE_FENCE);
    if (instruction->role != IRK_ROLE_BRANCH) {
        order_flat_op(state, instruction);
        return;
    }
    share(state, &state->classes[0]);
    IRK_WALK_PRE_ORDER(op, instruction->op) {
        if (!irk_op_region_count(op)) {
            irk_instruction inner = irk_instruction_of(op, state->graph->machine);
            order_flat_op(state, &inner);
        }
    }
}

static void free_resources(irk_context *context, resource *resources, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_vector_free(context, &resources[i].sharers);
    }
}

void irk_graph_order_effects(irk_graph *graph) {
    tracker state = {.graph = graph, .tallied = find_tallied_spaces(irk_kernel_of(graph->loop))};
    list_places(&state);
    compare_places(&state);
    for (; state.node < graph->nodes.count; state.node++) {
        order_node(&state, irk_graph_instruction(graph, state.node));
    }
    free_resources(graph->context, &state.everything, 1);
    free_resources(graph->context, &state.barriers, 1);
    free_resources(graph->context, state.tallies, SPACE_COUNT);
    free_resources(graph->context, state.classes, CLASS_BITS);
    for (uint32_t i = 0; i < state.place_count; i++) {
        free_resources(graph->context, &state.places[i].own, 1);
    }
}
