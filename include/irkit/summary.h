/* What a module holds and who can read it, as `irkit info` shows that. */
#ifndef IRKIT_SUMMARY_H
#define IRKIT_SUMMARY_H

#include "irkit/module.h"
#include "irkit/vector.h"

typedef struct {
    irk_string name;
    uint64_t count;
} irk_tally;

typedef IRK_VECTOR(irk_tally) irk_tally_vector;

/* A symbol with a body that is no table of further symbols. */
typedef struct {
    irk_string name;
    irk_string op_name;
    uint64_t op_count;
    uint64_t size; /* Of its body in the file; 0 if that has no section of its own. */
} irk_function_summary;

typedef enum {
    IRK_DOES_NOT_FIT,
    IRK_FITS_AS_IT_IS,
    IRK_FITS_CONVERTED,
} irk_fit;

typedef struct {
    uint32_t release;
    irk_fit fit;
    char *reason; /* The first thing that the release cannot take, or NULL. */
} irk_release_verdict;

typedef struct {
    bool is_present; /* The module has ops of stablehlo or vhlo. */
    char *oldest;    /* The oldest version that can take it, or NULL. */
    char *reason;    /* Why the version before that cannot, or NULL. */
} irk_stablehlo_verdict;

/* It borrows names from its module. */
typedef struct {
    irk_context *context;
    bool was_compressed;
    irk_index_vector candidate_releases; /* Those whose definitions may apply. */
    uint64_t op_count;
    irk_tally_vector ops;      /* The most frequent first. */
    irk_tally_vector dialects; /* By their ops, with those that the file only names. */
    irk_tally_vector sections; /* In bytes. */
    IRK_VECTOR(irk_function_summary) functions;
    IRK_VECTOR(irk_release_verdict) releases;
    irk_stablehlo_verdict stablehlo;
} irk_summary;

/* Sums up a module that has not been changed since it was read. It takes the context's diagnostics meanwhile,
 * so no other thread may use the context. Free the summary whatever the result. */
IRK_API irk_status irk_summarize(irk_module *module, irk_summary *summary);
IRK_API void irk_summary_free(irk_summary *summary);

#endif
