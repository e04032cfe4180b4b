#include "passes/amdgpu/instruction.h"

#include "ir/entries/parameters.h"
#include "ir/entries/type.h"
#include "passes/amdgpu/lanes.h"
#include "passes/amdgpu/mfma.h"

static irk_functional_unit unit_of(irk_op op) {
    return irk_op_facts_of(op)->unit;
}

static bool is_pure(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_NO_EFFECTS) && !irk_op_region_count(op);
}

static bool only_renames(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_CONSTANT) || unit_of(op) == IRK_ON_NOTHING ||
           irk_gather_of(op).kind != IRK_NO_GATHER;
}

static bool is_on_alu(irk_op op) {
    return unit_of(op) == IRK_ON_ALU || unit_of(op) == IRK_ON_CONVERTER ||
           unit_of(op) == IRK_ON_TRANSCENDENTAL;
}

bool irk_op_is_arithmetic(irk_op op) {
    return is_on_alu(op) && is_pure(op) && irk_op_has_trait(op, IRK_TRAIT_ELEMENTWISE) && !only_renames(op);
}

bool irk_op_is_transcendental(irk_op op) {
    return unit_of(op) == IRK_ON_TRANSCENDENTAL;
}

bool irk_op_can_pack(irk_op op) {
    return irk_lane_shape_of(irk_op_result(op, 0)).bits == 32 &&
           (irk_op_facts_of(op)->unit_flags & IRK_UNIT_PACKS);
}

bool irk_op_is_hint(irk_op op) {
    return unit_of(op) == IRK_ON_HINT;
}

/* A call of the intrinsic has its mask as an operand. */
static bool calls_pin(irk_op op, uint32_t *passing) {
    irk_module *module = irk_op_module(op);
    if (!irk_op_is(op, "llvm.call_intrinsic") || irk_op_operand_count(op) != 1 || irk_op_result_count(op) ||
        !irk_string_is(irk_attribute_string(module, irk_op_attribute(op, "intrin")),
                       "llvm.amdgcn.sched.barrier")) {
        return false;
    }
    irk_op mask = irk_value_defining_op(irk_op_operand(op, 0));
    *passing = mask.index && irk_op_has_trait(mask, IRK_TRAIT_CONSTANT)
                   ? (uint32_t)irk_op_integer(mask, "value", 0)
                   : 0;
    return true;
}

bool irk_op_is_pin(irk_op op, uint32_t *passing) {
    enum {
        ALL_BUT_MFMAS = (2 * IRK_CLASS_TRANS - 1) & ~(IRK_CLASS_ALU | IRK_CLASS_MFMA),
    };
    if (unit_of(op) != IRK_ON_PIN) {
        return op.index && calls_pin(op, passing);
    }
    *passing = (uint32_t)irk_op_integer(op, "mask", ALL_BUT_MFMAS);
    return true;
}

/* Every space of the amdgpu dialect is global memory behind a buffer descriptor, and so is LLVM's number 7.
 */
static bool is_buffer(irk_value memory) {
    enum {
        BUFFER_NUMBER = 7,
    };
    irk_module *module = memory.body->module;
    const irk_node *type = irk_type_node(module, irk_value_type(memory));
    irk_attribute space = type->kind == IRK_TYPE_MEMREF ? irk_node_attribute(type, 2) : (irk_attribute){0};
    return irk_attribute_integer(module, space) == BUFFER_NUMBER ||
           irk_node_is(irk_attribute_node(module, space), "#amdgpu.address_space");
}

irk_access irk_gpu_access_of(irk_op op, const irk_access_fact *fact) {
    irk_access access = irk_access_of(op, fact);
    if (access.root.spaces == IRK_ANY_MEMORY && is_buffer(access.root.value)) {
        access.root.spaces = IRK_SPACE_GLOBAL;
    }
    return access;
}

/* LLVM branches around a masked access once if the mask is a splat, and otherwise around each element. */
static void describe_mask(irk_instruction *instruction, irk_lane_shape data) {
    irk_value mask = irk_op_named_value(instruction->op, "mask", 0);
    irk_op source = irk_value_defining_op(mask);
    if (!mask.index || (source.index && irk_op_has_trait(source, IRK_TRAIT_CONSTANT))) {
        return;
    }
    instruction->branches = 1;
    if (data.count > 1 && irk_gather_of(source).kind != IRK_GATHER_SPLAT) {
        instruction->branches = data.count;
        instruction->count = data.count;
        instruction->amount = 4;
        instruction->is_serial = instruction->role == IRK_ROLE_LOAD && data.bits < IRK_REGISTER_BITS;
    }
}

/* An op that copies between global memory and LDS goes through the pipe of the former. */
static irk_instruction describe_access(irk_op op, const irk_machine *machine) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    const irk_access_fact *fact = facts->accesses;
    irk_access access = irk_gpu_access_of(op, fact);
    while (access.root.spaces == IRK_SPACE_WORKGROUP && fact + 1 < facts->accesses + facts->access_count) {
        access = irk_gpu_access_of(op, ++fact);
    }
    irk_lane_shape data =
        irk_lane_shape_of_type(irk_op_module(op), irk_op_part_type(op, fact->footprint.data));
    uint32_t size = 4 * IRK_MAX(irk_lane_registers(data), 1);
    irk_instruction instruction = {
        .op = op,
        .role = access.writes ? IRK_ROLE_STORE : IRK_ROLE_LOAD,
        .count = (size + machine->widest_access - 1) / machine->widest_access,
        .amount = IRK_MIN(size, machine->widest_access),
    };
    if (access.root.spaces == IRK_SPACE_WORKGROUP) {
        instruction.unit = IRK_UNIT_LDS;
        instruction.classes = IRK_CLASS_DS | (access.writes ? IRK_CLASS_DS_WRITE : IRK_CLASS_DS_READ);
    } else {
        instruction.unit = IRK_UNIT_VMEM;
        instruction.classes = IRK_CLASS_VMEM | (access.writes ? IRK_CLASS_VMEM_WRITE : IRK_CLASS_VMEM_READ);
    }
    describe_mask(&instruction, data);
    return instruction;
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
    } else if (unit_of(op) == IRK_ON_CONVERTER) {
        instruction->unit = IRK_UNIT_CONVERT;
        instruction->count = IRK_MAX(result.count, 1);
        instruction->amount = result.bits < IRK_REGISTER_BITS ? result.count / 2 : 0;
    } else if (irk_op_can_pack(op) && result.count == 2 && result.rank == 1) {
        instruction->unit = IRK_UNIT_PACKED;
        instruction->count = 1;
    }
}

/* Upstream gives intrinsics no effects, so one whose row names its unit and no effect is taken to have none.
 */
static bool touches_no_memory(irk_op op) {
    irk_traits known = IRK_TRAIT_DECLARED_EFFECTS | IRK_TRAIT_CODED_EFFECTS | IRK_TRAIT_RECURSIVE_EFFECTS;
    return is_pure(op) || (unit_of(op) != IRK_ON_UNKNOWN && !irk_op_has_trait(op, known) &&
                           !irk_op_region_count(op) && !irk_op_facts_of(op)->access_count);
}

static irk_instruction describe_by_unit(irk_op op, const irk_machine *machine) {
    irk_instruction instruction = {.op = op, .role = IRK_ROLE_PURE, .unit = IRK_UNIT_SALU, .count = 1};
    switch (unit_of(op)) {
    case IRK_ON_HINT:
        instruction.role = IRK_ROLE_HINT;
        return instruction;
    case IRK_ON_MATRIX:
        return (irk_instruction){op,
                                 IRK_ROLE_PURE,
                                 IRK_UNIT_MFMA,
                                 IRK_CLASS_ALU | IRK_CLASS_MFMA,
                                 .count = 1,
                                 .amount = irk_mfma_passes(op, machine)};
    case IRK_ON_CROSSBAR:
        return (irk_instruction){op, IRK_ROLE_PURE, IRK_UNIT_LDS, IRK_CLASS_DS, .count = 1, .amount = 4};
    default:
        break;
    }
    if (is_pure(op) && only_renames(op)) {
        instruction.role = IRK_ROLE_FREE;
    } else {
        describe_computation(&instruction);
    }
    return instruction;
}

static irk_instruction describe_flat_op(irk_op op, const irk_machine *machine) {
    if (irk_op_facts_of(op)->barrier && !irk_op_facts_of(op)->access_count && !irk_op_region_count(op)) {
        return (irk_instruction){op, IRK_ROLE_BARRIER, IRK_UNIT_BARRIER, .count = 1};
    }
    if (irk_op_only_accesses(op)) {
        return describe_access(op, machine);
    }
    uint32_t passing = 0;
    if (irk_op_is_pin(op, &passing)) {
        bool is_instruction = unit_of(op) == IRK_ON_PIN && !irk_op_attribute(op, "mask").id;
        return (irk_instruction){op, IRK_ROLE_SCHEDULE_BARRIER,
                                 is_instruction ? IRK_UNIT_SALU : IRK_UNIT_NONE, .count = 1};
    }
    return touches_no_memory(op) ? describe_by_unit(op, machine)
                                 : (irk_instruction){op, IRK_ROLE_FENCE, IRK_UNIT_SALU, .count = 1};
}

static bool is_branch(irk_op op) {
    return irk_op_is(op, "scf.if") && irk_op_has_trait(op, IRK_TRAIT_RECURSIVE_EFFECTS);
}

/* The slower a unit, the more it says about the time of a branch that uses it. */
static int slowness(irk_unit unit) {
    static const int ranks[] = {
        [IRK_UNIT_LDS] = 1, [IRK_UNIT_VMEM] = 2, [IRK_UNIT_MFMA] = 3, [IRK_UNIT_TRANS] = 0};
    return ranks[unit];
}

/* It counts as the ops of its slowest unit, with both sides run. */
static irk_instruction describe_branch(irk_op branch, const irk_machine *machine) {
    irk_instruction whole = {branch, IRK_ROLE_BRANCH, IRK_UNIT_VALU, IRK_CLASS_ALU | IRK_CLASS_VALU,
                             .branches = 1};
    IRK_WALK_PRE_ORDER(op, branch) {
        irk_instruction inner =
            is_branch(op) ? (irk_instruction){.role = IRK_ROLE_FREE} : describe_flat_op(op, machine);
        if (inner.role == IRK_ROLE_FENCE || inner.role == IRK_ROLE_HINT) {
            return (irk_instruction){branch, IRK_ROLE_FENCE, IRK_UNIT_SALU, .count = 1};
        }
        if (slowness(inner.unit) > slowness(whole.unit)) {
            whole = (irk_instruction){branch,        IRK_ROLE_BRANCH,        inner.unit,
                                      inner.classes, .amount = inner.amount, .branches = 1};
        }
        whole.count +=
            inner.role != IRK_ROLE_FREE && slowness(inner.unit) == slowness(whole.unit) ? inner.count : 0;
    }
    whole.count = IRK_MAX(whole.count, 1);
    return whole;
}

irk_instruction irk_instruction_of(irk_op op, const irk_machine *machine) {
    return is_branch(op) ? describe_branch(op, machine) : describe_flat_op(op, machine);
}

/* For a block argument: true if it is shared as long as `*bound`, which may be none, is. */
static bool argument_is_uniform(irk_value argument, irk_value *bound) {
    irk_op owner = irk_block_parent(irk_value_block(argument));
    const irk_range_fact *range = &irk_op_facts_of(owner)->range;
    if (range->bounds[0].kind == IRK_OPERAND_PART) {
        *bound = irk_op_part_value(owner, range->bounds[0], 0);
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
        } else if (unit_of(op) == IRK_ON_UNIFORM) {
            continue;
        } else if (!is_pure(op) || !(is_on_alu(op) || only_renames(op))) {
            return false;
        }
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            pending[count++] = irk_op_operand(op, i);
        }
    }
    return true;
}
