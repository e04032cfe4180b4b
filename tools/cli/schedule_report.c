#include "tools/cli/schedule_report.h"

enum {
    JSON_FORMAT_VERSION = 1,
};

irk_schedule_reports irk_schedule_reports_create(irk_context *context) {
    return (irk_schedule_reports){{.context = context}, {.shapes.context = context}, json_array()};
}

void irk_schedule_reports_free(irk_schedule_reports *reports) {
    irk_buffer_free(&reports->text);
    irk_buffer_free(&reports->picture.shapes);
    json_decref(reports->loops);
}

/* JSON holds only UTF-8, which the name of a file or an op need not be. */
static json_t *describe_name(irk_string name) {
    json_t *string = json_stringn(name.data ? name.data : "", name.size);
    return string ? string : json_null();
}

static json_t *describe_rating(const irk_rating *rating) {
    return json_pack("{s:i, s:i, s:i}", "cycles", rating->cycles.under[IRK_EXPECTED_TIMING], "llvm_cycles",
                     rating->cycles.under[IRK_LLVM_TIMING], "registers", rating->registers.peak);
}

static json_t *describe_timeline(const irk_timeline *timeline) {
    json_t *object = describe_rating(&timeline->rating);
    json_object_set_new(object, "occupancy", json_integer(timeline->occupancy));
    return object;
}

static json_t *describe_attempts(const irk_loop_report *report) {
    json_t *attempts = json_object();
    for (uint32_t i = 0; i < report->attempt_count; i++) {
        json_object_set_new(attempts, report->attempts[i].name, describe_rating(&report->attempts[i].rating));
    }
    return attempts;
}

static json_t *describe_stalls(const irk_loop_report *report) {
    irk_stall_total totals[IRK_STALL_COUNT];
    uint32_t count = irk_report_stalls(report, totals);
    json_t *stalls = json_array();
    for (uint32_t i = 0; i < count; i++) {
        const irk_timed_op *op = totals[i].longest;
        json_array_append_new(stalls,
                              json_pack("{s:s, s:i, s:i, s:{s:o, s:i, s:i}}", "cause", totals[i].cause,
                                        "cycles", totals[i].cycles, "count", (int)totals[i].count, "longest",
                                        "op", describe_name(op->name), "cycles", op->event.stalled, "until",
                                        op->event.issued));
    }
    return stalls;
}

static json_t *describe_loop(const irk_loop_report *report) {
    irk_place place = irk_place_of_op(report->loop);
    return json_pack("{s:o, s:I, s:I, s:s, s:s, s:s?, s:i, s:i, s:i, s:o, s:o, s:o, s:o}", "file",
                     describe_name(place.file), "line", (json_int_t)place.line, "column",
                     (json_int_t)place.column, "cpu", report->machine->name, "strategy", report->strategy,
                     "left_alone", report->left_alone, "ops", (int)report->op_count, "mfma_bound",
                     (int)report->mfma_bound, "register_budget", report->register_budget, "before",
                     describe_timeline(&report->before), "after", describe_timeline(&report->after), "tried",
                     describe_attempts(report), "stalls", describe_stalls(report));
}

void irk_schedule_reports_add(void *user, const irk_loop_report *report) {
    irk_schedule_reports *reports = user;
    irk_report_text(report, &reports->text);
    irk_picture_add(&reports->picture, report);
    if (json_array_append_new(reports->loops, describe_loop(report)) != 0) {
        json_decref(reports->loops);
        reports->loops = NULL;
    }
}

static int append_json(const char *data, size_t size, void *buffer) {
    return irk_buffer_sink(buffer, data, size) ? 0 : -1;
}

static bool write_json(const irk_schedule_reports *reports, irk_buffer *out) {
    json_t *document = json_pack("{s:i, s:O}", "version", JSON_FORMAT_VERSION, "loops", reports->loops);
    bool is_written = document && json_dump_callback(document, append_json, out, JSON_INDENT(2)) == 0;
    json_decref(document);
    irk_buffer_append_byte(out, '\n');
    return is_written;
}

static bool module_goes_to_standard_output(const irk_tool *tool) {
    const char *output = irk_tool_value(tool, "output");
    return !output || strcmp(output, "-") == 0;
}

/* `target` is the option's value: NULL, a format, or a file whose extension gives the format. */
static irk_status write_to_target(irk_tool *tool, const irk_schedule_reports *reports, const char *target) {
    target = target && *target && strcmp(target, "-") != 0 ? target : "text";
    const char *extension = strrchr(target, '.');
    const char *format = extension ? extension + 1 : target;
    bool is_file =
        extension || !(!strcmp(format, "text") || !strcmp(format, "json") || !strcmp(format, "svg"));
    irk_buffer out = {.context = tool->context};
    bool is_whole = !reports->text.failed && !reports->picture.shapes.failed;
    if (strcmp(format, "json") == 0) {
        is_whole = is_whole && write_json(reports, &out);
    } else if (strcmp(format, "svg") == 0) {
        irk_picture_write(&reports->picture, &out);
    } else {
        irk_buffer_append_string(&out, irk_buffer_string(&reports->text));
    }
    irk_status status = IRK_OK;
    if (!is_whole || out.failed) {
        status = irk_out_of_memory(tool->context);
    } else if (is_file || !module_goes_to_standard_output(tool)) {
        status = irk_tool_write_bytes(tool, is_file ? target : "-", irk_buffer_string(&out));
    } else {
        irk_tool_report(tool, irk_buffer_string(&out));
    }
    irk_buffer_free(&out);
    return status;
}

irk_status irk_schedule_reports_write_all(irk_tool *tool, const irk_schedule_reports *reports) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *argument = &tool->arguments.items[i];
        if (strcmp(argument->option->name, "schedule-report") == 0) {
            status = write_to_target(tool, reports, argument->value);
        }
    }
    return status;
}
