#include "passes/amdgpu/passing.h"

#include "ir/entries/type.h"
#include "passes/amdgpu/lanes.h"

typedef struct {
    irk_graph *graph;
    irk_map is_settled; /* Values that were counted, or must not be. */
    irk_value_vector used;
    uint64_t registers;
} survey;

static void settle(survey *state, irk_value value) {
    state->graph->failed |= !irk_map_set(state->graph->context, &state->is_settled, value.index, 1);
}

static void settle_results(survey *state, irk_op op) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        settle(state, irk_op_result(op, i));
    }
}

static uint32_t registers_of(irk_value value) {
    irk_module *module = value.body->module;
    irk_lane_shape shape = irk_lane_shape_of(value);
    irk_type element = irk_type_element(module, irk_value_type(value));
    bool is_free =
        shape.bits == 1 || irk_type_kind(module, element) == IRK_TYPE_INDEX || irk_value_is_uniform(value);
    return is_free ? 0 : irk_lane_registers(shape);
}

/* Settles what the op takes from outside itself, and counts it unless the loop's own ranges have it. */
static void take_inputs(survey *state, irk_op op, bool counts) {
    state->used.count = 0;
    state->graph->failed |= !irk_list_used_values(op, &state->used);
    for (uint32_t i = 0; i < state->used.count; i++) {
        irk_value value = state->used.items[i];
        if (!irk_map_get(&state->is_settled, value.index) && !irk_is_defined_inside(value, op)) {
            state->registers += counts ? registers_of(value) : 0;
            settle(state, value);
        }
    }
}

/* The first values of a loop around ours are gone once it runs, unlike what its body takes from outside. */
static void take_repeated_inputs(survey *state, irk_op outer) {
    for (uint32_t i = 0; i < irk_op_operand_count(outer); i++) {
        settle(state, irk_op_operand(outer, i));
    }
    take_inputs(state, outer, true);
}

int32_t irk_passing_registers(irk_graph *graph) {
    survey state = {.graph = graph};

    take_inputs(&state, graph->loop, false);
    for (irk_op holder = graph->loop;
         holder.body == graph->loop.body && holder.index && !irk_op_has_trait(holder, IRK_TRAIT_FUNCTION);
         holder = irk_op_parent(holder)) {
        if (irk_op_facts_of(holder)->range.bounds[0].kind) {
            take_repeated_inputs(&state, holder);
        }
        settle_results(&state, holder);
        for (irk_op op = irk_op_next(holder); op.index; op = irk_op_next(op)) {
            take_inputs(&state, op, true);
            settle_results(&state, op);
        }
    }
    irk_map_free(graph->context, &state.is_settled);
    irk_vector_free(graph->context, &state.used);
    return (int32_t)IRK_MIN(state.registers, graph->machine->register_file);
}
