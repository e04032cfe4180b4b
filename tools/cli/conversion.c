/* The options that say how a module is written. */
#include "ir/entries/module.h"
#include "ir/support/axis.h"
#include "ir/support/diagnostic.h"
#include "ir/support/release.h"
#include "irkit/release.h"
#include "irkit/stablehlo.h"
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

/* Release 16 reads format 0 alone. Leaving it, a file gets the format that all later releases write. */
static irk_status choose_format(const irk_tool *tool, const irk_module *module, uint64_t release,
                                uint64_t *format) {
    *format = irk_tool_has(tool, "as-stablehlo") ? IRK_NEWEST_FORMAT : irk_module_format(module);
    if (release == IRK_OLDEST_RELEASE) {
        *format = 0;
    } else if (release && irk_module_release(module) == IRK_OLDEST_RELEASE) {
        *format = IRK_NEWEST_FORMAT;
    }
    read_format(tool, format);
    if (release == IRK_OLDEST_RELEASE && *format) {
        return irk_error(tool->context, IRK_UNSUPPORTED, (irk_place){0},
                         "release %d reads only format 0, not %ju", IRK_OLDEST_RELEASE, (uintmax_t)*format);
    }
    return IRK_OK;
}

static irk_status choose_artifact_format(const irk_tool *tool, const char *version, uint64_t *format) {
    uint32_t newest = irk_artifact_format(irk_string_of(version));
    *format = newest;
    read_format(tool, format);
    return *format <= newest ? IRK_OK
                             : irk_error(tool->context, IRK_UNSUPPORTED, (irk_place){0},
                                         "StableHLO %s reads formats up to %u, not %ju", version, newest,
                                         (uintmax_t)*format);
}

/* StableHLO's reader trusts an artifact to have been valid. */
static irk_status make_artifact(irk_module *module, const char *version, uint32_t flags) {
    irk_status status = IRK_OK;
    for (irk_module *part = module; part && status == IRK_OK; part = part->gradient) {
        bool is_plain = !irk_module_version(part, IRK_LITERAL("vhlo")).size;
        status = is_plain ? irk_tool_prepare_module(part) : IRK_OK;
    }
    return status == IRK_OK ? irk_module_to_artifact(module, irk_string_of(version), flags) : status;
}

irk_status irk_tool_encode_module(irk_tool *tool, irk_module *module, irk_sink *sink, void *sink_user) {
    bool strips = irk_tool_has(tool, "strip-locations") || irk_tool_has(tool, "strip-debuginfo");
    bool allows_loss = irk_tool_has(tool, "allow-lossy");
    uint64_t release = 0;
    uint64_t format = 0;
    irk_tool_number(tool, "mlir-release", UINT32_MAX, &release);
    const char *version = irk_tool_value(tool, "stablehlo-version");
    uint32_t conversion_flags = allows_loss ? IRK_CONVERT_ALLOW_LOSSY : 0U;
    irk_status status = version ? choose_artifact_format(tool, version, &format)
                                : choose_format(tool, module, release, &format);
    if (status == IRK_OK) {
        status = version ? make_artifact(module, version, conversion_flags) : irk_artifact_close(module);
    }
    if (status == IRK_OK && strips) {
        status = irk_module_strip_locations(module);
    }
    for (irk_module *part = module; part && status == IRK_OK && irk_tool_has(tool, "mlir-release");
         part = part->gradient) {
        status = irk_module_convert_release(part, (uint32_t)release, conversion_flags);
    }
    uint32_t flags = (strips || irk_tool_has(tool, "canonical") ? IRK_WRITE_CANONICAL : 0U) |
                     (irk_tool_has(tool, "compress") ? IRK_WRITE_COMPRESSED : 0U) |
                     (allows_loss ? IRK_WRITE_ALLOW_LOSSY : 0U);
    return status == IRK_OK ? irk_module_write(module, (uint32_t)format, flags, sink, sink_user) : status;
}

static irk_status produce_module(void *user, irk_sink *sink, void *sink_user) {
    const job *wanted = user;
    return irk_tool_encode_module(wanted->tool, wanted->module, sink, sink_user);
}

irk_status irk_tool_write_module(irk_tool *tool, irk_module *module, const char *path) {
    return irk_tool_write(tool, path, produce_module, &(job){tool, module});
}
