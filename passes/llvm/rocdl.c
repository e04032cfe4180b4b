/* The ops of rocdl, each of which is the intrinsic of its name. */
#include "passes/llvm/lower.h"

#include <stdio.h>

enum {
    MAX_ARGUMENTS = 16,
    IS_OVERLOADED = 1, /* On the type of its result. */
};

/* The intrinsic takes the operands, and then the attributes that `callee` lists. */
static bool lower_intrinsic(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    char name[96];
    (void)snprintf(name, sizeof name, "amdgcn%s", irk_op_name(op).data + strlen("rocdl"));
    for (char *underscore = strchr(name, '_'); underscore; underscore = strchr(underscore, '_')) {
        *underscore = '.';
    }
    LLVMValueRef arguments[MAX_ARGUMENTS];
    unsigned count = 0;
    for (; count < IRK_MIN(irk_op_operand_count(op), (uint32_t)MAX_ARGUMENTS); count++) {
        arguments[count] = irk_lowered_operand(state, op, count);
    }
    for (irk_string rest = irk_string_of(row->callee ? row->callee : "");
         rest.size && count < MAX_ARGUMENTS;) {
        irk_attribute value = irk_use_named(state, op, irk_string_split(&rest, ' '));
        arguments[count++] = irk_llvm_constant(state, op, value, false);
    }
    LLVMTypeRef type = irk_lowered_result_type(state, op);
    LLVMValueRef call =
        irk_call_intrinsic(state, op, name, &type, row->variant == IS_OVERLOADED, arguments, count);
    return call && (!type || LLVM(TypeOf)(call) == type) && irk_define(state, op, call);
}

const irk_op_lowering irk_lower_rocdl[] = {
    {.name = "rocdl.sched.barrier", .lower = lower_intrinsic, .callee = "mask"},
    {.name = "rocdl.sched.group.barrier", .lower = lower_intrinsic, .callee = "mask size groupId"},
    {.name = "rocdl.iglp.opt", .lower = lower_intrinsic, .callee = "variant"},
    {.name = "rocdl.s.setprio", .lower = lower_intrinsic, .callee = "priority"},
    {.name = "rocdl.s.waitcnt", .lower = lower_intrinsic, .callee = "bitfield"},
    {.name = "rocdl.s.sleep", .lower = lower_intrinsic, .callee = "count"},
    {.name = "rocdl.s.nop", .lower = lower_intrinsic, .callee = "count"},
    {.name = "rocdl.s.barrier", .lower = lower_intrinsic},
    {.name = "rocdl.mbcnt.", .lower = lower_intrinsic},
    {.name = "rocdl.mfma.", .lower = lower_intrinsic},
    {.name = "rocdl.smfmac.", .lower = lower_intrinsic},
    {.name = "rocdl.ds_bpermute", .lower = lower_intrinsic},
    {.name = "rocdl.ds_swizzle", .lower = lower_intrinsic},
    {.name = "rocdl.cvt.pkrtz", .lower = lower_intrinsic},
    {.name = "rocdl.ballot", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.readlane", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.readfirstlane", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.fmed3", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.cos", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.sin", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.exp2", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.log", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.rcp", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {.name = "rocdl.sqrt", .lower = lower_intrinsic, .variant = IS_OVERLOADED},
    {0},
};
