/* What docs/files.md promises about inputs and outputs. */
#include "test/support/fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "func.func private @f()\n"
#define PRINTED "module {\n  func.func private @f()\n}\n\n"

/* Runs a command beside a.mlir, which holds PROGRAM. */
static test_result shell(const char *command) {
    test_put_file("a.mlir", IRK_LITERAL(PROGRAM));
    return test_run(IRK_LITERAL(""), "%s", command);
}

static void assert_prints(const char *command, const char *wanted) {
    test_result result = shell(command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err.data);
    cr_assert_str_eq(result.out.data, wanted, "%s gives:\n%s", command, result.out.data);
}

static void assert_refused(const char *command, const char *cause) {
    test_result result = shell(command);
    cr_assert_eq(result.status, 1, "%s: %s", command, result.err.data);
    cr_assert_eq(result.out.size, 0, "%s", command);
    TEST_ASSERT_CONTAINS(result.err.data, cause);
}

/* big.mlirbc has many pages, and `irkit opt` writes its output before it ends. */
static void make_big_file(void) {
    assert_prints("seq -f 'func.func private @f%g()' 9000 | irkit convert - -o big.mlirbc", "");
}

/* The kernel sends the signal the moment that a file appears in the folder "out". */
static int convert_until(int number, void (*disposition)(int)) {
    const char *folder = test_path("out");
    const char *input = test_path("a.mlir");
    const char *output = test_path("out/file");
    pid_t child = fork();
    if (child == 0) {
        int events = inotify_init();
        inotify_add_watch(events, folder, IN_CREATE);
        fcntl(events, F_SETOWN, getpid());
        fcntl(events, F_SETSIG, number);
        fcntl(events, F_SETFL, O_ASYNC);
        (void)signal(number, disposition);
        execl(IRK_BINARY_DIR "/irkit", "irkit", "convert", input, "-o", output, NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return status;
}

Test(output, a_signal_ends_the_command_and_leaves_only_the_old_file) {
    assert_prints("mkdir out && echo old >out/file", "");
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGALRM, SIGUSR1};
    for (size_t i = 0; i < IRK_COUNT_OF(numbers); i++) {
        int status = convert_until(numbers[i], SIG_DFL);
        cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == numbers[i], "signal %d", numbers[i]);
        assert_prints("ls -A out && cat out/file", "file\nold\n");
    }
    cr_assert_eq(convert_until(SIGHUP, SIG_IGN), 0, "nohup is respected");
    assert_prints("ls -A out && irkit print out/file", "file\n" PRINTED);
}

Test(output, links_stay_links_even_if_they_lead_to_no_file_yet) {
    assert_prints(
        "mkdir d e && ln -s d/second first && ln -s ../e/end d/second && irkit print a.mlir -o first && "
        "test -L first -a -L d/second && cat e/end",
        PRINTED);
    assert_refused("ln -s loop loop && irkit print a.mlir -o loop", "Too many levels of symbolic links");
    assert_refused("ln -s nowhere/end lost && irkit print a.mlir -o lost", "lost: error: cannot create");
    assert_prints("test -L loop -a -L lost", "");
}

Test(output, a_descriptor_is_written_where_it_stands) {
    const char *names[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/5", "/proc/self/fd/5", "link", "folder/5"};
    assert_prints("ln -s /dev/stdout link && ln -s /dev/fd folder", "");
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        assert_prints(
            test_format("{ echo before; irkit print a.mlir -o %s; echo after; } >log 2>&1 5>&1; cat log",
                        names[i]),
            "before\n" PRINTED "after\n");
    }
    assert_prints("echo before >log && sh -c 'irkit print a.mlir -o /proc/$$/fd/5; :' 5>>log && cat log",
                  "before\n" PRINTED);
    assert_refused("irkit print a.mlir -o /dev/fd/9 9>&-", "/dev/fd/9: error: cannot create");
}

Test(output, closed_standard_descriptors_are_never_taken_for_files) {
    make_big_file();
    assert_prints("irkit opt big.mlirbc --timing -o got 2>&- && cmp got big.mlirbc", "");
    assert_prints("irkit opt big.mlirbc --timing -o got <&- >&- 2>&- && cmp got big.mlirbc", "");
    assert_refused("irkit print a.mlir >&-", "<stdout>: error: cannot write the file: Bad file descriptor");
    assert_refused("irkit print - <&-", "<stdin>: error: cannot read the file: Bad file descriptor");
    assert_refused("irkit print a.mlir -o /dev/stderr 2>&-", "");
}

Test(out_dir, makes_its_parents_and_names_text_as_bytecode) {
    assert_prints("zstd -q a.mlir -o b.mlir.zst && irkit convert a.mlir b.mlir.zst --out-dir x/y/z/ && "
                  "irkit convert b.mlir.zst --compress --out-dir x/y/z && ls x/y/z",
                  "a.mlirbc\nb.mlirbc\nb.mlirbc.zst\n");
    assert_refused("irkit convert a.mlir --out-dir a.mlir", "a.mlir: error: cannot create the folder");
}

Test(out_dir, replaces_no_input_under_any_name_and_converts_the_rest) {
    assert_refused("cp a.mlir z.txt && irkit convert z.txt a.mlir --out-dir .",
                   "z.txt: error: the output './z.txt' would replace the input 'z.txt'");
    assert_prints("cat z.txt && irkit print a.mlirbc", PROGRAM PRINTED);
    assert_refused("mkdir d && ln -s ../z.txt d/a.mlirbc && irkit convert a.mlir z.txt --out-dir d",
                   "the output 'd/a.mlirbc' would replace the input 'z.txt'");
    assert_prints("cat z.txt", PROGRAM);
}

/* irkit has mapped big.mlirbc by the time that it opens the pipe. */
static const char *link_during(const char *change) {
    make_big_file();
    return test_format("rm -f pipe && mkfifo pipe && echo old >got && touch -d yesterday big.mlirbc && "
                       "{ { %s; cat a.mlir; } >pipe & irkit link big.mlirbc pipe -o got; }",
                       change);
}

Test(input, a_change_during_the_run_is_an_error_that_leaves_the_output_whole) {
    const char *changes[] = {
        "truncate -s 0 big.mlirbc",
        "truncate -s 4096 big.mlirbc",
        "truncate -s -3 big.mlirbc",
        "sed s/f8888/g8888/ big.mlirbc | dd of=big.mlirbc conv=notrunc status=none",
    };
    for (size_t i = 0; i < IRK_COUNT_OF(changes); i++) {
        assert_refused(link_during(changes[i]), "big.mlirbc: error: the file changed");
        assert_prints("cat got; find . -name '.irkit*'", "old\n");
    }
}

Test(input, removing_or_renaming_over_it_during_the_run_does_no_harm) {
    const char *changes[] = {"rm big.mlirbc", "echo >new && mv new big.mlirbc"};
    for (size_t i = 0; i < IRK_COUNT_OF(changes); i++) {
        assert_prints(test_format("%s && irkit print got | grep -c @f", link_during(changes[i])), "9001\n");
    }
}

Test(input, no_bytes_are_a_program_only_as_text) {
    assert_prints(": >e.mlir && irkit print e.mlir", "module {\n}\n\n");
    assert_refused(": >e.mlirbc && irkit print e.mlirbc", "e.mlirbc: error: the input is empty");
    assert_refused(": >e.mlir.zst && irkit hash e.mlir.zst", "e.mlir.zst: error: the input is empty");
    assert_refused("irkit opt a.mlir --transform e.mlirbc -o -", "e.mlirbc: error: the input is empty");
}

Test(input, other_formats_are_named) {
    assert_refused("gzip <a.mlir | irkit print -", "<stdin>: error: the input is compressed with gzip");
    assert_refused("gzip <a.mlir | zstd | irkit print -", "the input is compressed with gzip");
    assert_refused("printf '\\3757zXZ\\0\\0' | irkit print -", "the input is compressed with xz");
    test_put_file("pointer",
                  IRK_LITERAL("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"));
    assert_refused("irkit info pointer", "pointer: error: the input is a Git LFS pointer");
    assert_refused("irkit print a.mlir --dialect pointer", "pointer: error: the input is a Git LFS pointer");
}

Test(input, a_long_window_costs_no_memory) {
    assert_prints("cat a.mlir | zstd -q --long=31 | irkit print - --memory-limit 16M", PRINTED);
    assert_refused("cat a.mlir | zstd -q --long=31 | head -c -3 | irkit print -", "it is cut short");
}

/* A frame of no stated size, whose blocks each repeat a space. */
static irk_string spaces(uint32_t block_count, uint32_t block_size) {
    irk_buffer frame = {.context = test_context()};
    irk_buffer_append_string(&frame, IRK_LITERAL("\x28\xB5\x2F\xFD\x00\x58"));
    for (uint32_t i = 1; i <= block_count; i++) {
        uint32_t block = (uint32_t)' ' << 24U | block_size << 3U | 2U | (i == block_count);
        irk_buffer_append(&frame, &block, sizeof block);
    }
    irk_string kept = test_keep(irk_buffer_string(&frame));
    irk_buffer_free(&frame);
    return kept;
}

Test(input, a_container_is_refused_by_what_it_expands_to) {
    test_put_file("stated", IRK_LITERAL("\x28\xB5\x2F\xFD\xC0\x58\x01\0\0\0\x04\0\0\0\x01\0\0"));
    assert_refused("irkit verify stated --memory-limit 1T", "expands past the limit of 17179869184 bytes");
    test_put_file("unstated", spaces(1 << 19, 1 << 17));
    assert_refused("irkit verify unstated --memory-limit 32M", "past the memory limit of 33554432 bytes");
    test_put_file("flushed", spaces(1 << 19, 1));
    assert_prints("irkit verify flushed --memory-limit 32M", "");
}

Test(sizes, units_mean_what_they_do_in_gnu_tools) {
    const char *cases[][2] = {
        {"1000", "1000"},   {"1000B", "1000"},         {"2K", "2048"},      {"2k", "2048"},
        {"2KB", "2000"},    {"2kB", "2000"},           {"2KiB", "2048"},    {"2Ki", "2048"},
        {"'2 KB'", "2000"}, {"1.5K", "1536"},          {"0.001MB", "1000"}, {"0.000001GiB", "1073"},
        {"0.001m", "1048"}, {"0.000000001TB", "1000"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        assert_refused(test_format("irkit verify a.mlir --memory-limit %s", cases[i][0]),
                       test_format("the memory limit is %s bytes", cases[i][1]));
    }
    const char *wrong[] = {"''", "G", "1X", "1.5", "1.G", "1,5G", "1.5.2G", "-1G", "1iB", "1e9", "99999999T"};
    for (size_t i = 0; i < IRK_COUNT_OF(wrong); i++) {
        test_result result = shell(test_format("irkit cache stats --cache c --cache-size=%s", wrong[i]));
        cr_assert_eq(result.status, 2, "%s", wrong[i]);
        TEST_ASSERT_CONTAINS(result.err.data, "--cache-size takes a size");
    }
}

Test(parts, print_as_in_mlir_opt) {
    irk_string text =
        IRK_LITERAL("\n// -----\n#a = 1\nmodule attributes {x.a = #a} {}\n// -----\n\n// -----\n"
                    "#a = 2\nmodule attributes {x.a = #a} {}\n" PROGRAM
                    "// -----// IR Dump After CSE //----- //\n" PROGRAM);
    const char *wanted = test_mlir_opt(text, "--split-input-file").data;
    cr_assert_str_eq(test_run(text, "irkit print --split-input-file -").out.data, wanted);
    cr_assert_str_eq(test_run(text, "sed 's/$/\\r/' | zstd | irkit print -split-input-file -").out.data,
                     wanted);
    assert_prints("irkit convert a.mlir -o - | irkit print --split-input-file -", PRINTED);
}

Test(parts, each_bad_one_is_reported_on_the_files_own_line) {
    test_put_file("b.mlir",
                  IRK_LITERAL(PROGRAM "// -----\n?\n// -----\n" PROGRAM "// -----\n" PROGRAM PROGRAM));
    assert_refused("irkit verify --split-input-file b.mlir", "b.mlir:3:1: error: ");
    assert_refused("irkit verify --split-input-file b.mlir", "b.mlir:8:1: error: ");
    assert_refused("irkit print --split-input-file b.mlir", "b.mlir:3:1: error: ");
}

Test(terminal, messages_escape_control_characters_and_keep_the_caret_in_place) {
    test_put_file(
        "b.mlir",
        IRK_LITERAL("func.func @f() {\ncall @g() : () -> () loc(\"a\\1B\\0A\\7Fb\":1:1)\nreturn }"));
    assert_refused("irkit verify b.mlir", "a\\1B\\0A\\7Fb:1:1: error: ");
    test_put_file("b.mlir", IRK_LITERAL("#a = \"\x1B\xC2\x9B\xE2\x80\xAE\xC3\xA9\" ?"));
    assert_refused("irkit verify b.mlir",
                   "\n#a = \"\\1B\\C2\\9B\\E2\\80\\AE\xC3\xA9\" ?\n                           ^\n");
    assert_refused("irkit convert 'x\ny' --out-dir d", "\nx\\0Ay: error: not converted\n");
    TEST_ASSERT_CONTAINS(shell("irkit print '--\x1B[2J'").err.data, "'--\\1B[2J' is not an option");
    TEST_ASSERT_CONTAINS(shell("irkit '\x1B[2J'").err.data, "no command '\\1B[2J'");
}

Test(terminal, reports_escape_names) {
    test_put_file("b\n.mlir",
                  IRK_LITERAL("func.func @\"f\\0Ag\"() { \"x\\1B.y\"() {a = #x<\"\x1B\">} : () -> () }"));
    const char *info = shell("irkit info b?.mlir").out.data;
    TEST_ASSERT_CONTAINS(info, "file:      b\\0A.mlir, ");
    TEST_ASSERT_CONTAINS(info, "  x\\1B.y\n");
    TEST_ASSERT_CONTAINS(info, "  @f\\0Ag\n");
    TEST_ASSERT_CONTAINS(shell("irkit diff a.mlir b?.mlir").out.data, "#x<\"\\1B\">");
}

Test(terminal, no_name_forges_a_line_of_a_hash_or_a_diff) {
    test_put_file("b\n.mlir", IRK_LITERAL("func.func private @\"f\\0Ag\"()"));
    TEST_ASSERT_CONTAINS(shell("irkit hash b?.mlir").out.data, "  b\\0A.mlir\n");
    TEST_ASSERT_CONTAINS(shell("irkit hash --per-symbol b?.mlir").out.data, "  b\\0A.mlir @f\\0Ag\n");
    const char *difference = shell("irkit diff a.mlir b?.mlir").out.data;
    TEST_ASSERT_CONTAINS(difference, "\n+++ b\\0A.mlir\n");
    TEST_ASSERT_CONTAINS(difference, " @@ func.func @f\\0Ag\n");
}

Test(terminal, a_program_is_escaped_for_a_terminal_alone) {
    test_put_file("b.mlir", IRK_LITERAL("module attributes {x.a = #x<\"\x1B\">} {}"));
    TEST_ASSERT_CONTAINS(shell("irkit print b.mlir").out.data, "#x<\"\x1B\">");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    assert_prints(test_format("irkit print b.mlir >%s", ptsname(terminal)), "");
    char shown[128] = "";
    cr_assert_gt(read(terminal, shown, sizeof shown - 1), 0);
    TEST_ASSERT_CONTAINS(shown, "#x<\"\\1B\">");
}
