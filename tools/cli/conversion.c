/* The options that say how a module is written. */
#include "irkit/release.h"
#include "tools/cli/tool.h"

const irk_option irk_conversion_options[] = {
    {.name = "bytecode-version", .value = "N", .help = "write this format, 0 to 6 (default: the input's)"},
    {.name = "mlir-release", .value = "R", .help = "write for this MLIR release: 16, 17, or 19 to 23"},
    {.name = "stablehlo-version",
     .value = "X.Y.Z",
     .help = "write a portable artifact for this version of StableHLO"},
    {.name = "as-stablehlo", .help = "write plain StableHLO, also from a portable artifact"},
    {.name = "strip-locations", .help = "make all locations unknown, and leave no source path"},
    {.name = "canonical", .help = "drop unused entries and number the rest by content alone"},
    {.name = "compress", .help = "wrap the output in a zstd frame with a checksum"},
    {.name = "allow-lossy", .help = "drop, with a warning, what the output cannot hold"},
    {.name = "emit-bytecode-version", .value = "N"},
    {.name = "emit-bytecode"},
    {.name = "strip-debuginfo"},
    {0},
};

typedef struct {
    irk_tool *tool;
    irk_module *module;
} job;

static bool read_format(const irk_tool *tool, uint64_t *format) {
    return irk_tool_number(tool, "emit-bytecode-version", UINT32_MAX, format) &&
           irk_tool_number(tool, "bytecode-version", UINT32_MAX, format);
}

int irk_tool_check_conversion(const irk_tool *tool) {
    uint64_t number = 0;
    const char *version = irk_tool_value(tool, "stablehlo-version");
    if (version && (irk_tool_has(tool, "as-stablehlo") || irk_tool_has(tool, "mlir-release"))) {
        return irk_tool_usage_error(
            tool, "--stablehlo-version goes with neither --as-stablehlo nor --mlir-release");
    }
    if (version && !irk_is_version_name(irk_string_of(version))) {
        return irk_tool_usage_error(tool, "--stablehlo-version takes a version such as 1.9.0, not '%s'",
                                    version);
    }
    return read_format(tool, &number) && irk_tool_number(tool, "mlir-release", UINT32_MAX, &number)
               ? IRK_EXIT_DONE
               : IRK_EXIT_USAGE;
}

irk_status irk_tool_encode_module(irk_tool *tool, irk_module *module, irk_sink *sink, void *sink_user) {
    uint64_t release = 0;
    uint64_t format = 0;
    irk_tool_number(tool, "mlir-release", UINT32_MAX, &release);
    read_format(tool, &format);
    if (irk_tool_has(tool, "mlir-release") && !release) {
        return irk_module_convert_release(module, 0, 0); /* It says which releases there are. */
    }
    irk_export_options options = {
        .release = (uint32_t)release,
        .stablehlo_version = irk_tool_value(tool, "stablehlo-version"),
        .as_stablehlo = irk_tool_has(tool, "as-stablehlo"),
        .strips_locations = irk_tool_has(tool, "strip-locations") || irk_tool_has(tool, "strip-debuginfo"),
        .has_format = irk_tool_has(tool, "bytecode-version") || irk_tool_has(tool, "emit-bytecode-version"),
        .format = (uint32_t)format,
        .flags = (irk_tool_has(tool, "canonical") ? IRK_WRITE_CANONICAL : 0U) |
                 (irk_tool_has(tool, "compress") ? IRK_WRITE_COMPRESSED : 0U) |
                 (irk_tool_has(tool, "allow-lossy") ? IRK_WRITE_ALLOW_LOSSY : 0U),
    };
    return irk_module_export(module, &options, sink, sink_user);
}

static irk_status produce_module(void *user, irk_sink *sink, void *sink_user) {
    const job *wanted = user;
    return irk_tool_encode_module(wanted->tool, wanted->module, sink, sink_user);
}

irk_status irk_tool_write_module(irk_tool *tool, irk_module *module, const char *path) {
    return irk_tool_write(tool, path, produce_module, &(job){tool, module});
}
