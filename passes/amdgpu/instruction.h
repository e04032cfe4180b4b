/* What an op of a loop's body becomes on the machine, and what it may not pass. */
#ifndef IRK_PASSES_AMDGPU_INSTRUCTION_H
#define IRK_PASSES_AMDGPU_INSTRUCTION_H

#include "ir/analysis/access.h"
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
    IRK_ROLE_BRANCH, /* An `scf.if`, which is ordered as the ops inside it are. */
    IRK_ROLE_BARRIER,
    IRK_ROLE_SCHEDULE_BARRIER,
    IRK_ROLE_FENCE, /* Its effects are unknown, so nothing crosses it. */
} irk_role;

typedef struct {
    irk_op op;
    irk_role role;
    irk_unit unit;
    uint32_t classes; /* All masks that match it. */
    uint32_t count;   /* The machine instructions that it stands for. */
    uint32_t amount;  /* Bytes per lane of an access, passes of an MFMA, or packs behind conversions. */

    uint32_t branches; /* Around it, or around each of its elements. */
    bool is_permute;   /* It puts parts of several registers into one. */
    bool is_serial;    /* Each element is waited for before the next is asked for. */
} irk_instruction;

static inline bool irk_instruction_is_access(const irk_instruction *instruction) {
    return instruction->role == IRK_ROLE_LOAD || instruction->role == IRK_ROLE_STORE;
}

/* Whether an op works element by element on the vector ALU, and costs an instruction. */
bool irk_op_is_arithmetic(irk_op op);
bool irk_op_is_transcendental(irk_op op);

/* Whether one instruction does the op on two f32. */
bool irk_op_can_pack(irk_op op);

bool irk_op_is_hint(irk_op op);

/* Whether the op is a scheduling barrier. If so, gives the classes that may cross it. */
bool irk_op_is_pin(irk_op op, uint32_t *passing);

/* As irk_access_of, knowing the memory spaces of these GPUs. */
irk_access irk_gpu_access_of(irk_op op, const irk_access_fact *fact);

/* Describes an op by itself. Gathers come out as free, and integer arithmetic as the vector ALU's. */
irk_instruction irk_instruction_of(irk_op op, const irk_machine *machine);

/* Whether all lanes of a wave are known to hold the same value. */
bool irk_value_is_uniform(irk_value value);

#endif
