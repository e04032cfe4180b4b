#include "test/bytecode/cache/support.h"

static void put_bytecode(const char *name, const char *text) {
    test_put_file(name, test_mlir_opt(irk_string_of(text), "--emit-bytecode"));
}

static void put_script(const char *name, const char *line) {
    put_bytecode(name, test_format("module attributes {transform.with_named_sequence} {\n"
                                   "transform.named_sequence @__transform_main(%%r: !transform.any_op "
                                   "{transform.readonly}) { %s : !transform.any_op transform.yield } }",
                                   line));
}

static void put_inputs(void) {
    put_bytecode("here", "module { func.func private @f() }");
    put_bytecode("moved", "\n\nmodule { func.func private @f() }");
    put_script("mark", "transform.annotate %r \"x.mark\"");
}

/* Runs `irkit opt` without and with the cache, which must agree. Returns the count of entries afterwards. */
static long entries_after(const char *arguments) {
    test_result plain = SHELL("irkit opt %s -o -", arguments);
    test_result cached = SHELL("irkit opt %s -o - --cache c", arguments);
    cr_assert(irk_string_equal(cached.out, plain.out), "%s", arguments);
    cr_assert_str_eq(cached.err.data, plain.err.data);
    return strtol(SHELL("find c -name '*.irkentry' | wc -l").out.data, NULL, 10);
}

Test(jobs, the_key_covers_the_input_the_script_and_the_options_but_no_names) {
    put_inputs();
    cr_assert_eq(entries_after("here --transform mark"), 1);
    SHELL("cp here copy && cp mark same");
    cr_assert_eq(entries_after("copy --transform same -j 1"), 1);
    cr_assert_eq(entries_after("moved --transform mark"), 2);
    cr_assert_eq(entries_after("here --transform mark --bytecode-version 4"), 3);
    put_script("mark", "transform.annotate %r \"x.other\"");
    cr_assert_eq(entries_after("here --transform mark"), 4);
}

Test(jobs, a_hit_is_taken_from_the_cache) {
    put_inputs();
    SHELL("IRKIT_CACHE=c irkit opt here --transform mark -o first");
    cr_assert_str_eq(
        SHELL("irkit opt here --transform mark -o second --cache c --timing && cmp first second").err.data,
        "", "no step ran, so none is timed");
}

Test(jobs, a_moved_source_hits_once_locations_cannot_reach_the_output) {
    put_inputs();
    cr_assert_eq(entries_after("here --strip-locations"), 1);
    cr_assert_eq(entries_after("moved --strip-locations"), 1);
    cr_assert_eq(entries_after("here --canonical"), 2);
    cr_assert_eq(entries_after("moved --canonical"), 3);
}

Test(jobs, a_hit_repeats_the_diagnostics_with_their_own_locations) {
    put_inputs();
    put_script("say", "transform.debug.emit_remark_at %r, \"seen\"");
    cr_assert_eq(entries_after("here --transform say --strip-locations"), 1);
    cr_assert_eq(entries_after("here --transform say --strip-locations"), 1);
    cr_assert_eq(entries_after("moved --transform say --strip-locations"), 2);
    TEST_ASSERT_CONTAINS(SHELL("irkit opt moved --transform say --strip-locations -o out --cache c").err.data,
                         ":3:1: remark: seen");
}

Test(jobs, a_failure_is_not_stored) {
    put_inputs();
    cr_assert_eq(test_run(IRK_LITERAL(""), "irkit opt here --transform here -o out --cache c").status, 1);
    SHELL("test ! -e c && test ! -e out");
}

/* A program with one resource of this many megabytes, in which no chunk repeats. */
static void put_model(int megabytes) {
    SHELL("{ echo 'module attributes {x.w = dense_resource<w> : tensor<%d000000xi8>} {}';"
          "printf '{-# dialect_resources: { builtin: { w: \"0x01000000';"
          "head -c %d000000 /dev/urandom | basenc --base16 -w0; echo '\" } } #-}'; } | irkit convert - -o "
          "model",
          megabytes, megabytes);
}

Test(jobs, a_large_one_is_stored_and_replayed_in_little_memory) {
    put_model(24);
    for (int run = 0; run < 2; run++) {
        test_result result =
            SHELL("irkit opt model --cse --timing --memory-limit 12M --cache c -o out && cmp model out");
        cr_assert_eq(strstr(result.err.data, "cse") == NULL, run == 1);
    }
}

Test(jobs, a_lost_chunk_costs_one_warning_and_not_the_result) {
    const char *outputs[] = {"out", "- > out"};
    put_model(6);
    SHELL("irkit opt model --cse --cache c -o out");
    for (size_t i = 0; i < IRK_COUNT_OF(outputs); i++) {
        SHELL("rm out $(ls c/*/*.irkchunk | head -1)");
        cr_assert_eq(NUMBER("irkit opt model --cse --cache c -o %s 2> said && cmp model out && wc -l < said",
                            outputs[i]),
                     1);
        cr_assert_str_eq(SHELL("irkit opt model --cse --cache c --timing -o - | cmp - model").err.data, "");
    }
}

Test(jobs, an_input_that_changes_under_its_old_date_is_not_stored) {
    put_model(1);
    /* The job waits for its output to be read, with its key made. */
    SHELL("cp -p model old && irkit opt model --cse --cache c -o - | { head -c 1 > first; "
          "printf harm | dd conv=notrunc bs=1 seek=900000 of=model; touch -r old model; cat > rest; }");
    cr_assert_eq(NUMBER("find . -name '*.irkentry' | wc -l"), 0);
}

Test(jobs, the_key_of_a_code_object_covers_its_linker) {
    test_put_file("kernel", IRK_LITERAL("gpu.module @m { gpu.func @k() kernel { gpu.return } }"));
    for (int version = 1; version <= 2; version++) {
        test_put_file("ld.lld-22", irk_string_of(test_format("#!/bin/sh\necho %d\n", version)));
        cr_assert_eq(NUMBER("chmod +x ld.lld-22 && touch -d @1 ld.lld-22 && "
                            "PATH=$PWD:$PATH irkit compile kernel --emit hsaco --mcpu gfx942 --cache c -o -"),
                     version);
    }
    cr_assert_eq(NUMBER("find c -name '*.irkentry' | wc -l"), 2);
}
