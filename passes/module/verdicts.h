/* Which releases and versions can take a module. */
#ifndef IRK_PASSES_MODULE_VERDICTS_H
#define IRK_PASSES_MODULE_VERDICTS_H

#include "irkit/summary.h"

/* Fills in the summary's `releases` and `stablehlo`. */
irk_status irk_find_verdicts(irk_module *module, irk_summary *summary);

#endif
