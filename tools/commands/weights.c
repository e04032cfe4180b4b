#include "irkit/weights.h"

#include "irkit/escape.h"
#include "tools/cli/input.h"
#include "tools/cli/json.h"
#include "tools/cli/output.h"

#include <inttypes.h>

enum {
    LIST_VERSION = 1,
};

static const irk_option options[] = {
    {.name = "weights", .value = "SAFETENSORS", .help = "the file that split writes and join reads"},
    {.name = "min-size",
     .value = "BYTES",
     .help = "the size from which a constant or a resource is a weight (default: 1024)"},
    {.name = "json", .help = "list as one JSON object"},
    {0},
};

typedef struct {
    irk_tool *tool;
    irk_module *module;
    irk_weights_settings settings;
} job;

static bool add_line(void *out, const irk_weight *weight) {
    irk_buffer_format(out, "%s %12" PRIu64 "  %s : ", weight->hash, weight->size, weight->name);
    irk_buffer_append_escaped(out, weight->type);
    return irk_buffer_sink(out, "\n", 1);
}

static bool add_object(void *weights, const irk_weight *weight) {
    json_array_append_new(weights, json_pack("{s:s, s:o, s:I, s:s}", "name", weight->name, "type",
                                             irk_json_text(weight->type), "size", (json_int_t)weight->size,
                                             "hash", weight->hash));
    return true;
}

static irk_status list_as_json(const job *work, irk_buffer *out) {
    json_t *weights = json_array();
    irk_status status = irk_weights_list(work->module, &work->settings, add_object, weights);
    if (status == IRK_OK) {
        status = irk_json_print(json_pack("{s:i, s:O}", "version", LIST_VERSION, "weights", weights), out);
    }
    json_decref(weights);
    return status;
}

static irk_status produce_list(void *user, irk_sink *sink, void *sink_user) {
    const job *work = user;
    irk_buffer out = {.context = work->tool->context};
    irk_status status = irk_tool_has(work->tool, "json")
                            ? list_as_json(work, &out)
                            : irk_weights_list(work->module, &work->settings, add_line, &out);
    if (status == IRK_OK && !sink(sink_user, out.data, out.size)) {
        status = IRK_IO;
    }
    irk_buffer_free(&out);
    return status;
}

static irk_status produce_joined(void *user, irk_sink *sink, void *sink_user) {
    const job *work = user;
    irk_input weights;
    irk_status status = irk_tool_read_file(work->tool, irk_tool_value(work->tool, "weights"), &weights);
    return status == IRK_OK
               ? irk_weights_join(work->module, &work->settings, weights.bytes, weights.name, sink, sink_user)
               : status;
}

static irk_status produce_splats(void *user, irk_sink *sink, void *sink_user) {
    const job *work = user;
    return irk_weights_splat(work->module, &work->settings, sink, sink_user);
}

/* The weights are the first output, so that a program that replaces the input is never there without them. */
static irk_status produce_halves(void *user, irk_sink *const sinks[2], void *const sink_users[2]) {
    const job *work = user;
    return irk_weights_split(work->module, &work->settings, sinks[1], sink_users[1], sinks[0], sink_users[0]);
}

typedef struct {
    const char *name;
    irk_producer *produce; /* NULL for the one with two outputs. */
    bool has_weights_file;
    bool is_list;
} action;

static const action actions[] = {
    {"list", produce_list, false, true},
    {"split", NULL, true, false},
    {"join", produce_joined, true, false},
    {"splat", produce_splats, false, false},
};

static int check_options(const irk_tool *tool, const action *chosen) {
    if (irk_tool_has(tool, "weights") != chosen->has_weights_file) {
        return irk_tool_usage_error(tool, "'%s' %s --weights", chosen->name,
                                    chosen->has_weights_file ? "needs" : "takes no");
    }
    if (irk_tool_has(tool, "json") && !chosen->is_list) {
        return irk_tool_usage_error(tool, "only 'list' takes --json");
    }
    return chosen->is_list || irk_tool_required_output(tool) ? IRK_EXIT_DONE : IRK_EXIT_USAGE;
}

static int run_action(irk_tool *tool, const action *chosen) {
    job work = {.tool = tool, .settings = {IRK_DEFAULT_MIN_WEIGHT_SIZE, irk_tool_release_pages, tool}};
    if (check_options(tool, chosen) != IRK_EXIT_DONE ||
        !irk_tool_size(tool, "min-size", &work.settings.min_size)) {
        return IRK_EXIT_USAGE;
    }
    const char *paths[] = {irk_tool_value(tool, "weights"), irk_tool_value(tool, "output")};
    irk_status status = irk_tool_read_module(tool, tool->operands.items[1], &work.module);
    if (status == IRK_OK) {
        status = chosen->produce ? irk_tool_write(tool, paths[1], chosen->produce, &work)
                                 : irk_tool_write_pair(tool, paths, produce_halves, &work);
    }
    irk_module_destroy(work.module);
    return irk_exit_status(status);
}

static int run(irk_tool *tool) {
    for (size_t i = 0; i < IRK_COUNT_OF(actions); i++) {
        if (strcmp(actions[i].name, tool->operands.items[0]) == 0) {
            return run_action(tool, &actions[i]);
        }
    }
    return irk_tool_usage_error(tool, "the forms are 'list', 'split', 'join' and 'splat'");
}

const irk_command irk_weights_command = {
    .name = "weights",
    .usage = "list | split | join | splat  IN [--weights SAFETENSORS] [-o OUT] [OPTION...]",
    .summary = "list a model's weights, move them to and from safetensors, or replace them",
    .description = "  list   shows the hash, size, name and type of each large constant and resource\n"
                   "  split  writes them to a safetensors file, and a valid program without them to OUT\n"
                   "  join   puts the tensors of such a file back into that program\n"
                   "  splat  replaces each by a splat of its first element, for a small reproducer\n"
                   "\n"
                   "  irkit weights split model.mlirbc -o program.mlirbc --weights model.safetensors\n"
                   "  irkit weights join program.mlirbc --weights model.safetensors -o model.mlirbc\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_OUTPUT,
    .least_operands = 2,
    .most_operands = 2,
    .run = run,
};
