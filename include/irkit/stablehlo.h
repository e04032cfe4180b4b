/* StableHLO's portable artifacts: bytecode in the dialect vhlo, whose producer names a version from 0.9 on.
 * Each function also works on the gradients of a module that came in JAX's flatbuffer. None may run under a
 * checkpoint. */
#ifndef IRKIT_STABLEHLO_H
#define IRKIT_STABLEHLO_H

#include "irkit/release.h"

/* Rewrites plain StableHLO, which must be valid, or an artifact as an artifact of `version`, such as "1.9.0".
 * Write it in irk_artifact_format. `flags` and failures are as for irk_module_convert_release. */
IRK_API irk_status irk_module_to_artifact(irk_module *module, irk_string version, uint32_t flags);

/* The newest bytecode format that a version reads. */
IRK_API uint32_t irk_artifact_format(irk_string version);

/* Whether the module has ops of vhlo, and irkit knows them all and their version, if that is stated. */
IRK_API bool irk_artifact_is_known(irk_module *module);

/* Rewrites an artifact as plain StableHLO of the newest release. JAX's flatbuffer around it, and so the
 * gradient, is dropped. Any other module keeps its ops. */
IRK_API irk_status irk_module_to_stablehlo(irk_module *module);

/* Gives an artifact StableHLO's ops in memory, which is what the verifier and the passes understand. It is
 * still written as an artifact of its version. Does nothing to any other module, or to an artifact that irkit
 * does not know all of. */
IRK_API irk_status irk_artifact_open(irk_module *module);

/* Gives an opened artifact its own ops again. irk_module_write does that to a copy. */
IRK_API irk_status irk_artifact_close(irk_module *module);

#endif
