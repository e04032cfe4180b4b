/* `irkit verify`: checks that programs are valid. */
#include "dialects/vhlo/artifact.h"
#include "tools/cli/command.h"

static irk_status verify(void *user, irk_module *module) {
    (void)user;
    /* Text in VHLO states no version to go back to, so nothing else opens it. */
    irk_status status =
        !module->file.data && irk_vhlo_is_known(module) ? irk_module_to_stablehlo(module) : IRK_OK;
    for (; module && status == IRK_OK; module = module->gradient) {
        status = irk_tool_prepare_module(module);
    }
    return status;
}

static int run(irk_tool *tool) {
    int exit_status = IRK_EXIT_DONE;
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        if (irk_tool_visit_modules(tool, tool->operands.items[i], verify, NULL) != IRK_OK) {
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
    .takes = IRK_TAKES_INPUT | IRK_TAKES_PARTS,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
