/* Generating, mutating and reducing programs. docs/fuzzing.md describes what each does.
 *
 * These functions try edits and silence the verifier meanwhile, so no other thread may use the context during
 * a call. Equal arguments give equal results within one version of irkit. */
#ifndef IRKIT_FUZZ_H
#define IRKIT_FUZZ_H

#include "irkit/module.h"

typedef enum {
    IRK_GENERATE_VALID,   /* A program that verifies. */
    IRK_GENERATE_DEFINED, /* It also ends, has no undefined behaviour, and `@main() -> i64` has one answer. */
    IRK_GENERATE_SCRIPT,  /* A transform script for such programs. */
} irk_generate_mode;

/* Zero is the default of every field. */
typedef struct {
    irk_generate_mode mode;
    uint32_t op_count; /* About how many ops; 200 by default. */
    /* Between commas: any that the context has definitions for, besides arith and func, which are always
     * used. "all" stands for a few, drawn anew for each seed, of MLIR's own and those that were loaded. By
     * default cf, math, memref, scf and vector, with a fixed set of their ops. */
    const char *dialects;
    irk_string bytes; /* A fuzzer's input. It makes the choices for as long as it lasts. */
    uint64_t seed;    /* Makes the rest. */
} irk_generate_options;

/* Creates a module, which borrows only the context. On failure `*module` is NULL. */
IRK_API irk_status irk_generate(irk_context *context, const irk_generate_options *options,
                                irk_module **module);

/* The same, keeping to what an MLIR release has; 0 stands for the newest. The module is of that release. */
IRK_API irk_status irk_generate_for_release(irk_context *context, const irk_generate_options *options,
                                            uint32_t release, irk_module **module);

enum {
    /* Makes only changes that leave what the program computes as it is. */
    IRK_MUTATE_KEEP_MEANING = 1U << 0U,
};

/* Makes one change to a valid module, which stays valid. IRK_FAILED if it found nothing to change. */
IRK_API irk_status irk_mutate(irk_module *module, uint64_t seed, uint32_t flags);

/* Zero is the default of every field. */
typedef struct {
    uint32_t flags; /* Those of irk_mutate. */
    /* The dialects that new ops may be of, besides those that the module has: as in irk_generate_options, or
     * "" for none; "all" stands for all that it may draw there. By default MLIR's common ones, and with
     * IRK_MUTATE_KEEP_MEANING none. */
    const char *dialects;
    uint32_t release; /* One that new ops must fit, besides the module's own. */
} irk_mutate_options;

/* Makes `count` changes, one after the other, as irk_mutate does. */
IRK_API irk_status irk_mutate_with(irk_module *module, const irk_mutate_options *options, uint64_t seed,
                                   uint32_t count);

/* Copies ops or a symbol of `donor`, another valid module of the same release and context, into `module`,
 * which stays valid. IRK_FAILED if it found nothing that fits. */
IRK_API irk_status irk_splice(irk_module *module, irk_module *donor, uint64_t seed);

/* Mutates bytes for a fuzzer. It keeps its last input decoded, and has a context of its own that reports
 * nothing. It belongs to one thread at a time. */
typedef struct irk_mutator irk_mutator;

/* `flags` are those of irk_mutate. NULL if memory ran out. */
IRK_API irk_mutator *irk_mutator_create(uint32_t flags);

/* The same; the options are copied, and also steer the programs that it generates. */
IRK_API irk_mutator *irk_mutator_create_with(const irk_mutate_options *options);

/* Its context, into which dialects may be loaded before the first run. */
IRK_API irk_context *irk_mutator_context(irk_mutator *mutator);

/* Accepts NULL. */
IRK_API void irk_mutator_destroy(irk_mutator *mutator);

/* Returns valid bytecode of at most `most_size` bytes, which lives until the next call: `input` spliced with
 * `donor` if that is not empty and fits, or else mutated. An input that is no valid program steers the
 * generator instead. The result is empty if nothing fits, memory ran out, or its options name an unknown
 * dialect or release. */
IRK_API irk_string irk_mutator_run(irk_mutator *mutator, irk_string input, irk_string donor, uint64_t seed,
                                   size_t most_size);

typedef enum {
    IRK_BORING,
    IRK_INTERESTING,
    IRK_STOP_REDUCING,
} irk_interest;

/* Judges the bytecode of a candidate that has `op_count` ops. It must leave the module alone. */
typedef irk_interest irk_interest_test(void *user, irk_string bytecode, uint64_t op_count);

/* Shrinks the module for as long as `test` finds it interesting, and leaves it as the last candidate that
 * was, also after a stop. If the module is valid, so is every candidate. The first candidate is the whole
 * program, and the status is IRK_FAILED if that is not interesting. The module must not be raised (see
 * irk_module_raise_release). From now on it is written without unused entries. */
IRK_API irk_status irk_reduce(irk_module *module, irk_interest_test *test, void *user);

enum {
    /* Candidates are text. It has locations only if the whole program is not interesting without them. */
    IRK_REDUCE_TEXT = 1U << 0U,
    /* For a program of IRK_GENERATE_DEFINED: makes only cuts that cannot bring in undefined behaviour. */
    IRK_REDUCE_KEEP_DEFINED = 1U << 1U,
    /* Goes on even if the names and data of what is cut must stay in the bytecode, because irkit cannot read
     * all of it. Without this that is refused before the first test. */
    IRK_REDUCE_KEEP_TABLES = 1U << 2U,
};

typedef struct {
    irk_string bytes;
    uint64_t op_count;
    irk_interest interest; /* For the test to set. */
} irk_candidate;

typedef struct {
    uint32_t flags;
    /* How many candidates `test` may get at once; 1 by default. The result does not depend on it. */
    uint32_t batch_size;
    /* Judges each candidate. It must leave the module alone, and never gets the same bytes twice. */
    void (*test)(void *user, irk_candidate *candidates, uint32_t count);
    /* Optional. Hears of each candidate that becomes the best so far, from the whole program on. */
    void (*kept)(void *user, const irk_candidate *candidate);
    /* Optional. Is asked before each cut, of which many may pass with no test. False stops the reduction. */
    bool (*goes_on)(void *user);
    void *user;
} irk_reduce_options;

/* As irk_reduce, for tests that run side by side. irkit/campaign.h has one that runs a command. */
IRK_API irk_status irk_reduce_with(irk_module *module, const irk_reduce_options *options);

#endif
