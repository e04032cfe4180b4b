/* A custom mutator for AFL++, which loads it through AFL_CUSTOM_MUTATOR_LIBRARY. */
#include "fuzz/common/choices.h"
#include "fuzz/drivers/plugin/environment.h"

enum {
    SPLICES_ONE_IN = 8,
};

typedef struct {
    irk_mutator *mutator;
    irk_choices choices;
} afl_mutator;

IRK_API void *afl_custom_init(void *afl, unsigned int seed);
IRK_API size_t afl_custom_fuzz(void *user, uint8_t *input, size_t size, uint8_t **out, const uint8_t *other,
                               size_t other_size, size_t most_size);
IRK_API void afl_custom_deinit(void *user);

void *afl_custom_init(void *afl, unsigned int seed) {
    (void)afl;
    afl_mutator *state = malloc(sizeof *state);
    irk_mutator *mutator = state ? irk_mutator_from_environment() : NULL;
    if (!mutator) {
        free(state);
        return NULL;
    }
    *state = (afl_mutator){mutator, {.state = seed}};
    return state;
}

/* AFL++ skips a mutant of size 0, but stops if `*out` is NULL. It may write to `*out`. */
size_t afl_custom_fuzz(void *user, uint8_t *input, size_t size, uint8_t **out, const uint8_t *other,
                       size_t other_size, size_t most_size) {
    afl_mutator *state = user;
    bool splices = other && irk_one_in(&state->choices, SPLICES_ONE_IN);
    irk_string donor = {(const char *)other, splices ? other_size : 0};
    uint64_t seed = irk_choose_word(&state->choices, sizeof seed);
    irk_string mutant =
        irk_mutator_run(state->mutator, (irk_string){(const char *)input, size}, donor, seed, most_size);
    *out = mutant.size ? (uint8_t *)mutant.data : input;
    return mutant.size;
}

void afl_custom_deinit(void *user) {
    afl_mutator *state = user;
    irk_mutator_destroy(state->mutator);
    free(state);
}
