#include "test/bytecode/cache/support.h"

test_result shell(const char *command) {
    test_result result = test_run(IRK_LITERAL(""), "%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    return result;
}

const char *fetched(irk_cache *cache, const char *key) {
    irk_buffer artifact = {.context = test_context()};
    bool is_hit = false;
    cr_assert_eq(irk_cache_get(cache, irk_string_of(key), irk_buffer_sink, &artifact, &is_hit), IRK_OK);
    const char *text = is_hit ? test_keep(irk_buffer_string(&artifact)).data : NULL;
    irk_buffer_free(&artifact);
    return text;
}
