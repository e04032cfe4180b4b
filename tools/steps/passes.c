/* The steps of `opt` that run passes. */
#include "ir/ops/body.h"
#include "passes/driver/pipeline.h"
#include "tools/cli/command.h"

static const irk_option steps[] = {
    {"canonicalize", "OPTIONS", "fold ops, simplify them and erase dead code", 0, true},
    {"cse", "OPTIONS", "eliminate common subexpressions", 0, true},
    {"loop-invariant-code-motion", "OPTIONS", "move pure ops out of loops", 0, true},
    {"symbol-dce", "OPTIONS", "erase private symbols that nothing refers to", 0, true},
    {"symbol-privatize", "OPTIONS", "make symbols private, but for exclude=NAME,...", 0, true},
    {"inline", "OPTIONS", "inline calls", 0, true},
    {"pass-pipeline", "PIPELINE", "run passes, as in 'builtin.module(func.func(cse),inline)'", 'p', false},
    {0},
};

static bool is_pipeline(const irk_argument *step) {
    return strcmp(step->option->name, "pass-pipeline") == 0;
}

static irk_status parse(irk_pipeline *pipeline, const irk_argument *step) {
    const char *value = step->value ? step->value : "";
    if (!is_pipeline(step)) {
        return irk_pipeline_add_pass(pipeline, irk_string_of(step->option->name), irk_string_of(value));
    }
    irk_status status = irk_pipeline_parse(pipeline, value);
    const irk_stage *stages = pipeline->stages.items;
    if (status == IRK_OK &&
        !(pipeline->stages.count && stages->anchor && stages->end == pipeline->stages.count)) {
        return irk_error(pipeline->context, IRK_INVALID, (irk_place){0},
                         "the pass pipeline must be wrapped in the name of the outermost op, as in "
                         "'builtin.module(%s)'",
                         value);
    }
    return status;
}

static int check(irk_tool *tool, const irk_argument *step) {
    irk_pipeline pipeline = {.context = tool->context};
    irk_status status = parse(&pipeline, step);
    irk_pipeline_free(&pipeline);
    return status == IRK_INVALID ? IRK_EXIT_USAGE : irk_exit_status(status);
}

static irk_status run_on(const irk_pipeline *pipeline, irk_op op) {
    const irk_stage *head = pipeline->stages.items;
    if (head->anchor && !irk_stage_suits(head, op)) {
        return irk_op_error(op, IRK_FAILED, "is the outermost op, but the pass pipeline is for '%s'",
                            head->anchor);
    }
    return irk_pipeline_run(pipeline, head->anchor ? 1 : 0, pipeline->stages.count, op);
}

static irk_status run(irk_tool *tool, irk_module *module, const irk_argument *step) {
    irk_pipeline pipeline = {.context = tool->context};
    irk_status status = parse(&pipeline, step);
    for (irk_op op = irk_block_first_op(irk_module_top_block(module)); op.index && status == IRK_OK;
         op = irk_op_next(op)) {
        status = run_on(&pipeline, op);
    }
    irk_pipeline_free(&pipeline);
    return status;
}

const irk_step_group irk_passes_steps = {
    .steps = steps, .check = check, .run = run, .needs_valid_input = true};
