#include "tools/command.h"

#include <stdio.h>
#include <time.h>

static const irk_option options[] = {
    {.name = "timing", .help = "report how long each step takes, on standard error"},
    {0},
};

typedef struct {
    bool is_shown;
    struct timespec last;
} stopwatch;

/* Reports the time since the last lap. */
static void lap(stopwatch *watch, const char *what) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (watch->is_shown && what) {
        double seconds =
            (double)(now.tv_sec - watch->last.tv_sec) + 1e-9 * (double)(now.tv_nsec - watch->last.tv_nsec);
        (void)fprintf(stderr, "%10.3f ms  %s\n", 1e3 * seconds, what);
    }
    watch->last = now;
}

/* The group that has the argument as a step, or NULL if it is none. */
static const irk_step_group *group_of(const irk_argument *argument) {
    for (const irk_step_group *const *group = irk_steps; *group; group++) {
        for (const irk_option *step = (*group)->steps; step->name; step++) {
            if (step == argument->option) {
                return *group;
            }
        }
    }
    return NULL;
}

static int check_steps(irk_tool *tool) {
    int status = IRK_EXIT_DONE;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_EXIT_DONE; i++) {
        const irk_step_group *group = group_of(&tool->arguments.items[i]);
        if (group && group->check) {
            status = group->check(tool, &tool->arguments.items[i]);
        }
    }
    return status;
}

static irk_status run_steps(irk_tool *tool, irk_module *module, stopwatch *watch) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *step = &tool->arguments.items[i];
        if (group_of(step)) {
            status = group_of(step)->run(tool, module, step);
            status = status == IRK_OK ? irk_module_status(module) : status;
            lap(watch, step->option->name);
        }
    }
    return status;
}

static irk_status optimize(irk_tool *tool, const char *output) {
    stopwatch watch = {.is_shown = irk_tool_has(tool, "timing")};
    lap(&watch, NULL);
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &module);
    lap(&watch, "read");
    if (status == IRK_OK) {
        status = run_steps(tool, module, &watch);
    }
    if (status == IRK_OK) {
        status = irk_tool_write_module(tool, module, output);
        lap(&watch, "write");
    }
    irk_module_destroy(module);
    return status;
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    int status = output ? check_steps(tool) : IRK_EXIT_USAGE;
    return status == IRK_EXIT_DONE ? irk_exit_status(optimize(tool, output)) : status;
}

const irk_command irk_opt_command = {
    .name = "opt",
    .usage = "IN -o OUT STEP... [OPTION...]",
    .summary = "run transform scripts, passes and the AMDGPU scheduler",
    .description =
        "Runs the steps on IN in the order given, and writes bytecode. If a step fails, nothing is written.\n"
        "\n"
        "  irkit opt kernel.mlirbc --transform script.mlirbc --schedule --mcpu gfx942 -o out.mlirbc\n"
        "  irkit opt model.mlirbc --inline --canonicalize --cse --symbol-dce -o out.mlirbc\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION | IRK_TAKES_STEPS,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
