#include "tools/cli/batch.h"

static const irk_option options[] = {
    {.name = "out-dir", .value = "DIR", .help = "convert every input into this folder, -j at a time"},
    {.name = "json", .help = "with --out-dir, list what became of each file as JSON"},
    {0},
};

static int run(irk_tool *tool) {
    const char *folder = irk_tool_value(tool, "out-dir");
    if (folder && irk_tool_has(tool, "output")) {
        return irk_tool_usage_error(tool, "give either -o or --out-dir");
    }
    if (folder) {
        return irk_tool_convert_batch(tool, folder);
    }
    if (irk_tool_has(tool, "json")) {
        return irk_tool_usage_error(tool, "--json needs --out-dir");
    }
    if (tool->operands.count > 1) {
        return irk_tool_usage_error(tool, "several inputs need --out-dir");
    }
    const char *output = irk_tool_required_output(tool);
    return output ? irk_exit_status(irk_tool_convert_file(tool, tool->operands.items[0], output))
                  : IRK_EXIT_USAGE;
}

const irk_command irk_convert_command = {
    .name = "convert",
    .usage = "IN... (-o OUT | --out-dir DIR) [OPTION...]",
    .summary = "write a program as bytecode of any format or release",
    .description =
        "Writes IN as bytecode. With no option, bytecode comes out byte for byte once it is checked.\n"
        "What the output cannot hold is refused, all places at once, unless --allow-lossy is given.\n"
        "With --out-dir, a bad file does not stop the others, and the exit status is 1.\n"
        "\n"
        "  irkit convert kernel.mlirbc --mlir-release 19 -o old.mlirbc\n"
        "  irkit convert models/*.mlirbc --strip-locations --out-dir public -j 8\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
