/* Which releases and versions can take a module. */
#ifndef IRK_PASSES_MODULE_VERDICTS_H
#define IRK_PASSES_MODULE_VERDICTS_H

#include "irkit/summary.h"

/* Fills in the summary's `releases` and `stablehlo`. */
/* A module of the same bytecode, on which conversions can be tried. Bytecode is only opened. */
irk_status irk_copy_for_verdicts(irk_module *module, irk_module **copy);

/* The copy is of no further use afterwards. */
irk_status irk_find_verdicts(irk_module *module, irk_module *copy, irk_summary *summary);

#endif
