/* The steps of `opt` that run transform scripts. */
#include "irkit/transform.h"

#include "tools/cli/activity.h"
#include "tools/cli/command.h"
#include "tools/cli/schedule_report.h"
#include "tools/cli/script_options.h"

#include <stdio.h>

enum {
    OWN_FILE,
    INSIDE_INPUT,
    TOP_LEVEL_INSIDE_INPUT,
};

static const irk_option steps[] = {
    [OWN_FILE] = {.name = "transform", .value = "SCRIPT", .help = "run the transform script in this file"},
    [INSIDE_INPUT] = {.name = "transform-interpreter",
                      .value = "OPTIONS",
                      .help = "run the script inside IN: @__transform_main, or entry-point=NAME",
                      .value_is_optional = true},
    [TOP_LEVEL_INSIDE_INPUT] = {.name = "test-transform-dialect-interpreter",
                                .help = "run the top-level transform op inside IN, as MLIR 16 does"},
    {0},
};

static const irk_option settings[] = {
    {.name = "transform-library", .value = "FILE", .help = "take named sequences from this file too"},
    {.name = "transform-preload-library", .value = "OPTIONS"},
    {.name = "trace", .help = "show each step of a script and its handles, on standard error"},
    {0},
};

typedef IRK_VECTOR(irk_module *) module_list;

/* --from-release speaks of the payload. A script in text has the newest release's spelling whatever that is,
 * and one in bytecode takes the flag only if its producer names no exact release. */
static irk_status open_script(irk_tool *tool, const char *path, irk_module **script) {
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    if (status == IRK_OK) {
        status = irk_module_read(tool->context, input.bytes.data, input.bytes.size, input.name, 0, script);
    }
    if (status != IRK_OK || irk_module_release(*script) || !irk_tool_has(tool, "from-release")) {
        return status;
    }
    irk_module_destroy(*script);
    return irk_tool_read_module(tool, path, script);
}

static irk_status read_script(irk_tool *tool, irk_string path, module_list *scripts) {
    char *name = irk_copy_string(tool->context, path);
    irk_module *script = NULL;
    irk_status status = name && irk_vector_reserve(tool->context, scripts, 1U)
                            ? open_script(tool, name, &script)
                            : IRK_NO_MEMORY;
    if (script) {
        scripts->items[scripts->count++] = script;
    }
    irk_free(tool->context, name);
    return status;
}

static irk_status read_libraries(irk_tool *tool, module_list *scripts) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *argument = &tool->arguments.items[i];
        if (argument->option == &settings[0]) {
            status = read_script(tool, irk_string_of(argument->value), scripts);
        } else if (argument->option == &settings[1]) {
            irk_string paths = irk_script_option(argument->value, "transform-library-paths");
            while (paths.size && status == IRK_OK) {
                status = read_script(tool, irk_string_split(&paths, ','), scripts);
            }
        }
    }
    return status;
}

static irk_status find_entry(irk_module *script, const module_list *libraries, const irk_argument *step,
                             irk_op *entry) {
    irk_string given =
        irk_script_option(step->option == &steps[OWN_FILE] ? NULL : step->value, "entry-point");
    char *name =
        irk_copy_string(irk_module_context(script), given.size ? given : IRK_LITERAL("__transform_main"));
    if (!name) {
        return IRK_NO_MEMORY;
    }
    bool is_named = step->option != &steps[TOP_LEVEL_INSIDE_INPUT];
    *entry = irk_transform_find_entry(script, is_named ? name : NULL);
    if (!entry->index && step->option == &steps[OWN_FILE]) {
        *entry = irk_transform_find_entry(script, NULL);
    }
    for (uint32_t i = 0; i < libraries->count && !entry->index && step->option == &steps[INSIDE_INPUT]; i++) {
        *entry = irk_transform_find_entry(libraries->items[i], name);
    }
    irk_status status = irk_module_status(script);
    if (status == IRK_OK && !entry->index) {
        status = irk_error(irk_module_context(script), IRK_FAILED,
                           (irk_place){.file = irk_string_of(irk_module_name(script))}, "could not find %s%s",
                           is_named ? "a named sequence called @" : "a top-level transform op",
                           is_named ? name : "");
    }
    irk_free(irk_module_context(script), name);
    return status;
}

static bool write_to_standard_error(void *user, const void *data, size_t size) {
    const irk_tool *tool = user;
    if (tool->transcript) {
        irk_buffer_append(tool->transcript, data, size);
    }
    irk_write_above_activity(data, size);
    return !ferror(stderr);
}

static irk_status run_and_report(irk_tool *tool, irk_module *module, irk_op root, irk_op entry,
                                 const irk_transform_options *options) {
    irk_schedule_log *log = NULL;
    irk_status status = irk_tool_start_schedule_log(tool, module, &log);
    status = status == IRK_OK ? irk_transform_run(root, entry, options) : status;
    if (status == IRK_OK && log && irk_schedule_log_loop(log, 0)) {
        status = irk_tool_write_schedule_log(tool, log);
    }
    irk_schedule_log_destroy(log);
    return status;
}

static irk_status run_entry(irk_tool *tool, irk_module *module, const module_list *scripts, irk_op entry,
                            const char *given) {
    irk_script_bindings bindings = {0};
    irk_status status = irk_script_bindings_find(module, given, &bindings);
    irk_transform_options options = {.libraries = scripts->items,
                                     .library_count = scripts->count,
                                     .arguments = bindings.arguments.items,
                                     .argument_count = bindings.arguments.count,
                                     .print = write_to_standard_error,
                                     .trace = irk_tool_has(tool, "trace") ? write_to_standard_error : NULL,
                                     .user = tool};
    if (status == IRK_OK) {
        status = run_and_report(tool, module, bindings.root, entry, &options);
    }
    irk_script_bindings_free(tool->context, &bindings);
    return status;
}

static irk_status run(irk_tool *tool, irk_module *module, const irk_argument *step) {
    bool has_own_file = step->option == &steps[OWN_FILE];
    module_list scripts = {0};
    irk_op entry = {0};
    irk_status status = has_own_file ? read_script(tool, irk_string_of(step->value), &scripts) : IRK_OK;
    if (status == IRK_OK) {
        status = read_libraries(tool, &scripts);
    }
    if (status == IRK_OK) {
        status = find_entry(has_own_file ? scripts.items[0] : module, &scripts, step, &entry);
    }
    if (status == IRK_OK) {
        status = run_entry(tool, module, &scripts, entry, has_own_file ? NULL : step->value);
    }
    while (scripts.count) {
        irk_module_destroy(irk_vector_pop(&scripts));
    }
    irk_vector_free(tool->context, &scripts);
    return status;
}

static int check(irk_tool *tool, const irk_argument *step) {
    irk_string unknown = irk_script_unknown_option(step->option == &steps[INSIDE_INPUT] ? step->value : NULL);
    return unknown.size ? irk_tool_usage_error(tool, "--transform-interpreter has no option '%.*s'",
                                               IRK_SPELL(unknown))
                        : IRK_EXIT_DONE;
}

const irk_step_group irk_transform_steps = {.steps = steps, .settings = settings, .check = check, .run = run};
