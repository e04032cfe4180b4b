#include "tools/cli/description.h"

#include "irkit/release.h"
#include "irkit/summary.h"

enum {
    DESCRIPTION_VERSION = 1,
};

static json_t *optional_text(const char *text) {
    return text ? irk_json_text(irk_string_of(text)) : json_null();
}

static json_t *optional_number(bool is_present, uint64_t number) {
    return is_present ? json_integer((json_int_t)number) : json_null();
}

static json_t *describe_tallies(const irk_tally_vector *tallies) {
    json_t *counts = json_object();
    for (uint32_t i = 0; i < tallies->count; i++) {
        json_t *key = irk_json_text(tallies->items[i].name);
        json_object_setn_new(counts, json_string_value(key), json_string_length(key),
                             json_integer((json_int_t)tallies->items[i].count));
        json_decref(key);
    }
    return counts;
}

static json_t *describe_candidates(const irk_summary *summary) {
    json_t *releases = json_array();
    for (uint32_t i = 0; i < summary->candidate_releases.count; i++) {
        json_array_append_new(releases, json_integer(summary->candidate_releases.items[i]));
    }
    return releases;
}

static json_t *describe_functions(const irk_summary *summary) {
    json_t *functions = json_array();
    for (uint32_t i = 0; i < summary->functions.count; i++) {
        const irk_function_summary *function = &summary->functions.items[i];
        json_array_append_new(
            functions, json_pack("{s:o, s:o, s:I, s:o}", "name", irk_json_text(function->name), "op",
                                 irk_json_text(function->op_name), "op_count", (json_int_t)function->op_count,
                                 "size", optional_number(function->size, function->size)));
    }
    return functions;
}

static json_t *describe_releases(const irk_summary *summary) {
    static const char *const fits[] = {
        [IRK_DOES_NOT_FIT] = "no", [IRK_FITS_AS_IT_IS] = "as it is", [IRK_FITS_CONVERTED] = "converted"};
    json_t *verdicts = json_array();
    for (uint32_t i = 0; i < summary->releases.count; i++) {
        const irk_release_verdict *verdict = &summary->releases.items[i];
        json_array_append_new(verdicts, json_pack("{s:i, s:s, s:o*}", "release", verdict->release, "takes",
                                                  fits[verdict->fit], "reason",
                                                  verdict->reason ? optional_text(verdict->reason) : NULL));
    }
    return verdicts;
}

static json_t *describe_stablehlo(const irk_module *module, const irk_summary *summary) {
    if (!summary->stablehlo.is_present) {
        return json_null();
    }
    irk_string version = irk_module_version(module, IRK_LITERAL("vhlo"));
    uint64_t gradient_count = 0;
    for (const irk_module *part = irk_module_gradient(module); part; part = irk_module_gradient(part)) {
        gradient_count++;
    }
    return json_pack("{s:o, s:o, s:o, s:o}", "version", version.size ? irk_json_text(version) : json_null(),
                     "oldest", optional_text(summary->stablehlo.oldest), "reason",
                     optional_text(summary->stablehlo.reason), "gradients",
                     optional_number(irk_module_flatbuffer(module).size, gradient_count));
}

static json_t *describe(const irk_module *module, const irk_summary *summary, const irk_input *input) {
    bool is_bytecode = irk_module_is_bytecode(module);
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"version", json_integer(DESCRIPTION_VERSION)},
        {"file", optional_text(input->name)},
        {"size", json_integer((json_int_t)input->bytes.size)},
        {"compressed", json_boolean(summary->was_compressed)},
        {"format", optional_number(is_bytecode, irk_module_format(module))},
        {"producer", is_bytecode ? irk_json_text(irk_module_producer(module)) : json_null()},
        {"release", optional_number(irk_module_release(module), irk_module_release(module))},
        {"candidate_releases", describe_candidates(summary)},
        {"op_count", json_integer((json_int_t)summary->op_count)},
        {"dialects", describe_tallies(&summary->dialects)},
        {"ops", describe_tallies(&summary->ops)},
        {"sections", describe_tallies(&summary->sections)},
        {"functions", describe_functions(summary)},
        {"stablehlo", describe_stablehlo(module, summary)},
        {"releases", describe_releases(summary)},
    };
    json_t *description = json_object();
    for (size_t i = 0; i < IRK_COUNT_OF(fields); i++) {
        json_object_set_new(description, fields[i].key, fields[i].value);
    }
    return description;
}

irk_status irk_tool_describe(irk_tool *tool, const char *path, json_t **description) {
    irk_module *module = NULL;
    irk_summary summary = {.context = tool->context};
    irk_input input;
    irk_status status = irk_tool_read_module(tool, path, &module);
    status = status == IRK_OK ? irk_tool_read_file(tool, path, &input) : status;
    status = status == IRK_OK ? irk_summarize(module, &summary) : status;
    *description = status == IRK_OK ? describe(module, &summary, &input) : NULL;
    irk_summary_free(&summary);
    irk_tool_finish_module(tool, module);
    return status == IRK_OK && !*description ? irk_out_of_memory(tool->context) : status;
}
