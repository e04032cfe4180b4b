/* Times a put and a hit of 1 GiB of weights, beside `zstd -1` and `cp`. */
#include "test/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MEBIBYTES = 1024,
    FLOATS_PER_MEBIBYTE = (1 << 20) / sizeof(float),
    RUNS = 3,
};

/* Small numbers around 0, which compress about as little as trained ones do. */
static void write_artifact(void) {
    static float floats[FLOATS_PER_MEBIBYTE];
    FILE *file = fopen("artifact", "wb");
    for (int written = 0; file && written < MEBIBYTES; written++) {
        for (size_t i = 0; i < FLOATS_PER_MEBIBYTE; i++) {
            double first = drand48();
            floats[i] = (float)((first - drand48()) / 16);
        }
        (void)fwrite(floats, sizeof floats, 1, file);
    }
    if (!file || ferror(file) || fclose(file) != 0) {
        bench_fail("artifact");
    }
}

static void measure_after(const char *preparation, const char *command, bench_cost *best) {
    bench_measure(preparation, 1);
    bench_measure("sync -f .", 1);
    bench_cost cost = bench_measure(command, 1);
    *best = best->seconds && best->seconds < cost.seconds ? *best : cost;
}

/* The two take turns, so that a passing load slows both. */
static void compare(const char *name, const char *preparation, const char *ours, const char *peer,
                    const char *theirs) {
    bench_result result = {.name = name};
    for (int run = 0; run < RUNS; run++) {
        measure_after(preparation, theirs, &result.theirs);
        measure_after(preparation, ours, &result.ours);
    }
    (void)printf("| %s | %.0f ms | %s | %.0f ms | %.2f | %.0f MiB |\n", name, 1e3 * result.ours.seconds, peer,
                 1e3 * result.theirs.seconds, result.ours.seconds / result.theirs.seconds,
                 result.ours.mebibytes);
}

int main(void) {
    char folder[] = IRK_BINARY_DIR "/bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        bench_fail(folder);
    }
    write_artifact();
    (void)puts(
        "| 1 GiB | irkit | Peer | Its time | irkit's over it | irkit's memory |\n|---|---|---|---|---|---|");
    compare("first put", "rm -rf store copy", "../irkit cache put key artifact --cache store", "zstd -1",
            "zstd -q -1 artifact -o copy");
    compare("put of known bytes", "rm -f copy", "../irkit cache put other artifact --cache store", "zstd -1",
            "zstd -q -1 artifact -o copy");
    compare("hit", "rm -f copy", "../irkit cache get key --cache store -o copy", "cp", "cp artifact copy");
    bench_measure("cmp artifact copy", 1);
    bench_measure("find . -mindepth 1 -delete", 1);
    if (chdir("..") != 0 || rmdir(folder) != 0) {
        bench_fail(folder);
    }
    return 0;
}
