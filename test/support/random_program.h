/* Seeded programs for test_evaluate, in which values repeat often enough for patterns to apply. */
#ifndef IRK_TEST_SUPPORT_RANDOM_PROGRAM_H
#define IRK_TEST_SUPPORT_RANDOM_PROGRAM_H

#include <stdint.h>

enum {
    TEST_RANDOM_ARGUMENT_COUNT = 8,
};

/* The text of a module with the functions @f0 to @f(count - 1). */
const char *test_random_program(uint64_t seed, uint32_t count);

/* Fills TEST_RANDOM_ARGUMENT_COUNT arguments for one of them. */
void test_random_arguments(uint64_t seed, int64_t *arguments);

#endif
