/* A fuzzer passes its mutator no options, so they come from the environment. */
#ifndef IRK_FUZZ_DRIVERS_PLUGIN_ENVIRONMENT_H
#define IRK_FUZZ_DRIVERS_PLUGIN_ENVIRONMENT_H

#include "irkit/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL if memory ran out. It ends the process if the dialects are unknown, since the fuzzer would otherwise
 * run on with no mutants. */
static inline irk_mutator *irk_mutator_from_environment(void) {
    /* NOLINTBEGIN(concurrency-mt-unsafe): they are read at the start. */
    const char *keeps_meaning = getenv("IRKIT_KEEP_MEANING");
    irk_mutate_options options = {
        .flags = keeps_meaning && strcmp(keeps_meaning, "1") == 0 ? IRK_MUTATE_KEEP_MEANING : 0U,
        .dialects = getenv("IRKIT_DIALECTS")};
    /* NOLINTEND(concurrency-mt-unsafe) */
    irk_mutator *mutator = irk_mutator_create_with(&options);
    if (mutator && options.dialects &&
        !irk_mutator_run(mutator, (irk_string){"", 0}, (irk_string){0}, 0, SIZE_MAX).size) {
        (void)fputs("irkit: IRKIT_DIALECTS names a dialect that cannot be generated\n", stderr);
        _Exit(1);
    }
    return mutator;
}

#endif
