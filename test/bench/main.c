#include "test/bench/bench.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define IRKIT "../irkit "
#define PEER "mlir-opt-22 "
#define PEER_SCRIPT(file)                                                                                    \
    " --transform-preload-library=transform-library-paths=" file                                             \
    " --transform-interpreter=disable-expensive-checks=true --emit-bytecode"
#define PEER_EDIT PEER_SCRIPT("script.mlirbc")
#define OPTIMIZE IRKIT "opt large.mlirbc --canonicalize --cse -o -"

typedef enum {
    LARGE,
    SMALL,
    LAYERS,
    WEIGHTS,
} input;

typedef struct {
    const char *name;
    input needs;
    const char *ours;
    const char *theirs;
} job;

static const job jobs[] = {
    {"edit", LARGE, IRKIT "opt large.mlirbc --transform script.mlirbc -o -", PEER "large.mlirbc" PEER_EDIT},
    {"convert", LARGE, IRKIT "convert large.mlirbc --bytecode-version 4 -o -",
     PEER "large.mlirbc --emit-bytecode --emit-bytecode-version=4"},
    {"optimize", LARGE, OPTIMIZE, PEER "large.mlirbc --canonicalize --cse --emit-bytecode"},
    {"parse", LARGE, IRKIT "convert large.mlir -o -", PEER "large.mlir --emit-bytecode"},
    {"print", LARGE, IRKIT "print large.mlirbc", PEER "large.mlirbc"},
    {"hash", LARGE, IRKIT "hash large.mlirbc",
     PEER "large.mlirbc --strip-debuginfo --emit-bytecode | sha256sum"},
    {"small", SMALL, IRKIT "opt small.mlirbc --transform script.mlirbc -o -", PEER "small.mlirbc" PEER_EDIT},
    {"tile-and-fuse", LAYERS, IRKIT "opt layers.mlirbc --transform fuse.mlirbc -o -",
     PEER "layers.mlirbc" PEER_SCRIPT("fuse.mlirbc")},
    {"cache-hit", LARGE, OPTIMIZE " --cache cache", OPTIMIZE}, /* The first run fills the cache. */
    {"weights-info", WEIGHTS, IRKIT "info weights.mlirbc",
     PEER "weights.mlirbc --print-op-stats --emit-bytecode -o /dev/null"},
    {"weights-extract", WEIGHTS, IRKIT "extract weights.mlirbc --symbol f0 -o -",
     PEER "weights.mlirbc --symbol-privatize=exclude=f0 --symbol-dce --emit-bytecode"},
    {"weights-edit", WEIGHTS, IRKIT "opt weights.mlirbc --transform script.mlirbc -o -",
     PEER "weights.mlirbc" PEER_EDIT},
};

enum {
    JOB_COUNT = sizeof jobs / sizeof *jobs,
    SMALL_OP_COUNT = 200,
    SMALL_RUNS = 30,
    MATMUL_COUNT = 10000,
};

typedef struct {
    uint64_t op_count;
    uint64_t weight_mebibytes;
    int runs;
    const char *chart;
    char **names;
} settings;

static settings parse(int count, char **words) {
    static const struct option options[] = {{"ops", required_argument, NULL, 'n'},
                                            {"weights", required_argument, NULL, 'w'},
                                            {"runs", required_argument, NULL, 'r'},
                                            {"chart", required_argument, NULL, 'c'},
                                            {0}};
    settings wanted = {.op_count = 1000000, .runs = 3};
    for (int code = getopt_long(count, words, "", options, NULL); code != -1;
         code = getopt_long(count, words, "", options, NULL)) {
        if (code == '?') {
            bench_fail("usage: irkit-bench [--ops N] [--weights MIB] [--runs N] [--chart FILE.svg] [JOB...]");
        }
        uint64_t number = strtoull(optarg, NULL, 10);
        wanted.op_count = code == 'n' ? number : wanted.op_count;
        wanted.weight_mebibytes = code == 'w' ? number : wanted.weight_mebibytes;
        wanted.runs = code == 'r' ? (int)number : wanted.runs;
        wanted.chart = code == 'c' ? optarg : wanted.chart;
    }
    wanted.names = words + optind;
    return wanted;
}

/* With --weights the jobs on weights run, and without it the others. */
static bool is_wanted(const settings *wanted, const job *candidate) {
    bool is_named = !wanted->names[0];
    for (char **name = wanted->names; *name; name++) {
        is_named = is_named || strcmp(*name, candidate->name) == 0;
    }
    return is_named && (candidate->needs == WEIGHTS) == (wanted->weight_mebibytes > 0);
}

static void write_inputs(const settings *wanted) {
    bench_write_script();
    if (wanted->weight_mebibytes) {
        bench_write_weights(wanted->weight_mebibytes);
    } else {
        bench_write_program("large", wanted->op_count);
        bench_write_program("small", SMALL_OP_COUNT);
        bench_write_layers(MATMUL_COUNT);
    }
}

static bench_result run_job(const job *chosen, int runs) {
    runs = chosen->needs == SMALL ? SMALL_RUNS : runs;
    bench_result result = {chosen->name, bench_measure(chosen->ours, runs + 1),
                           bench_measure(chosen->theirs, runs)};
    (void)printf("| %s | %.1f ms | %.1f ms | %.1f | %.0f MiB | %.0f MiB |\n", result.name,
                 1e3 * result.ours.seconds, 1e3 * result.theirs.seconds,
                 result.theirs.seconds / result.ours.seconds, result.ours.mebibytes, result.theirs.mebibytes);
    (void)fflush(stdout);
    return result;
}

int main(int count, char **words) {
    settings wanted = parse(count, words);
    char *home = get_current_dir_name();
    char folder[] = IRK_BINARY_DIR "/bench-XXXXXX";
    if (!home || !mkdtemp(folder) || chdir(folder) != 0) {
        bench_fail(folder);
    }
    write_inputs(&wanted);
    (void)puts("| Job | irkit | Peer | Ratio | irkit's memory | Peer's memory |\n|---|---|---|---|---|---|");
    bench_result charted[JOB_COUNT];
    size_t charted_count = 0;
    for (size_t i = 0; i < JOB_COUNT; i++) {
        if (is_wanted(&wanted, &jobs[i])) {
            charted[charted_count] = run_job(&jobs[i], wanted.runs);
            charted_count += strncmp(jobs[i].theirs, PEER, strlen(PEER)) == 0;
        }
    }
    bench_measure("find . -mindepth 1 -delete", 1);
    if (chdir(home) != 0 || rmdir(folder) != 0) {
        bench_fail(folder);
    }
    if (wanted.chart) {
        bench_write_chart(wanted.chart, charted, charted_count);
    }
    free(home);
    return 0;
}
