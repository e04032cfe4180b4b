/* Code generation through LLVM, which is loaded on first use. The module must be valid and of the newest
 * release.
 *
 * LLVM ends the process on some errors, and a program that is run may crash. So these are not in the public
 * API, and the command calls them in a process of their own. */
#ifndef IRK_PASSES_LLVM_COMPILE_H
#define IRK_PASSES_LLVM_COMPILE_H

#include "irkit/buffer.h"
#include "irkit/module.h"

typedef enum {
    IRK_EMIT_LLVM, /* As lowered, before LLVM's own passes. */
    IRK_EMIT_ASSEMBLY,
    IRK_EMIT_OBJECT,
    IRK_EMIT_GPU_OBJECT, /* Of the kernels, even if no GPU is named and there is code for the host. */
} irk_emission;

static inline bool irk_cpu_is_amdgpu(const char *cpu) {
    return cpu && irk_string_starts_with(irk_string_of(cpu), "gfx");
}

/* Compiles the functions in the module's `gpu.module` ops for an AMDGPU `cpu`, and otherwise those at its top
 * for the host. `cpu` may be "native", or NULL for any host of this architecture; a module that has only
 * kernels then names its GPU. */
irk_status irk_compile(irk_module *module, const char *cpu, irk_emission emission, irk_buffer *out);

/* Runs a host function on arguments given as text, and appends each result to `out` on a line. */
irk_status irk_execute(irk_module *module, const char *entry, char *const *arguments, uint32_t argument_count,
                       irk_buffer *out);

/* Appends what tells this build of LLVM, the device libraries and this host from others. */
irk_status irk_describe_llvm(irk_context *context, const char *cpu, irk_buffer *out);

#endif
