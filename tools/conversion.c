/* The options that say how a module is written. */
#include "tools/tool.h"

const irk_option irk_conversion_options[] = {
    {.name = "bytecode-version", .value = "N", .help = "write this format, 0 to 6 (default: the input's)"},
    {.name = "canonical", .help = "drop unused entries and number the rest by content alone"},
    {.name = "compress", .help = "wrap the output in a zstd frame with a checksum"},
    {.name = "allow-lossy", .help = "drop, with a warning, what the output cannot hold"},
    {.name = "emit-bytecode-version", .value = "N"},
    {.name = "emit-bytecode"},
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
    uint64_t format = 0;
    return read_format(tool, &format) ? IRK_EXIT_DONE : IRK_EXIT_USAGE;
}

irk_status irk_tool_encode_module(irk_tool *tool, irk_module *module, irk_sink *sink, void *sink_user) {
    uint64_t format = irk_module_format(module);
    read_format(tool, &format);
    uint32_t flags = (irk_tool_has(tool, "canonical") ? IRK_WRITE_CANONICAL : 0U) |
                     (irk_tool_has(tool, "compress") ? IRK_WRITE_COMPRESSED : 0U) |
                     (irk_tool_has(tool, "allow-lossy") ? IRK_WRITE_ALLOW_LOSSY : 0U);
    return irk_module_write(module, (uint32_t)format, flags, sink, sink_user);
}

static irk_status produce_module(void *user, irk_sink *sink, void *sink_user) {
    const job *wanted = user;
    return irk_tool_encode_module(wanted->tool, wanted->module, sink, sink_user);
}

irk_status irk_tool_write_module(irk_tool *tool, irk_module *module, const char *path) {
    return irk_tool_write(tool, path, produce_module, &(job){tool, module});
}
