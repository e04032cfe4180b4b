/* A fuzzer passes its mutator no options, so they come from the environment. */
#ifndef IRK_FUZZ_DRIVERS_PLUGIN_ENVIRONMENT_H
#define IRK_FUZZ_DRIVERS_PLUGIN_ENVIRONMENT_H

#include "irkit/fuzz.h"

#include <stdlib.h>
#include <string.h>

static inline irk_mutator *irk_mutator_from_environment(void) {
    const char *value = getenv("IRKIT_KEEP_MEANING"); /* NOLINT(concurrency-mt-unsafe): read at the start. */
    return irk_mutator_create(value && strcmp(value, "1") == 0 ? IRK_MUTATE_KEEP_MEANING : 0U);
}

#endif
