/* What irkit needs of portable artifacts beyond irkit/stablehlo.h. */
#ifndef IRK_DIALECTS_VHLO_ARTIFACT_H
#define IRK_DIALECTS_VHLO_ARTIFACT_H

#include "ir/entries/module.h"
#include "irkit/stablehlo.h"

/* Whether the module's tables name an op of one of these dialects, which stand between commas. */
bool irk_module_names_dialect(const irk_module *module, const char *dialects);

#endif
