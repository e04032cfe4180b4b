/* Turns a loop's ops into nodes, and follows values through free ops to find edges and register ranges. */
#include "ir/ops/uses.h"
#include "passes/amdgpu/graph.h"
#include "passes/amdgpu/lanes.h"

enum {
    /* A free op that joins the results of more nodes becomes a node, so that the edges stay few. */
    MOST_SOURCES = 64,
};

/* Register 0 stands for all that cost nothing to hold: constants, uniform values and addresses. */
typedef struct {
    uint32_t writer;
    uint32_t producer;
    uint64_t readers; /* A hash of them. */
    uint32_t last_reader;
    uint32_t range;
    bool is_invariant;
    bool is_yielded;
} lane_register;

/* A run of `lists`. */
typedef struct {
    uint32_t first;
    uint32_t count;
} span;

typedef struct {
    span registers;
    span sources; /* The nodes that must precede a user. */
} flow;

typedef struct {
    irk_graph *graph;
    IRK_VECTOR(lane_register) registers;
    IRK_VECTOR(flow) flows;
    irk_map flow_of_value;
    irk_index_vector lists;
    irk_value_vector used;
} reader;

static void append(reader *state, span *list, uint32_t item) {
    if (!list->count) {
        list->first = state->lists.count;
    }
    irk_graph_push(state->graph, &state->lists, item);
    list->count = state->lists.count - list->first;
}

static uint32_t item_at(const reader *state, span list, uint32_t position) {
    return position < list.count ? state->lists.items[list.first + position] : 0;
}

static void set_flow(reader *state, irk_value value, flow found) {
    irk_graph *graph = state->graph;
    irk_graph_push(graph, &state->flows, found);
    graph->failed =
        graph->failed || !irk_map_set(graph->context, &state->flow_of_value, value.index, state->flows.count);
}

static bool is_index(irk_value value) {
    irk_module *module = value.body->module;
    irk_type type = irk_value_type(value);
    return irk_type_kind(module, irk_lane_shape_of(value).is_vector ? irk_type_element(module, type)
                                                                    : type) == IRK_TYPE_INDEX;
}

/* Indices from outside are part of the reserve for addresses, and masks lie in scalar registers. Those that
 * the loop works out do count, or the search would part them from their users at no cost. */
static uint32_t registers_of(irk_value value, bool is_written) {
    irk_lane_shape shape = irk_lane_shape_of(value);
    if (!is_index(value) && shape.bits != 1) {
        return irk_lane_registers(shape);
    }
    return is_written && !irk_value_is_uniform(value) ? irk_lane_registers(shape) : 0;
}

static flow define(reader *state, irk_value value, uint32_t writer, bool is_invariant) {
    flow defined = {0};
    uint32_t count = registers_of(value, writer != IRK_NO_NODE);
    for (uint32_t i = 0; i < count; i++) {
        append(state, &defined.registers, state->registers.count);
        irk_graph_push(state->graph, &state->registers,
                       (lane_register){.writer = writer, .producer = writer, .is_invariant = is_invariant});
    }
    if (writer != IRK_NO_NODE) {
        append(state, &defined.sources, writer);
    }
    set_flow(state, value, defined);
    return state->graph->failed ? (flow){0} : defined;
}

static flow flow_of(reader *state, irk_value value) {
    uint64_t known = irk_map_get(&state->flow_of_value, value.index);
    if (known) {
        return state->flows.items[known - 1];
    }
    if (!value.index || irk_value_is_uniform(value)) {
        return (flow){0};
    }
    bool is_outside = !irk_op_contains(state->graph->loop, irk_block_parent(irk_value_block(value)));
    return is_outside ? define(state, value, IRK_NO_NODE, true) : (flow){0};
}

/* The register that holds an element. Operands were looked up before, so this appends to no list. */
static uint32_t register_of(reader *state, irk_lane_element element, uint32_t bit) {
    return item_at(state, flow_of(state, element.value).registers,
                   (element.position * irk_lane_shape_of(element.value).bits + bit) / IRK_REGISTER_BITS);
}

/* Lists the registers of a gather's result, and returns how many of them mix parts of several. */
static uint32_t gather_registers(reader *state, const irk_gather *gather, span *registers) {
    irk_lane_shape shape = irk_lane_shape_of(irk_op_result(gather->op, 0));
    uint32_t mixed = 0;
    for (uint32_t i = 0; i < irk_lane_registers(shape); i++) {
        uint32_t low = i * IRK_REGISTER_BITS;
        uint32_t last = IRK_MIN((low + IRK_REGISTER_BITS - 1) / shape.bits, shape.count - 1);
        uint32_t first_source =
            register_of(state, irk_gather_source(gather, low / shape.bits), low % shape.bits);
        bool is_shared = last != low / shape.bits;
        mixed += is_shared && register_of(state, irk_gather_source(gather, last), 0) != first_source;
        append(state, registers, first_source);
    }
    return mixed;
}

static void join_sources(reader *state, span *joined, span sources) {
    for (uint32_t i = 0; i < sources.count && joined->count <= MOST_SOURCES; i++) {
        uint32_t source = item_at(state, sources, i);
        uint32_t position = 0;
        while (position < joined->count && item_at(state, *joined, position) != source) {
            position++;
        }
        if (position == joined->count) {
            append(state, joined, source);
        }
    }
}

/* LLVM makes one instruction, such as v_max3_f32, of two in a chain. The first is then as good as free. */
static bool fuses_with_user(reader *state, irk_op op) {
    irk_value result = irk_op_result(op, 0);
    if (!(irk_op_facts_of(op)->unit_flags & IRK_UNIT_CHAINS) || irk_lane_shape_of(result).is_vector ||
        !irk_value_has_one_use(result)) {
        return false;
    }
    irk_op user = irk_use_op(irk_value_first_use(result));
    return irk_string_equal(irk_op_name(user), irk_op_name(op)) &&
           flow_of(state, irk_op_operand(op, 0)).registers.count <= 1 &&
           flow_of(state, irk_op_operand(op, 1)).registers.count <= 1 &&
           IRK_SAME(irk_op_operand(user, 0), result);
}

/* Passes the operands' registers and sources on to the result. If the op is not free after all, says so in
 * `instruction`. */
static void pass_through(reader *state, irk_instruction *instruction) {
    irk_op op = instruction->op;
    irk_gather gather = irk_gather_of(op);
    flow passed = {0};
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        flow_of(state, irk_op_operand(op, i));
    }
    uint32_t mixed = gather.kind ? gather_registers(state, &gather, &passed.registers) : 0;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && !gather.kind; i++) {
        span registers = flow_of(state, irk_op_operand(op, i)).registers;
        for (uint32_t j = 0; j < registers.count; j++) {
            append(state, &passed.registers, item_at(state, registers, j));
        }
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        join_sources(state, &passed.sources, flow_of(state, irk_op_operand(op, i)).sources);
    }
    if (mixed) {
        *instruction = (irk_instruction){
            op, IRK_ROLE_PURE, IRK_UNIT_VALU, IRK_CLASS_ALU | IRK_CLASS_VALU, mixed, .is_permute = true};
    } else if (passed.sources.count > MOST_SOURCES || irk_op_result_count(op) != 1) {
        *instruction = (irk_instruction){op, IRK_ROLE_PURE, IRK_UNIT_NONE, .count = 1};
    } else {
        instruction->role = IRK_ROLE_FREE;
        set_flow(state, irk_op_result(op, 0), passed);
    }
}

static void read_register(reader *state, uint32_t node, uint32_t number) {
    lane_register *held = &state->registers.items[number];
    if (number && held->last_reader != node + 1) {
        held->last_reader = node + 1;
        held->readers = irk_hash_mix(held->readers, node + 1) | 1U;
        irk_graph_push(state->graph, &state->graph->reads, number);
    }
}

/* A permute reads only the registers that it picks from. */
static void read_picked_registers(reader *state, uint32_t node, irk_op op) {
    irk_gather gather = irk_gather_of(op);
    for (uint32_t i = 0; i < irk_lane_shape_of(irk_op_result(op, 0)).count; i++) {
        read_register(state, node, register_of(state, irk_gather_source(&gather, i), 0));
    }
}

static void add_node(reader *state, const irk_instruction *instruction) {
    irk_graph *graph = state->graph;
    uint32_t node = graph->nodes.count;
    irk_graph_push(graph, &graph->nodes, (irk_graph_node){*instruction, .first_read = graph->reads.count});
    state->used.count = 0;
    graph->failed = graph->failed || !irk_list_used_values(instruction->op, &state->used);
    for (uint32_t i = 0; i < state->used.count && !graph->failed; i++) {
        flow used = flow_of(state, state->used.items[i]);
        for (uint32_t j = 0; j < used.sources.count; j++) {
            irk_graph_add_edge(graph, item_at(state, used.sources, j), node, IRK_EDGE_VALUE);
        }
        for (uint32_t j = 0; j < used.registers.count && !instruction->is_permute; j++) {
            read_register(state, node, item_at(state, used.registers, j));
        }
    }
    if (instruction->is_permute && !graph->failed) {
        read_picked_registers(state, node, instruction->op);
    }
    if (graph->failed) {
        return;
    }
    graph->nodes.items[node].read_count = graph->reads.count - graph->nodes.items[node].first_read;
    for (uint32_t i = 0; i < irk_op_result_count(instruction->op); i++) {
        define(state, irk_op_result(instruction->op, i), node, false);
    }
}

static void refine_integer_op(irk_instruction *instruction) {
    irk_value result = irk_op_result(instruction->op, 0);
    if (!irk_lane_shape_of(result).is_float && irk_value_is_uniform(result)) {
        instruction->unit = IRK_UNIT_SALU;
        instruction->classes = IRK_CLASS_ALU | IRK_CLASS_SALU;
    }
    /* LLVM turns the arithmetic on indices into offsets, and into pointers that it steps. */
    if (is_index(result) || !irk_lane_shape_of(result).count) {
        instruction->unit = IRK_UNIT_NONE;
    }
}

static void read_op(reader *state, irk_op op) {
    irk_graph *graph = state->graph;
    irk_instruction instruction = irk_instruction_of(op, graph->machine);
    if (instruction.role == IRK_ROLE_FREE ||
        (instruction.role == IRK_ROLE_PURE && fuses_with_user(state, op))) {
        pass_through(state, &instruction);
    } else if (instruction.role == IRK_ROLE_PURE && instruction.unit == IRK_UNIT_VALU &&
               irk_op_result_count(op)) {
        refine_integer_op(&instruction);
    }
    if (instruction.role == IRK_ROLE_HINT) {
        irk_graph_push(graph, &graph->hints, (irk_hint){op, graph->nodes.count});
    } else if (instruction.role != IRK_ROLE_FREE && !graph->failed) {
        add_node(state, &instruction);
    }
}

/* Ties each carried register to the node that writes it for the next iteration. */
static void read_yield(reader *state, irk_op yield) {
    for (uint32_t i = 0; i < irk_op_operand_count(yield) && !state->graph->failed; i++) {
        span yielded = flow_of(state, irk_op_operand(yield, i)).registers;
        span carried = flow_of(state, irk_block_argument(state->graph->block, i + 1)).registers;
        for (uint32_t j = 0; j < IRK_MIN(yielded.count, carried.count) && !state->graph->failed; j++) {
            lane_register *next = &state->registers.items[item_at(state, yielded, j)];
            next->is_yielded = true;
            state->registers.items[item_at(state, carried, j)].producer = next->writer;
        }
    }
}

/* What one load fills is allocated as a whole, and the holes that its parts leave fit no other load. */
static bool share_range(const irk_graph *graph, const lane_register *left, const lane_register *right) {
    bool is_loaded =
        left->writer != IRK_NO_NODE && irk_graph_instruction(graph, left->writer)->role == IRK_ROLE_LOAD;
    return left->writer == right->writer && left->producer == right->producer &&
           left->is_yielded == right->is_yielded && (is_loaded || left->readers == right->readers);
}

static void form_ranges(reader *state) {
    irk_graph *graph = state->graph;
    const lane_register *previous = NULL;
    for (uint32_t number = 1; number < state->registers.count && !graph->failed; number++) {
        lane_register *held = &state->registers.items[number];
        if (held->is_invariant || !(held->readers || held->is_yielded)) {
            graph->invariant_registers += held->is_invariant && held->readers;
            held->range = IRK_NO_NODE;
            continue;
        }
        if (previous && share_range(graph, previous, held)) {
            irk_vector_last(&graph->ranges)->size++;
        } else {
            irk_graph_push(graph, &graph->ranges,
                           (irk_range){1, held->writer, held->producer, held->is_yielded});
        }
        held->range = graph->ranges.count - 1;
        if (held->writer != IRK_NO_NODE) {
            graph->nodes.items[held->writer].written++;
        }
        previous = held;
    }
}

/* Turns each node's list of registers into a list of their ranges. */
static void read_ranges(reader *state) {
    irk_graph *graph = state->graph;
    uint32_t *last_readers = irk_graph_allocate(graph, graph->ranges.count, sizeof *last_readers);
    for (uint32_t node = 0; node < graph->nodes.count && last_readers; node++) {
        irk_graph_node *row = &graph->nodes.items[node];
        uint32_t count = 0;
        for (uint32_t i = 0; i < row->read_count; i++) {
            uint32_t range = state->registers.items[graph->reads.items[row->first_read + i]].range;
            if (range != IRK_NO_NODE && last_readers[range] != node + 1) {
                last_readers[range] = node + 1;
                graph->reads.items[row->first_read + count++] = range;
            }
        }
        row->read_count = count;
    }
}

void irk_graph_read_block(irk_graph *graph) {
    reader state = {.graph = graph};
    irk_graph_push(graph, &state.registers, (lane_register){.writer = IRK_NO_NODE});
    for (uint32_t i = 1; i < irk_block_argument_count(graph->block); i++) {
        define(&state, irk_block_argument(graph->block, i), IRK_NO_NODE, false);
    }
    irk_op yield = irk_block_last_op(graph->block);
    for (irk_op op = irk_block_first_op(graph->block); !IRK_SAME(op, yield) && !graph->failed;
         op = irk_op_next(op)) {
        read_op(&state, op);
    }
    read_yield(&state, yield);
    form_ranges(&state);
    read_ranges(&state);
    irk_vector_free(graph->context, &state.registers);
    irk_vector_free(graph->context, &state.flows);
    irk_vector_free(graph->context, &state.lists);
    irk_vector_free(graph->context, &state.used);
    irk_map_free(graph->context, &state.flow_of_value);
}
