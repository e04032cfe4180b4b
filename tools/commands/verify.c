/* `irkit verify`: checks that programs are valid. */
#include "irkit/verify.h"
#include "irkit/release.h"
#include "tools/cli/command.h"

static irk_status verify_file(irk_tool *tool, const char *path) {
    irk_module *module = NULL;
    irk_status status = irk_tool_read_module(tool, path, &module);
    if (status == IRK_OK) {
        status = irk_module_raise_release(module);
    }
    if (status == IRK_OK) {
        status = irk_verify_module(module, 0);
    }
    irk_module_destroy(module);
    return status;
}

static int run(irk_tool *tool) {
    int exit_status = IRK_EXIT_DONE;
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        if (verify_file(tool, tool->operands.items[i]) != IRK_OK) {
            exit_status = IRK_EXIT_FAILED;
        }
    }
    return exit_status;
}

const irk_command irk_verify_command = {
    .name = "verify",
    .usage = "IN...",
    .summary = "check that programs are valid",
    .description = "Checks structure, dominance, terminators, symbols, and each op against its definition.\n"
                   "Prints nothing for a valid input, and the first broken rule for each of the others.\n"
                   "An op that irkit has no definition for passes; --dialect FILE adds definitions.\n",
    .takes = IRK_TAKES_INPUT,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
