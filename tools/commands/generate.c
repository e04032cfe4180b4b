#include "irkit/fuzz.h"
#include "tools/cli/command.h"

enum {
    MOST_OPS = 1 << 28,
};

static const irk_option options[] = {
    {.name = "seed", .value = "N", .help = "the number that the program follows from (default: 0)"},
    {.name = "bytes", .value = "FILE", .help = "let a fuzzer's input make the choices while it lasts"},
    {.name = "ops", .value = "N", .help = "about how many ops (default: 200)"},
    {.name = "dialects",
     .value = "LIST",
     .help = "draw from all ops of these, or of a few for 'all' (default: a fixed set)"},
    {.name = "defined", .help = "make a program that ends and has no undefined behaviour"},
    {.name = "script", .help = "make a transform script"},
    {0},
};

static int run(irk_tool *tool) {
    const char *output = irk_tool_required_output(tool);
    irk_generate_options wanted = {.dialects = irk_tool_value(tool, "dialects")};
    uint64_t op_count = 0;
    uint64_t release = 0;
    if (!output || !irk_tool_number(tool, "seed", UINT64_MAX, &wanted.seed) ||
        !irk_tool_number(tool, "mlir-release", UINT32_MAX, &release) ||
        !irk_tool_number(tool, "ops", MOST_OPS, &op_count)) {
        return IRK_EXIT_USAGE;
    }
    if (irk_tool_has(tool, "ops") && !op_count) {
        return irk_tool_usage_error(tool, "--ops must be at least 1");
    }
    wanted.op_count = (uint32_t)op_count;
    wanted.mode = irk_tool_has(tool, "defined") ? IRK_GENERATE_DEFINED : IRK_GENERATE_VALID;
    if (irk_tool_has(tool, "script")) {
        if (wanted.dialects || wanted.mode == IRK_GENERATE_DEFINED) {
            return irk_tool_usage_error(tool, "--script takes neither --defined nor --dialects");
        }
        wanted.mode = IRK_GENERATE_SCRIPT;
    }
    irk_input input = {0};
    const char *path = irk_tool_value(tool, "bytes");
    irk_status status = path ? irk_tool_read_file(tool, path, &input) : IRK_OK;
    wanted.bytes = input.bytes;
    irk_module *module = NULL;
    status = status == IRK_OK ? irk_generate_for_release(tool->context, &wanted, (uint32_t)release, &module)
                              : status;
    status = status == IRK_OK ? irk_tool_write_module(tool, module, output) : status;
    irk_module_destroy(module);
    return irk_exit_status(status);
}

const irk_command irk_generate_command = {
    .name = "generate",
    .usage = "--seed N -o OUT [OPTION...]",
    .summary = "make a valid random program",
    .description =
        "Writes a program over arith, cf, func, math, memref, scf and vector. --dialects takes any\n"
        "that has definitions, also one from --dialect FILE. With --defined, @main returns a checksum\n"
        "that every correct compiler agrees on. --mlir-release keeps to what that release has.\n"
        "\n"
        "  irkit generate --seed 7 --ops 500 --dialects linalg,tensor -o program.mlirbc\n"
        "  irkit generate --seed 7 --defined -o - | irkit run -\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT | IRK_TAKES_CONVERSION,
    .run = run,
};
