/* `irkit import-dialect`: makes a definition file from TableGen's records. */
#include "irkit/definition.h"
#include "tools/cli/command.h"
#include "tools/importer/importer.h"

typedef struct {
    irk_tool *tool;
    IRK_VECTOR(json_t *) inputs;
    IRK_VECTOR(const char *) names;

    irk_importer importer;
    irk_buffer text;
} import_job;

static irk_status read_json(import_job *job, const char *path) {
    irk_context *context = job->tool->context;
    irk_input input;
    irk_status status = irk_tool_read_file(job->tool, path, &input);
    if (status != IRK_OK) {
        return status;
    }
    if (!irk_vector_reserve(context, &job->inputs, 1U) ||
        !irk_vector_push(context, &job->names, input.name)) {
        return IRK_NO_MEMORY;
    }
    json_error_t error;
    json_t *json = json_loadb(input.bytes.size ? input.bytes.data : "", input.bytes.size, 0, &error);
    if (!json) {
        irk_place place = {.file = irk_string_of(input.name),
                           .line = (uint32_t)IRK_MAX(error.line, 1),
                           .column = (uint32_t)IRK_MAX(error.column, 1)};
        return irk_error(context, IRK_MALFORMED, place, "expected the JSON of `llvm-tblgen --dump-json`: %s",
                         error.text);
    }
    job->inputs.items[job->inputs.count++] = json;
    return IRK_OK;
}

static irk_status import(import_job *job) {
    irk_tool *tool = job->tool;
    const char *base_path = irk_tool_value(tool, "merge");
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->operands.count && status == IRK_OK; i++) {
        status = read_json(job, tool->operands.items[i]);
    }
    if (status == IRK_OK) {
        status = irk_importer_run(&job->importer, job->inputs.items, job->names.items, job->inputs.count);
    }
    irk_input base = {0};
    if (status == IRK_OK && base_path) {
        status = irk_tool_read_file(tool, base_path, &base);
    }
    if (status == IRK_OK) {
        status = irk_importer_write(&job->importer, base.bytes, base.name, &job->text);
    }
    /* What is written must load. */
    if (status == IRK_OK) {
        status =
            irk_context_load_dialect(tool->context, job->text.data, job->text.size, "<imported definitions>");
    }
    return status == IRK_OK
               ? irk_tool_write_bytes(tool, irk_tool_value(tool, "output"), irk_buffer_string(&job->text))
               : status;
}

static int run(irk_tool *tool) {
    uint64_t release = 0;
    if (!irk_tool_number(tool, "release", IRK_HIGHEST_RELEASE, &release)) {
        return IRK_EXIT_USAGE;
    }
    if (irk_tool_has(tool, "merge") && !release) {
        return irk_tool_usage_error(tool, "--merge needs --release");
    }
    import_job job = {
        .tool = tool,
        .importer = {.context = tool->context,
                     .dialect = irk_tool_value(tool, "name"),
                     .release = (uint32_t)release,
                     .is_complete = irk_tool_has(tool, "complete")},
        .text = {.context = tool->context},
    };
    irk_status status = import(&job);
    irk_importer_free(&job.importer);
    for (uint32_t i = 0; i < job.inputs.count; i++) {
        json_decref(job.inputs.items[i]);
    }
    irk_vector_free(tool->context, &job.inputs);
    irk_vector_free(tool->context, &job.names);

    irk_buffer_free(&job.text);
    return irk_exit_status(status);
}

static const irk_option options[] = {
    {.name = "name", .value = "DIALECT", .help = "the dialect to import, if several have ops in the input"},
    {.name = "release", .value = "R", .help = "the MLIR release that the rows hold in (default: all)"},
    {.name = "merge", .value = "FILE", .help = "keep the rows that FILE has for other releases"},
    {.name = "complete", .help = "the dialect has no other ops, so text that names one is refused"},
    {0},
};

const irk_command irk_import_dialect_command = {
    .name = "import-dialect",
    .usage = "JSON... -o FILE",
    .summary = "make op definitions for --dialect from TableGen's records",
    .description =
        "Gives a dialect of your own properties by name, verification and its declarative syntax:\n"
        "\n"
        "  llvm-tblgen --dump-json -I /usr/lib/llvm-22/include ToyOps.td -o toy.json\n"
        "  irkit import-dialect toy.json -o toy.irkdef\n"
        "  irkit verify --dialect toy.irkdef program.mlir\n",
    .options = options,
    .takes = IRK_TAKES_OUTPUT,
    .least_operands = 1,
    .most_operands = IRK_ANY_COUNT,
    .run = run,
};
