#include "test/bench/bench.h"

#include <getopt.h>
#include <math.h>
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
#define SHAPE_PEER PEER "--allow-unregistered-dialect "
#define OPTIMIZE IRKIT "opt large.mlirbc --canonicalize --cse -o -"

typedef enum {
    LARGE,
    SMALL,
    LAYERS,
    WEIGHTS,
    SHAPE,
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
    {"release", LARGE, IRKIT "convert large.mlirbc --mlir-release 21 -o -",
     PEER "large.mlirbc --emit-bytecode"},
    {"info", LARGE, IRKIT "info large.mlirbc",
     PEER "large.mlirbc --print-op-stats --emit-bytecode -o /dev/null"},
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

static const job shape_jobs[] = {
    {"parse", SHAPE, IRKIT "convert shape.mlir -o -", SHAPE_PEER "shape.mlir --emit-bytecode"},
    {"convert", SHAPE, IRKIT "convert shape.mlirbc --bytecode-version 4 -o -",
     SHAPE_PEER "shape.mlirbc --emit-bytecode --emit-bytecode-version=4"},
    {"print", SHAPE, IRKIT "print shape.mlirbc", SHAPE_PEER "shape.mlirbc"},
    {"optimize", SHAPE, IRKIT "opt shape.mlirbc --canonicalize --cse -o -",
     SHAPE_PEER "shape.mlirbc --canonicalize --cse --emit-bytecode"},
};

enum {
    SHAPE_JOB_COUNT = sizeof shape_jobs / sizeof *shape_jobs,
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
            bench_fail("usage: irkit-bench [--ops N] [--weights MIB] [--runs N] [--chart FILE.svg] [JOB | "
                       "shapes]...");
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

static bool is_named(const settings *wanted, const char *job_name) {
    bool is_found = !wanted->names[0];
    for (char **name = wanted->names; *name; name++) {
        is_found = is_found || strcmp(*name, job_name) == 0;
    }
    return is_found;
}

/* With --weights the jobs on weights run, and without it the others. */
static bool is_wanted(const settings *wanted, const job *candidate) {
    return is_named(wanted, candidate->name) &&
           (candidate->needs == WEIGHTS) == (wanted->weight_mebibytes > 0);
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

static void run_shapes(int runs) {
    double logarithms = 0;
    double worst = INFINITY;
    unsigned count = 0;
    (void)puts("\n| Shape | parse | convert | print | optimize |\n|---|---|---|---|---|");
    for (const bench_shape *shape = bench_shapes; shape->name; shape++) {
        bench_write_shape(shape);
        (void)printf("| %s |", shape->name);
        for (size_t i = 0; i < SHAPE_JOB_COUNT; i++, count++) {
            double ratio = bench_measure(shape_jobs[i].theirs, runs).seconds /
                           bench_measure(shape_jobs[i].ours, runs + 1).seconds;
            logarithms += log(ratio);
            worst = fmin(worst, ratio);
            (void)printf(" %.1f |", ratio);
        }
        (void)puts("");
        (void)fflush(stdout);
    }
    (void)printf("\nGeometric mean %.1f, worst %.1f\n", exp(logarithms / count), worst);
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
    if (is_named(&wanted, "shapes") && !wanted.weight_mebibytes) {
        run_shapes(wanted.runs);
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
