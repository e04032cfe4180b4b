#include "irkit/fuzz.h"
#include "irkit/stablehlo.h"
#include "irkit/verify.h"
#include "tools/cli/command.h"

static const irk_option options[] = {
    {.name = "seed", .value = "N", .help = "the number that the changes follow from (default: 0)"},
    {.name = "count", .value = "N", .help = "how many changes to make (default: 1)"},
    {.name = "dialects",
     .value = "LIST",
     .help = "those that new ops may be of, besides IN's own (default: MLIR's common ones)"},
    {.name = "keep-meaning", .help = "make only changes that leave the results as they are"},
    {.name = "splice", .value = "FILE", .help = "change IN by copying from this program"},
    {0},
};

static irk_status read_valid(irk_tool *tool, const char *path, irk_module **module) {
    irk_status status = irk_tool_read_module(tool, path, module);
    status = status == IRK_OK ? irk_artifact_open(*module) : status;
    return status == IRK_OK ? irk_verify_module(*module, 0) : status;
}

static irk_status splice(irk_module *module, irk_module *donor, uint64_t seed, uint64_t count) {
    irk_status status = IRK_OK;
    for (uint64_t i = 0; i < count && status == IRK_OK; i++) {
        /* Two runs with neighbouring seeds must share no step. */
        status = irk_splice(module, donor, seed + (i << 32U));
    }
    return status;
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    uint64_t seed = 0;
    uint64_t release = 0;
    uint64_t count = 1;
    if (!output || !irk_tool_number(tool, "seed", UINT64_MAX, &seed) ||
        !irk_tool_number(tool, "mlir-release", UINT32_MAX, &release) ||
        !irk_tool_number(tool, "count", UINT32_MAX, &count)) {
        return IRK_EXIT_USAGE;
    }
    irk_mutate_options wanted = {.flags = irk_tool_has(tool, "keep-meaning") ? IRK_MUTATE_KEEP_MEANING : 0U,
                                 .dialects = irk_tool_value(tool, "dialects"),
                                 .release = (uint32_t)release};
    const char *donor_path = irk_tool_value(tool, "splice");
    if (wanted.flags && donor_path) {
        return irk_tool_usage_error(tool, "--splice cannot keep the meaning");
    }
    if (wanted.dialects && donor_path) {
        return irk_tool_usage_error(tool, "--splice takes its ops from the file, and no --dialects");
    }
    irk_module *module = NULL;
    irk_module *donor = NULL;
    irk_status status = read_valid(tool, tool->operands.items[0], &module);
    status = status == IRK_OK && donor_path ? read_valid(tool, donor_path, &donor) : status;
    if (status == IRK_OK) {
        status = donor ? splice(module, donor, seed, count)
                       : irk_mutate_with(module, &wanted, seed, (uint32_t)count);
    }
    status = status == IRK_OK ? irk_tool_write_module(tool, module, output) : status;
    irk_module_destroy(donor);
    irk_module_destroy(module);
    return irk_exit_status(status);
}

const irk_command irk_mutate_command = {
    .name = "mutate",
    .usage = "IN --seed N -o OUT [OPTION...]",
    .summary = "change a program at random and keep it valid",
    .description =
        "Changes operands, ops, constants, types, attributes or control flow, and adds ops of other\n"
        "dialects. In a dialect that irkit has no definitions for, it keeps each op's name and types.\n"
        "\n"
        "  irkit mutate program.mlirbc --seed 7 --count 20 --keep-meaning -o twin.mlirbc\n"
        "  irkit mutate program.mlirbc --seed 7 --splice other.mlirbc -o child.mlirbc\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
