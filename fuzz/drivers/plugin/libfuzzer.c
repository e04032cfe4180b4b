/* The hooks through which libFuzzer asks for mutants. It calls them on one thread. */
#include "fuzz/drivers/plugin/environment.h"

IRK_API size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_size, unsigned int seed);
IRK_API size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                         size_t second_size, uint8_t *out, size_t most_size,
                                         unsigned int seed);

/* Returns 0, which tells libFuzzer to try something else, if there is no mutant. */
static size_t mutate_into(uint8_t *out, size_t most_size, irk_string input, irk_string donor, uint64_t seed) {
    static irk_mutator *mutator; /* The hooks have no argument that could hold it. */
    if (!mutator) {
        mutator = irk_mutator_from_environment();
    }
    irk_string mutant =
        mutator ? irk_mutator_run(mutator, input, donor, seed, most_size) : (irk_string){"", 0};
    memcpy(out, mutant.data, mutant.size);
    return mutant.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_size, unsigned int seed) {
    return mutate_into(data, most_size, (irk_string){(const char *)data, size}, (irk_string){0}, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most_size, unsigned int seed) {
    return mutate_into(out, most_size, (irk_string){(const char *)first, first_size},
                       (irk_string){(const char *)second, second_size}, seed);
}
