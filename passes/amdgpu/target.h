/* Which GPU code is for: what the user asks for, and what its `gpu.module` says. */
#ifndef IRK_PASSES_AMDGPU_TARGET_H
#define IRK_PASSES_AMDGPU_TARGET_H

#include "ir/entries/attribute.h"
#include "irkit/buffer.h"
#include "irkit/ir.h"
#include "passes/amdgpu/machine.h"

/* The features in a target id, in its order. Code that names neither sign of one runs with both. */
enum {
    IRK_SRAMECC,
    IRK_XNACK,
    IRK_TARGET_FEATURE_COUNT,
};

extern const char *const irk_target_features[IRK_TARGET_FEATURE_COUNT];

/* Starts zeroed, which leaves everything open. */
typedef struct {
    const irk_machine *machine;
    char signs[IRK_TARGET_FEATURE_COUNT]; /* '+', '-' or 0. */
    irk_attribute stated;                 /* The #rocdl.target that it obeys, or none. */
} irk_gpu_target;

/* Both narrow `target`, or write to `why` how that fails. The first takes an id such as "gfx942:xnack-", and
 * the second the #rocdl.target attributes of the `gpu.module` that is or holds `op`. */
bool irk_target_take_id(irk_gpu_target *target, irk_string id, irk_buffer *why);
bool irk_target_take_module(irk_gpu_target *target, irk_op op, irk_buffer *why);

/* The first item of the stated `features` that no target id can hold; empty if there is none. */
irk_string irk_target_other_feature(irk_module *module, const irk_gpu_target *target);

/* Whether the chip reads the 8-bit floats among the op's operands and results as their types say. If not,
 * writes why. */
bool irk_machine_takes_floats(const irk_machine *machine, irk_op op, irk_buffer *why);

#endif
