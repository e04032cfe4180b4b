/* What the cache tests share. */
#ifndef IRK_TEST_BYTECODE_CACHE_SUPPORT_H
#define IRK_TEST_BYTECODE_CACHE_SUPPORT_H

#include "irkit/cache.h"
#include "test/support/fixture.h"

#include <stdlib.h>

/* Runs a shell command with no input and asserts that it succeeds. */
#define SHELL(...) shell(test_format(__VA_ARGS__))
test_result shell(const char *command);

/* Runs a shell command that prints a number. */
#define NUMBER(...) strtol(SHELL(__VA_ARGS__).out.data, NULL, 10)

/* Writes a file of bytes that do not compress, the same for each seed. */
irk_string put_noise(const char *name, size_t size, unsigned seed);

/* What the cache has under the key, or NULL for a miss. */
const char *fetched(irk_cache *cache, const char *key);

#endif
