/* Times irkit beside mlir-opt 22, as whole processes in one run, and reports ratios. */
#ifndef IRK_TEST_BENCH_BENCH_H
#define IRK_TEST_BENCH_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    double seconds;
    double mebibytes; /* The peak resident size. */
} bench_cost;

typedef struct {
    const char *name;
    bench_cost ours;
    bench_cost theirs;
} bench_result;

/* Says what failed, and exits. */
_Noreturn void bench_fail(const char *what);

/* The best of `runs` runs of a command whose words are separated by spaces. Its output goes to the file
 * `output`. A command with a `|` goes through the shell. */
bench_cost bench_measure(const char *command, int runs);

/* Writes NAME.mlir and NAME.mlirbc: about `op_count` ops of arithmetic, loops and calls, 200 to a function.
 */
void bench_write_program(const char *name, uint64_t op_count);

/* Such functions, as text. */
void bench_write_functions(FILE *file, uint64_t op_count, unsigned ops_per_function);

typedef struct {
    const char *name;
    void (*write)(FILE *file, unsigned count);
    unsigned count; /* With this many of its items, mlir-opt's jobs take about a second. */
} bench_shape;

/* Ends with one that has no name. */
extern const bench_shape bench_shapes[];

/* Writes shape.mlir and shape.mlirbc. */
void bench_write_shape(const bench_shape *shape);

/* Writes script.mlirbc, which marks every arith.addi. */
void bench_write_script(void);

/* Writes layers.mlirbc, in which each matmul has a fill before it and an activation behind it, ten to a
 * function; and fuse.mlirbc, which tiles each activation and fuses the other two into its loops. */
void bench_write_layers(unsigned matmul_count);

/* Writes weights.mlirbc: functions @f0 and up that each hold a resource of 16 MiB, and a small one, @small.
 */
void bench_write_weights(uint64_t mebibytes);

void bench_write_chart(const char *path, const bench_result *results, size_t count);

#endif
