/* The ops of rocdl, each of which is the intrinsic of its name, and calls of such intrinsics. */
#include "passes/llvm/lower.h"

#include <stdio.h>

enum {
    MAX_ARGUMENTS = 16,
    NAME_SIZE = 96,
    /* The types that an intrinsic is overloaded on, by their count. */
    ON_THE_RESULT = 1,
    ON_TWO_OPERANDS = 2,
};

static bool define_as_call(irk_lowering *state, irk_op op, LLVMValueRef call) {
    LLVMTypeRef type = irk_lowered_result_type(state, op);
    return call && (!type || LLVM(TypeOf)(call) == type) && irk_define(state, op, call);
}

/* The intrinsic takes the operands, and then the attributes that `callee` lists. */
static bool lower_intrinsic(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    char name[NAME_SIZE];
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
    LLVMTypeRef types[] = {irk_lowered_result_type(state, op), NULL};
    for (unsigned i = 0; i < IRK_MIN(count, 2U) && row->variant == ON_TWO_OPERANDS; i++) {
        types[i] = LLVM(TypeOf)(arguments[i]);
    }
    return define_as_call(
        state, op, irk_call_intrinsic(state, op, name, types, (unsigned)row->variant, arguments, count));
}

static bool lower_named_intrinsic(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_string stated = irk_attribute_string(state->module, irk_use_attribute(state, op, "intrin"));
    char name[NAME_SIZE];
    if (!state->is_for_gpu || !irk_string_starts_with(stated, "llvm.amdgcn.") || stated.size >= sizeof name) {
        return irk_refuse(state, op, "irkit calls only the intrinsics of AMDGPU, and only in its code");
    }
    if (irk_attribute_count(state->module, irk_use_attribute(state, op, "op_bundle_sizes"))) {
        return irk_refuse(state, op, "irkit cannot honour its operand bundles");
    }
    (void)snprintf(name, sizeof name, "%.*s", IRK_SPELL(irk_string_drop(stated, strlen("llvm."))));
    LLVMValueRef *arguments = irk_lowered_operands(state, op, 0);
    return arguments &&
           define_as_call(state, op,
                          irk_call_intrinsic(state, op, name, NULL, 0, arguments, irk_op_operand_count(op)));
}

const irk_op_lowering irk_lower_rocdl[] = {
    {.name = "llvm.call_intrinsic", .lower = lower_named_intrinsic},
    {.name = "rocdl.sched.barrier", .lower = lower_intrinsic, .callee = "mask"},
    {.name = "rocdl.sched.group.barrier", .lower = lower_intrinsic, .callee = "mask size groupId"},
    {.name = "rocdl.iglp.opt", .lower = lower_intrinsic, .callee = "variant"},
    {.name = "rocdl.s.setprio", .lower = lower_intrinsic, .callee = "priority"},
    {.name = "rocdl.s.waitcnt", .lower = lower_intrinsic, .callee = "bitfield"},
    {.name = "rocdl.s.sleep", .lower = lower_intrinsic, .callee = "count"},
    {.name = "rocdl.s.nop", .lower = lower_intrinsic, .callee = "count"},
    {.name = "rocdl.s.barrier", .lower = lower_intrinsic},
    {.name = "rocdl.mbcnt.", .lower = lower_intrinsic},
    {.name = "rocdl.mfma.scale.", .lower = lower_intrinsic, .variant = ON_TWO_OPERANDS},
    {.name = "rocdl.mfma.", .lower = lower_intrinsic},
    {.name = "rocdl.smfmac.", .lower = lower_intrinsic},
    {.name = "rocdl.ds_bpermute", .lower = lower_intrinsic},
    {.name = "rocdl.ds_swizzle", .lower = lower_intrinsic},
    {.name = "rocdl.cvt.pkrtz", .lower = lower_intrinsic},
    {.name = "rocdl.ballot", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.readlane", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.readfirstlane", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.fmed3", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.cos", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.sin", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.exp2", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.log", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.rcp", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {.name = "rocdl.sqrt", .lower = lower_intrinsic, .variant = ON_THE_RESULT},
    {0},
};
