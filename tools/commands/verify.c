/* `irkit verify`: checks that programs are valid. */
#include "irkit/stablehlo.h"
#include "tools/cli/activity.h"
#include "tools/cli/json.h"
#include "tools/cli/tool.h"

enum {
    JSON_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "json", .help = "print the verdicts and the diagnostics as one JSON object"},
    {0},
};

static irk_status verify(void *user, irk_module *module) {
    (void)user;
    /* Text in VHLO states no version to go back to, so nothing else opens it. */
    irk_status status = !irk_module_is_bytecode(module) && irk_artifact_is_known(module)
                            ? irk_module_to_stablehlo(module)
                            : IRK_OK;
    for (; module && status == IRK_OK; module = irk_module_gradient(module)) {
        status = irk_module_prepare(module);
    }
    return status;
}

static void collect(void *diagnostics, const irk_diagnostic *diagnostic) {
    json_array_append_new(diagnostics, irk_json_diagnostic(diagnostic));
}

/* `verdicts` is NULL without --json. */
static irk_status verify_file(irk_tool *tool, const char *path, json_t *verdicts) {
    if (!irk_tool_has(tool, "json")) {
        return irk_tool_visit_modules(tool, path, verify, NULL);
    }
    json_t *diagnostics = json_array();
    irk_context_set_handler(tool->context, collect, diagnostics);
    irk_status status = irk_tool_visit_modules(tool, path, verify, NULL);
    irk_context_set_handler(tool->context, irk_tool_print_diagnostic, tool);
    json_array_append_new(verdicts, json_pack("{s:o, s:b, s:o}", "file", irk_json_text(irk_string_of(path)),
                                              "valid", status == IRK_OK, "diagnostics", diagnostics));
    return status;
}

static int run(irk_tool *tool) {
    json_t *verdicts = irk_tool_has(tool, "json") ? json_array() : NULL;
    bool is_well = true;
    irk_activity_expect_files(tool->operands.count);
    for (uint32_t i = 0; i < tool->operands.count; i++) {
        is_well = verify_file(tool, tool->operands.items[i], verdicts) == IRK_OK && is_well;
        irk_activity_count_file();
    }
    if (irk_tool_has(tool, "json")) {
        json_t *report = json_pack("{s:i, s:o}", "version", JSON_VERSION, "files", verdicts);
        is_well = irk_tool_write_json(tool, "-", report) == IRK_OK && is_well;
    }
    return is_well ? IRK_EXIT_DONE : IRK_EXIT_FAILED;
}

const irk_command irk_verify_command = {
    .name = "verify",
    .usage = "IN... [--json]",
    .summary = "check that programs are valid",
    .description = "Checks structure, dominance, terminators, symbols, and each op against its definition.\n"
                   "Prints nothing for a valid input, and the first broken rule for each of the others.\n"
                   "An op that irkit has no definition for passes; --dialect FILE adds definitions.\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_PARTS,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
