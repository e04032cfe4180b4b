#include "passes/amdgpu/model.h"

enum {
    QUEUE_SLOTS = 16, /* A power of two that no table's queue exceeds. */
    MEMORY_PIPES = 2, /* LDS and VMEM, in the order of irk_unit. */
    WARM_UP_ITERATIONS = 3,
    MEASURED_ITERATIONS = 4,
    LONGEST_OPEN_TAIL = 4,
    /* An op on a giant vector counts as this many instructions at most, so that times fit their type. */
    MOST_INSTRUCTIONS = 16,
};

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* A result that a node may have to wait for. */
typedef struct {
    uint32_t result; /* Twice the producer, plus one if it is from the iteration before. */
    uint16_t unit;
    uint16_t gap; /* The instructions that must stand between the two. */
} input;

typedef struct {
    irk_unit unit;
    uint32_t first_input;
    uint32_t input_count;
    int32_t instructions;
    int32_t lead; /* The instructions that LLVM puts before an access. */
    bool may_be_skipped;
    int32_t allowed[MEMORY_PIPES]; /* The requests that a barrier or a wait leaves in flight. */
    irk_cycles issue;              /* Until the wave may issue again. */
    irk_cycles busy;               /* Until the pipe is free again. */
    irk_cycles latency;
} step;

typedef struct {
    irk_cycles ready;
    int32_t number; /* Of a request in its pipe; otherwise of the instruction behind the producer. */
} result;

typedef struct {
    irk_cycles free;

    int32_t requests;
    int32_t awaited; /* Requests complete in order, so one wait covers all before. */
    /* The newest request that a branch may skip. LLVM cannot count on it, so a wait for an earlier one covers
     * it too. */
    result skippable;
    irk_cycles starts[QUEUE_SLOTS];
    irk_cycles ends[QUEUE_SLOTS];
} memory_pipe;

typedef struct {
    irk_cycles now;
    irk_cycles valu_free;
    irk_cycles mfma_free;
    int32_t instructions;
    uint32_t parity; /* Of the iteration. */
    memory_pipe pipes[MEMORY_PIPES];
} wave;

struct irk_model {
    const irk_graph *graph;
    uint32_t node_count;
    step *steps;
    input *inputs;
    result *results; /* Two for each node, by parity. */
    int32_t slot;    /* The cycles of an issue slot. */
    int32_t packed_hold;
    int32_t queues[MEMORY_PIPES];

    int32_t latch_instructions;
    irk_cycles branch;
    wave wave;
};

/* What stands between the wave and the issue of a node. */
typedef struct {
    irk_cycles at;
    int32_t instructions;
    int32_t awaited[MEMORY_PIPES];
    bool is_unpacked;
    int32_t longest_stall;
    irk_stall cause;
} approach;

static ALWAYS_INLINE irk_cycles later(irk_cycles left, irk_cycles right) {
    return (irk_cycles){{IRK_MAX(left.under[0], right.under[0]), IRK_MAX(left.under[1], right.under[1])}};
}

static ALWAYS_INLINE irk_cycles sum(irk_cycles left, irk_cycles right) {
    return (irk_cycles){{left.under[0] + right.under[0], left.under[1] + right.under[1]}};
}

static ALWAYS_INLINE irk_cycles both(int32_t cycles) {
    return (irk_cycles){{cycles, cycles}};
}

static ALWAYS_INLINE void wait_until(approach *plan, irk_cycles time, irk_stall cause) {
    int32_t stall = time.under[IRK_EXPECTED_TIMING] - plan->at.under[IRK_EXPECTED_TIMING];
    if (stall > plan->longest_stall) {
        plan->longest_stall = stall;
        plan->cause = cause;
    }
    plan->at = later(plan->at, time);
}

static ALWAYS_INLINE void spend_slots(const irk_model *model, approach *plan, int32_t count) {
    plan->at = sum(plan->at, both(count * model->slot));
    plan->instructions += count;
}

static ALWAYS_INLINE void await_inputs(const irk_model *model, const step *next, approach *plan) {
    irk_cycles computed = {0};
    int32_t earliest_instruction = 0;
    bool waits = false;
    for (uint32_t i = 0; i < next->input_count; i++) {
        input needed = model->inputs[next->first_input + i];
        const result *found = &model->results[needed.result ^ model->wave.parity];
        if (needed.unit >= IRK_UNIT_MFMA) {
            computed = later(computed, found->ready);
            earliest_instruction = IRK_MAX(earliest_instruction, found->number + needed.gap);
        } else if (found->number > plan->awaited[needed.unit - IRK_UNIT_LDS]) {
            const result *skippable = &model->wave.pipes[needed.unit - IRK_UNIT_LDS].skippable;
            found = skippable->number > found->number ? skippable : found;
            plan->awaited[needed.unit - IRK_UNIT_LDS] = found->number;
            wait_until(plan, found->ready, (irk_stall)(needed.unit - IRK_UNIT_LDS));
            waits = true;
        }
    }
    spend_slots(model, plan, waits);
    int32_t nops = IRK_MAX(earliest_instruction - plan->instructions, 0);
    wait_until(plan, sum(plan->at, both(nops * model->slot)), IRK_STALL_HAZARD);
    plan->instructions += nops;
    wait_until(plan, computed, IRK_STALL_MFMA);
}

static ALWAYS_INLINE void await_packed(const irk_model *model, approach *plan) {
    irk_cycles allowed = {0};
    allowed.under[IRK_EXPECTED_TIMING] =
        model->wave.mfma_free.under[IRK_EXPECTED_TIMING] + model->packed_hold;
    plan->is_unpacked = model->packed_hold && allowed.under[IRK_EXPECTED_TIMING] >=
                                                  plan->at.under[IRK_EXPECTED_TIMING] + model->slot;
    if (plan->is_unpacked) {
        spend_slots(model, plan, 1);
    }
}

static ALWAYS_INLINE void await_requests(const irk_model *model, const step *next, approach *plan) {
    for (uint32_t i = 0; i < MEMORY_PIPES; i++) {
        const memory_pipe *pipe = &model->wave.pipes[i];
        int32_t needed = pipe->requests - next->allowed[i];
        if (next->allowed[i] < QUEUE_SLOTS && plan->awaited[i] < needed) {
            plan->awaited[i] = needed;
            wait_until(plan, pipe->ends[(uint32_t)(needed - 1) % QUEUE_SLOTS], (irk_stall)i);
            spend_slots(model, plan, 1);
        }
    }
}

static ALWAYS_INLINE approach approach_step(const irk_model *model, const step *next) {
    const wave *state = &model->wave;
    approach plan = {
        .at = state->now,
        .instructions = state->instructions,
        .awaited = {state->pipes[0].awaited, state->pipes[1].awaited},
    };
    await_inputs(model, next, &plan);
    if (next->unit >= IRK_UNIT_VMEM) {
        wait_until(&plan, state->valu_free, IRK_STALL_VALU);
    }
    if (next->unit == IRK_UNIT_MFMA) {
        wait_until(&plan, state->mfma_free, IRK_STALL_MFMA);
    } else if (next->unit == IRK_UNIT_PACKED) {
        await_packed(model, &plan);
    } else if (next->unit == IRK_UNIT_LDS || next->unit == IRK_UNIT_VMEM) {
        const memory_pipe *pipe = &state->pipes[next->unit - IRK_UNIT_LDS];
        uint32_t oldest = (uint32_t)(pipe->requests - model->queues[next->unit - IRK_UNIT_LDS]);
        spend_slots(model, &plan, next->lead);
        wait_until(&plan, pipe->starts[oldest % QUEUE_SLOTS], IRK_STALL_QUEUE);
    } else if (next->unit == IRK_UNIT_BARRIER) {
        await_requests(model, next, &plan);
    }
    return plan;
}

/* Returns when the node's pipe takes it up. */
static ALWAYS_INLINE irk_cycles carry_out(irk_model *model, uint32_t node, const approach *plan) {
    const step *next = &model->steps[node];
    wave *state = &model->wave;
    irk_cycles start = plan->at;
    state->now = sum(start, next->issue);
    state->instructions = plan->instructions + next->instructions;
    state->pipes[0].awaited = plan->awaited[0];
    state->pipes[1].awaited = plan->awaited[1];
    result made = {.number = state->instructions};
    if (next->unit > IRK_UNIT_MFMA) {
        state->valu_free = sum(start, next->busy);
    } else if (next->unit == IRK_UNIT_MFMA) {
        state->mfma_free = sum(start, next->busy);
        made.ready = state->mfma_free;
    } else if (next->unit >= IRK_UNIT_LDS) {
        memory_pipe *pipe = &state->pipes[next->unit - IRK_UNIT_LDS];
        start = later(start, pipe->free);
        uint32_t slot = (uint32_t)pipe->requests++ % QUEUE_SLOTS;
        made = (result){sum(start, next->latency), pipe->requests};
        pipe->starts[slot] = start;
        pipe->ends[slot] = made.ready;
        pipe->free = sum(start, next->busy);
        if (next->may_be_skipped) {
            pipe->skippable = made;
        }
    }
    model->results[2 * node ^ state->parity] = made;
    return start;
}

uint32_t irk_open_tail(const irk_graph *graph, const uint32_t *order) {
    uint32_t count = graph->nodes.count;
    uint32_t tail = 0;
    while (tail < IRK_MIN(count, LONGEST_OPEN_TAIL) &&
           irk_graph_is(graph, order[count - 1 - tail], IRK_CLASS_MFMA)) {
        tail++;
    }
    return tail > 1 ? tail : 0;
}

/* Those for which the gaps between the last MFMAs have no room. LLVM does not use the very last gap well. */
static int32_t exposed_latch_instructions(const irk_model *model, const uint32_t *order) {
    int32_t exposed = model->latch_instructions;
    for (uint32_t i = irk_open_tail(model->graph, order); i > 1; i--) {
        int32_t room = irk_model_busy(model, order[model->node_count - i]) / model->slot - 1;
        exposed -= i > 2 ? room : room / 3;
    }
    return IRK_MAX(exposed, 0);
}

static void end_iteration(irk_model *model, const uint32_t *order) {
    wave *state = &model->wave;
    irk_cycles latch = sum(later(state->now, state->valu_free),
                           both(exposed_latch_instructions(model, order) * model->slot));
    state->now = sum(latch, model->branch);
    state->instructions += model->latch_instructions + 1;
    state->parity ^= 1U;
}

static void run_iteration(irk_model *model, const uint32_t *order) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        approach plan = approach_step(model, &model->steps[order[i]]);
        carry_out(model, order[i], &plan);
    }
    end_iteration(model, order);
}

static void trace_iteration(irk_model *model, const uint32_t *order, irk_event *events) {
    int32_t origin = model->wave.now.under[IRK_EXPECTED_TIMING];
    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t node = order[i];
        int32_t arrived = model->wave.now.under[IRK_EXPECTED_TIMING];
        approach plan = approach_step(model, &model->steps[node]);
        int32_t started = carry_out(model, node, &plan).under[IRK_EXPECTED_TIMING] - origin;
        events[node] = (irk_event){
            .issued = plan.at.under[IRK_EXPECTED_TIMING] - origin,
            .started = started,
            .ended = started + irk_model_busy(model, node),
            .stalled = plan.longest_stall ? plan.at.under[IRK_EXPECTED_TIMING] - arrived : 0,
            .cause = plan.cause,
            .is_unpacked = plan.is_unpacked,
        };
    }
    end_iteration(model, order);
}

void irk_model_warm_up(irk_model *model, const uint32_t *order, uint32_t count) {
    model->wave = (wave){0};
    memset(model->results, 0, 2 * sizeof *model->results * model->node_count);
    for (uint32_t i = 0; i < count; i++) {
        run_iteration(model, order);
    }
}

int32_t irk_model_earliest(const irk_model *model, uint32_t node) {
    irk_cycles at = approach_step(model, &model->steps[node]).at;
    return at.under[IRK_EXPECTED_TIMING] + at.under[IRK_LLVM_TIMING];
}

void irk_model_issue(irk_model *model, uint32_t node) {
    approach plan = approach_step(model, &model->steps[node]);
    carry_out(model, node, &plan);
}

static irk_cycles mean_iteration(irk_model *model, const uint32_t *order, int32_t count) {
    irk_cycles start = model->wave.now;
    for (int32_t i = 0; i < count; i++) {
        run_iteration(model, order);
    }
    irk_cycles end = model->wave.now;
    return (irk_cycles){{(end.under[0] - start.under[0]) / count, (end.under[1] - start.under[1]) / count}};
}

irk_cycles irk_model_estimate(irk_model *model, const uint32_t *order) {
    irk_model_warm_up(model, order, 1);
    return mean_iteration(model, order, 1);
}

irk_cycles irk_model_measure(irk_model *model, const uint32_t *order, irk_event *events) {
    irk_model_warm_up(model, order, WARM_UP_ITERATIONS);
    irk_cycles cycles = mean_iteration(model, order, MEASURED_ITERATIONS);
    if (events) {
        trace_iteration(model, order, events);
    }
    return cycles;
}

int32_t irk_model_busy(const irk_model *model, uint32_t node) {
    return model->steps[node].busy.under[IRK_EXPECTED_TIMING];
}

int32_t irk_model_latency(const irk_model *model, uint32_t node) {
    return model->steps[node].latency.under[IRK_EXPECTED_TIMING];
}

/* A lone access to LDS is only masked off. Anything more gets a jump as well. */
static int32_t branching_cycles(const irk_instruction *instruction, const irk_machine *machine,
                                irk_timing timing) {
    bool jumps = instruction->branches > 1 || !(instruction->classes & IRK_CLASS_DS_READ);
    int32_t each =
        (int32_t)machine->masking_instructions * irk_machine_figure(machine, IRK_ISSUE_CYCLES, timing) +
        (jumps ? irk_machine_figure(machine, IRK_BRANCH_CYCLES, timing) : 0);
    return each * (int32_t)IRK_MIN(instruction->branches, MOST_INSTRUCTIONS);
}

/* A barrier waits for all of LDS, and a wait as its counts say. */
static void count_allowed_requests(step *row, irk_op op) {
    static const irk_spaces spaces[MEMORY_PIPES] = {IRK_SPACE_WORKGROUP, IRK_SPACE_GLOBAL};
    const irk_op_facts *facts = irk_op_facts_of(op);
    for (uint32_t i = 0; i < MEMORY_PIPES; i++) {
        bool waits = !facts->tally_count && spaces[i] == IRK_SPACE_WORKGROUP;
        int32_t allowed = 0;
        for (const irk_tally *tally = facts->tallies; tally < facts->tallies + facts->tally_count; tally++) {
            irk_attribute count = irk_op_part_attribute(op, tally->count);
            if ((tally->spaces & spaces[i]) && (count.id || !tally->count.kind)) {
                waits = true;
                allowed +=
                    (int32_t)IRK_MIN((uint64_t)irk_attribute_integer(irk_op_module(op), count), QUEUE_SLOTS);
            }
        }
        row->allowed[i] = waits ? allowed : QUEUE_SLOTS;
    }
}

static void time_step(step *row, const irk_instruction *instruction, const irk_machine *machine,
                      irk_timing timing) {
    int32_t slot = irk_machine_figure(machine, IRK_ISSUE_CYCLES, timing);
    int32_t count = (int32_t)IRK_MIN(instruction->count, MOST_INSTRUCTIONS);
    int32_t amount = (int32_t)IRK_MIN(instruction->amount, MOST_INSTRUCTIONS);
    int32_t issue = count * slot;
    int32_t busy = issue;
    int32_t delay = 0;
    bool is_lds = row->unit == IRK_UNIT_LDS;
    if (row->unit == IRK_UNIT_NONE) {
        count = issue = busy = 0;
    } else if (row->unit == IRK_UNIT_BARRIER) {
        issue = busy = irk_op_facts_of(instruction->op)->tally_count
                           ? 0
                           : irk_machine_figure(machine, IRK_BARRIER_CYCLES, timing);
    } else if (row->unit == IRK_UNIT_MFMA) {
        busy = count * amount * slot;
        issue = busy - (amount - 1) * slot;
    } else if (is_lds || row->unit == IRK_UNIT_VMEM) {
        busy = count * amount * (int32_t)machine->lanes *
               irk_machine_figure(machine, IRK_PIPE_SHARERS, timing) /
               irk_machine_figure(machine, is_lds ? IRK_LDS_BANDWIDTH : IRK_VMEM_BANDWIDTH, timing);
        delay = irk_machine_figure(machine, is_lds ? IRK_LDS_LATENCY : IRK_VMEM_LATENCY, timing);
    } else if (row->unit == IRK_UNIT_TRANS || row->unit == IRK_UNIT_CONVERT) {
        int32_t each = irk_machine_figure(
            machine, row->unit == IRK_UNIT_TRANS ? IRK_TRANS_CYCLES : IRK_CONVERT_CYCLES, timing);
        busy = count * each + amount * slot;
        issue = amount ? busy : busy - each + slot;
        count += amount;
    }
    issue += branching_cycles(instruction, machine, timing);
    if (instruction->is_serial) {
        issue += count * delay;
        delay *= count;
    }
    row->instructions = count;
    row->issue.under[timing] = issue;
    row->busy.under[timing] = busy;
    row->latency.under[timing] = busy + delay;
}

static uint32_t hazard_gap(const irk_machine *machine, const irk_instruction *producer, irk_unit consumer) {
    if (producer->unit == IRK_UNIT_MFMA) {
        return consumer == IRK_UNIT_MFMA ? 0 : producer->amount + machine->mfma_to_reader_gap;
    }
    if (producer->unit > IRK_UNIT_MFMA && consumer == IRK_UNIT_MFMA) {
        return machine->valu_to_mfma_gap;
    }
    bool reads_trans =
        producer->unit == IRK_UNIT_TRANS && consumer > IRK_UNIT_MFMA && consumer != IRK_UNIT_TRANS;
    return reads_trans ? machine->trans_to_valu_gap : 0;
}

/* Lists the results that can hold a node up, and returns their count. */
static uint32_t list_inputs(const irk_graph *graph, uint32_t node, input *inputs) {
    const irk_graph_node *row = &graph->nodes.items[node];
    uint32_t count = 0;
    for (uint32_t i = 0; i < row->read_count && row->instruction.unit != IRK_UNIT_NONE; i++) {
        const irk_range *range = &graph->ranges.items[graph->reads.items[row->first_read + i]];
        if (range->producer == IRK_NO_NODE) {
            continue;
        }
        const irk_instruction *producer = irk_graph_instruction(graph, range->producer);
        input needed = {2 * range->producer + (range->writer == IRK_NO_NODE), (uint16_t)producer->unit,
                        (uint16_t)hazard_gap(graph->machine, producer, row->instruction.unit)};
        bool is_loaded = producer->unit == IRK_UNIT_LDS || producer->unit == IRK_UNIT_VMEM;
        if ((is_loaded || needed.gap) && (!count || inputs[count - 1].result != needed.result)) {
            inputs[count++] = needed;
        }
    }
    return count;
}

irk_model *irk_model_create(irk_graph *graph) {
    const irk_machine *machine = graph->machine;
    irk_model *model = irk_graph_allocate(graph, 1, sizeof *model);
    step *steps = irk_graph_allocate(graph, graph->nodes.count, sizeof *steps);
    input *inputs = irk_graph_allocate(graph, graph->reads.count, sizeof *inputs);
    result *results = irk_graph_allocate(graph, graph->nodes.count, 2 * sizeof *results);
    if (!model || !steps || !inputs || !results) {
        return NULL;
    }
    *model = (irk_model){
        .graph = graph,
        .node_count = graph->nodes.count,
        .steps = steps,
        .inputs = inputs,
        .results = results,
        .slot = irk_machine_figure(machine, IRK_ISSUE_CYCLES, IRK_EXPECTED_TIMING),
        .packed_hold = irk_machine_figure(machine, IRK_PACKED_HOLD, IRK_EXPECTED_TIMING),
        .queues = {irk_machine_figure(machine, IRK_LDS_QUEUE, IRK_EXPECTED_TIMING),
                   irk_machine_figure(machine, IRK_VMEM_QUEUE, IRK_EXPECTED_TIMING)},

        .latch_instructions = (int32_t)machine->latch_instructions,
        .branch = {{irk_machine_figure(machine, IRK_BRANCH_CYCLES, IRK_EXPECTED_TIMING),
                    irk_machine_figure(machine, IRK_BRANCH_CYCLES, IRK_LLVM_TIMING)}},
    };
    uint32_t input_count = 0;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const irk_instruction *instruction = irk_graph_instruction(graph, node);
        steps[node] =
            (step){.unit = instruction->unit,
                   .first_input = input_count,
                   .may_be_skipped = instruction->branches > 0,
                   .lead = instruction->unit == IRK_UNIT_VMEM ? (int32_t)machine->address_instructions : 0};
        count_allowed_requests(&steps[node], instruction->op);
        steps[node].input_count = list_inputs(graph, node, inputs + input_count);
        input_count += steps[node].input_count;
        time_step(&steps[node], instruction, machine, IRK_EXPECTED_TIMING);
        time_step(&steps[node], instruction, machine, IRK_LLVM_TIMING);
    }
    return model;
}
