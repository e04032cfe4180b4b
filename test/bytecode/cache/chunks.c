/* Large artifacts in a directory. */
#include "bytecode/cache/chunker.h"
#include "bytecode/cache/entry.h"
#include "test/bytecode/cache/support.h"

#define PUT "irkit cache put --cache c "
#define A_CHUNK "$(ls c/*/*.irkchunk | sed -n 7p)"
#define AGE "find c -type f -exec touch -d '-2 hours' {} +"

static long stored_size(void) {
    return NUMBER("cat c/*/* | wc -c");
}

/* Whether the file of this name is stored under it. A miss must give no bytes at all. */
static bool hits(const char *name) {
    test_result result = test_run(IRK_LITERAL(""), "irkit cache get %s --cache c", name);
    cr_assert(irk_string_equal(result.out, result.status ? IRK_LITERAL("") : test_get_file(name)), "%s",
              name);
    return !result.status;
}

static const char *cuts_of(irk_string bytes, size_t piece_size) {
    irk_chunker chunker;
    irk_chunker_start(&chunker);
    const char *cuts = "";
    for (size_t at = 0; at < bytes.size;) {
        at += irk_chunker_advance(&chunker,
                                  (irk_string){bytes.data + at, IRK_MIN(piece_size, bytes.size - at)});
        cuts = chunker.size ? cuts : test_format("%s %zu", cuts, at);
    }
    return cuts;
}

Test(chunks, cuts_do_not_depend_on_how_the_bytes_arrive) {
    irk_string noise = put_noise("a", 600000, 1);
    cr_assert_gt(strlen(cuts_of(noise, noise.size)), 50);
    cr_assert_str_eq(cuts_of(noise, 1), cuts_of(noise, noise.size));
    cr_assert_str_eq(cuts_of(noise, 4099), cuts_of(noise, noise.size));
}

Test(chunks, artifacts_around_each_threshold_come_back) {
    const size_t sizes[] = {IRK_MIN_CHUNK_SIZE, IRK_MAX_CHUNK_SIZE, IRK_MAX_CHUNK_SIZE + 1,
                            2 * IRK_MAX_CHUNK_SIZE, 5000000};
    for (size_t i = 0; i < IRK_COUNT_OF(sizes); i++) {
        put_noise("noise", sizes[i], 1);
        SHELL("head -c %zu /dev/zero > zeros && " PUT "noise noise && " PUT "zeros - < zeros", sizes[i]);
        cr_assert(hits("noise") && hits("zeros"), "%zu", sizes[i]);
    }
}

Test(chunks, an_insertion_costs_only_the_chunks_around_it) {
    put_noise("a", 3000000, 1);
    SHELL(PUT "a a");
    long before = stored_size();
    SHELL("{ echo front; head -c 1500000 a; echo middle; tail -c +1500001 a; } > b && " PUT "b b");
    cr_assert_lt(stored_size() - before, 2 * IRK_MAX_CHUNK_SIZE);
    cr_assert(hits("a") && hits("b"));
}

Test(chunks, one_that_is_lost_or_damaged_is_a_miss_until_the_next_put) {
    const char *harms[] = {"rm " A_CHUNK, "truncate -s 100 " A_CHUNK, "echo more >> " A_CHUNK,
                           "printf harm | dd conv=notrunc seek=50 bs=1 of=" A_CHUNK};
    put_noise("a", 1000000, 1);
    SHELL(PUT "a a && echo old > out");
    for (size_t i = 0; i < IRK_COUNT_OF(harms); i++) {
        SHELL("%s", harms[i]);
        cr_assert_not(hits("a"), "%s", harms[i]);
        SHELL("! irkit cache get a --cache c -o out && grep -qx old out && ! irkit cache verify --cache c");
        SHELL(PUT "a a && irkit cache verify --cache c");
        cr_assert(hits("a"), "%s", harms[i]);
    }
}

Test(chunks, eviction_keeps_what_a_newer_entry_shares) {
    put_noise("base", 1000000, 1);
    put_noise("other", 1000000, 2);
    put_noise("last", 1000000, 3);
    SHELL("cat base other > old && " PUT "old old && " AGE " && " PUT "base base && " PUT
          "last last --cache-size 2500000");
    cr_assert(!hits("old") && hits("base") && hits("last"));
    cr_assert_lt(stored_size(), 2010000);
    SHELL("irkit cache verify --cache c");
}

Test(chunks, an_artifact_that_just_fits_stays_and_a_larger_one_evicts_nothing) {
    put_noise("small", 200000, 1);
    put_noise("fits", 2950000, 2);
    put_noise("large", 4000000, 3);
    SHELL(PUT "small small && " PUT "fits fits --cache-size 3MB");
    long before = stored_size();
    test_result refused = test_run(IRK_LITERAL(""), PUT "large large --cache-size 3MB");
    cr_assert_eq(refused.status, 1);
    TEST_ASSERT_CONTAINS(refused.err.data, "larger than the whole cache");
    cr_assert(!hits("small") && hits("fits") && !hits("large"));
    cr_assert_eq(stored_size(), before);
}

Test(chunks, gc_takes_those_without_an_entry_once_no_put_can_need_them) {
    put_noise("a", 500000, 1);
    put_noise("b", 500000, 2);
    SHELL(PUT "b a && " PUT "b b && irkit cache gc --cache c");
    cr_assert_gt(stored_size(), 1000000);
    SHELL(AGE " && irkit cache gc --cache c");
    cr_assert_lt(stored_size(), 501000);
    cr_assert(hits("b"));
}

Test(chunks, gc_in_the_middle_of_a_put_spares_it_and_eviction_makes_it_fail) {
    irk_string noise = put_noise("a", 3000000, 1);
    SHELL(PUT "a a && rm c/*/*.irkentry && " AGE);
    irk_cache *cache = NULL;
    cr_assert_eq(irk_cache_open(test_context(), test_path("c"), &cache), IRK_OK);
    for (int evicts = 0; evicts < 2; evicts++) {
        irk_cache_writer *writer = NULL;
        bool is_stored = false;
        cr_assert_eq(irk_cache_writer_create(cache, &writer), IRK_OK);
        cr_assert(irk_cache_writer_sink(writer, noise.data, noise.size));
        SHELL("irkit cache gc --cache c --cache-size %s", evicts ? "1M" : "1G");
        cr_assert_eq(irk_cache_writer_commit(writer, IRK_LITERAL("a"), &is_stored), evicts ? IRK_IO : IRK_OK);
        cr_assert(is_stored == !evicts && hits("a") == !evicts);
        irk_cache_writer_destroy(writer);
    }
    irk_cache_destroy(cache);
}

Test(chunks, racing_writers_and_collectors_give_hits_or_misses) {
    put_noise("base", 400000, 1);
    SHELL("export IRKIT_CACHE=c; for w in 1 2 3; do (for i in 1 2 3 4 5; do "
          "{ cat base; head -c 300000 /dev/urandom; } > f$w; irkit cache put $w$i f$w --cache-size 1500000; "
          "if irkit cache get $w$i -o g$w; then cmp f$w g$w || touch wrong; touch hit; fi; "
          "irkit cache gc --cache-size 1500000; done) & done; wait; test ! -e wrong && test -e hit");
}

Test(chunks, a_large_entry_of_format_1_is_a_hit_in_little_memory) {
    irk_string noise = put_noise("a", 12000000, 1);
    irk_buffer entry = {.context = test_context()};
    cr_assert(irk_cache_entry_seal(irk_digest_of(IRK_LITERAL("a")), IRK_ENTRY_WHOLE, noise, &entry));
    const char *path = SHELL("echo | " PUT "a - && printf %%s c/*/*.irkentry").out.data;
    test_put_file(path, irk_buffer_string(&entry));
    cr_assert(hits("a"));
    entry.data[entry.size - 10] ^= 1;
    test_put_file(path, irk_buffer_string(&entry));
    cr_assert_not(hits("a"));
    entry.data[entry.size - 10] ^= 1;
    test_put_file(path, irk_buffer_string(&entry));
    irk_buffer_free(&entry);

    irk_context *small = irk_context_create(NULL, NULL);
    irk_context_set_memory_limit(small, 8 << 20);
    irk_cache *cache = NULL;
    bool is_hit = false;
    cr_assert_eq(irk_cache_open(small, test_path("c"), &cache), IRK_OK);
    cr_assert_eq(irk_cache_get_pieces(cache, IRK_LITERAL("a"), irk_buffer_sink, &entry, &is_hit), IRK_OK);
    cr_assert(is_hit && irk_string_equal(irk_buffer_string(&entry), noise));
    irk_buffer_free(&entry);
    irk_cache_destroy(cache);
    irk_context_destroy(small);
}

Test(chunks, the_stored_sample_of_format_2_is_whole_and_shares_with_a_new_put) {
    SHELL("cp -r " IRK_SOURCE_DIR
          "/test/formats/cache-2 c && seq 30000 > sample && irkit cache verify --cache c");
    cr_assert(hits("sample"));
    long count = NUMBER("ls c/*/*.irkchunk | wc -l");
    cr_assert_eq(NUMBER(PUT "again sample && ls c/*/*.irkchunk | wc -l"), count);
}
