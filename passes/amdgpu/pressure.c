#include "passes/amdgpu/pressure.h"

#include "ir/entries/type.h"
#include "ir/ops/properties.h"
#include "passes/amdgpu/passing.h"
#include "passes/amdgpu/workgroup.h"

/* Whether the op computes on an index that differs between lanes and not between iterations. LLVM works that
 * part out before the loop, and holds it in a register throughout. */
static bool has_hoisted_part(irk_op op, irk_op loop) {
    irk_module *module = irk_op_module(op);
    for (uint32_t i = 0; i < irk_op_operand_count(op) && irk_op_has_trait(op, IRK_TRAIT_NO_EFFECTS); i++) {
        irk_value operand = irk_op_operand(op, i);
        if (irk_type_kind(module, irk_value_type(operand)) == IRK_TYPE_INDEX &&
            !irk_is_defined_inside(operand, loop) && !irk_value_is_uniform(operand)) {
            return true;
        }
    }
    return false;
}

static int32_t count_hoisted_parts(irk_op loop) {
    int32_t count = 0;
    IRK_FOR_EACH_OP(op, irk_op_entry_block(loop, 0)) {
        count += has_hoisted_part(op, loop);
    }
    return count;
}

/* A hoisted part was counted as one register, and takes two if LLVM cannot narrow it. Registers are allocated
 * for the whole kernel, so a change to one loop can tip its fullest one over. */
static int32_t uncertain_registers(irk_op kernel) {
    int32_t most = 0;
    IRK_WALK_PRE_ORDER(op, kernel) {
        int32_t count = irk_op_facts_of(op)->range.bounds[0].kind ? count_hoisted_parts(op) : 0;
        most = IRK_MAX(most, count);
    }
    return most;
}

/* Fitted to what LLVM 22 allocates for GEMM and attention kernels. */
static int32_t hidden_registers(const irk_graph *graph) {
    enum {
        FOR_ANY_LOOP = 16,
        MOST_ADDRESSES = 16,
        FOR_SCATTERED_TUPLES = 12,
    };
    int32_t addresses = 0;
    int32_t hoisted = count_hoisted_parts(graph->loop);
    bool scatters = false;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        addresses += irk_graph_is(graph, node, IRK_CLASS_VMEM) ? 1 : 0;

        scatters = scatters || irk_graph_is(graph, node, IRK_CLASS_TRANS);
    }
    return FOR_ANY_LOOP + IRK_MAX(IRK_MIN(addresses, MOST_ADDRESSES), hoisted) +
           (scatters ? FOR_SCATTERED_TUPLES : 0);
}

bool irk_pressure_create(irk_pressure *pressure, irk_graph *graph) {
    *pressure = (irk_pressure){
        .graph = graph,
        .on_entry =
            (int32_t)graph->invariant_registers + hidden_registers(graph) + irk_passing_registers(graph),
    };
    pressure->readers = irk_graph_allocate(graph, graph->ranges.count, sizeof(uint32_t));
    pressure->readers_left = irk_graph_allocate(graph, graph->ranges.count, sizeof(uint32_t));
    if (graph->failed) {
        return false;
    }
    for (uint32_t i = 0; i < graph->ranges.count; i++) {
        const irk_range *range = &graph->ranges.items[i];
        pressure->readers[i] = range->is_yielded;
        pressure->on_entry += range->writer == IRK_NO_NODE ? (int32_t)range->size : 0;
    }
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const irk_graph_node *row = &graph->nodes.items[node];
        for (uint32_t i = 0; i < row->read_count; i++) {
            pressure->readers[graph->reads.items[row->first_read + i]]++;
        }
    }
    return true;
}

void irk_pressure_reset(irk_pressure *pressure) {
    memcpy(pressure->readers_left, pressure->readers, pressure->graph->ranges.count * sizeof(uint32_t));
    pressure->live = pressure->on_entry;
}

int32_t irk_pressure_growth(const irk_pressure *pressure, uint32_t node) {
    const irk_graph *graph = pressure->graph;
    const irk_graph_node *row = &graph->nodes.items[node];
    int32_t growth = (int32_t)row->written;
    for (uint32_t i = 0; i < row->read_count; i++) {
        uint32_t range = graph->reads.items[row->first_read + i];
        growth -= pressure->readers_left[range] == 1 ? (int32_t)graph->ranges.items[range].size : 0;
    }
    return growth;
}

void irk_pressure_issue(irk_pressure *pressure, uint32_t node) {
    const irk_graph *graph = pressure->graph;
    const irk_graph_node *row = &graph->nodes.items[node];
    uint32_t freed = 0;
    for (uint32_t i = 0; i < row->read_count; i++) {
        uint32_t range = graph->reads.items[row->first_read + i];
        freed += (uint32_t)(--pressure->readers_left[range] == 0) * graph->ranges.items[range].size;
    }
    pressure->live += (int32_t)row->written - (int32_t)freed;
}

irk_register_use irk_pressure_measure(irk_pressure *pressure, const uint32_t *order, int32_t budget) {
    enum {
        GREATEST_EXCESS = 1 << 24,
    };
    irk_pressure_reset(pressure);
    irk_register_use use = {.peak = pressure->live};
    for (uint32_t i = 0; i < pressure->graph->nodes.count; i++) {
        irk_pressure_issue(pressure, order[i]);
        use.peak = IRK_MAX(use.peak, pressure->live);
        use.excess = IRK_MIN(use.excess + IRK_MAX(pressure->live - budget, 0), GREATEST_EXCESS);
    }
    return use;
}

static uint64_t lds_size_of(irk_value value, uint64_t most) {
    irk_module *module = value.body->module;
    irk_type type = irk_value_type(value);
    irk_root root = irk_root_of(value);
    if (irk_type_kind(module, type) != IRK_TYPE_MEMREF || !IRK_SAME(root.value, value) ||
        root.kind == IRK_ROOT_UNKNOWN || root.spaces != IRK_SPACE_WORKGROUP) {
        return 0;
    }
    int64_t count = irk_type_element_count(module, type);
    return count > 0
               ? IRK_MIN((uint64_t)count, most) * irk_type_width(module, irk_type_element(module, type)) / 8
               : 0;
}

/* The buffers that the kernel declares, or names at its top level. */
static uint64_t kernel_lds_size(irk_op kernel, uint64_t most) {
    irk_block entry = irk_op_entry_block(kernel, 0);
    uint64_t size = 0;
    for (uint32_t i = 0; i < irk_block_argument_count(entry); i++) {
        size += lds_size_of(irk_block_argument(entry, i), most);
    }
    IRK_FOR_EACH_OP(op, entry) {
        if (irk_op_result_count(op)) {
            size += lds_size_of(irk_op_result(op, 0), most);
        }
    }
    return size;
}

static uint64_t waves_in_workgroup(irk_op kernel, const irk_machine *machine) {
    return (irk_workgroup_of(kernel).most + machine->lanes - 1) / machine->lanes;
}

uint32_t irk_occupancy(const irk_graph *graph, int32_t registers) {
    const irk_machine *machine = graph->machine;
    irk_op kernel = irk_kernel_of(graph->loop);
    uint64_t waves = machine->most_waves;
    uint64_t lds_size = kernel_lds_size(kernel, machine->lds_size);
    if (lds_size) {
        uint64_t in_unit = machine->lds_size / lds_size * waves_in_workgroup(kernel, machine);
        waves = IRK_MIN(waves, (in_unit + machine->simd_count - 1) / machine->simd_count);
    }
    if (registers) {
        uint32_t granules = ((uint32_t)registers + machine->register_granule - 1) / machine->register_granule;
        waves = IRK_MIN(waves, machine->register_file / machine->register_granule / granules);
    }
    return (uint32_t)IRK_MAX(waves, 1);
}

int32_t irk_register_ceiling(const irk_graph *graph) {
    enum {
        LEAST_MARGIN = 4,
    };
    const irk_machine *machine = graph->machine;
    irk_op kernel = irk_kernel_of(graph->loop);
    uint64_t waves = (waves_in_workgroup(kernel, machine) + machine->simd_count - 1) / machine->simd_count;
    waves = IRK_MAX(waves, IRK_MIN(irk_workgroup_of(kernel).waves, machine->most_waves));
    uint64_t share =
        machine->register_file / IRK_MAX(waves, 1) / machine->register_granule * machine->register_granule;
    return (int32_t)share - LEAST_MARGIN - uncertain_registers(kernel);
}

int32_t irk_register_budget(const irk_machine *machine, uint32_t waves) {
    uint32_t share = machine->register_file / waves / machine->register_granule * machine->register_granule;
    return (int32_t)IRK_MIN(share, machine->register_limit);
}
