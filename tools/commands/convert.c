#include "tools/command.h"

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    if (!output) {
        return IRK_EXIT_USAGE;
    }
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, tool->operands.items[0], &module);
    if (status == IRK_OK) {
        status = irk_tool_write_module(tool, module, output);
    }
    irk_module_destroy(module);
    return irk_exit_status(status);
}

const irk_command irk_convert_command = {
    .name = "convert",
    .usage = "IN -o OUT [OPTION...]",
    .summary = "write a program as bytecode of any format or release",
    .description =
        "Writes IN as bytecode. With no option, bytecode comes out byte for byte once it is checked.\n",
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
