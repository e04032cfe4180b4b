/* What a get needs of the writer. */
#ifndef IRK_BYTECODE_CACHE_PUT_H
#define IRK_BYTECODE_CACHE_PUT_H

#include "bytecode/cache/store.h"

/* A writer that leaves the server alone. NULL if memory ran out. */
irk_cache_writer *irk_cache_local_writer(irk_cache *cache);

#endif
