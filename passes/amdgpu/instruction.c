#include "passes/amdgpu/instruction.h"

#include "ir/entries/type.h"
#include "passes/amdgpu/lanes.h"

static bool is_any_of(irk_op op, const char *const *names) {
    while (*names && !irk_op_is(op, *names)) {
        names++;
    }
    return *names != NULL;
}

#define IS_ANY_OF(op, ...) is_any_of(op, (const char *const[]){__VA_ARGS__, NULL})

static bool is_pure(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_NO_EFFECTS) && !irk_op_region_count(op);
}

static bool only_renames(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_CONSTANT) ||
           IS_ANY_OF(op, "arith.negf", "arith.bitcast", "vector.bitcast", "memref.get_global") ||
           irk_gather_of(op).kind != IRK_NO_GATHER;
}

bool irk_op_is_arithmetic(irk_op op) {
    irk_string dialect = irk_op_kind_of(op)->dialect;
    return (irk_string_is(dialect, "arith") || irk_string_is(dialect, "math")) && is_pure(op) &&
           irk_op_has_trait(op, IRK_TRAIT_ELEMENTWISE) && !only_renames(op);
}

bool irk_op_is_transcendental(irk_op op) {
    return IS_ANY_OF(op, "math.exp2", "math.exp", "math.log2", "math.log", "math.sqrt", "math.rsqrt",
                     "math.sin", "math.cos", "arith.divf", "rocdl.exp2", "rocdl.log", "rocdl.rcp",
                     "rocdl.rsq", "rocdl.sqrt");
}

bool irk_op_can_pack(irk_op op) {
    return irk_lane_shape_of(irk_op_result(op, 0)).bits == 32 &&
           IS_ANY_OF(op, "arith.mulf", "arith.addf", "math.fma");
}

bool irk_op_is_hint(irk_op op) {
    return irk_op_kind_of(op)->definition && IS_ANY_OF(op, "rocdl.sched.group.barrier", "rocdl.iglp.opt");
}

irk_space irk_space_of(irk_value memory) {
    enum {
        GLOBAL_NUMBER = 1,
        WORKGROUP_NUMBER = 3,
        BUFFER_NUMBER = 7,
    };
    irk_module *module = memory.body->module;
    irk_attribute space = irk_node_attribute(irk_type_node(module, irk_value_type(memory)), 2);
    int64_t number = irk_attribute_integer(module, space);
    irk_string text = irk_attribute_string(module, space);
    if (number == WORKGROUP_NUMBER || irk_string_is(text, "#gpu.address_space<workgroup>")) {
        return IRK_SPACE_WORKGROUP;
    }
    bool is_global = number == GLOBAL_NUMBER || number == BUFFER_NUMBER ||
                     irk_string_is(text, "#gpu.address_space<global>") ||
                     irk_string_is(text, "#amdgpu.address_space<fat_raw_buffer>");
    return is_global ? IRK_SPACE_GLOBAL : IRK_SPACE_ANY;
}

static irk_value memory_operand(irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (irk_type_kind(irk_op_module(op), irk_op_operand_type(op, i)) == IRK_TYPE_MEMREF) {
            return irk_op_operand(op, i);
        }
    }
    return (irk_value){0};
}

static bool describe_access(irk_instruction *instruction, const irk_machine *machine) {
    irk_op op = instruction->op;
    bool is_load = IS_ANY_OF(op, "vector.load", "memref.load", "vector.maskedload", "vector.transfer_read",
                             "amdgpu.raw_buffer_load");
    bool is_store = IS_ANY_OF(op, "vector.store", "memref.store", "vector.maskedstore",
                              "vector.transfer_write", "amdgpu.raw_buffer_store");
    if (!(is_load || is_store) || !memory_operand(op).index) {
        return false;
    }
    instruction->memory = memory_operand(op);
    uint32_t stored = irk_op_is(op, "vector.maskedstore") ? irk_op_operand_count(op) - 1 : 0;
    irk_value data = is_load ? irk_op_result(op, 0) : irk_op_operand(op, stored);
    uint32_t size = 4 * IRK_MAX(irk_lane_registers(irk_lane_shape_of(data)), 1);
    instruction->role = is_load ? IRK_ROLE_LOAD : IRK_ROLE_STORE;
    instruction->amount = IRK_MIN(size, machine->widest_access);
    instruction->count = (size + machine->widest_access - 1) / machine->widest_access;
    instruction->space = irk_space_of(instruction->memory);
    if (instruction->space == IRK_SPACE_WORKGROUP) {
        instruction->unit = IRK_UNIT_LDS;
        instruction->classes = IRK_CLASS_DS | (is_load ? IRK_CLASS_DS_READ : IRK_CLASS_DS_WRITE);
    } else {
        instruction->unit = IRK_UNIT_VMEM;
        instruction->classes = IRK_CLASS_VMEM | (is_load ? IRK_CLASS_VMEM_READ : IRK_CLASS_VMEM_WRITE);
    }
    return true;
}

/* Each lane holds k / (lanes / m) inputs, so the work follows from the sizes of the operands alone. */
static uint32_t mfma_passes(irk_op op, const irk_machine *machine) {
    enum {
        FEWEST_PASSES = 2,
        MOST_PASSES = 16,
        LONGEST_SIDE = 32,
    };
    irk_lane_shape input = irk_lane_shape_of(irk_op_operand(op, 0));
    uint32_t rate = machine->mfma_rates[(input.bits > 8) + (input.bits > 16)];
    int64_t side = irk_op_integer(op, "n", 0);
    if (side <= 0 || side > LONGEST_SIDE) {
        bool is_small = irk_lane_shape_of(irk_op_result(op, 0)).count <= 4;
        side = is_small ? LONGEST_SIDE / 2 : LONGEST_SIDE;
    }
    uint32_t passes = input.count * machine->lanes * (uint32_t)side / rate;
    return IRK_MIN(IRK_MAX(passes, FEWEST_PASSES), MOST_PASSES);
}

static void describe_computation(irk_instruction *instruction) {
    irk_op op = instruction->op;
    irk_lane_shape result = irk_lane_shape_of(irk_op_result(op, 0));
    instruction->unit = IRK_UNIT_VALU;
    instruction->classes = IRK_CLASS_ALU | IRK_CLASS_VALU;
    instruction->count = IRK_MAX(irk_lane_registers(result), 1);
    if (irk_op_is_transcendental(op)) {
        instruction->unit = IRK_UNIT_TRANS;
        instruction->classes = IRK_CLASS_ALU | IRK_CLASS_TRANS;
    } else if (IS_ANY_OF(op, "arith.truncf", "arith.extf", "arith.fptosi", "arith.fptoui", "arith.sitofp",
                         "arith.uitofp")) {
        instruction->unit = IRK_UNIT_CONVERT;
        instruction->count = IRK_MAX(result.count, 1);
        instruction->amount = result.bits < IRK_REGISTER_BITS ? result.count / 2 : 0;
    } else if (irk_op_can_pack(op) && result.count == 2 && result.rank == 1) {
        instruction->unit = IRK_UNIT_PACKED;
        instruction->count = 1;
    }
}

static bool describe_marker(irk_instruction *instruction) {
    irk_op op = instruction->op;
    if (irk_op_is_hint(op)) {
        instruction->role = IRK_ROLE_HINT;
    } else if (irk_op_is(op, "rocdl.sched.barrier")) {
        instruction->role = IRK_ROLE_SCHEDULE_BARRIER;
        instruction->unit = IRK_UNIT_NONE;
    } else if (IS_ANY_OF(op, "amdgpu.lds_barrier", "gpu.barrier")) {
        instruction->role = irk_op_is(op, "gpu.barrier") ? IRK_ROLE_MEMORY_BARRIER : IRK_ROLE_LDS_BARRIER;
        instruction->unit = IRK_UNIT_BARRIER;
    } else {
        return false;
    }
    return true;
}

irk_instruction irk_instruction_of(irk_op op, const irk_machine *machine) {
    irk_instruction instruction = {.op = op, .role = IRK_ROLE_FENCE, .unit = IRK_UNIT_SALU, .count = 1};
    if (!irk_op_kind_of(op)->definition || describe_marker(&instruction) ||
        describe_access(&instruction, machine)) {
        return instruction;
    }
    if (irk_op_is(op, "amdgpu.mfma") || irk_string_starts_with(irk_op_name(op), "rocdl.mfma.")) {
        instruction.role = IRK_ROLE_PURE;
        instruction.unit = IRK_UNIT_MFMA;
        instruction.classes = IRK_CLASS_ALU | IRK_CLASS_MFMA;
        instruction.amount = mfma_passes(op, machine);
    } else if (IS_ANY_OF(op, "gpu.shuffle", "rocdl.ds_bpermute", "rocdl.ds_swizzle")) {
        /* These go through the LDS pipe, but touch no memory. */
        instruction.role = IRK_ROLE_PURE;
        instruction.unit = IRK_UNIT_LDS;
        instruction.classes = IRK_CLASS_DS;
        instruction.amount = 4;
    } else if (is_pure(op) && only_renames(op)) {
        instruction.role = IRK_ROLE_FREE;
    } else if (is_pure(op)) {
        instruction.role = IRK_ROLE_PURE;
        describe_computation(&instruction);
    }
    return instruction;
}

/* For a block argument: true if it is shared as long as `*bound`, which may be none, is. */
static bool argument_is_uniform(irk_value argument, irk_value *bound) {
    irk_op owner = irk_block_parent(irk_value_block(argument));
    if (irk_op_is(owner, "scf.for")) {
        *bound = irk_op_operand(owner, 0);
        return irk_value_position(argument) == 0;
    }
    return irk_op_has_trait(owner, IRK_TRAIT_FUNCTION);
}

/* Looks at a bounded number of ops, since a wrong "no" only costs precision. */
bool irk_value_is_uniform(irk_value value) {
    enum {
        MOST_VISITS = 32,
    };
    irk_value pending[MOST_VISITS] = {value};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        irk_op op = irk_value_defining_op(pending[next]);
        if (count + irk_op_operand_count(op) >= MOST_VISITS) {
            return false;
        }
        if (!op.index) {
            irk_value bound = {0};
            if (!argument_is_uniform(pending[next], &bound)) {
                return false;
            }
            pending[count] = bound;
            count += bound.index != 0;
        } else if (!is_pure(op) || !(irk_op_is_arithmetic(op) || only_renames(op) ||
                                     IS_ANY_OF(op, "gpu.block_id", "gpu.block_dim", "gpu.grid_dim"))) {
            return false;
        }
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            pending[count++] = irk_op_operand(op, i);
        }
    }
    return true;
}
