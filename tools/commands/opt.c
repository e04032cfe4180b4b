#include "irkit/stablehlo.h"
#include "irkit/verify.h"
#include "tools/cli/activity.h"
#include "tools/cli/caching.h"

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

static irk_status prepare_input(irk_module *module, stopwatch *watch) {
    irk_activity_set_step("verify");
    irk_status status = irk_module_prepare(module);
    lap(watch, "verify");
    return status;
}

static irk_status run_steps(irk_tool *tool, irk_module *module, stopwatch *watch) {
    /* Bytecode that no step needs to understand is trusted, so that an edit costs only what it touches. */
    bool is_prepared = !irk_module_is_bytecode(module);
    irk_status status = is_prepared ? prepare_input(module, watch) : IRK_OK;
    bool has_run = false;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *step = &tool->arguments.items[i];
        const irk_step_group *group = group_of(step);
        if (group && group->needs_valid_input) {
            status = is_prepared ? irk_artifact_open(module) : prepare_input(module, watch);
            is_prepared = true;
        } else if (group) {
            status = irk_artifact_close(module); /* A script names the ops that the file has. */
        }
        if (group && status == IRK_OK) {
            irk_activity_set_step(step->option->name);
            status = group->run(tool, module, step);
            status = status == IRK_OK ? irk_module_status(module) : status;
            lap(watch, step->option->name);
            has_run = true;
        }
    }
    if (status == IRK_OK && has_run) {
        status = irk_verify_module(module, IRK_VERIFY_ONLY_CHANGED);
        lap(watch, "verify changes");
    }
    return status;
}

static irk_status optimize(irk_tool *tool, irk_module *module, void *watch, irk_sink *sink, void *sink_user) {
    lap(watch, "read");
    irk_status status = IRK_OK;
    for (irk_module *part = module; part && status == IRK_OK; part = irk_module_gradient(part)) {
        status = run_steps(tool, part, watch);
    }
    if (status == IRK_OK) {
        irk_activity_set_step("write");
        status = irk_tool_encode_module(tool, module, sink, sink_user);
        lap(watch, "write");
    }
    return status;
}

/* The preserving writer copies bytes of the input. The others write from content alone. */
static irk_key_kind key_kind_of(const irk_tool *tool) {
    if (irk_tool_has(tool, "strip-locations") || irk_tool_has(tool, "strip-debuginfo")) {
        return IRK_KEY_CONTENT;
    }
    return irk_tool_has(tool, "canonical") ? IRK_KEY_CONTENT_AND_LOCATIONS : IRK_KEY_BYTES;
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    int status = output ? check_steps(tool) : IRK_EXIT_USAGE;
    if (status != IRK_EXIT_DONE) {
        return status;
    }
    stopwatch watch = {.is_shown = irk_tool_has(tool, "timing")};
    if (watch.is_shown) {
        irk_activity_stop();
    }
    lap(&watch, NULL);
    return irk_tool_run_job(tool, &(irk_job){.key_kind = key_kind_of(tool), .run = optimize, .user = &watch},
                            output);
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
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION | IRK_TAKES_STEPS | IRK_TAKES_CACHE,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
