#include "passes/amdgpu/pin.h"

#include "ir/ops/uses.h"
#include "passes/amdgpu/lanes.h"
#include "passes/amdgpu/split.h"

/* Ops are moved to the end of the block one by one, so those not yet placed stay at its start. */
typedef struct {
    irk_graph *graph;
    irk_op yield;
    irk_map is_placed;
    irk_value_vector pending;
} placer;

static void place(placer *state, irk_op op) {
    irk_op_move(op, irk_before(state->yield), NULL);
    state->graph->failed |= !irk_map_set(state->graph->context, &state->is_placed, op.index, 1);
}

static bool awaits_place(const placer *state, irk_op op) {
    return op.index && IRK_SAME(irk_op_block(op), state->graph->block) &&
           !irk_map_get(&state->is_placed, op.index);
}

/* Returns whether there were any. */
static bool push_unplaced_operands(placer *state, irk_op op) {
    uint32_t count = state->pending.count;
    for (uint32_t i = irk_op_operand_count(op); i-- > 0;) {
        irk_value operand = irk_op_operand(op, i);
        if (awaits_place(state, irk_value_defining_op(operand))) {
            irk_graph_push(state->graph, &state->pending, operand);
        }
    }
    return state->pending.count > count;
}

/* Places the free ops that `user` needs. The order has put all others before it. */
static void place_operands(placer *state, irk_op user) {
    irk_graph *graph = state->graph;
    graph->failed |= !irk_list_used_values(user, &state->pending);
    while (state->pending.count && !graph->failed) {
        irk_op op = irk_value_defining_op(*irk_vector_last(&state->pending));
        if (!awaits_place(state, op)) {
            state->pending.count--;
        } else if (!push_unplaced_operands(state, op)) {
            place(state, op);
        }
    }
}

static bool stops_everything(irk_op op) {
    uint32_t passing = 0;
    return irk_op_is_pin(op, &passing) && !passing;
}

/* Not even a free op crosses a fence. */
static void place_all_above(placer *state, irk_op fence) {
    irk_block block = state->graph->block;
    while (!IRK_SAME(irk_block_first_op(block), fence) && !state->graph->failed) {
        place(state, irk_block_first_op(block));
    }
}

static void pin_at(irk_position position, irk_op pinned, uint32_t passing) {
    if (stops_everything(irk_op_previous(position.before)) || stops_everything(position.before)) {
        return;
    }
    irk_module *module = irk_op_module(pinned);
    irk_builder builder = {position, irk_op_location(pinned)};
    irk_attribute mask = irk_integer_attribute(module, irk_integer_type(module, 32, IRK_SIGNLESS), passing);
    irk_build(&builder, "rocdl.sched.barrier", (irk_op_parts){IRK_ATTRIBUTES(IRK_NAMED("mask", mask))});
}

static bool is_pinned(const irk_instruction *instruction) {
    return instruction->unit >= IRK_UNIT_BARRIER && instruction->unit <= IRK_UNIT_MFMA;
}

static void pin_nodes(const irk_graph *graph, const uint32_t *order) {
    uint32_t count = graph->nodes.count;
    uint32_t tail = count - irk_open_tail(graph, order);
    for (uint32_t i = 0; i < count; i++) {
        const irk_instruction *instruction = irk_graph_instruction(graph, order[i]);
        if (!is_pinned(instruction)) {
            continue;
        }
        pin_at(irk_before(instruction->op), instruction->op, i > tail ? IRK_CLASS_VALU | IRK_CLASS_SALU : 0);
        if (i < tail) {
            pin_at(irk_after(instruction->op), instruction->op, 0);
        }
    }
}

static void erase_unused_free_ops(const irk_graph *graph) {
    irk_op op = irk_block_last_op(graph->block);
    while (op.index) {
        irk_op previous = irk_op_previous(op);
        if (!irk_op_is_used(op) && irk_instruction_of(op, graph->machine).role == IRK_ROLE_FREE &&
            irk_string_is(irk_op_kind_of(op)->dialect, "vector")) {
            irk_op_erase(op);
        }
        op = previous;
    }
}

static void arrange(irk_graph *graph, const uint32_t *order) {
    placer state = {.graph = graph, .yield = irk_block_last_op(graph->block)};
    for (uint32_t i = 0; i < graph->nodes.count && !graph->failed; i++) {
        const irk_instruction *instruction = irk_graph_instruction(graph, order[i]);
        if (instruction->role == IRK_ROLE_FENCE || stops_everything(instruction->op)) {
            place_all_above(&state, instruction->op);
        }
        place_operands(&state, instruction->op);
        place(&state, instruction->op);
    }
    while (!graph->failed && awaits_place(&state, irk_block_first_op(graph->block)) &&
           !IRK_SAME(irk_block_first_op(graph->block), state.yield)) {
        place(&state, irk_block_first_op(graph->block));
    }
    irk_map_free(graph->context, &state.is_placed);
    irk_vector_free(graph->context, &state.pending);
}

static bool stops_hoisting(irk_op above, irk_op op) {
    bool defines_operand = false;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        defines_operand = defines_operand || IRK_SAME(irk_value_defining_op(irk_op_operand(op, i)), above);
    }
    return defines_operand || !(irk_op_has_trait(above, IRK_TRAIT_NO_EFFECTS) || irk_op_only_accesses(above));
}

/* LLVM packs converted halves where their vector is built. Just before an MFMA, that would cost hazard nops.
 */
static void hoist_packing(const irk_graph *graph) {
    enum {
        FURTHEST = 256,
    };
    irk_op next = irk_block_first_op(graph->block);
    while (next.index) {
        irk_op op = next;
        next = irk_op_next(op);
        if (!(irk_op_is(op, "vector.extract") || irk_op_is(op, "vector.from_elements")) ||
            irk_lane_shape_of(irk_op_result(op, 0)).bits >= IRK_REGISTER_BITS) {
            continue;
        }
        irk_op above = irk_op_previous(op);
        for (unsigned step = 0; step < FURTHEST && above.index && !stops_hoisting(above, op); step++) {
            above = irk_op_previous(above);
        }
        if (above.index && !IRK_SAME(irk_op_next(above), op)) {
            irk_op_move(op, irk_after(above), NULL);
        }
    }
}

irk_status irk_pin_order(irk_graph *graph, const uint32_t *order, const irk_event *events) {
    for (uint32_t i = 0; i < graph->hints.count; i++) {
        irk_op_erase(graph->hints.items[i].op);
    }
    arrange(graph, order);
    for (uint32_t node = 0; node < graph->nodes.count && !graph->failed; node++) {
        if (events[node].is_unpacked) {
            irk_split_elementwise(irk_graph_instruction(graph, node)->op, 1);
        }
    }
    erase_unused_free_ops(graph);
    hoist_packing(graph);
    pin_nodes(graph, order);
    return graph->failed ? IRK_NO_MEMORY : irk_module_status(irk_op_module(graph->loop));
}
