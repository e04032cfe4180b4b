/* Measures how fast irk_mutator_run makes mutants of a 200-op program, beside running mlir-opt once for each
 * input, and which share of them mlir-opt accepts, beside that of inputs with one byte flipped. Times are CPU
 * time of one thread. */
#include "fuzz/common/choices.h"
#include "fuzz/common/trial.h"
#include "irkit/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    PROGRAM_COUNT = 5,
    MUTANT_COUNT = 4000, /* Of each program. */
    CHAIN_LENGTH = 5,    /* libFuzzer's default depth. */
    JUDGED_COUNT = 40,
    MOST_SIZE = 1 << 16,
};

static double seconds_used(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static _Noreturn void fail(const char *what) {
    (void)fprintf(stderr, "irkit-bench-mutants: %s\n", what);
    _Exit(1);
}

/* A damaged file can make mlir-opt run or allocate without end. */
static bool is_accepted(irk_string input) {
    static const char command[] = "ulimit -c 0; ulimit -t 5; ulimit -d 1000000; "
                                  "exec mlir-opt-22 --mlir-disable-threading --emit-bytecode >/dev/null 2>&1";
    FILE *pipe = popen(command, "w"); /* NOLINT(bugprone-command-processor): it is fixed. */
    if (!pipe || fwrite(input.data, 1, input.size, pipe) != input.size) {
        fail("cannot run mlir-opt-22");
    }
    return pclose(pipe) == 0;
}

static irk_string mutant_of(irk_mutator *mutator, const irk_buffer *program, uint64_t seed) {
    irk_string mutant =
        irk_mutator_run(mutator, irk_buffer_string(program), (irk_string){0}, seed, MOST_SIZE);
    if (!mutant.size) {
        fail("there was no mutant");
    }
    return mutant;
}

/* As AFL++ asks: many of one input. */
static double measure_repeated(irk_mutator *mutator, const irk_buffer *programs) {
    double start = seconds_used(RUSAGE_SELF);
    for (uint32_t i = 0; i < PROGRAM_COUNT * MUTANT_COUNT; i++) {
        mutant_of(mutator, &programs[i / MUTANT_COUNT], i);
    }
    return PROGRAM_COUNT * MUTANT_COUNT / (seconds_used(RUSAGE_SELF) - start);
}

/* As libFuzzer asks: a few mutants in a row, each of the last. No input comes twice in a row. */
static double measure_chains(irk_mutator *mutator, const irk_buffer *programs) {
    double start = seconds_used(RUSAGE_SELF);
    irk_buffer last = {.context = programs->context};
    for (uint32_t i = 0; i < PROGRAM_COUNT * MUTANT_COUNT; i++) {
        irk_string mutant =
            mutant_of(mutator, i % CHAIN_LENGTH ? &last : &programs[i / CHAIN_LENGTH % PROGRAM_COUNT], i);
        last.size = 0;
        irk_buffer_append_string(&last, mutant);
    }
    irk_buffer_free(&last);
    return PROGRAM_COUNT * MUTANT_COUNT / (seconds_used(RUSAGE_SELF) - start);
}

/* Inputs that the mutator has neither seen nor made, and so must verify. Another one makes them. */
static double measure_foreign(irk_mutator *mutator, const irk_buffer *programs) {
    irk_mutator *maker = irk_mutator_create(0);
    irk_buffer *inputs = calloc(MUTANT_COUNT, sizeof *inputs);
    if (!maker || !inputs) {
        fail("out of memory");
    }
    for (uint32_t i = 0; i < MUTANT_COUNT; i++) {
        inputs[i].context = programs->context;
        irk_buffer_append_string(&inputs[i],
                                 mutant_of(maker, &programs[i * PROGRAM_COUNT / MUTANT_COUNT], ~(uint64_t)i));
    }
    double start = seconds_used(RUSAGE_SELF);
    for (uint32_t i = 0; i < MUTANT_COUNT; i++) {
        mutant_of(mutator, &inputs[i], i);
        irk_buffer_free(&inputs[i]);
    }
    double rate = MUTANT_COUNT / (seconds_used(RUSAGE_SELF) - start);
    free(inputs);
    irk_mutator_destroy(maker);
    return rate;
}

static uint32_t count_accepted_flips(irk_buffer *programs) {
    irk_choices choices = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < PROGRAM_COUNT * JUDGED_COUNT; i++) {
        irk_buffer *program = &programs[i % PROGRAM_COUNT];
        uint8_t *byte = (uint8_t *)program->data + irk_choose(&choices, (uint32_t)program->size);
        uint8_t flip = (uint8_t)(1 + irk_choose(&choices, UINT8_MAX));
        *byte ^= flip;
        count += is_accepted(irk_buffer_string(program));
        *byte ^= flip;
    }
    return count;
}

static void generate(irk_buffer *programs, irk_context *context) {
    uint32_t op_count = 0;
    for (uint32_t i = 0; i < PROGRAM_COUNT; i++) {
        irk_module *module = NULL;
        programs[i] = (irk_buffer){.context = context};
        if (irk_generate(context, &(irk_generate_options){.seed = i, .op_count = 200}, &module) != IRK_OK ||
            irk_module_write(module, irk_module_format(module), 0, irk_buffer_sink, &programs[i]) != IRK_OK ||
            !is_accepted(irk_buffer_string(&programs[i]))) {
            fail("cannot generate a program that mlir-opt-22 accepts");
        }
        IRK_WALK_MODULE(op, module) {
            op_count++;
        }
        irk_module_destroy(module);
    }
    printf("%d programs of %u ops on average\n", PROGRAM_COUNT, op_count / PROGRAM_COUNT);
}

int main(void) {
    irk_context *context = irk_context_create(NULL, NULL);
    irk_mutator *mutator = irk_mutator_create(0);
    if (!context || !mutator) {
        fail("out of memory");
    }
    irk_buffer programs[PROGRAM_COUNT];
    generate(programs, context);
    double same_rate = measure_repeated(mutator, programs);
    double fresh_rate = measure_chains(mutator, programs);
    double foreign_rate = measure_foreign(mutator, programs);

    const uint32_t judged = PROGRAM_COUNT * JUDGED_COUNT;
    double start = seconds_used(RUSAGE_CHILDREN);
    uint32_t accepted = 0;
    for (uint32_t i = 0; i < judged; i++) {
        accepted += is_accepted(mutant_of(mutator, &programs[i / JUDGED_COUNT], i));
    }
    double their_rate = judged / (seconds_used(RUSAGE_CHILDREN) - start);

    printf("mlir-opt, a process for each input: %.0f a second\n", their_rate);
    printf("mutants of one input: %.0f a second, %.0f times as many\n", same_rate, same_rate / their_rate);
    printf("mutants of changing inputs: %.0f a second, %.0f times as many\n", fresh_rate,
           fresh_rate / their_rate);
    printf("mutants of inputs from elsewhere: %.0f a second, %.0f times as many\n", foreign_rate,
           foreign_rate / their_rate);
    printf("mlir-opt accepts %u of %u mutants, and %u of %u byte flips\n", accepted, judged,
           count_accepted_flips(programs), judged);
    for (uint32_t i = 0; i < PROGRAM_COUNT; i++) {
        irk_buffer_free(&programs[i]);
    }
    irk_mutator_destroy(mutator);
    irk_context_destroy(context);
    return 0;
}
