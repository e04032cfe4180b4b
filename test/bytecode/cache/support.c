#include "test/bytecode/cache/support.h"

test_result shell(const char *command) {
    test_result result = test_run(IRK_LITERAL(""), "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    return result;
}

irk_string put_noise(const char *name, size_t size, unsigned seed) {
    irk_buffer noise = {.context = test_context()};
    while (noise.size < size) {
        irk_buffer_append_byte(&noise, (uint8_t)rand_r(&seed));
    }
    irk_string kept = test_keep(irk_buffer_string(&noise));
    irk_buffer_free(&noise);
    test_put_file(name, kept);
    return kept;
}

const char *fetched(irk_cache *cache, const char *key) {
    irk_buffer artifact = {.context = test_context()};
    bool is_hit = false;
    cr_assert_eq(irk_cache_get(cache, irk_string_of(key), irk_buffer_sink, &artifact, &is_hit), IRK_OK);
    const char *text = is_hit ? test_keep(irk_buffer_string(&artifact)).data : NULL;
    irk_buffer_free(&artifact);
    return text;
}
