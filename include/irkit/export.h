/* The steps that stand before and behind every job on a whole module. */
#ifndef IRKIT_EXPORT_H
#define IRKIT_EXPORT_H

#include "irkit/module.h"

/* Brings a module to the form that passes work on, and verifies it: a portable artifact is opened, and an
 * older release is raised. Writing takes both back. Its gradient is left as it is. */
IRK_API irk_status irk_module_prepare(irk_module *module);

/* The options of `irkit convert`. Zero is the default of every field, and keeps what the module has. */
typedef struct {
    uint32_t release;
    const char
        *stablehlo_version; /* Makes a portable artifact, and so goes with neither of its neighbours. */
    bool as_stablehlo;
    bool strips_locations;
    bool has_format; /* Without it, the format is the module's if the target reads that. */
    uint32_t format;
    uint32_t flags; /* Those of irk_module_write. */
} irk_export_options;

/* Converts the module in place, with its gradients, and writes it. It fails as irk_module_convert_release
 * does, so export a duplicate of a module that is still needed. */
IRK_API irk_status irk_module_export(irk_module *module, const irk_export_options *options, irk_sink *sink,
                                     void *user);

/* Makes a module that has what `module` would write, and borrows only the context. */
IRK_API irk_status irk_module_duplicate(irk_module *module, irk_module **duplicate);

#endif
