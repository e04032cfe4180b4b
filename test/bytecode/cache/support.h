/* What the cache tests share. */
#ifndef IRK_TEST_BYTECODE_CACHE_SUPPORT_H
#define IRK_TEST_BYTECODE_CACHE_SUPPORT_H

#include "irkit/cache.h"
#include "test/support/fixture.h"

/* Runs a shell command with no input and asserts that it succeeds. */
#define SHELL(...) shell(test_format(__VA_ARGS__))
test_result shell(const char *command);

/* What the cache has under the key, or NULL for a miss. */
const char *fetched(irk_cache *cache, const char *key);

#endif
