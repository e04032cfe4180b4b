#include "test/support/fixture.h"

#define FAULTY IRK_SOURCE_DIR "/test/fuzz/compilers/faulty.sh"
#define FUZZ "irkit fuzz --out out --time-limit 60 "
#define NO_INPUT ((irk_string){0})

static const char *findings(void) {
    return test_get_file(test_path("out/findings.json")).data;
}

/* Runs Python on findings.json, which is `campaign`, with its list as `findings`. */
static const char *ask(const char *expression) {
    test_result result =
        test_run(irk_string_of(expression),
                 "python3 -c 'import json, os, sys; campaign = json.load(open(\"out/findings.json\")); "
                 "findings = campaign[\"findings\"]; print(eval(sys.stdin.read()), end=\"\")'");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result.out.data;
}

static test_result fuzz(const char *faults, const char *options) {
    test_result result = test_run(NO_INPUT, "%s " FUZZ "%s", faults, options);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    return result;
}

/* A corpus with one program that has these two ops of an unknown dialect. */
static void put_seed(void) {
    test_run(IRK_LITERAL("func.func @f(%a: i8) -> i8 { %0 = \"toy.bad\"(%a) : (i8) -> i8 "
                         "%1 = \"toy.worse\"(%0) : (i8) -> i8 return %1 : i8 }"),
             "mkdir -p seeds/inner && cat >seeds/inner/toy.mlir");
}

Test(campaign, each_crash_is_found_once_and_reduced_and_its_line_reproduces_it) {
    const char *faults = "export WANTED=2 ASSERTS=arith.shli DIES=arith.cmpf REFUSES=arith.xori;";
    test_result result = fuzz(faults, "-j 2 -- " FAULTY " \"it's\"");
    cr_assert_str_eq(ask("sorted(f['signature'] for f in findings)"),
                     "[\"Fold.cpp:88: void fold(): Assertion `folded' failed on the op at N\", 'SIGSEGV']");
    cr_assert_str_eq(ask("all(f['reduced'] and f['ops'] <= 6 and f['kind'] == 'crash' for f in findings)"),
                     "True");
    TEST_ASSERT_CONTAINS(result.out.data, ask("findings[0]['command']"));
    TEST_ASSERT_CONTAINS(result.err.data, "interrupted after");
    const char *line = ask("[f['command'] for f in findings if 'Assert' in f['signature']][0]");
    result = test_run(NO_INPUT, "ulimit -c 0; %s WANTED=none; %s", faults, line);
    cr_assert_eq(result.status, 134);
    cr_assert_str_eq(test_run(NO_INPUT, "ls -A out").out.data, "findings\nfindings.json\n");
}

Test(campaign, a_sound_command_has_no_findings_and_ends_at_the_time_limit) {
    test_result result = fuzz("", "--time-limit 1 --json -- sh -c 'irkit verify $0 && echo >>runs'");
    cr_assert_str_eq(result.out.data, findings());
    cr_assert_str_eq(ask("findings, campaign['refused'], 0 < campaign['runs'] <= os.path.getsize('runs')"),
                     "([], 0, True)");
}

Test(campaign, a_second_campaign_goes_on_from_the_first) {
    fuzz("WANTED=1 ASSERTS=arith.shli", "-j 1 -- " FAULTY);
    const char *first = ask("findings[0]['command']");
    const char *runs = ask("campaign['runs']");
    test_result result = fuzz("WANTED=2 ASSERTS=arith.shli DIES=arith.cmpf", "-j 1 -- " FAULTY);
    cr_assert_str_eq(ask("findings[0]['command']"), first);
    cr_assert_str_eq(ask(test_format("len(findings), campaign['runs'] > %s", runs)), "(2, True)");
    TEST_ASSERT_LACKS(result.out.data, "Assertion");
}

Test(campaign, a_pipeline_is_reduced_to_the_passes_that_matter) {
    test_put_file("list",
                  IRK_LITERAL("# A comment.\n--one\n--two=a b ; arith -> toy\n--three ; toy\n--four\n"));
    fuzz("WANTED=1 ASSERTS=func.func NEEDED_FIRST=--two NEEDED_NEXT=--three", "--passes list -- " FAULTY);
    cr_assert_str_eq(ask("findings[0]['passes']"), "['--two=a b', '--three']");
    TEST_ASSERT_CONTAINS(findings(), "faulty.sh '--two=a b' --three /");
}

Test(campaign, a_crash_that_says_nothing_is_named_after_its_pass) {
    test_put_file("list", IRK_LITERAL("one\nnest(two{a=1})\nthree\n"));
    fuzz("WANTED=1 DIES=func.func NEEDED_NEXT=two", "--text --passes list -- " FAULTY " 'all({passes})'");
    cr_assert_str_eq(ask("[f['signature'] for f in findings]"), "['SIGSEGV with two']");
    TEST_ASSERT_CONTAINS(findings(), "faulty.sh 'all(nest(two{a=1}))' /");
    TEST_ASSERT_CONTAINS(test_run(NO_INPUT, "cat out/findings/*/reduced.mlir").out.data, "func.func");
}

Test(campaign, mutants_of_seeds_run_and_a_bad_seed_is_named_and_skipped) {
    put_seed();
    test_run(NO_INPUT, "echo 'func.func @' >seeds/broken.mlir && mkfifo seeds/pipe");
    test_result result = fuzz("WANTED=1 ASSERTS=toy.worse", "--corpus seeds -- " FAULTY);
    TEST_ASSERT_CONTAINS(result.err.data, "seeds/broken.mlir: warning: the seed is skipped: line 1");
    TEST_ASSERT_CONTAINS(result.err.data, "seeds/pipe: warning: the seed is skipped");
    const char *text = test_run(NO_INPUT, "irkit print out/findings/*/reduced.mlirbc").out.data;
    TEST_ASSERT_CONTAINS(text, "\"toy.worse\"()");
    TEST_ASSERT_LACKS(text, "toy.bad");
}

Test(campaign, a_hang_is_a_finding_and_its_whole_group_is_killed) {
    put_seed();
    fuzz("WANTED=1 HANGS=toy.bad", "--corpus seeds --timeout 2 -j 1 -- " FAULTY);
    cr_assert_str_eq(ask("[(f['signature'], f['kind']) for f in findings]"), "[('hang', 'hang')]");
    test_result result = test_run(
        NO_INPUT,
        "test -s sleepers && for id in $(cat sleepers); do grep -s 'State:.S' /proc/$id/status; done; true");
    cr_assert_str_eq(result.out.data, "");
}

Test(campaign, a_run_that_takes_too_much_memory_is_a_finding) {
    put_seed();
    fuzz("WANTED=1 GROWS=toy.bad", "--corpus seeds --run-memory 200M -j 1 -- " FAULTY);
    cr_assert_str_eq(ask("[f['kind'] for f in findings]"), "['out-of-memory']");
}

Test(campaign, a_wrong_result_is_reported_with_both_answers) {
    test_put_file("compiler",
                  IRK_LITERAL("grep -qs '\"reduced\": true' out/findings.json && kill -INT $PPID\n"
                              "grep -q scf.while $1 && echo 8 || echo 7\n"));
    fuzz("", "--defined --text --reference 'echo 7; true' -- sh compiler");
    cr_assert_str_eq(ask("[(f['signature'], f['kind']) for f in findings]"),
                     "[('wrong result', 'wrong-result')]");
    TEST_ASSERT_CONTAINS(test_run(NO_INPUT, "cat out/findings/*/output.txt").out.data,
                         "printed '8', and the reference '7'");
}

Test(campaign, the_folder_keeps_to_its_size) {
    test_put_file("compiler",
                  IRK_LITERAL("grep -q func $1 || exit 0\n"
                              "echo >>crashes; test $(wc -l <crashes) = 40 && kill -INT $PPID\n"
                              "echo \"LLVM ERROR: $(echo $$ | tr 0-9 g-p)\" >&2; kill -ABRT $$\n"));
    test_result result = fuzz("", "--size-limit 100K -j 1 -- sh compiler");
    TEST_ASSERT_CONTAINS(result.err.data, "reached its size limit");
    cr_assert_str_eq(ask("campaign['unsaved'] > 0, len(findings) > 0"), "(True, True)");
    cr_assert_eq(test_run(NO_INPUT, "test $(du -sb out | cut -f 1) -le 102400").status, 0);
}

static void expect_refusal(const char *command, const char *complaint) {
    test_result result = test_run(NO_INPUT, "%s", command);
    cr_assert_eq(result.status, 1, "%s: %s", command, result.err.data);
    TEST_ASSERT_CONTAINS(result.err.data, complaint);
}

Test(campaign, a_command_that_cannot_start_or_always_fails_ends_it_with_the_reason) {
    expect_refusal(FUZZ "-- ./absent", "cannot run './absent'");
    expect_refusal(FUZZ "-- sh -c 'echo no such option >&2; exit 2'", "it wrote: no such option");
    expect_refusal(FUZZ "-- sh -c 'kill -SEGV $$'",
                   "fails on every input; on one, the command died of SIGSEGV");
    expect_refusal(FUZZ "--timeout 1 -- sh -c 'sleep 100'", "reached the timeout");
    expect_refusal(FUZZ "--defined --reference false -- true", "the reference exited with status 1");
    cr_assert_str_eq(test_run(NO_INPUT, "ls -A out").out.data, "");
    expect_refusal("echo --bad >list; " FUZZ "--dialects cf --passes list -- sh -c 'test $0 != --bad'",
                   "every input that is drawn");
}

Test(campaign, bad_options_and_folders_are_refused) {
    expect_refusal(FUZZ "--corpus absent -- true", "cannot open the corpus 'absent'");
    expect_refusal("mkdir empty; " FUZZ "--corpus empty -- true", "holds no valid program");
    expect_refusal(FUZZ "--dialects nonesuch -- true", "nonesuch");
    expect_refusal(FUZZ "-- true {passes}", "no list of passes");
    expect_refusal(": >list; " FUZZ "--passes list -- true", "names no pass");
    expect_refusal("printf 'a\\nb ; x y' >list; " FUZZ "--passes list -- true",
                   "list:2:1: error: expected a pass");
    expect_refusal("mkdir out; flock out " FUZZ "-- true", "another campaign is running");
    expect_refusal("echo '{\"version\": 2}' >out/findings.json; " FUZZ "-- true", "of version 2");
    expect_refusal("echo '{\"version\": 1, \"findings\": [{' >out/findings.json; " FUZZ "-- true",
                   "at byte 30: cannot go on");
    TEST_ASSERT_CONTAINS(findings(), "[{\n");
}
