/* The table that cmake/Registries.cmake makes from the folders in dialects/. */
#ifndef IRK_DIALECTS_COMMON_BUILT_IN_H
#define IRK_DIALECTS_COMMON_BUILT_IN_H

#include "ir/support/dialect.h"
#include "irkit/module.h"

extern const irk_dialect irk_built_in_dialects[];
extern const size_t irk_built_in_dialect_count;

/* For irk_upper_layers. StableHLO alone has several forms. */
irk_module *irk_stablehlo_normal_form(irk_module *module, bool has_locations);

#endif
