/* Writes the benchmark's inputs as text, and has mlir-opt encode them. */
#include "test/bench/bench.h"

enum {
    OPS_PER_FUNCTION = 200,
    LAYERS_PER_FUNCTION = 10,
    WEIGHT_MEBIBYTES = 16,
    NEAR = 8, /* How far back an operand may reach. */
};

/* A function under way: the last integer and the last float that it defined. */
typedef struct {
    FILE *file;
    uint64_t random;
    unsigned integer;
    unsigned real;
} writer;

static unsigned roll(writer *state, unsigned sides) {
    state->random = state->random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state->random >> 33U) % sides;
}

static unsigned recent(writer *state, unsigned last) {
    return last - roll(state, last < NEAR ? last + 1 : NEAR);
}

/* Each of these returns how many ops it wrote. */
static int write_integer_op(writer *state) {
    static const char *const names[] = {"addi", "muli", "subi", "xori", "andi", "minsi"};
    unsigned last = state->integer++;
    if (roll(state, 3)) {
        (void)fprintf(state->file, "  %%i%u = arith.%s %%i%u, %%i%u : i32\n", last + 1, names[roll(state, 6)],
                      last, recent(state, last));
        return 1;
    }
    (void)fprintf(state->file, "  %%c%u = arith.constant %u : i32\n", last,
                  roll(state, 2) ? roll(state, 1000) : 1);
    (void)fprintf(state->file, "  %%i%u = arith.%s %%i%u, %%c%u : i32\n", last + 1, names[roll(state, 3)],
                  last, last);
    return 2;
}

static int write_float_op(writer *state) {
    static const char *const names[] = {"addf", "mulf", "subf", "minimumf"};
    unsigned last = state->real++;
    if (roll(state, 5)) {
        (void)fprintf(state->file, "  %%r%u = arith.%s %%r%u, %%r%u : f32\n", last + 1, names[roll(state, 4)],
                      last, recent(state, last));
        return 1;
    }
    (void)fprintf(state->file, "  %%p%u = arith.cmpi ugt, %%i%u, %%i0 : i32\n", last, state->integer);
    (void)fprintf(state->file, "  %%r%u = arith.select %%p%u, %%r%u, %%r0 : f32\n", last + 1, last, last);
    return 2;
}

static int write_loop(writer *state) {
    unsigned last = state->real++;
    (void)fprintf(state->file,
                  "  %%r%u = scf.for %%k = %%n to %%end step %%n iter_args(%%so_far = %%r%u) -> f32 {\n"
                  "    %%item = memref.load %%data[%%k] : memref<?xf32>\n"
                  "    %%scaled = arith.mulf %%so_far, %%item : f32\n"
                  "    scf.yield %%scaled : f32\n  }\n",
                  last + 1, last);
    return 4;
}

static void write_function(writer *state, uint64_t number, unsigned op_count) {
    state->integer = 0;
    state->real = 0;
    (void)fprintf(state->file,
                  "func.func @f%ju(%%i0: i32, %%r0: f32, %%data: memref<?xf32>, %%n: index, %%end: index) -> "
                  "(i32, f32) {\n",
                  (uintmax_t)number);
    for (int left = (int)op_count - 3; left > 0;) {
        unsigned choice = roll(state, 20);
        left -= (choice == 0 ? write_loop : choice % 2 ? write_integer_op : write_float_op)(state);
    }
    (void)fprintf(
        state->file,
        "  %%out:2 = call @f%ju(%%i%u, %%r%u, %%data, %%n, %%end) : "
        "(i32, f32, memref<?xf32>, index, index) -> (i32, f32)\n  return %%out#0, %%out#1 : i32, f32\n}\n",
        (uintmax_t)number / 2, state->integer, state->real);
}

static FILE *start_text(const char *name) {
    char path[64];
    (void)snprintf(path, sizeof path, "%s.mlir", name);
    FILE *file = fopen(path, "w");
    if (!file) {
        bench_fail(path);
    }
    return file;
}

static void finish_text(FILE *file, const char *name) {
    char command[128];
    (void)snprintf(command, sizeof command,
                   "mlir-opt-22 %s.mlir --allow-unregistered-dialect --emit-bytecode -o %s.mlirbc", name,
                   name);
    if (ferror(file) || fclose(file) != 0) {
        bench_fail(name);
    }
    bench_measure(command, 1);
}

void bench_write_functions(FILE *file, uint64_t op_count, unsigned ops_per_function) {
    writer state = {.file = file, .random = 1};
    for (uint64_t number = 0; number * ops_per_function < op_count; number++) {
        write_function(&state, number, ops_per_function);
    }
}

void bench_write_program(const char *name, uint64_t op_count) {
    FILE *file = start_text(name);
    bench_write_functions(file, op_count, OPS_PER_FUNCTION);
    finish_text(file, name);
}

void bench_write_shape(const bench_shape *shape) {
    FILE *file = start_text("shape");
    shape->write(file, shape->count);
    finish_text(file, "shape");
}

static void write_script(const char *name, const char *matched, const char *step) {
    FILE *file = start_text(name);
    (void)fprintf(file,
                  "!op = !transform.any_op\n"
                  "module attributes {transform.with_named_sequence} {\n"
                  "  transform.named_sequence @__transform_main(%%root: !op {transform.readonly}) {\n"
                  "    %%found = transform.structured.match ops{[\"%s\"]} in %%root : (!op) -> !op\n"
                  "    %s\n"
                  "    transform.yield\n  }\n}\n",
                  matched, step);
    finish_text(file, name);
}

void bench_write_script(void) {
    write_script("script", "arith.addi", "transform.annotate %found \"bench.seen\" : !op");
}

/* The rows differ between functions, and most leave a remainder. */
static void write_network(FILE *file, unsigned number) {
    (void)fprintf(file,
                  "!t%u = tensor<%ux128xf32>\n"
                  "func.func @f%u(%%x0: !t%u, %%w: tensor<128x128xf32>, %%out: !t%u) -> !t%u {\n"
                  "  %%zero = arith.constant 0.0 : f32\n",
                  number, 64 + (8 * (number % 32)), number, number, number, number);
    for (unsigned i = 0; i < LAYERS_PER_FUNCTION; i++) {
        (void)fprintf(file, "  %%z%u = linalg.fill ins(%%zero : f32) outs(%%out : !t%u) -> !t%u\n", i, number,
                      number);
        (void)fprintf(file,
                      "  %%p%u = linalg.matmul ins(%%x%u, %%w : !t%u, tensor<128x128xf32>) outs(%%z%u : "
                      "!t%u) -> !t%u\n",
                      i, i, number, i, number, number);
        (void)fprintf(file, "  %%x%u = linalg.tanh ins(%%p%u : !t%u) outs(%%out : !t%u) -> !t%u\n", i + 1, i,
                      number, number, number);
    }
    (void)fprintf(file, "  return %%x%u : !t%u\n}\n", LAYERS_PER_FUNCTION, number);
}

void bench_write_layers(unsigned matmul_count) {
    FILE *file = start_text("layers");
    for (unsigned number = 0; number * LAYERS_PER_FUNCTION < matmul_count; number++) {
        write_network(file, number);
    }
    finish_text(file, "layers");
    write_script(
        "fuse", "linalg.tanh",
        "%tile, %loops:2 = transform.structured.fuse %found tile_sizes [32, 64] : (!op) -> (!op, !op, !op)");
}

void bench_write_weights(uint64_t mebibytes) {
    const unsigned word_count = WEIGHT_MEBIBYTES << 18U;
    unsigned count = (unsigned)(mebibytes / WEIGHT_MEBIBYTES);
    FILE *file = start_text("weights");
    (void)fputs("func.func @small(%a: i32) -> i32 { %b = arith.addi %a, %a : i32 return %b : i32 }\n", file);
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file,
                      "func.func @f%u() -> tensor<%uxi32> {\n  %%w = arith.constant dense_resource<w%u> : "
                      "tensor<%uxi32>\n  return %%w : tensor<%uxi32>\n}\n",
                      i, word_count, i, word_count, word_count);
    }
    (void)fputs("{-# dialect_resources: {builtin: {", file);
    for (unsigned i = 0; i < count; i++) {
        (void)fprintf(file, "%s\nw%u: \"0x04000000", i ? "," : "", i);
        for (unsigned word = 0; word < word_count; word += 4) {
            (void)fprintf(file, "%08X%08X0123456789ABCDEF", i, word);
        }
        (void)fputc('"', file);
    }
    (void)fputs("}} #-}\n", file);
    finish_text(file, "weights");
}
