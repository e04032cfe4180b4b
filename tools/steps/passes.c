/* The steps of `opt` that run passes. */
#include "irkit/pass.h"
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

static int check(irk_tool *tool, const irk_argument *step) {
    irk_status status = is_pipeline(step)
                            ? irk_check_pipeline(tool->context, step->value, IRK_PIPELINE_MUST_BE_WRAPPED)
                            : irk_check_pass(tool->context, step->option->name, step->value);
    return status == IRK_INVALID ? IRK_EXIT_USAGE : irk_exit_status(status);
}

static irk_status run(irk_tool *tool, irk_module *module, const irk_argument *step) {
    (void)tool;
    if (is_pipeline(step)) {
        return irk_module_run_pipeline(module, step->value, IRK_PIPELINE_MUST_BE_WRAPPED);
    }
    irk_status status = IRK_OK;
    for (irk_op op = irk_block_first_op(irk_module_top_block(module)); op.index && status == IRK_OK;
         op = irk_op_next(op)) {
        status = irk_run_pass(op, step->option->name, step->value);
    }
    return status;
}

const irk_step_group irk_passes_steps = {
    .steps = steps, .check = check, .run = run, .needs_valid_input = true};
