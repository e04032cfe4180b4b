#include "irkit/link.h"

#include "tools/cli/command.h"

static irk_status read_input(irk_tool *tool, const char *path, irk_module **module) {
    irk_status status = irk_tool_read_module(tool, path, module);
    if (status != IRK_OK) {
        return status;
    }
    irk_module_unwrap(*module); /* JAX's flatbuffer describes one function. */
    return irk_module_prepare(*module);
}

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    if (!output) {
        return IRK_EXIT_USAGE;
    }
    uint32_t count = tool->operands.count;
    irk_module **modules = irk_allocate(tool->context, count, sizeof *modules);
    irk_status status = modules ? IRK_OK : IRK_NO_MEMORY;
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        status = read_input(tool, tool->operands.items[i], &modules[i]);
    }
    status = status == IRK_OK ? irk_link(modules, count) : status;
    status = status == IRK_OK ? irk_tool_write_module(tool, modules[0], output) : status;
    for (uint32_t i = 0; modules && i < count; i++) {
        irk_module_destroy(modules[i]);
    }
    irk_free(tool->context, modules);
    return irk_exit_status(status);
}

const irk_command irk_link_command = {
    .name = "link",
    .usage = "IN... -o OUT",
    .summary = "merge modules into one",
    .description =
        "Declarations resolve to the public definitions of their names. A private definition whose name\n"
        "is taken is renamed to NAME_N. Two public definitions of one name are an error. The output has\n"
        "the format and the release of the first input.\n"
        "\n"
        "  irkit link main.mlirbc kernels.mlirbc runtime.mlir -o program.mlirbc\n",
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
