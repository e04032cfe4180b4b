/* The step --schedule. */
#include "tools/cli/schedule_report.h"

static const irk_option steps[] = {
    {.name = "schedule",
     .value = "STRATEGY",
     .value_is_optional = true,
     .help =
         "order and pin AMDGPU loops: auto (the default), hints, small-gemm, single-wave, exp-interleave or "
         "exp-simple"},
    {0},
};

static const irk_option settings[] = {
    {.name = "mcpu",
     .value = "CPU",
     .help = "the GPU to schedule for: gfx90a, gfx942 or gfx950 (default: the #rocdl.target, or gfx942)"},
    {.name = "schedule-report",
     .value = "WHERE",
     .value_is_optional = true,
     .help =
         "report modelled cycles, registers and stalls: as text (the default), json or svg, or to a file of "
         "that extension"},
    {.name = "schedule-branches",
     .value = "N",
     .help = "let the exact solver take N branches to fill scheduling groups (default 0: greedy)"},
    {0},
};

static bool read_options(const irk_tool *tool, const irk_argument *step, irk_schedule_options *options) {
    uint64_t branches = 0;
    bool is_valid = irk_tool_number(tool, "schedule-branches", UINT32_MAX, &branches);
    *options = (irk_schedule_options){
        .cpu = irk_tool_value(tool, "mcpu"),
        .strategy = step->value,
        .branch_budget = (uint32_t)branches,
    };
    return is_valid;
}

static int check(irk_tool *tool, const irk_argument *step) {
    irk_schedule_options options;
    if (!read_options(tool, step, &options)) {
        return IRK_EXIT_USAGE;
    }
    irk_buffer why = {.context = tool->context};
    irk_status status = irk_schedule_check(&options, &why);
    int exit_status = irk_exit_status(status);
    if (status == IRK_INVALID) {
        exit_status = irk_tool_usage_error(tool, "%s", irk_buffer_text(&why));
    } else if (status != IRK_OK) {
        irk_error(tool->context, status, (irk_place){0}, "%s", irk_buffer_text(&why));
    }
    irk_buffer_free(&why);
    return exit_status;
}

static irk_status run(irk_tool *tool, irk_module *module, const irk_argument *step) {
    irk_schedule_options options;
    read_options(tool, step, &options);
    irk_schedule_log *log = NULL;
    irk_status status = irk_tool_start_schedule_log(tool, module, &log);
    for (irk_op op = irk_block_first_op(irk_module_top_block(module)); op.index && status == IRK_OK;
         op = irk_op_next(op)) {
        status = irk_schedule(op, &options);
    }
    status = status == IRK_OK ? irk_tool_write_schedule_log(tool, log) : status;
    irk_schedule_log_destroy(log);
    return status;
}

const irk_step_group irk_schedule_steps = {
    .steps = steps, .settings = settings, .check = check, .run = run, .needs_valid_input = true};
