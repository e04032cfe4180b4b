/* Registers passes and runs pipelines. */
#include "ir/ops/parallel.h"
#include "ir/ops/require.h"
#include "passes/driver/built_in.h"
#include "passes/driver/pipeline.h"

#include <stdlib.h>

typedef IRK_VECTOR(const irk_pass *) pass_list;

static void destroy_passes(irk_context *context, void *passes) {
    irk_vector_free(context, passes);
}

static pass_list *registered_passes(irk_context *context) {
    return irk_context_attachment(context, (const void *)irk_built_in_passes, sizeof(pass_list),
                                  destroy_passes);
}

const irk_pass *irk_pass_find(irk_context *context, irk_string name) {
    for (const irk_pass *const *pass = irk_built_in_passes; *pass; pass++) {
        if (irk_string_is(name, (*pass)->name)) {
            return *pass;
        }
    }
    const pass_list *passes = registered_passes(context);
    for (uint32_t i = 0; passes && i < passes->count; i++) {
        if (irk_string_is(name, passes->items[i]->name)) {
            return passes->items[i];
        }
    }
    return NULL;
}

irk_suggestion irk_pass_suggest(irk_context *context, irk_string name) {
    irk_suggestion suggestion = {.given = name};
    for (const irk_pass *const *pass = irk_built_in_passes; *pass; pass++) {
        irk_suggestion_consider(&suggestion, (*pass)->name);
    }
    const pass_list *passes = registered_passes(context);
    for (uint32_t i = 0; passes && i < passes->count; i++) {
        irk_suggestion_consider(&suggestion, passes->items[i]->name);
    }
    return suggestion;
}

irk_status irk_context_add_pass(irk_context *context, const irk_pass *pass) {
    if (irk_pass_find(context, irk_string_of(pass->name))) {
        return irk_error(context, IRK_INVALID, (irk_place){0}, "there is a pass called '%s' already",
                         pass->name);
    }
    pass_list *passes = registered_passes(context);
    return passes && irk_vector_push(context, passes, pass) ? IRK_OK : IRK_NO_MEMORY;
}

const char *irk_pass_text(const irk_pass_arguments *arguments, const char *name) {
    const irk_pass_option *options = arguments->pass->options;
    for (uint32_t i = 0; options && options[i].name; i++) {
        if (strcmp(options[i].name, name) == 0) {
            return arguments->values[i];
        }
    }
    return NULL;
}

int64_t irk_pass_number(const irk_pass_arguments *arguments, const char *name, int64_t fallback) {
    const char *text = irk_pass_text(arguments, name);
    return text ? strtoll(text, NULL, 0) : fallback;
}

/* Whether a nested pipeline is meant for this op. */
static bool suits(const irk_stage *stage, irk_op op) {
    return strcmp(stage->anchor, "any") == 0 ? irk_op_has_trait(op, IRK_TRAIT_ISOLATED)
                                             : irk_op_is(op, stage->anchor);
}

typedef struct {
    const irk_pipeline *pipeline;
    uint32_t head;
} nested_run;

static irk_status run_nested_on(void *user, irk_op op, uint32_t worker) {
    (void)worker;
    const nested_run *run = user;
    if (!irk_op_has_trait(op, IRK_TRAIT_ISOLATED)) {
        return irk_op_error(op, IRK_FAILED,
                            "cannot anchor a pass pipeline: it is not known to be isolated from above");
    }
    return irk_pipeline_run(run->pipeline, run->head + 1, run->pipeline->stages.items[run->head].end, op);
}

static bool list_anchors(const irk_stage *stage, irk_op parent, irk_op_vector *ops) {
    for (irk_op op = irk_walk_next_pre_order(parent, parent); op.index; op = irk_walk_skip(op, parent)) {
        if (suits(stage, op) && !irk_vector_push(irk_op_context(op), ops, op)) {
            return false;
        }
    }
    return true;
}

static irk_status run_nested(const irk_pipeline *pipeline, uint32_t head, irk_op parent) {
    irk_op_vector ops = {0};
    nested_run run = {pipeline, head};
    irk_status status = list_anchors(&pipeline->stages.items[head], parent, &ops)
                            ? irk_for_each_isolated(ops.items, ops.count, run_nested_on, &run)
                            : IRK_NO_MEMORY;
    irk_vector_free(pipeline->context, &ops);
    return status;
}

irk_status irk_pipeline_run(const irk_pipeline *pipeline, uint32_t first, uint32_t end, irk_op op) {
    irk_status status = irk_module_status(irk_op_module(op));
    for (uint32_t i = first; i < end && status == IRK_OK; i = pipeline->stages.items[i].end) {
        const irk_pass_arguments *arguments = &pipeline->stages.items[i].arguments;
        status = arguments->pass ? arguments->pass->run(arguments->pass->user, op, arguments)
                                 : run_nested(pipeline, i, op);
        status = status == IRK_OK ? irk_module_status(irk_op_module(op)) : status;
    }
    return status;
}

static irk_status run_and_free(irk_pipeline *pipeline, irk_status parsed, irk_op op) {
    irk_status status = parsed == IRK_OK ? irk_pipeline_run(pipeline, 0, pipeline->stages.count, op) : parsed;
    irk_pipeline_free(pipeline);
    return status;
}

irk_status irk_run_pass(irk_op op, const char *name, const char *options) {
    if (irk_check_root(op, "run a pass on") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_pipeline pipeline = {.context = irk_op_context(op)};
    irk_status status =
        irk_pipeline_add_pass(&pipeline, irk_string_of(name), irk_string_of(options ? options : ""));
    return run_and_free(&pipeline, status, op);
}

irk_status irk_run_pipeline(irk_op op, const char *pipeline) {
    if (irk_check_root(op, "run a pipeline on") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_pipeline parsed = {.context = irk_op_context(op)};
    return run_and_free(&parsed, irk_pipeline_parse(&parsed, pipeline), op);
}

irk_status irk_check_pass(irk_context *context, const char *name, const char *options) {
    irk_pipeline pipeline = {.context = context};
    irk_status status =
        irk_pipeline_add_pass(&pipeline, irk_string_of(name), irk_string_of(options ? options : ""));
    irk_pipeline_free(&pipeline);
    return status;
}

static bool is_wrapped(const irk_pipeline *pipeline) {
    const irk_stage *head = pipeline->stages.items;
    return pipeline->stages.count && head->anchor && head->end == pipeline->stages.count;
}

static irk_status parse_for_module(irk_pipeline *pipeline, const char *text, uint32_t flags) {
    irk_status status = irk_pipeline_parse(pipeline, text);
    if (status == IRK_OK && (flags & IRK_PIPELINE_MUST_BE_WRAPPED) && !is_wrapped(pipeline)) {
        return irk_error(pipeline->context, IRK_INVALID, (irk_place){0},
                         "the pass pipeline must be wrapped in the name of the outermost op, as in "
                         "'builtin.module(%s)'",
                         text);
    }
    return status;
}

irk_status irk_check_pipeline(irk_context *context, const char *pipeline, uint32_t flags) {
    irk_pipeline parsed = {.context = context};
    irk_status status = parse_for_module(&parsed, pipeline, flags);
    irk_pipeline_free(&parsed);
    return status;
}

static irk_status run_on_outermost(const irk_pipeline *pipeline, irk_op op, uint32_t flags) {
    const irk_stage *head = pipeline->stages.items;
    bool must_suit = flags & IRK_PIPELINE_MUST_BE_WRAPPED;
    if (must_suit && !suits(head, op)) {
        return irk_op_error(op, IRK_FAILED, "is the outermost op, but the pass pipeline is for '%s'",
                            head->anchor);
    }
    bool names_op = must_suit || (is_wrapped(pipeline) && irk_op_is(op, head->anchor));
    return irk_pipeline_run(pipeline, names_op ? 1 : 0, pipeline->stages.count, op);
}

irk_status irk_module_run_pipeline(irk_module *module, const char *pipeline, uint32_t flags) {
    irk_pipeline parsed = {.context = module->context};
    irk_status status = parse_for_module(&parsed, pipeline, flags);
    for (irk_op op = irk_block_first_op(irk_module_top_block(module)); op.index && status == IRK_OK;
         op = irk_op_next(op)) {
        status = run_on_outermost(&parsed, op, flags);
    }
    irk_pipeline_free(&parsed);
    return status;
}
