/* Pipelines of passes, parsed from mlir-opt's spelling. */
#ifndef IRK_PASSES_DRIVER_PIPELINE_H
#define IRK_PASSES_DRIVER_PIPELINE_H

#include "irkit/pass.h"
#include "irkit/string_view.h"
#include "irkit/vector.h"

struct irk_pass_arguments {
    const irk_pass *pass;
    const char **values; /* For each option of the pass; NULL if it was not given. */
};

/* A pass, or the head of a nested pipeline. */
typedef struct {
    irk_pass_arguments arguments;
    const char *anchor; /* For a nested pipeline, the name of its ops or "any"; otherwise NULL. */
    uint32_t end;       /* The position behind it and all that is nested in it. */
} irk_stage;

/* Starts as `{.context = context}`. */
typedef struct {
    irk_context *context;
    irk_arena arena;
    IRK_VECTOR(irk_stage) stages; /* In pre-order. */
} irk_pipeline;

/* Both add stages. What is misspelled is reported and IRK_INVALID. */
irk_status irk_pipeline_parse(irk_pipeline *pipeline, const char *text);
irk_status irk_pipeline_add_pass(irk_pipeline *pipeline, irk_string name, irk_string options);

/* Runs the stages from `first` to `end` on the op. */
irk_status irk_pipeline_run(const irk_pipeline *pipeline, uint32_t first, uint32_t end, irk_op op);
void irk_pipeline_free(irk_pipeline *pipeline);

/* A built-in or registered pass, or NULL. */
const irk_pass *irk_pass_find(irk_context *context, irk_string name);

irk_suggestion irk_pass_suggest(irk_context *context, irk_string name);

#endif
