/* The edges that memory, barriers and fences ask for.
 *
 * Each is a conflict over a resource that any number of nodes may share, but that a node which claims it has
 * to itself. Edges to the last claim and the sharers since then imply all the others. */
#include "ir/entries/type.h"
#include "ir/ops/properties.h"
#include "passes/amdgpu/graph.h"

enum {
    /* Further workgroup buffers share the last resource, which is safe. */
    MOST_BUFFERS = 32,
    CLASS_BITS = 11,
    LONGEST_VIEW_CHAIN = 64,
};

typedef struct {
    uint32_t claimant; /* Counted from 1, so that a resource starts zeroed. */
    irk_index_vector sharers;
} resource;

typedef struct {
    irk_graph *graph;
    uint32_t node;
    resource everything;
    resource global;
    resource buffers[MOST_BUFFERS];
    uint64_t buffer_keys[MOST_BUFFERS];
    uint32_t buffer_count;
    resource barriers; /* Shared by stores that an LDS barrier may publish too. */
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

static bool is_view(irk_op op) {
    return irk_op_is(op, "memref.subview") || irk_op_is(op, "memref.view") || irk_op_is(op, "memref.cast") ||
           irk_op_is(op, "memref.reinterpret_cast") || irk_op_is(op, "memref.collapse_shape") ||
           irk_op_is(op, "memref.expand_shape") || irk_op_is(op, "memref.assume_alignment");
}

static bool is_attribution(irk_value value) {
    irk_block block = irk_value_block(value);
    irk_op function = irk_block_parent(block);
    irk_module *module = value.body->module;
    irk_type type = irk_attribute_type(module, irk_op_attribute(function, "function_type"));
    return irk_op_is(function, "gpu.func") && IRK_SAME(block, irk_op_entry_block(function, 0)) && type.id &&
           irk_value_position(value) >= irk_type_input_count(module, type);
}

/* A number that only views of one workgroup buffer have in common; 0 if the memory may be any buffer. */
static uint64_t buffer_key(irk_value memory) {
    irk_op source = irk_value_defining_op(memory);
    for (unsigned step = 0; step < LONGEST_VIEW_CHAIN && is_view(source); step++) {
        memory = irk_op_operand(source, 0);
        source = irk_value_defining_op(memory);
    }
    irk_module *module = memory.body->module;
    if (irk_op_is(source, "memref.get_global")) {
        /* All globals of size 0 name the start of the dynamic LDS. */
        bool has_size = irk_type_element_count(module, irk_value_type(memory)) > 0;
        return has_size ? irk_pair(1, irk_attribute_node(module, irk_op_attribute(source, "name"))->id) : 0;
    }
    bool is_own = source.index ? irk_op_is(source, "memref.alloc") || irk_op_is(source, "memref.alloca")
                               : is_attribution(memory);
    return is_own ? memory.index : 0;
}

static resource *find_buffer(tracker *state, uint64_t key) {
    uint32_t position = 0;
    while (position < state->buffer_count && state->buffer_keys[position] != key) {
        position++;
    }
    if (position == state->buffer_count && position < MOST_BUFFERS) {
        state->buffer_keys[state->buffer_count++] = key;
    }
    return &state->buffers[IRK_MIN(position, MOST_BUFFERS - 1)];
}

static void access_all_buffers(tracker *state, bool writes) {
    for (uint32_t i = 0; i < state->buffer_count; i++) {
        access_resource(state, &state->buffers[i], writes);
    }
}

static void order_access(tracker *state, const irk_instruction *access) {
    bool writes = access->role == IRK_ROLE_STORE;
    uint64_t key = access->space == IRK_SPACE_WORKGROUP ? buffer_key(access->memory) : 0;
    if (access->space != IRK_SPACE_WORKGROUP) {
        access_resource(state, &state->global, writes);
    }
    if (key) {
        access_resource(state, find_buffer(state, key), writes);
    } else if (access->space != IRK_SPACE_GLOBAL) {
        access_all_buffers(state, writes);
    } else if (writes) {
        share(state, &state->barriers);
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

static void order_node(tracker *state, const irk_instruction *instruction) {
    access_resource(state, &state->everything, instruction->role == IRK_ROLE_FENCE);
    if (instruction->role == IRK_ROLE_SCHEDULE_BARRIER) {
        order_schedule_barrier(state, (uint32_t)irk_op_integer(instruction->op, "mask", 0));
        return;
    }
    share(state, &state->classes[narrowest_class(instruction->classes)]);
    if (instruction->role == IRK_ROLE_LOAD || instruction->role == IRK_ROLE_STORE) {
        order_access(state, instruction);
    } else if (instruction->unit == IRK_UNIT_BARRIER) {
        claim(state, &state->barriers);
        access_all_buffers(state, true);
        if (instruction->role == IRK_ROLE_MEMORY_BARRIER) {
            claim(state, &state->global);
        }
    }
}

void irk_graph_order_effects(irk_graph *graph) {
    tracker state = {.graph = graph};
    /* An access to any buffer must also meet the buffers that are first named below it, and other such
     * accesses if none is named. */
    find_buffer(&state, 0);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const irk_instruction *instruction = irk_graph_instruction(graph, node);
        if (instruction->space == IRK_SPACE_WORKGROUP) {
            find_buffer(&state, buffer_key(instruction->memory));
        }
    }
    for (; state.node < graph->nodes.count; state.node++) {
        order_node(&state, irk_graph_instruction(graph, state.node));
    }
    irk_vector_free(graph->context, &state.everything.sharers);
    irk_vector_free(graph->context, &state.global.sharers);
    irk_vector_free(graph->context, &state.barriers.sharers);
    for (uint32_t i = 0; i < MOST_BUFFERS; i++) {
        irk_vector_free(graph->context, &state.buffers[i].sharers);
    }
    for (uint32_t i = 0; i < CLASS_BITS; i++) {
        irk_vector_free(graph->context, &state.classes[i].sharers);
    }
}
