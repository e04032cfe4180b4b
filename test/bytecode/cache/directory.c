#include "test/bytecode/cache/support.h"

#include <sys/stat.h>
#include <unistd.h>

Test(directory, gives_back_what_was_put_and_zstd_opens_the_entry) {
    irk_cache *cache = NULL;
    cr_assert_eq(irk_cache_open(test_context(), test_path("deep/cache"), &cache), IRK_OK);
    cr_assert_null(fetched(cache, "key"));
    cr_assert_eq(irk_cache_put(cache, IRK_LITERAL("key"), IRK_LITERAL("artifact")), IRK_OK);
    cr_assert_str_eq(fetched(cache, "key"), "artifact");
    cr_assert_str_eq(SHELL("zstd -dc < $(ls deep/cache/*/*.irkentry)").out.data, "artifact");
    cr_assert_eq(irk_cache_put(cache, IRK_LITERAL("empty"), IRK_LITERAL("")), IRK_OK);
    cr_assert_str_eq(fetched(cache, "empty"), "");
    cr_assert_str_eq(test_diagnostics(), "");
    irk_cache_destroy(cache);
}

Test(directory, an_entry_with_any_byte_changed_or_cut_is_a_miss_and_is_replaced) {
    irk_cache *cache = NULL;
    cr_assert_eq(irk_cache_open(test_context(), test_path("c"), &cache), IRK_OK);
    irk_cache_put(cache, IRK_LITERAL("key"), IRK_LITERAL("artifact"));
    const char *path = SHELL("printf %%s c/*/*.irkentry").out.data;
    irk_string whole = test_get_file(path);
    for (size_t i = 0; i < whole.size; i++) {
        irk_string changed = test_keep(whole);
        ((char *)changed.data)[i] ^= 4;
        test_put_file(path, changed);
        cr_assert_null(fetched(cache, "key"), "byte %zu", i);
        test_put_file(path, (irk_string){whole.data, i});
        cr_assert_null(fetched(cache, "key"), "cut at %zu", i);
    }
    TEST_ASSERT_CONTAINS(test_diagnostics(), "is damaged, and counts as a miss");
    irk_cache_put(cache, IRK_LITERAL("key"), IRK_LITERAL("artifact"));
    cr_assert_str_eq(fetched(cache, "key"), "artifact");
    irk_cache_destroy(cache);
}

Test(directory, an_entry_under_another_name_is_not_served) {
    SHELL("echo one | irkit cache put a - --cache c && first=$(ls c/*/*.irkentry) && mv $first kept && "
          "echo two | irkit cache put b - --cache c && cp kept c/*/*.irkentry");
    cr_assert_eq(test_run(IRK_LITERAL(""), "irkit cache get b --cache c").status, 1);
    test_result verified = test_run(IRK_LITERAL(""), "irkit cache verify --cache c");
    cr_assert_eq(verified.status, 1);
    TEST_ASSERT_CONTAINS(verified.out.data, "damaged: 1\n");
}

Test(directory, the_least_recently_used_entries_go_past_the_size_limit) {
    SHELL(
        "export IRKIT_CACHE=c && for key in a b c; do head -c 1000 /dev/urandom | irkit cache put $key - && "
        "find c -name '*.irkentry' -exec touch -r {} -d '-1 hour' {} ';'; done && irkit cache get a -o "
        "/dev/null && "
        "head -c 1000 /dev/urandom | irkit cache put d - --cache-size 3700");
    test_result kept =
        SHELL("for key in a b c d; do irkit cache get $key --cache c -o /dev/null && printf $key; done");
    cr_assert_str_eq(kept.out.data, "acd");
}

Test(directory, gc_deletes_only_files_that_are_irkits) {
    const char *name = "c/ab/ab0123456789abcdef0123456789abcd";
    SHELL("mkdir -p c/ab outside && echo x | tee c/notes c/ab/notes %s.txt %s.irkentry %s.irktemp-1 "
          "%s.irktemp-2 "
          "outside/cd0123456789abcdef0123456789abcd.irkentry && ln -s ../outside c/cd && "
          "touch -d '-2 hours' %s.irktemp-1 %s.txt",
          name, name, name, name, name, name);
    TEST_ASSERT_CONTAINS(SHELL("irkit cache gc --cache c --cache-size 0").out.data, "removed: 2\n");
    cr_assert_str_eq(
        SHELL("find c/notes c/ab outside -type f | sed 's/.*abcd//' | LC_ALL=C sort | xargs").out.data,
        ".irkentry .irktemp-2 .txt c/ab/notes c/notes\n");
}

Test(directory, racing_and_killed_writers_never_leave_a_wrong_entry) {
    SHELL("head -c 300000 /dev/urandom > artifact && for i in $(seq 24); do irkit cache put key artifact "
          "--cache c & "
          "if [ $((i %% 2)) = 0 ]; then sleep 0.00$((i %% 5)); kill -9 $! 2>/dev/null; fi; "
          "irkit cache get key --cache c -o got 2>/dev/null && { cmp got artifact || exit 1; }; done; wait");
    SHELL("irkit cache verify --cache c && irkit cache get key --cache c | cmp - artifact");
}

Test(directory, a_full_disk_costs_a_warning_and_leaves_nothing_behind) {
    put_noise("big", 1000000, 1);
    test_result result = test_run(IRK_LITERAL(""), "ulimit -f 100 && irkit cache put key big --cache c");
    cr_assert_eq(result.status, 1);
    TEST_ASSERT_CONTAINS(result.err.data, "c: warning: cannot write to the cache: File too large");
    cr_assert_str_eq(SHELL("find c -type f").out.data, "");
}

Test(directory, one_that_cannot_be_written_costs_a_warning) {
    cr_assert(mkdir(test_path("c"), 0555) == 0 && chmod(test_path("."), 0755) == 0);
    bool is_root = geteuid() == 0;
    irk_cache *cache = NULL;
    cr_assert_eq(irk_cache_open(test_context(), test_path("c"), &cache), IRK_OK);
    cr_assert(!is_root || seteuid(1) == 0); /* Root may write anywhere. */
    irk_status status = irk_cache_put(cache, IRK_LITERAL("key"), IRK_LITERAL("artifact"));
    cr_assert(!is_root || seteuid(0) == 0);
    cr_assert_eq(status, IRK_IO);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "warning: cannot write to the cache");
    cr_assert_null(fetched(cache, "key"));
    irk_cache_destroy(cache);
}

Test(directory, read_only_mode_changes_nothing) {
    SHELL("echo x | irkit cache put key - --cache c --cache-read-only && test ! -e c");
}

Test(directory, one_that_is_not_there_is_empty_but_does_not_verify) {
    TEST_ASSERT_CONTAINS(SHELL("irkit cache stats --cache c").out.data, "entries: 0\n");
    cr_assert_eq(test_run(IRK_LITERAL(""), "irkit cache verify --cache c").status, 1);
    SHELL("test ! -e c");
}

Test(directory, a_signal_leaves_no_temporary_file) {
    put_noise("big", 4000000, 1);
    SHELL("for i in $(seq 12); do timeout 0.0$(printf %%02d $((i * 2))) irkit cache put key big --cache c$i; "
          "done; true");
    cr_assert_str_eq(SHELL("find . -name '*irktemp*' -o -name '.irkit*'").out.data, "");
}
