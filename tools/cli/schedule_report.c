#include "tools/cli/schedule_report.h"

#include "tools/cli/json.h"

enum {
    JSON_FORMAT_VERSION = 1,
};

irk_status irk_tool_start_schedule_log(const irk_tool *tool, irk_module *module, irk_schedule_log **log) {
    bool is_wanted = irk_tool_has(tool, "schedule-report");
    *log = is_wanted ? irk_schedule_log_create(module) : NULL;
    return is_wanted && !*log ? IRK_NO_MEMORY : IRK_OK;
}

static json_t *describe_order(const irk_loop_order *order, bool has_occupancy) {
    return json_pack("{s:i, s:i, s:i, s:o*}", "cycles", order->cycles, "llvm_cycles", order->llvm_cycles,
                     "registers", order->registers, "occupancy",
                     has_occupancy ? json_integer(order->occupancy) : NULL);
}

static json_t *describe_attempts(const irk_scheduled_loop *loop) {
    json_t *attempts = json_object();
    for (uint32_t i = 0; i < loop->tried_count; i++) {
        json_object_set_new(attempts, loop->tried[i].strategy, describe_order(&loop->tried[i], false));
    }
    return attempts;
}

static json_t *describe_stalls(const irk_scheduled_loop *loop) {
    json_t *stalls = json_array();
    for (uint32_t i = 0; i < loop->stall_count; i++) {
        const irk_loop_stall *stall = &loop->stalls[i];
        json_array_append_new(stalls,
                              json_pack("{s:s, s:i, s:i, s:{s:o, s:i, s:i}}", "cause", stall->cause, "cycles",
                                        stall->cycles, "count", (int)stall->count, "longest", "op",
                                        irk_json_text_or_null(stall->longest_op), "cycles",
                                        stall->longest_cycles, "until", stall->longest_until));
    }
    return stalls;
}

static json_t *describe_loop(const irk_scheduled_loop *loop) {
    return json_pack("{s:o, s:I, s:I, s:s, s:s, s:s?, s:i, s:i, s:i, s:o, s:o, s:o, s:o}", "file",
                     irk_json_text_or_null(loop->place.file), "line", (json_int_t)loop->place.line, "column",
                     (json_int_t)loop->place.column, "cpu", loop->cpu, "strategy", loop->after.strategy,
                     "left_alone", loop->left_alone, "ops", (int)loop->op_count, "mfma_bound",
                     (int)loop->mfma_bound, "register_budget", loop->register_budget, "before",
                     describe_order(&loop->before, true), "after", describe_order(&loop->after, true),
                     "tried", describe_attempts(loop), "stalls", describe_stalls(loop));
}

static irk_status print_as(const irk_schedule_log *log, const char *format, irk_buffer *out) {
    if (strcmp(format, "json") != 0) {
        return (strcmp(format, "svg") == 0 ? irk_schedule_log_draw
                                           : irk_schedule_log_print)(log, irk_buffer_sink, out);
    }
    json_t *loops = json_array();
    for (uint32_t i = 0; irk_schedule_log_loop(log, i); i++) {
        json_array_append_new(loops, describe_loop(irk_schedule_log_loop(log, i)));
    }
    return irk_json_print(json_pack("{s:i, s:o}", "version", JSON_FORMAT_VERSION, "loops", loops), out);
}

static bool module_goes_to_standard_output(const irk_tool *tool) {
    const char *output = irk_tool_value(tool, "output");
    return !output || strcmp(output, "-") == 0;
}

/* `target` is the option's value: NULL, a format, or a file whose extension gives the format. */
static irk_status write_to_target(irk_tool *tool, const irk_schedule_log *log, const char *target) {
    target = target && *target && strcmp(target, "-") != 0 ? target : "text";
    const char *extension = strrchr(target, '.');
    const char *format = extension ? extension + 1 : target;
    bool is_file =
        extension || !(!strcmp(format, "text") || !strcmp(format, "json") || !strcmp(format, "svg"));
    irk_buffer out = {.context = tool->context};
    irk_status status = print_as(log, format, &out);
    if (status == IRK_OK && (is_file || !module_goes_to_standard_output(tool))) {
        status = irk_tool_write_bytes(tool, is_file ? target : "-", irk_buffer_string(&out));
    } else if (status == IRK_OK) {
        irk_tool_report(tool, irk_buffer_string(&out));
    }
    irk_buffer_free(&out);
    return status;
}

irk_status irk_tool_write_schedule_log(irk_tool *tool, const irk_schedule_log *log) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *argument = &tool->arguments.items[i];
        if (strcmp(argument->option->name, "schedule-report") == 0) {
            status = write_to_target(tool, log, argument->value);
        }
    }
    return status;
}
