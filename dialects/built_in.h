/* The table that cmake/Registries.cmake makes from the folders in dialects/. */
#ifndef IRK_DIALECTS_BUILT_IN_H
#define IRK_DIALECTS_BUILT_IN_H

#include "ir/dialect.h"

extern const irk_dialect irk_built_in_dialects[];
extern const size_t irk_built_in_dialect_count;

#endif
