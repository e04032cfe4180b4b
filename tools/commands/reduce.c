#include "ir/entries/module.h"
#include "ir/support/diagnostic.h"
#include "irkit/fuzz.h"
#include "tools/cli/command.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    DEFAULT_TIMEOUT = 60,
    NANOSECONDS = 1000000000,
};

static const irk_option options[] = {
    {.name = "timeout", .value = "SECONDS", .help = "end a test after this long, as boring (default: 60)"},
    {.name = "time-limit", .value = "SECONDS", .help = "stop after this long and keep the best so far"},
    {.name = "quiet", .letter = 'q', .help = "print no progress"},
    {.name = "keep-tables", .help = "go on even if the names and data of what is cut must stay in the file"},
    {0},
};

typedef struct {
    irk_tool *tool;
    IRK_VECTOR(char *) words; /* The command, the candidate's path and NULL. */
    irk_buffer path;
    sigset_t awaited; /* They stay blocked, and are taken while a test runs. */
    sigset_t original_mask;
    uint64_t timeout;
    double deadline; /* 0 if there is none. */
    uint64_t test_count;
    bool has_result;
    const char *stop_cause;
    irk_status status;
} runner;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / NANOSECONDS;
}

static irk_status fail(runner *state, const char *action, const char *object, int problem) {
    state->status = irk_error(state->tool->context, IRK_IO, (irk_place){0}, "cannot %s '%s': %s", action,
                              object, strerror(problem));
    return state->status;
}

/* The test gets a process group of its own, so that all of it can be ended and Ctrl-C does not make it fail.
 */
static pid_t start_test(runner *state) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &state->original_mask);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        posix_spawn_file_actions_addopen(&actions, file, "/dev/null", O_RDWR, 0);
    }
    pid_t child = -1;
    int problem =
        posix_spawnp(&child, state->words.items[0], &actions, &attributes, state->words.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (problem) {
        fail(state, "run", state->words.items[0], problem);
    }
    return problem ? -1 : child;
}

static irk_interest await_test(runner *state, pid_t child) {
    double end = now() + (double)state->timeout;
    bool meets_deadline = state->deadline > 0 && state->deadline < end;
    end = meets_deadline ? state->deadline : end;
    int status = 0;
    while (!state->stop_cause && now() < end) {
        double left = IRK_MAX(end - now(), 0);
        struct timespec wait = {(time_t)left, (long)((left - (double)(time_t)left) * NANOSECONDS)};
        int signal = sigtimedwait(&state->awaited, NULL, &wait);
        if (signal > 0 && signal != SIGCHLD) {
            state->stop_cause = "interrupted";
        } else if (waitpid(child, &status, WNOHANG) == child) {
            return WIFEXITED(status) && WEXITSTATUS(status) == 0 ? IRK_INTERESTING : IRK_BORING;
        }
    }
    kill(-child, SIGKILL);
    waitpid(child, &status, 0);
    if (!state->stop_cause && meets_deadline) {
        state->stop_cause = "reached the time limit";
    }
    if (!state->stop_cause && !state->has_result) {
        state->stop_cause = "reached the timeout";
    }
    return state->stop_cause ? IRK_STOP_REDUCING : IRK_BORING;
}

static irk_interest judge(void *user, irk_string bytecode, uint64_t op_count) {
    runner *state = user;
    state->status = irk_tool_write_bytes(state->tool, state->path.data, bytecode);
    pid_t child = state->status == IRK_OK ? start_test(state) : -1;
    irk_interest interest = child < 0 ? IRK_STOP_REDUCING : await_test(state, child);
    state->test_count++;
    state->has_result |= interest == IRK_INTERESTING;
    if (interest == IRK_INTERESTING && !irk_tool_has(state->tool, "quiet")) {
        (void)fprintf(stderr, "test %" PRIu64 ": %" PRIu64 " ops, %zu bytes\n", state->test_count, op_count,
                      bytecode.size);
    }
    return interest;
}

static irk_status prepare(runner *state) {
    irk_context *context = state->tool->context;
    const char *folder = getenv("TMPDIR"); /* NOLINT(concurrency-mt-unsafe): nothing sets the environment. */
    irk_buffer_format(&state->path, "%s/irkit-reduce-XXXXXX.mlirbc", folder && *folder ? folder : "/tmp");
    irk_buffer_text(&state->path);
    bool has_words = !state->path.failed;
    for (char **word = state->tool->trailing; *word; word++) {
        has_words = has_words && irk_vector_push(context, &state->words, *word);
    }
    if (!has_words || !irk_vector_push(context, &state->words, state->path.data) ||
        !irk_vector_push(context, &state->words, NULL)) {
        return IRK_NO_MEMORY;
    }
    static const int signals[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&state->awaited);
    for (size_t i = 0; i < IRK_COUNT_OF(signals); i++) {
        sigaddset(&state->awaited, signals[i]);
    }
    (void)signal(SIGCHLD, SIG_DFL); /* If it is ignored, no test can be waited for. */
    pthread_sigmask(SIG_BLOCK, &state->awaited, &state->original_mask);
    int file = mkstemps(state->path.data, (int)strlen(".mlirbc"));
    if (file < 0) {
        return fail(state, "create", state->path.data, errno);
    }
    close(file);
    return IRK_OK;
}

static irk_status reduce(runner *state, irk_module *module, const char *output) {
    irk_tool *tool = state->tool;
    module->hides_removed = !irk_tool_has(tool, "keep-tables");
    irk_status status = irk_reduce(module, judge, state);
    unlink(state->path.data);
    if (state->stop_cause && !state->has_result) {
        return irk_error(tool->context, IRK_FAILED, (irk_place){0}, "%s before the first test had ended",
                         state->stop_cause);
    }
    if (state->stop_cause) {
        irk_report(tool->context, IRK_WARNING, (irk_place){0}, "%s; writing the best result so far",
                   state->stop_cause);
    }
    if (status == IRK_OK && state->has_result) {
        status = irk_tool_write_module(tool, module, output);
    }
    return status == IRK_OK ? state->status : status;
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    runner state = {.tool = tool, .path = {.context = tool->context}, .timeout = DEFAULT_TIMEOUT};
    uint64_t time_limit = 0;
    if (!output || !irk_tool_number(tool, "timeout", INT32_MAX, &state.timeout) ||
        !irk_tool_number(tool, "time-limit", INT32_MAX, &time_limit)) {
        return IRK_EXIT_USAGE;
    }
    if (!tool->trailing || !tool->trailing[0]) {
        return irk_tool_usage_error(tool, "`-- COMMAND...` is missing");
    }
    if (!state.timeout) {
        return irk_tool_usage_error(tool, "--timeout must be at least 1");
    }
    state.deadline = time_limit ? now() + (double)time_limit : 0;
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &module);
    status = status == IRK_OK ? prepare(&state) : status;
    status = status == IRK_OK ? reduce(&state, module, output) : status;
    irk_module_destroy(module);
    irk_vector_free(tool->context, &state.words);
    irk_buffer_free(&state.path);
    return irk_exit_status(status);
}

const irk_command irk_reduce_command = {
    .name = "reduce",
    .usage = "IN -o OUT [OPTION...] -- COMMAND...",
    .summary = "shrink a program while a command finds it interesting",
    .description =
        "Cuts symbols, blocks, ops, operands and attributes of any dialect. COMMAND gets the path of each\n"
        "candidate, as bytecode, as its last argument, and exits with 0 if that is still interesting. On\n"
        "Ctrl-C the best result so far is written.\n"
        "\n"
        "  irkit reduce crash.mlirbc -o small.mlirbc -- sh -c 'my-opt \"$0\" 2>&1 | grep -q Assertion'\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_TRAILING,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
