#include "test/bench/bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_WORDS = 16,
};

void bench_fail(const char *what) {
    (void)fprintf(stderr, "irkit-bench: failed: %s\n", what);
    exit(1);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bench_cost run_once(const char *command, char **words) {
    int output = open("output", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    double start = seconds_now();
    if (!words[0] || posix_spawnp(&child, words[0], &actions, NULL, words, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        bench_fail(command);
    }
    bench_cost cost = {seconds_now() - start, (double)usage.ru_maxrss / 1024};
    posix_spawn_file_actions_destroy(&actions);
    close(output);
    return cost;
}

bench_cost bench_measure(const char *command, int runs) {
    char *text = strdup(command);
    char *words[MAX_WORDS + 1] = {"sh", "-c", text};
    if (!strchr(command, '|')) {
        char *rest = text;
        for (size_t i = 0; i < MAX_WORDS; i++) {
            words[i] = strsep(&rest, " ");
        }
    }
    bench_cost best = run_once(command, words);
    for (int i = 1; i < runs; i++) {
        bench_cost cost = run_once(command, words);
        best = cost.seconds < best.seconds ? cost : best;
    }
    free(text);
    return best;
}
