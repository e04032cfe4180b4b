/* A caching pipeline: the key is the program's content hash, so a source that has only moved is not built
 * again. Usage: cached_build [PLACE] */
#include <irkit/cache.h>
#include <irkit/hash.h>

#include <stdio.h>

static bool print_artifact(void *user, const void *data, size_t size) {
    (void)user;
    return printf("from the cache: %.*s\n", (int)size, (const char *)data) > 0;
}

static irk_status hash_source(irk_context *context, const char *name, irk_string source, irk_hash *hash) {
    irk_module *module = NULL;
    irk_status status = irk_module_read(context, source.data, source.size, name, 0, &module);
    if (status == IRK_OK) {
        status = irk_module_hash(module, 0, hash);
    }
    irk_module_destroy(module);
    return status;
}

/* Returns whether the cache had the artifact. */
static bool build(irk_context *context, irk_cache *cache, const char *name, const char *source) {
    irk_hash hash;
    if (hash_source(context, name, irk_string_of(source), &hash) != IRK_OK) {
        return false;
    }
    char key[96]; /* It must also name all else that the artifact depends on. */
    (void)snprintf(key, sizeof key, "my-compiler 1.0 -O2 %s", hash.hex);
    bool is_hit = false;
    if (irk_cache_get(cache, irk_string_of(key), print_artifact, NULL, &is_hit) == IRK_OK && !is_hit) {
        (void)printf("building %s\n", name);
        irk_cache_put(cache, irk_string_of(key), irk_string_of("what the compiler made"));
    }
    return is_hit;
}

int main(int count, char **words) {
    irk_context *context = irk_context_create(NULL, NULL);
    irk_cache *cache = NULL;
    bool is_reused = false;
    if (context && irk_cache_open(context, count > 1 ? words[1] : "example-cache", &cache) == IRK_OK) {
        build(context, cache, "job-1/kernel.mlir", "func.func @kernel() { return }");
        is_reused =
            build(context, cache, "job-2/kernel.mlir", "// Moved.\nfunc.func @kernel() {\n  return\n}");
    }
    irk_cache_destroy(cache);
    irk_context_destroy(context);
    return !is_reused;
}
