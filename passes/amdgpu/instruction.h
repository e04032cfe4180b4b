/* What an op of a loop's body becomes on the machine, and what it may not pass. */
#ifndef IRK_PASSES_AMDGPU_INSTRUCTION_H
#define IRK_PASSES_AMDGPU_INSTRUCTION_H

#include "ir/ops/body.h"
#include "irkit/amdgpu.h"
#include "passes/amdgpu/machine.h"

/* What carries an instruction out. */
typedef enum {
    IRK_UNIT_NONE, /* It takes no time: a `rocdl.sched.barrier`, or arithmetic that LLVM folds away. */
    IRK_UNIT_SALU,
    IRK_UNIT_BARRIER,
    IRK_UNIT_LDS,
    IRK_UNIT_VMEM,
    IRK_UNIT_MFMA, /* This one and the rest go through the vector ALU. */
    IRK_UNIT_VALU,
    IRK_UNIT_PACKED,
    IRK_UNIT_CONVERT,
    IRK_UNIT_TRANS,
} irk_unit;

typedef enum {
    IRK_ROLE_FREE, /* It only renames registers, and goes wherever its users go. */
    IRK_ROLE_HINT, /* A group or a strategy that the kernel asks for. */
    IRK_ROLE_PURE,
    IRK_ROLE_LOAD,
    IRK_ROLE_STORE,
    IRK_ROLE_LDS_BARRIER,
    IRK_ROLE_MEMORY_BARRIER,
    IRK_ROLE_SCHEDULE_BARRIER,
    IRK_ROLE_FENCE, /* Its effects are unknown, so nothing crosses it. */
} irk_role;

typedef enum {
    IRK_SPACE_ANY,
    IRK_SPACE_GLOBAL,
    IRK_SPACE_WORKGROUP,
} irk_space;

typedef struct {
    irk_op op;
    irk_role role;
    irk_unit unit;
    uint32_t classes; /* All masks that match it. */
    uint32_t count;   /* The machine instructions that it stands for. */
    uint32_t amount;  /* Bytes per lane of an access, passes of an MFMA, or packs behind conversions. */
    irk_value memory; /* Of a load or store. */
    irk_space space;
    bool is_permute; /* It puts parts of several registers into one. */
} irk_instruction;

/* Whether an op is one of `arith` or `math` that works element by element, and costs an instruction. */
bool irk_op_is_arithmetic(irk_op op);
bool irk_op_is_transcendental(irk_op op);

/* Whether one instruction does the op on two f32. */
bool irk_op_can_pack(irk_op op);

/* Whether it is `rocdl.sched.group.barrier` or `rocdl.iglp.opt`. */
bool irk_op_is_hint(irk_op op);

irk_space irk_space_of(irk_value memory);

/* Describes an op by itself. Gathers come out as free, and integer arithmetic as the vector ALU's. */
irk_instruction irk_instruction_of(irk_op op, const irk_machine *machine);

/* Whether all lanes of a wave are known to hold the same value. */
bool irk_value_is_uniform(irk_value value);

#endif
