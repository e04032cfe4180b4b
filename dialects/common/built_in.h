/* The table that cmake/Registries.cmake makes from the folders in dialects/. */
#ifndef IRK_DIALECTS_COMMON_BUILT_IN_H
#define IRK_DIALECTS_COMMON_BUILT_IN_H

#include "ir/support/dialect.h"

extern const irk_dialect irk_built_in_dialects[];
extern const size_t irk_built_in_dialect_count;

#endif
