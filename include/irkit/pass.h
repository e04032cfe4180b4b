/* Patterns, the worklist rewriter that applies them, and passes.
 *
 * Patterns and passes edit through irkit/edit.h. The rewriter hears those edits as a listener, and so may
 * anybody else (irk_body_add_listener). Everything here expects valid IR of the newest release. */
#ifndef IRKIT_PASS_H
#define IRKIT_PASS_H

#include "irkit/edit.h"
#include "irkit/hooks.h"

/* Rewrites `op` and returns true, or changes nothing and returns false. It may edit anything in the body
 * that holds `op`, and may be called on several threads at once, for ops of different bodies. */
typedef bool irk_pattern(void *user, irk_op op);

/* For a pattern or a fold that meets what it cannot go on with: reports as irk_op_error does, and makes the
 * run of the rewriter end with IRK_FAILED. The edits so far stay, and the module stays sound. If no rewriter
 * is at work around `op`, the module fails instead. Returns false, for the pattern to return. */
IRK_API bool irk_pattern_fail(irk_op op, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct irk_pattern_set irk_pattern_set;

/* Creates an empty set, which serves any module of the context. NULL if memory ran out. */
IRK_API irk_pattern_set *irk_pattern_set_create(irk_context *context);

/* Accepts NULL. */
IRK_API void irk_pattern_set_destroy(irk_pattern_set *set);

/* Adds a pattern for the ops of one name, which is copied, or for all ops if `op_name` is NULL. Patterns of a
 * higher benefit are tried first, equal ones in the order they were added, and canonicalizations last. */
IRK_API irk_status irk_pattern_set_add(irk_pattern_set *set, const char *op_name, uint32_t benefit,
                                       irk_pattern *pattern, void *user);

/* Adds the canonicalizations of the built-in dialects. */
IRK_API void irk_pattern_set_add_canonicalizations(irk_pattern_set *set);

typedef enum {
    IRK_SIMPLIFY_REGIONS,   /* Erases unreachable blocks, and values that only feed dead ones. */
    IRK_KEEP_REGIONS,       /* Does neither. */
    IRK_SIMPLIFY_AND_MERGE, /* Also merges identical blocks and drops redundant block arguments. */
} irk_region_simplification;

/* Zero is the default of every field. */
typedef struct {
    uint32_t max_iterations; /* Sweeps over a body; 10 by default. */
    uint32_t max_rewrites;   /* Patterns applied in one sweep; by default a generous multiple of its ops. */
    irk_region_simplification regions;
    bool is_bottom_up;  /* Starts a sweep at the last op. */
    bool must_converge; /* Reaching a limit is then an error, IRK_FAILED. */
} irk_rewrite_options;

/* Applies the patterns to the ops inside `root` until nothing changes. On the way it folds ops, erases dead
 * ones, and gathers equal constants at the start of their body. `set` and `options` may be NULL. */
IRK_API irk_status irk_apply_patterns(irk_op root, const irk_pattern_set *set,
                                      const irk_rewrite_options *options);

typedef enum {
    IRK_OPTION_TEXT,
    IRK_OPTION_FLAG,
    IRK_OPTION_NUMBER,
} irk_pass_option_kind;

typedef struct {
    const char *name;
    irk_pass_option_kind kind;
    const char *choices; /* For text: the values allowed, as in "low|high", or NULL for any. */
} irk_pass_option;

/* The options of one use of a pass, already checked. They live until the pass returns. */
typedef struct irk_pass_arguments irk_pass_arguments;

/* The value as it was given, without the quotes or braces around it; NULL if it was not given. */
IRK_API const char *irk_pass_text(const irk_pass_arguments *arguments, const char *name);

/* The value of a number, or of a flag as 0 or 1; `fallback` if it was not given. */
IRK_API int64_t irk_pass_number(const irk_pass_arguments *arguments, const char *name, int64_t fallback);

typedef struct {
    const char *name;               /* As pipelines spell it, such as "symbol-dce". */
    const irk_pass_option *options; /* Ends with one that has no name. May be NULL. */
    /* May edit inside `op`. In a nested pipeline it is called on several threads at once, and must then
     * leave `op` itself alone. A failure ends the run, and comes after a diagnostic: see irk_op_error. */
    irk_status (*run)(void *user, irk_op op, const irk_pass_arguments *arguments);
    void *user;
} irk_pass;

/* Lets pipelines name the pass, which the context borrows. A name that is taken is IRK_INVALID. */
IRK_API irk_status irk_context_add_pass(irk_context *context, const irk_pass *pass);

/* Runs one pass on `op`. `options` is spelled as in mlir-opt, "max-iterations=2 top-down", and may be NULL.
 */
IRK_API irk_status irk_run_pass(irk_op op, const char *name, const char *options);

/* Runs a pipeline such as "func.func(canonicalize{top-down=false},cse),symbol-dce" on `op`. `NAME(...)` runs
 * on each op of that name directly inside, in parallel, and `any(...)` on each isolated one. A pipeline that
 * is misspelled is IRK_INVALID, and nothing has run. */
IRK_API irk_status irk_run_pipeline(irk_op op, const char *pipeline);

enum {
    /* As in mlir-opt, all of the pipeline must stand inside the name of the outermost op. */
    IRK_PIPELINE_MUST_BE_WRAPPED = 1U << 0U,
};

/* Runs a pipeline on the module's outermost ops. One that is wrapped in their name, as in
 * "builtin.module(cse)", means those ops and not the ones inside them. */
IRK_API irk_status irk_module_run_pipeline(irk_module *module, const char *pipeline, uint32_t flags);

/* Each reports what is misspelled, and runs nothing. */
IRK_API irk_status irk_check_pass(irk_context *context, const char *name, const char *options);
IRK_API irk_status irk_check_pipeline(irk_context *context, const char *pipeline, uint32_t flags);

#endif
