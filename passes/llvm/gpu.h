/* What the lowerings for AMDGPU share. */
#ifndef IRK_PASSES_LLVM_GPU_H
#define IRK_PASSES_LLVM_GPU_H

#include "passes/llvm/memref.h"

/* The calling convention and attributes of a GPU function; and its workgroup and private buffers. */
bool irk_mark_gpu_function(irk_lowering *state, irk_op source, LLVMValueRef function);
bool irk_define_attributions(irk_lowering *state, irk_op source);

/* Gives a function an attribute such as "denormal-fp-math"="ieee". */
void irk_add_function_setting(irk_lowering *state, LLVMValueRef function, irk_string name, irk_string value);

/* For a function in IREE's wrapper: whether its executable exports it; and the settings that it has for LLVM.
 */
bool irk_is_exported_kernel(irk_lowering *state, irk_op function);
bool irk_obey_translation_info(irk_lowering *state, irk_op source, LLVMValueRef function);

/* LDS for a memref with a static shape, which the function under way has to itself. */
LLVMValueRef irk_workgroup_memory(irk_lowering *state, irk_type type, uint64_t count, unsigned alignment);

/* Both refuse `op` unless the chip has the intrinsic "llvm.<name>", or the op's 8-bit floats. */
bool irk_require_instruction(irk_lowering *state, irk_op op, const char *name);
bool irk_require_own_floats(irk_lowering *state, irk_op op);

/* Refuses a #rocdl.target that asks for what irkit cannot do. */
bool irk_check_stated_target(irk_lowering *state, irk_op gpu_module);

/* Whether the #rocdl.target has this entry in its `flags`. */
bool irk_target_has_flag(irk_lowering *state, const char *flag);

/* The version of the code object's format, such as 600; 0 if the target states one that LLVM lacks. */
int irk_target_abi_version(irk_lowering *state);

/* Appends the path of ROCm's math library, if one that knows the chip is installed. */
bool irk_find_device_library(const irk_machine *machine, irk_buffer *path);

/* Calls a function of that library on one or two scalars of a type. */
LLVMValueRef irk_call_device_library(irk_lowering *state, irk_op op, const char *name,
                                     LLVMValueRef *arguments, unsigned count);

/* Adds to the module what those calls need, or refuses the first op that made one. */
bool irk_link_device_library(irk_lowering *state);

static inline unsigned irk_metadata_kind(irk_lowering *state, const char *name) {
    return LLVM(GetMDKindIDInContext)(state->context, name, (unsigned)strlen(name));
}

/* Tells LLVM that a call gives an i32 below `bound`, unless that is 0. Returns the call. */
LLVMValueRef irk_below(irk_lowering *state, LLVMValueRef call, int64_t bound);

#endif
