/* The list of a command's passes, and the drawing of pipelines from it. docs/fuzzing.md gives its form. */
#ifndef IRK_FUZZ_CAMPAIGN_PASSES_H
#define IRK_FUZZ_CAMPAIGN_PASSES_H

#include "fuzz/common/choices.h"
#include "ir/support/map.h"
#include "irkit/module.h"

enum {
    IRK_MOST_PASSES = 32,
};

/* The words are borrowed from the list or from the findings. */
typedef struct {
    const char *passes[IRK_MOST_PASSES];
    uint32_t count;
} irk_pipeline;

typedef struct {
    const char *word;
    irk_string needs; /* Dialects between commas; it has something to do if a program has any of them. */
    irk_string makes;
    double share; /* The lines for one pass with different options share one lot. */
    uint64_t run_count;
    uint64_t passed_count;
    double repeat_seconds; /* Spent on faults of this pass that were known. */
} irk_listed_pass;

/* Starts zeroed but for the context. */
typedef struct {
    irk_context *context;
    IRK_VECTOR(irk_listed_pass) passes;
    irk_string_map positions; /* By word, counted from 1. */
    irk_arena arena;
} irk_pass_list;

irk_status irk_pass_list_read(irk_pass_list *list, irk_string text, const char *name);
void irk_pass_list_free(irk_pass_list *list);

/* Any pass, for a program to be made for. The list must not be empty. */
const irk_listed_pass *irk_draw_pass(const irk_pass_list *list, irk_choices *choices);

/* Up to `most` passes, most of which have something to do in the module or in what earlier ones make of it.
 * `lead`, if not NULL, is among the first. */
irk_pipeline irk_draw_pipeline(const irk_pass_list *list, irk_choices *choices, irk_module *module,
                               const irk_listed_pass *lead, uint32_t most);

/* Passes that often fail, or whose faults are known, are drawn less and less. */
void irk_note_pipeline(irk_pass_list *list, const irk_pipeline *pipeline, bool has_passed);
/* Blames the passes of the pipeline that are `culprit`, with whatever options. */
void irk_note_repeat(irk_pass_list *list, const irk_pipeline *pipeline, const char *culprit, double seconds);

/* The name alone, without dashes, nesting and options. */
irk_string irk_pass_name(const char *word);

#endif
