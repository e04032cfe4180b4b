/* The passes that every context knows. */
#ifndef IRK_PASSES_DRIVER_BUILT_IN_H
#define IRK_PASSES_DRIVER_BUILT_IN_H

#include "irkit/pass.h"

/* Ends with NULL. */
extern const irk_pass *const irk_built_in_passes[];

#endif
